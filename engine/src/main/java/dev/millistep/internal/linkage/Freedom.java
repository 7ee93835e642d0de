package dev.millistep.internal.linkage;

/** A motion that a joint leaves free, and that limits, motors and springs can act on. */
enum Freedom {
    /** Along the axis, or between a distance joint's anchors. */
    SHIFT(false),
    /** About the axis, with whole turns counted. */
    TURN(true),
    /** A wheel's travel. */
    SUSPENSION(false),
    /** The angle between a ball joint's axis in A and in B, and the turn that is left about it. */
    SWING(true),
    TWIST(true),
    /** About the world's axes, for a ball joint's friction. */
    ABOUT_X(true),
    ABOUT_Y(true),
    ABOUT_Z(true);

    final boolean turns;

    Freedom(boolean turns) {
        this.turns = turns;
    }
}
