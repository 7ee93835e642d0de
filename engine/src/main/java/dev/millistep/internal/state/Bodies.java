package dev.millistep.internal.state;

import dev.millistep.internal.state.Schema.Kind;

/** One row for each live body. Creation and commands write the columns, unless a comment gives one to the step. */
public final class Bodies extends Table {
    public static final int STATIC = 1;
    public static final int KINEMATIC = 2;
    public static final int DYNAMIC = 3;

    public static final int LOCKED = 1;

    /** Switched off: it does not move and meets nothing. Its colliders are {@link Colliders#ABSENT}. */
    public static final int DISABLED = 1 << 1;

    /** The step's: it takes part in the next step. */
    public static final int ACTIVE = 1 << 2;

    /** The step's: it is new, has jumped or meets other things than before, so its pairs must be found afresh. */
    public static final int FRESH = 1 << 3;

    /** The step's, for dynamic bodies. */
    public static final int SLEEPING = 1 << 4;

    /** The step's, for dynamic bodies. */
    public static final int GROUNDED = 1 << 5;

    /** The step's, from revision 2: it had one contact in the last step, with a still face, and its motion did not change. */
    public static final int UNIFORM = 1 << 6;

    /** The step's, from revision 2: it ended the last step in a hard island. */
    public static final int HARD = 1 << 7;

    /** It walks, and has a row in {@link Characters}. */
    public static final int CHARACTER = 1 << 8;

    static final Schema SCHEMA = new Schema("body");

    public static final int ID = SCHEMA.longs("id", Kind.NUMBER, 1);
    public static final int TYPE = SCHEMA.ints("type", Kind.NUMBER, 1);
    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /** A dynamic body's centre of mass, and any other's origin. */
    public static final int POSITION = SCHEMA.longs("position", Kind.POSITION, 3);

    public static final int ROTATION = SCHEMA.ints("rotation", Kind.ROTATION, 4);

    /** Commands keep both within their limits, and in the plane. The step writes a kinematic body's. */
    public static final int VELOCITY = SCHEMA.longs("velocity", Kind.VELOCITY, 3);

    public static final int SPIN = SCHEMA.longs("spin", Kind.SPIN, 3);

    /** What this tick's forces and torques add over the whole tick, up to 2^56. The step clears them. */
    public static final int FORCED_VELOCITY = SCHEMA.longs("force", Kind.VELOCITY, 3);

    public static final int FORCED_SPIN = SCHEMA.longs("torque", Kind.SPIN, 3);

    /** Where a kinematic body will be after the next step. Without a command, that is where it is. */
    public static final int NEXT_POSITION = SCHEMA.longs("nextPosition", Kind.POSITION, 3);

    public static final int NEXT_ROTATION = SCHEMA.ints("nextRotation", Kind.ROTATION, 4);

    /** The pose with which the last step began, after its commands. Creation sets it, and from then on the step. */
    public static final int LAST_POSITION = SCHEMA.longs("lastPosition", Kind.POSITION, 3);

    public static final int LAST_ROTATION = SCHEMA.ints("lastRotation", Kind.ROTATION, 4);

    /** The step's, for dynamic bodies. */
    public static final int GROUND_VELOCITY = SCHEMA.longs("groundVelocity", Kind.VELOCITY, 3);

    /** The step's: for how many ticks it has been slow enough to sleep. */
    public static final int CALM_TICKS = SCHEMA.ints("calmTicks", Kind.NUMBER, 1);

    /** These five are in contract units. */
    public static final int MASS = SCHEMA.ints("mass", Kind.NUMBER, 1);

    public static final int DAMPING = SCHEMA.ints("damping", Kind.NUMBER, 1);
    public static final int ANGULAR_DAMPING = SCHEMA.ints("angularDamping", Kind.NUMBER, 1);
    public static final int GRAVITY_SCALE = SCHEMA.ints("gravityScale", Kind.NUMBER, 1);
    public static final int ACCELERATION = SCHEMA.ints("acceleration", Kind.NUMBER, 3);

    /** From the origin to {@link #POSITION}, on the body's own axes. */
    public static final int CENTRE = SCHEMA.ints("centreOfMass", Kind.LENGTH, 3);

    /** Turns the principal axes of inertia into the body's own. */
    public static final int INERTIA_AXES = SCHEMA.ints("inertiaAxes", Kind.ROTATION, 4);

    /**
     * The radius of gyration about each principal axis, in any order. In a planar world the axes are the body's own and
     * all three are the radius about z.
     */
    public static final int GYRATION = SCHEMA.ints("gyration", Kind.LENGTH, 3);

    /** No point of any collider is farther than this from {@link #POSITION}. */
    public static final int REACH = SCHEMA.longs("reach", Kind.LENGTH, 1);

    /** The collider with index 0, or NONE. */
    public static final int FIRST_COLLIDER = SCHEMA.ints("firstCollider", Kind.LAYOUT, 1);

    /** The head of its list in {@link Joints}, or NONE. */
    public static final int FIRST_JOINT = SCHEMA.ints("firstJoint", Kind.LAYOUT, 1);

    /** The step's: its contacts are solved 2 to this power times in a substep. Revision 1 leaves it 0. */
    public static final int STIFFNESS = SCHEMA.ints("stiffness", Kind.NUMBER, 1);

    public static final int MAX_STIFFNESS = 4;

    /** Its row in {@link Characters}, if it is a {@link #CHARACTER}. */
    static final int CHARACTER_ROW = SCHEMA.ints("characterRow", Kind.LAYOUT, 1);

    public Bodies() {
        super(SCHEMA, POSITION);
    }

    public long id(int body) {
        return getLong(body, ID);
    }

    public int type(int body) {
        return get(body, TYPE);
    }

    public boolean is(int body, int flags) {
        return has(body, FLAGS, flags);
    }
}
