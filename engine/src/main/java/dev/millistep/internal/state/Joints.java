package dev.millistep.internal.state;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.state.Schema.Kind;
import java.util.function.IntConsumer;

/**
 * One row for each joint, and for each that broke in the last step. Every body has a list of its joints, newest first. A
 * broken joint is on no list, and has both its ends on the world, where they were when it broke.
 */
public final class Joints extends Table {
    public static final int DISTANCE = 0;
    public static final int BALL = 1;
    public static final int HINGE = 2;
    public static final int SLIDER = 3;
    public static final int FIXED = 4;
    public static final int WHEEL = 5;

    public static final int COLLIDES = 1;

    /** Which of the {@link #LIMITS} were given. A distance joint has its starting distance in place of the others. */
    public static final int HAS_LOW = 1 << 1;

    public static final int HAS_HIGH = 1 << 2;
    public static final int HAS_MOTOR = 1 << 3;

    /** {@link #GIVEN_AT} is in A's own frame, and {@link #GIVEN_TO} in B's. */
    public static final int LOCAL_A = 1 << 4;

    public static final int LOCAL_B = 1 << 5;

    /** A ball joint was given an axis. */
    public static final int HAS_AXIS = 1 << 6;

    public static final int MAX_JOINTS = 262_144;

    /** These are in contract units. The span bounds a distance joint's limits, and how far an anchor is from its body. */
    public static final int MAX_SPAN = 2_000_000;

    public static final long MAX_FORCE = 10_000_000_000_000L;
    public static final int MIN_FREQUENCY = 10;
    public static final int MAX_FREQUENCY = 30_000;
    public static final int MAX_DAMPING_RATIO = 10_000;
    public static final int MAX_HINGE_SPEED = 72_000;
    public static final int MAX_SLIDER_SPEED = 200_000;
    public static final int MAX_WHEEL_SPEED = 4 * MAX_HINGE_SPEED;
    public static final int MIN_CONE = 10;
    public static final int MAX_CONE = 1750;

    /** Bounds a ball joint's twist and a wheel's steering. */
    public static final int HALF_TURN = 1800;

    /** How many rows keep their impulses: five held motions, two limits and a motor. Any more start a step from 0. */
    public static final int MAX_ROWS = 8;

    /** Leaves room to add up a tick's impulses, and is still 3.6 times what {@link #MAX_FORCE} gives in a substep. */
    public static final long MAX_IMPULSE = 1L << 59;

    /** A hinge's angle is held here, after 76 million turns. */
    public static final long MAX_TRAVEL = 1L << 60;

    static final Schema SCHEMA = new Schema("joint");

    public static final int ID = SCHEMA.longs("id", Kind.NUMBER, 1);
    public static final int NAME = SCHEMA.text("name");

    /** 1 once it has broken. */
    private static final int BROKEN = SCHEMA.ints("broken", Kind.NUMBER, 1);

    public static final int TYPE = SCHEMA.ints("type", Kind.NUMBER, 1);
    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /** The entities' ids. The world's is 0. */
    public static final int ID_A = SCHEMA.longs("a", Kind.NUMBER, 1);

    public static final int ID_B = SCHEMA.longs("b", Kind.NUMBER, 1);

    /** From here to {@link #BREAK_TORQUE} is the definition, in contract units, with 0 for what it does not have. */
    public static final int GIVEN_AT = SCHEMA.ints("at", Kind.NUMBER, 3);

    public static final int GIVEN_TO = SCHEMA.ints("to", Kind.NUMBER, 3);
    public static final int GIVEN_AXIS = SCHEMA.ints("givenAxis", Kind.NUMBER, 3);
    public static final int LIMITS = SCHEMA.ints("limits", Kind.NUMBER, 2);
    public static final int FREQUENCY = SCHEMA.ints("frequency", Kind.NUMBER, 1);
    public static final int DAMPING_RATIO = SCHEMA.ints("dampingRatio", Kind.NUMBER, 1);
    public static final int MOTOR_SPEED = SCHEMA.ints("motorSpeed", Kind.NUMBER, 1);
    public static final int MOTOR_FORCE = SCHEMA.longs("maxForce", Kind.NUMBER, 1);
    public static final int BREAK_FORCE = SCHEMA.longs("breakForce", Kind.NUMBER, 1);
    public static final int BREAK_TORQUE = SCHEMA.longs("breakTorque", Kind.NUMBER, 1);

    /** From {@link Bodies#POSITION}, on the body's own axes. They are as fine as positions, so that two can agree. */
    public static final int ANCHOR_A = SCHEMA.longs("anchorA", Kind.POSITION, 3);

    public static final int ANCHOR_B = SCHEMA.longs("anchorB", Kind.POSITION, 3);

