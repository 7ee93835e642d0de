package dev.millistep.cli;

import dev.millistep.replay.Status;

/** How a command ends. Scripts rely on these numbers. With several files, a command ends with the highest. */
public final class ExitStatus {
    /** Done; every replay verified. */
    public static final int OK = 0;

    /** The simulation differs from what the replay claims. */
    static final int MISMATCH = 1;

    /** Wrong usage, or a scene that breaks the contract. */
    public static final int USAGE = 2;

    /** A damaged or unfinished replay. */
    static final int DAMAGED = 3;

    /** A format, physics revision or rules version that this build does not have. */
    static final int UNSUPPORTED = 4;

    /** Over a stated limit of size or work. */
    static final int OVER_LIMIT = 5;

    /** A file could not be read or written. */
    public static final int IO = 6;

    /** The game's rules threw an exception. */
    static final int RULES_THREW = 7;

    /** A bug in Millistep. */
    static final int BUG = 70;

    private ExitStatus() {}

    static int of(Status status) {
        return switch (status) {
            case VERIFIED -> OK;
            case MISMATCH -> MISMATCH;
            case DAMAGED, UNFINISHED -> DAMAGED;
            case UNSUPPORTED -> UNSUPPORTED;
            case OVER_LIMIT -> OVER_LIMIT;
            case UNREADABLE -> IO;
            case RULES_THREW -> RULES_THREW;
        };
    }
}
