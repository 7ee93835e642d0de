package dev.millistep.replay;

/** A replay could not be opened, or played any further. The message may quote text from the file. */
public final class PlaybackException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why. */
    private final Status status;

    /** Makes one with any status but {@link Status#VERIFIED}. */
    public PlaybackException(Status status, String message) {
        super(message);
        this.status = status;
    }

    /** Returns the kind of fault, as verifying would name it. */
    public Status status() {
        return status;
    }
}
