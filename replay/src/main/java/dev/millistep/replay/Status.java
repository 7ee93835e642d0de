package dev.millistep.replay;

/** How the verification of a replay ended. The first fault in the file decides. Later releases may add more. */
public enum Status {
    /** The file is whole, and simulating it again gives everything that it claims. */
    VERIFIED,

    /** The simulation differs from a hash or keyframe, refuses a recorded call, or needs a snapshot that nothing proves. */
    MISMATCH,

    /** The bytes are not a replay, or fail a checksum. */
    DAMAGED,

    /** The file stops before its closing SHA-256, as when its writer was killed or the disk filled. */
    UNFINISHED,

    /** It needs a format, a physics revision or rules that this build does not have. */
    UNSUPPORTED,

    /** It passes one of the {@link Limits}. */
    OVER_LIMIT,

    /** The file or stream could not be read. */
    UNREADABLE,

    /** The game's rules threw an exception. */
    RULES_THREW
}
