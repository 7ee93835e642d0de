package dev.millistep.model;

/** A model cannot be imported. The message may quote text from the file. */
public final class ModelException extends RuntimeException {
    private final boolean overLimit;

    private ModelException(String message, boolean overLimit) {
        super(message);
        this.overLimit = overLimit;
    }

    static ModelException wrong(String problem) {
        return new ModelException(problem, false);
    }

    static ModelException overLimit(String problem) {
        return new ModelException(problem, true);
    }

    /** Returns whether the model is only too large, and not wrong. */
    public boolean isOverLimit() {
        return overLimit;
    }

    /** The same failure, said of a file, a line or an object. */
    ModelException in(String place) {
        return new ModelException(place + ": " + getMessage(), overLimit);
    }
}
