package dev.millistep.internal.state;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Schema.Kind;

/**
 * One row for each solid pair that touches or nearly does: its contact points as they were last found, and what the
 * solver has made of them since. The step writes them all.
 *
 * <p>A contact's solver rows follow from the columns up to {@link #ROTATION_B} and from the two bodies' masses, so the
 * solver may keep them for as long as those stay the same.
 */
public final class Manifolds extends Table {
    public static final int MAX_POINTS = 4;

    /** Rounding may leave an arm this much longer than twice its body's reach. */
    private static final long ARM_SLACK = Scales.length(20);

    static final Schema SCHEMA = new Schema("manifold");

    /** The {@link Pairs#SERIAL} of its pair. */
    public static final int SERIAL = SCHEMA.longs("pair", Kind.NUMBER, 1);

    public static final int POINT_COUNT = SCHEMA.ints("pointCount", Kind.NUMBER, 1);

    /** How much more the two may move against each other, by sliding and by turning, before the points are found again. */
    public static final int SLIDE_LEFT = SCHEMA.ints("slideLeft", Kind.LENGTH, 1);

    public static final int WOBBLE_LEFT = SCHEMA.ints("wobbleLeft", Kind.LENGTH, 1);

    /** 1 if the normal is that of a face of B, so that sliding along it does not turn it. */
    public static final int FLAT = SCHEMA.ints("flat", Kind.NUMBER, 1);

    /** The sum of the points' impulses, smoothed over several ticks. */
    public static final int MEAN_LOAD = SCHEMA.ints("meanLoad", Kind.VELOCITY, 1);

    /** Impulses of the last substep, each as the change that it makes to the relative velocity of the centres. */
    public static final int IMPULSES = SCHEMA.ints("impulses", Kind.VELOCITY, MAX_POINTS);

    /** Along the normal's two tangents, and then about the normal. */
    public static final int FRICTION = SCHEMA.ints("frictionImpulses", Kind.VELOCITY, 3);

    public static final int GAPS = SCHEMA.longs("gaps", Kind.POSITION, MAX_POINTS);

    /** From B towards A. */
    public static final int NORMAL = SCHEMA.ints("normal", Kind.DIRECTION, 3);

    /** x, y and z of each point, from the position of A's body. */
    public static final int ARMS = SCHEMA.ints("arms", Kind.LENGTH, 3 * MAX_POINTS);

    /** Where friction acts, in the same terms, and how far the points that bear are from there. */
    public static final int FRICTION_ARM = SCHEMA.ints("frictionArm", Kind.LENGTH, 3);

    public static final int TWIST_RADIUS = SCHEMA.ints("twistRadius", Kind.LENGTH, 1);

    /** How the bodies stood when the points were found: A's position less B's, and their rotations. */
    public static final int APART = SCHEMA.ints("apart", Kind.LENGTH, 3);

    public static final int ROTATION_A = SCHEMA.ints("rotationA", Kind.ROTATION, 4);
    public static final int ROTATION_B = SCHEMA.ints("rotationB", Kind.ROTATION, 4);

    /** The impulses that resist rolling, about the world's axes. */
    public static final int ROLLING = SCHEMA.ints("rollingImpulses", Kind.VELOCITY, 3);

    /** Its pair's row. */
    public static final int PAIR = SCHEMA.ints("pairRow", Kind.LAYOUT, 1);

    private final Pairs pairs;

    Manifolds(Pairs pairs) {
        super(SCHEMA);
        this.pairs = pairs;
    }

    /** Gives a pair a manifold with no points, for the caller to fill. */
    public int add(int pair) {
        int manifold = addRow();
        setLong(manifold, SERIAL, pairs.getLong(pair, Pairs.SERIAL));
        link(manifold, pair);
        return manifold;
    }

    /** Does nothing for a pair that has none. */
    public void removeOf(int pair) {
        int manifold = pairs.get(pair, Pairs.MANIFOLD);
        if (manifold != NONE) {
            removeRow(manifold);
            pairs.set(pair, Pairs.MANIFOLD, NONE);
        }
    }

    private void link(int manifold, int pair) {
        set(manifold, PAIR, pair);
        pairs.set(pair, Pairs.MANIFOLD, manifold);
    }

    /** Follows the pairs to their new rows. */
    public void renumber(RowOrder pairOrder) {
        for (int manifold = 0; manifold < end(); manifold++) {
            if (isLive(manifold)) {
                pairOrder.renumber(this, manifold, PAIR);
            }
        }
    }

    public int pointCount(int manifold) {
        return get(manifold, POINT_COUNT);
    }

    public long gap(int manifold, int point) {
        return getLong(manifold, GAPS + 2 * point);
    }

    public long leastGap(int manifold) {
        long least = gap(manifold, 0);
        for (int i = 1; i < pointCount(manifold); i++) {
            least = Math.min(least, gap(manifold, i));
        }
        return least;
    }

    /** The sum of the points' impulses. */
    public long load(int manifold) {
        return (long) get(manifold, IMPULSES)
                + get(manifold, IMPULSES + 1)
                + get(manifold, IMPULSES + 2)
                + get(manifold, IMPULSES + 3);
    }

    /** The middle of the points that are as good as nearest, from the position of A's body. */
    public Vec3 nearestPoint(int manifold, Vec3 out) {
        long level = leastGap(manifold) + Scales.POSITION_UNIT;
        int count = 0;
        out.clear();
        for (int i = 0; i < pointCount(manifold); i++) {
            if (gap(manifold, i) <= level) {
                int at = ARMS + 3 * i;
                out.set(out.x + get(manifold, at), out.y + get(manifold, at + 1), out.z + get(manifold, at + 2));
                count++;
            }
        }
        return count <= 1 ? out : out.set(out.x / count, out.y / count, out.z / count);
    }

    @Override
    protected void loaded(State state, int[] ordered) {
        int[] orderedPairs = new Canonical(state, pairs).rows();
        int next = 0;
        for (int manifold : ordered) {
            long serial = getLong(manifold, SERIAL);
            while (next < orderedPairs.length && pairs.getLong(orderedPairs[next], Pairs.SERIAL) != serial) {
                next++;
            }
            require(next < orderedPairs.length && !pairs.is(orderedPairs[next], Pairs.SENSING), "it has no solid pair");
            link(manifold, orderedPairs[next]);
            checkNumbers(state, manifold);
        }
    }

    private void checkNumbers(State state, int manifold) {
        int body = state.colliders.body(pairs.get(get(manifold, PAIR), Pairs.A));
        int arm = Fixed.saturate(2 * state.bodies.getLong(body, Bodies.REACH) + ARM_SLACK);
        requireRange(manifold, POINT_COUNT, 1, 1, MAX_POINTS);
        requireRange(manifold, FLAT, 1, 0, 1);
        requireRange(manifold, MEAN_LOAD, 1 + MAX_POINTS, 0, Integer.MAX_VALUE);
        requireRange(manifold, ARMS, 3 * MAX_POINTS + 3, -arm, arm);
        requireRange(manifold, TWIST_RADIUS, 1, 0, arm);
    }
}
