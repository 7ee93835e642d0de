package dev.millistep.teavm.java.util.concurrent;

/** Stands in for {@code CompletionException}. */
public final class TCompletionException extends RuntimeException {
    public TCompletionException(Throwable cause) {
        super(cause);
    }
}