    /** On B's own axes. It is z for the types that have none. */
    public static final int AXIS = SCHEMA.ints("axis", Kind.DIRECTION, 3);

    /** B's rotation as A saw it when the joint was made. */
    public static final int REST = SCHEMA.ints("rest", Kind.ROTATION, 4);

    public static final int START_DISTANCE = SCHEMA.longs("startDistance", Kind.POSITION, 1);

    /** The step's: a distance or a slider's travel as a position, or a hinge's fine angle. */
    public static final int TRAVEL = SCHEMA.longs("travel", Kind.NUMBER, 1);

    /** The step's: what it bore in the last step that it took part in, in contract units. */
    public static final int FORCE = SCHEMA.longs("force", Kind.NUMBER, 1);

    public static final int TORQUE = SCHEMA.longs("torque", Kind.NUMBER, 1);

    /** The step's: each solver row's impulse in the last substep, as mass times velocity. */
    public static final int IMPULSES = SCHEMA.longs("impulses", Kind.NUMBER, MAX_ROWS);

    /** More of the definition: a servo's target or a wheel's steering, and a ball joint's cone. */
    public static final int TARGET = SCHEMA.ints("target", Kind.NUMBER, 1);

    public static final int CONE = SCHEMA.ints("cone", Kind.NUMBER, 1);

    /** The most that a servo, a ball joint's friction or a wheel's brake exerts. */
    public static final int STRENGTH = SCHEMA.longs("strength", Kind.NUMBER, 1);

    /** A wheel's direction of travel as it was given, and as a direction on B's own axes. */
    public static final int GIVEN_UP = SCHEMA.ints("givenUp", Kind.NUMBER, 3);

    public static final int UP = SCHEMA.ints("up", Kind.NUMBER, 3);

    /** The bodies' rows, or NONE for the world. */
    private static final int A = SCHEMA.ints("bodyA", Kind.LAYOUT, 1);

    private static final int B = SCHEMA.ints("bodyB", Kind.LAYOUT, 1);

    private static final int LINKS = SCHEMA.ints("links", Kind.LAYOUT, EndLists.LINK_INTS);

    /** Tells handles which of the joints that had this id, in different futures, it is. */
    public static final int INCARNATION = SCHEMA.longs("incarnation", Kind.LAYOUT, 1);

    private final Bodies bodies;
    private final EndLists lists;
    private final RowIndex aliveById = new RowIndex();
    private final RowIndex brokenById = new RowIndex();
    private final RowIndex byName = new RowIndex();

    public Joints(Bodies bodies) {
        super(SCHEMA, TYPE);
        this.bodies = bodies;
        lists = new EndLists(this, A, LINKS, bodies, Bodies.FIRST_JOINT);
    }

    public long id(int joint) {
        return getLong(joint, ID);
    }

    public int type(int joint) {
        return get(joint, TYPE);
    }

    public boolean is(int joint, int flags) {
        return has(joint, FLAGS, flags);
    }

    public boolean hasServo(int joint) {
        return (type(joint) == HINGE || type(joint) == SLIDER) && get(joint, FREQUENCY) > 0;
    }

    public boolean hasAxis(int joint) {
        return type(joint) == HINGE || type(joint) == SLIDER || type(joint) == WHEEL || is(joint, HAS_AXIS);
    }

    /** Whether its travel is an angle. */
    public static boolean turns(int type) {
        return type == HINGE || type == WHEEL;
    }

    public boolean isBroken(int joint) {
        return get(joint, BROKEN) != 0;
    }

    public int bodyA(int joint) {
        return get(joint, A);
    }

    public int bodyB(int joint) {
        return get(joint, B);
    }

    /** The body at a joint's other end, or NONE for the world. */
    public int other(int joint, int body) {
        return bodyA(joint) ^ bodyB(joint) ^ body;
    }

    /** The newest of a body's joints, or NONE. */
    public int first(int body) {
        return bodies.get(body, Bodies.FIRST_JOINT);
    }

    /** The joint after this one in a body's list, or NONE. */
    public int next(int joint, int body) {
        return lists.next(joint, body);
    }

    /** Whether a joint keeps two bodies from colliding. It only reads, so any thread may ask. */
    public boolean forbidsContact(int body, int other) {
        // A joint between them is on both lists, so the shorter one is enough.
        int joint = size() == 0 ? NONE : first(body);
        int otherJoint = joint == NONE ? NONE : first(other);
        while (joint != NONE && otherJoint != NONE) {
            if (parts(joint, body, other) || parts(otherJoint, other, body)) {
                return true;
            }
            joint = next(joint, body);
            otherJoint = next(otherJoint, other);
        }
        return false;
    }

    private boolean parts(int joint, int body, int other) {
        return other(joint, body) == other && !is(joint, COLLIDES);
    }

