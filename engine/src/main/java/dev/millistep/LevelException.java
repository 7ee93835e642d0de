package dev.millistep;

/** Bytes could not be read as a {@link Level} or a {@link Shape}: they are damaged, cut short, too large or too new. */
public final class LevelException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    LevelException(String message) {
        super(message);
    }
}
