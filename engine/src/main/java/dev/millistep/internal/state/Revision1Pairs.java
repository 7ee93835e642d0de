package dev.millistep.internal.state;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Schema.Kind;

/** The pairs of physics revision 1, each with its contact points. Frozen, like that revision's step. */
public final class Revision1Pairs extends Pairs {
    public static final int MAX_POINTS = 4;

    /** The normal is that of a face, so sliding along it does not turn it. */
    public static final int FLAT = 1 << 2;

    /** It bears a load that calls for more passes of the solver. */
    public static final int PRESSED = 1 << 4;

    /** The {@link #DRIFT} of a pair that is new, or one of whose bodies has jumped. */
    public static final int UNMEASURED = -1;

    static final Schema SCHEMA = commonColumns();

    /** How far the two may have moved against each other since the points were found. */
    public static final int DRIFT = SCHEMA.ints("drift", Kind.LENGTH, 1);

    public static final int POINT_COUNT = SCHEMA.ints("pointCount", Kind.NUMBER, 1);

    /** Impulses of the last substep, each as the change that it makes to the relative velocity of the centres. */
    public static final int FRICTION = SCHEMA.ints("frictionImpulse", Kind.VELOCITY, 3);

    public static final int TWIST = SCHEMA.ints("twistImpulse", Kind.VELOCITY, 1);
    public static final int POINT_IMPULSES = SCHEMA.ints("pointImpulses", Kind.VELOCITY, MAX_POINTS);
    public static final int POINT_GAPS = SCHEMA.ints("pointGaps", Kind.LENGTH, MAX_POINTS);

    /** x, y and z of each point, from the position of A's body. */
    public static final int POINT_ARMS = SCHEMA.ints("pointArms", Kind.LENGTH, 3 * MAX_POINTS);

    Revision1Pairs(Colliders colliders) {
        super(SCHEMA, colliders);
    }

    /** Whether either collider has any restitution. */
    public boolean isSpringy(int pair) {
        return (colliders.get(get(pair, A), Colliders.RESTITUTION) | colliders.get(get(pair, B), Colliders.RESTITUTION))
                != 0;
    }

    /** The middle of the points that are as good as nearest, from the position of A's body. */
    public Vec3 nearestPoint(int pair, Vec3 out) {
        long level = Long.MAX_VALUE;
        for (int i = 0; i < get(pair, POINT_COUNT); i++) {
            level = Math.min(level, get(pair, POINT_GAPS + i) + Scales.LENGTH_UNIT);
        }
        int count = 0;
        out.clear();
        for (int i = 0; i < get(pair, POINT_COUNT); i++) {
            if (get(pair, POINT_GAPS + i) <= level) {
                int at = POINT_ARMS + 3 * i;
                out.set(out.x + get(pair, at), out.y + get(pair, at + 1), out.z + get(pair, at + 2));
                count++;
            }
        }
        return count <= 1 ? out : out.set(out.x / count, out.y / count, out.z / count);
    }

    public boolean isUnmeasured(int pair) {
        return get(pair, DRIFT) == UNMEASURED;
    }

    public boolean isLoaded(int pair) {
        int at = POINT_IMPULSES;
        return (get(pair, at) | get(pair, at + 1) | get(pair, at + 2) | get(pair, at + 3)) != 0;
    }

    /** Leaves a pair with no points and no impulses. */
    public void clearPoints(int pair) {
        for (int column = POINT_COUNT; column < POINT_ARMS + 3 * MAX_POINTS; column++) {
            set(pair, column, 0);
        }
    }
}
