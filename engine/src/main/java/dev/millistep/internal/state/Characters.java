package dev.millistep.internal.state;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.state.Schema.Kind;

/** One row for each body that walks. Commands write its wish, and the step everything after that. */
public final class Characters extends Table {
    public static final int MAX_STEP_HEIGHT = 100_000;
    public static final int STEEPEST_SLOPE = 850;

    /** It has been told to walk in this tick. */
    public static final int WALKS = 1;

    /** What is too steep to stand on meets it as an upright wall. */
    public static final int STRIDING = 1 << 1;

    /** It stands on a face, and not on an edge or a curve. */
    public static final int ON_FACE = 1 << 2;

    /** It is part of the way up or down a step, where the contact is too steep to bear it. */
    public static final int PERCHED = 1 << 3;

    /** It is caught between two steep sides. */
    public static final int WEDGED = 1 << 4;

    /** No foothold is farther from its body than this length, which is more than the largest body and step together. */
    public static final int FARTHEST_FOOT = 1 << 29;

    /** A normal with this much y, about 8 degrees from level, bears any character whose slopes allow it. */
    public static final long NEARLY_LEVEL = Scales.ONE / 100 * 99;

    /** A slope counts as no steeper than the limit within half a tenth of a degree, which covers whole-number corners. */
    private static final long SLOPE_TOLERANCE = Trig.angle(1) / 2;

    static final Schema SCHEMA = new Schema("character");

    public static final int BODY = SCHEMA.ints("body", Kind.BODY, 1);

    /** Both in contract units. */
    public static final int STEP_HEIGHT = SCHEMA.ints("stepHeight", Kind.NUMBER, 1);

    public static final int MAX_SLOPE = SCHEMA.ints("maxSlope", Kind.NUMBER, 1);
    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /** The level velocity that it wants in this tick, and the last that it acted on. Both are relative to its ground. */
    public static final int WISH = SCHEMA.ints("walk", Kind.VELOCITY, 3);

    public static final int LAST_WISH = SCHEMA.ints("lastWalk", Kind.VELOCITY, 3);

    /** The id of the body that it stands on, or 0, and the index of that one's collider. */
    public static final int GROUND = SCHEMA.longs("ground", Kind.NUMBER, 1);

    public static final int GROUND_COLLIDER = SCHEMA.ints("groundCollider", Kind.NUMBER, 1);
    public static final int GROUND_NORMAL = SCHEMA.ints("groundNormal", Kind.DIRECTION, 3);

    /** Where it stands, from its body's position. */
    public static final int FOOT = SCHEMA.ints("foot", Kind.LENGTH, 3);

    /** The velocity with which its ground last carried it. It keeps that in the air. */
    public static final int CARRY = SCHEMA.longs("carry", Kind.VELOCITY, 3);

    /** The velocity with which it set out in the last step, less the carry. */
    public static final int PACE = SCHEMA.longs("pace", Kind.VELOCITY, 3);

    /** Its vy after the last step. A command that raises that throws it. */
    public static final int LAST_VY = SCHEMA.longs("lastVy", Kind.VELOCITY, 1);

    /** The least y of a normal on which it can stand. */
    private static final int LEAST_UP = SCHEMA.ints("leastUp", Kind.LAYOUT, 1);

    private final Bodies bodies;

    Characters(Bodies bodies) {
        super(SCHEMA);
        this.bodies = bodies;
    }

    /** The row of a live body, or NONE if that does not walk. */
    public int of(int body) {
        return size() != 0 && bodies.is(body, Bodies.CHARACTER) ? bodies.get(body, Bodies.CHARACTER_ROW) : NONE;
    }

    /** Makes a body walk, or changes how it does. */
    public void put(int body, int stepHeight, int maxSlope) {
        int row = of(body) == NONE ? addRow() : of(body);
        set(row, BODY, body);
        set(row, STEP_HEIGHT, stepHeight);
        set(row, MAX_SLOPE, maxSlope);
        bodies.setBits(body, Bodies.FLAGS, Bodies.CHARACTER, true);
        link(row);
    }

    private void link(int row) {
        bodies.set(body(row), Bodies.CHARACTER_ROW, row);
        set(row, LEAST_UP, (int) Trig.cos(Trig.angle(get(row, MAX_SLOPE)) + SLOPE_TOLERANCE));
    }

    /** Does nothing for a body that does not walk. */
    public void removeOf(int body) {
        if (of(body) != NONE) {
            removeRow(of(body));
            bodies.setBits(body, Bodies.FLAGS, Bodies.CHARACTER, false);
        }
    }

    public int body(int row) {
        return get(row, BODY);
    }

    public boolean is(int row, int flags) {
        return has(row, FLAGS, flags);
    }

    public boolean isOnGround(int row) {
        return getLong(row, GROUND) != 0;
    }

    public void leaveGround(int row) {
        setLong(row, GROUND, 0);
        set(row, GROUND_COLLIDER, 0);
        for (int axis = 0; axis < 3; axis++) {
            set(row, GROUND_NORMAL + axis, 0);
            set(row, FOOT + axis, 0);
        }
        setBits(row, FLAGS, ON_FACE | PERCHED | WEDGED, false);
    }

    /** As a length. */
    public long stepHeight(int row) {
        return Scales.length(get(row, STEP_HEIGHT));
    }

    public int leastUp(int row) {
        return get(row, LEAST_UP);
    }

    /** The same for a contact of one of its colliders. A round foot must not ride up an edge that is higher than a step. */
    public long leastUp(int row, boolean onFace, Colliders colliders, int collider) {
        long radius = colliders.get(collider, Colliders.RADIUS);
        if (onFace || stepHeight(row) >= radius) {
            return leastUp(row);
        }
        return Math.max(leastUp(row), Math.min(NEARLY_LEVEL, Scales.ONE - stepHeight(row) * Scales.ONE / radius));
    }

    @Override
    protected void loaded(State state, int[] ordered) {
        int flagged = 0;
        for (int body = 0; body < bodies.end(); body++) {
            flagged += bodies.isLive(body) && bodies.is(body, Bodies.CHARACTER) ? 1 : 0;
        }
        require(flagged == ordered.length, "a body that walks has none");
        for (int row : ordered) {
            require(body(row) != NONE && bodies.is(body(row), Bodies.CHARACTER), "its body does not walk");
            require(bodies.type(body(row)) == Bodies.DYNAMIC, "its body is not dynamic");
            requireRange(row, STEP_HEIGHT, 1, 0, MAX_STEP_HEIGHT);
            requireRange(row, MAX_SLOPE, 1, 0, STEEPEST_SLOPE);
            require(!is(row, ~(STRIDING | ON_FACE | PERCHED | WEDGED)), "it has flags that no step leaves");
            requireRange(row, WISH, 3, 0, 0);
            requireRange(row, FOOT, 3, -FARTHEST_FOOT, FARTHEST_FOOT);
            require(!isOnGround(row) || get(row, GROUND_NORMAL + 1) > Scales.ONE / 16, "its ground is a wall");
            for (int at = CARRY; at <= LAST_VY; at += 2) {
                long speed = getLong(row, at);
                require(speed >= -4 * Scales.MAX_SPEED && speed <= 4 * Scales.MAX_SPEED, "it is too fast");
            }
            link(row);
        }
    }
}
