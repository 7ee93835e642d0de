package dev.millistep.internal.snapshot;

/** A snapshot's bytes name a hull, mesh or heightfield that they leave out, and that the reader does not have. */
public final class MissingShapeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final String id;

    MissingShapeException(String id) {
        super(id);
        this.id = id;
    }
}
