package dev.millistep;

/** Bytes could not be read as a {@link Snapshot}. */
public final class SnapshotException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** Why bytes were refused. Later releases may add more. */
    public enum Reason {
        /** They are cut short, altered, or describe a world that cannot exist. */
        DAMAGED,
        /** They come from a newer format or physics revision than this build has. */
        UNSUPPORTED,
        /** The world would need more memory than the caller allowed. */
        TOO_LARGE,
        /** They leave out a hull, mesh or heightfield, and the caller did not supply it. */
        MISSING_SHAPE
    }

    /** Why. */
    private final Reason reason;

    SnapshotException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns why the bytes were refused. */
    public Reason reason() {
        return reason;
    }
}
