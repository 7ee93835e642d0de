package dev.millistep.internal.spi;

/** A world passed a limit set through its {@code WorldControl}. It may be half changed, so drop it. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Says which limit was passed. */
    public LimitException(String message) {
        super(message);
    }
}
