package dev.millistep.internal.contract;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.state.Globals;

/** What calls accept, in contract units: section 8 of the contract. */
public final class ContractLimits {
    public static final int MIN_SIZE = 10;
    public static final int MAX_SIZE = 1_000_000;

    /** From a dynamic hull's centroid to its nearest face. A tetrahedron of the least size has a little more. */
    public static final int MIN_HULL_DEPTH = 1;

    public static final int MAX_DYNAMIC_REACH = Scales.MOST_DYNAMIC_REACH;
    public static final int MAX_MASS = 1_000_000_000;
    public static final int MAX_FRICTION = 10_000;
    public static final int MAX_RESTITUTION = 1000;
    public static final int MAX_DAMPING = 1_000_000;
    public static final int MAX_GRAVITY_SCALE = 100_000;
    public static final int MAX_ACCELERATION = 1_000_000;
    public static final int MAX_POSITION = Scales.USUAL_POSITION;
    public static final int MAX_FAR_POSITION = 1_000_000_000;
    public static final int MAX_RAY_DIST = 2_000_000;
    public static final int MAX_SET_SPEED = 200_000;
    public static final int MAX_SPIN = 72_000;
    public static final int MAX_KINEMATIC_SPEED = 1_000_000;
    public static final int MAX_LAYERS = 32;
    public static final int MAX_COLLIDERS = 256;
    public static final int MAX_ENTITIES = 262_144;
    public static final int MAX_STRING = 4096;
    public static final int MAX_ARRAY = 65_536;
    public static final int MAX_KEYS = 4096;
    public static final int MAX_COMMANDS = 1_048_576;
    public static final int MAX_WORKERS = 64;

    private ContractLimits() {}

    /** How far out a position may be on each axis. Whatever a world has reported is within that. */
    public static int maxPosition(Globals globals) {
        return globals.is(Globals.FAR) ? MAX_FAR_POSITION : MAX_POSITION;
    }
}