    /** The row of an id, broken or not, or NONE. */
    public int find(long id) {
        int joint = aliveById.find(0, "", id);
        return joint != NONE ? joint : brokenById.find(0, "", id);
    }

    public int named(String name) {
        return byName.find(0, name, 0);
    }

    /** Visits the joints that are broken, or those that are not, in id order. */
    public void forEach(boolean broken, IntConsumer visitor) {
        byId(broken).forEach(visitor);
    }

    public int aliveCount() {
        return aliveById.size();
    }

    private RowIndex byId(boolean broken) {
        return broken ? brokenById : aliveById;
    }

    /** Call once a new row has its id and name. */
    public void join(int joint, int bodyA, int bodyB) {
        setLong(joint, ID_A, bodies.id(bodyA));
        setLong(joint, ID_B, bodyB == NONE ? 0 : bodies.id(bodyB));
        link(joint, bodyA, bodyB);
        index(joint);
    }

    public void markBroken(int joint) {
        unindex(joint);
        unlink(joint);
        set(joint, BROKEN, 1);
        index(joint);
    }

    public void remove(int joint) {
        unindex(joint);
        unlink(joint);
        removeRow(joint);
    }

    public void removeBroken() {
        for (int joint = brokenById.firstOf(0); joint != NONE; joint = brokenById.firstOf(0)) {
            remove(joint);
        }
    }

    private void link(int joint, int bodyA, int bodyB) {
        set(joint, A, bodyA);
        set(joint, B, bodyB);
        if (bodyA != NONE) lists.link(joint, bodyA);
        if (bodyB != NONE) lists.link(joint, bodyB);
    }

    private void unlink(int joint) {
        if (bodyA(joint) != NONE) lists.unlink(joint, bodyA(joint));
        if (bodyB(joint) != NONE) lists.unlink(joint, bodyB(joint));
        link(joint, NONE, NONE);
    }

    @Override
    protected void index(int joint) {
        byId(isBroken(joint)).add(0, "", id(joint), joint);
        String name = getText(joint, NAME);
        if (name != null && !isBroken(joint)) byName.add(0, name, 0, joint);
    }

    @Override
    protected void unindex(int joint) {
        byId(isBroken(joint)).remove(0, "", id(joint));
        String name = getText(joint, NAME);
        if (name != null && !isBroken(joint)) byName.remove(0, name, 0);
    }

    @Override
    protected void loaded(State state, int[] ordered) {
        require(aliveCount() <= MAX_JOINTS, "there are too many");
        for (int joint : ordered) {
            require(id(joint) >= 1 && id(joint) <= state.globals.getLong(Globals.ROW, Globals.JOINTS_MADE), "a bad id");
            requireRange(joint, BROKEN, 1, 0, 1);
            new JointNumbers(this, joint, Traits.of(state.globals).extended()).check();
            long a = getLong(joint, ID_A);
            long b = getLong(joint, ID_B);
            require(a != b && state.entities.find(a) != NONE, "its first body is missing");
            require(b == 0 || state.entities.find(b) != NONE, "its second body is missing");
            String name = getText(joint, NAME);
            require(name == null || (!name.isEmpty() && name.charAt(0) != '#'), "a name is empty, or starts with #");
            if (!isBroken(joint)) {
                link(joint, state.entities.bodyOf(a), b == 0 ? NONE : state.entities.bodyOf(b));
                require(bodyA(joint) != NONE && (b == 0 || bodyB(joint) != NONE), "an end has no body");
                require(
                        Traits.of(state.globals).extended() || isDynamic(bodyA(joint)) || isDynamic(bodyB(joint)),
                        "neither body is dynamic");
                checkAnchor(joint, ANCHOR_A);
                if (b != 0) checkAnchor(joint, ANCHOR_B);
                require(name == null || named(name) == joint, "two joints have one name");
            }
        }
    }

    private boolean isDynamic(int body) {
        return body != NONE && bodies.type(body) == Bodies.DYNAMIC;
    }

    private void checkAnchor(int joint, int column) {
        requireLongs(joint, column, 3, -Scales.position(MAX_SPAN + 1), Scales.position(MAX_SPAN + 1));
    }

    public static int maxMotorSpeed(int type) {
        return type == HINGE ? MAX_HINGE_SPEED : type == WHEEL ? MAX_WHEEL_SPEED : MAX_SLIDER_SPEED;
    }

    void requireLongs(int joint, int column, int count, long min, long max) {
        for (int at = column; at < column + 2 * count; at += 2) {
            long value = getLong(joint, at);
            if (value < min || value > max) {
                require(false, SCHEMA.nameAt(at) + " is " + value + ", and must be from " + min + " to " + max);
            }
        }
    }
}
