package dev.millistep.internal.linkage;

/** What an exact solve is for. */
enum Pass {
    /** Before the move: finds the substep's impulses afresh, and corrects errors. */
    PUSH,

    /** After the move: takes back the speed that only served to correct them. */
    RELAX,

    /** The first half of a bounce: stops what touches from closing, without friction. */
    COMPRESS,

    /** The rest of an impact, with friction. */
    SETTLE,

    /** Before the move, if need be: finds moves that undo overlaps, and that leave no velocity. */
    SEPARATE;

    /** Whether its impulses are its own, and not the substep's. */
    boolean isAside() {
        return this != PUSH && this != RELAX;
    }
}
