package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.revision1.joint.JointBody;

/** All that a pass reads of a body. A superclass's fields come first in memory, so these share two cache lines. */
public class Motion extends JointBody {
    /** A turn of 2^28 is one radian, which leaves room in an int for a whole tick of the fastest spin. */
    public static final int TURN_BITS = Scales.SPIN_BITS - Scales.SUBSTEP_BITS - 1;

    /** How far it has gone in this step, as a length, and the sum of its spins, in {@link #TURN_BITS}. */
    public int travelX;

    public int travelY;
    public int travelZ;
    public int turnX;
    public int turnY;
    public int turnZ;

    /** Whether it has gone or turned anywhere in this step. */
    public final boolean hasMoved() {
        return (travelX | travelY | travelZ | turnX | turnY | turnZ) != 0;
    }
}
