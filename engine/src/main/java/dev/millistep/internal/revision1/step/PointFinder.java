package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.saturate;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.revision1.solver.Tuning.NEAR_GAP;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Manifold;
import dev.millistep.internal.narrowphase.ManifoldBuilder;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Writes a solid pair's normal and points into its row, passing the old points' impulses on to the nearest new ones. */
final class PointFinder {
    /** A collider may wobble by its size over this, about 5 degrees, before its points are found again. */
    static final int WOBBLE_DIVISOR = 12;

    /** Knowing a gap to be over this spares a slow pair from being measured for some ticks. */
    private static final long WIDE_GAP = 8 * NEAR_GAP;

    /** In a plane, a normal with less than this much in the plane cannot push the two apart. */
    private static final long ACROSS_PLANE = ONE / 8;

    private static final long EXACTLY_ACROSS_PLANE = ONE >> 20;

    /** The cosine of about 2.5 degrees. */
    private static final long OVER_FACE = ONE - (ONE >> 10);

    /** Any more lean than this would mislead the guard on a long body's centre, and could grow from step to step. */
    private static final long SAME_DIRECTION = ONE - (ONE >> 24);

    private final Revision1Pairs pairs;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Globals globals;
    private final Gauge gauge;
    private final Seams seams;
    private final ManifoldBuilder builder = new ManifoldBuilder();
    private final Manifold manifold = new Manifold();
    private final Vec3 scratch = new Vec3();
    private final Vec3 old = new Vec3();
    private final Vec3 nearest = new Vec3();
    private final long[] impulses = new long[Manifold.MAX_POINTS];

    PointFinder(State state, Gauge gauge) {
        pairs = state.revision1Pairs;
        bodies = state.bodies;
        colliders = state.colliders;
        globals = state.globals;
        this.gauge = gauge;
        seams = new Seams(state, gauge);
    }

    /** Measures a link where its bodies stand. It gets points if they are near. */
    void measure(Link link) {
        if (gauge.measure(link, 0, WIDE_GAP) > NEAR_GAP) {
            setApart(link, gauge.normal(), gauge.gap);
        } else {
            describe(link, 0);
        }
    }

    /** Finds the points of the gauge's last measure, with any that are within {@code travel} of touching too. */
    void describe(Link link, long travel) {
        long margin =
                travel + NEAR_GAP + 2 * colliders.outerRadius(pairs.get(link.pair, Revision1Pairs.A)) / WOBBLE_DIVISOR;
        boolean planar = globals.is(Globals.PLANAR);
        Vec3 normal = gauge.normal();
        long gap = gauge.gap;
        if (planar && Roots.length(normal.x, normal.y, 0) < ACROSS_PLANE) {
            boolean level = Math.abs(normal.x) + Math.abs(normal.y) < EXACTLY_ACROSS_PLANE;
            if (gap > (level ? -Tuning.TOUCH_GAP : 0)) {
                setApart(link, normal, level ? Integer.MAX_VALUE : gap);
                return;
            }
            gap = gauge.separation.measureInPlane(gauge.a, gauge.b);
        }
        if (!backsOut(link, margin)) {
            builder.build(gauge.a, gauge.b, normal, gap, margin, manifold);
        }
        if (seams.correct(link, manifold) && !(planar && Math.abs(seams.normal.z) > ONE / 2)) {
            builder.buildAlong(gauge.a, gauge.b, seams.normal, margin, manifold);
            if (manifold.count == 0) {
                setApart(link, seams.normal, Separation.gapAlong(gauge.a, gauge.b, seams.normal));
                return;
            }
        }
        if (planar && manifold.normal.z != 0) {
            flattenIntoPlane();
        }
        write(link);
    }

    /**
     * A tip that has gone deep into a thin solid may be nearer to an edge than to the face that it came in by. It goes
     * back towards the body's centre if that is still over the face, or if the shorter way out has the centre on its wrong
     * side, where nothing would keep it from following the tip.
     */
    private boolean backsOut(Link link, long margin) {
        if (gauge.gap > -gauge.a.innerRadius() / 4 || link.b.isDynamic()) {
            return false;
        }
        gauge.b.axes.toLocal(scratch.setDifference(gauge.a.centre, gauge.b.centre), scratch);
        gauge.b.axes.toWorld(scratch.subtract(gauge.b.clampToCore(nearest.set(scratch))), scratch);
        if (scratch.normalize() == 0 || gauge.normal().along(scratch) > SAME_DIRECTION) {
            return false;
        }
        if (globals.is(Globals.PLANAR) && Math.abs(scratch.z) > ONE / 2) {
            return false;
        }
        boolean overFace = pairs.is(link.pair, Revision1Pairs.FLAT)
                && pairs.getInts(link.pair, Revision1Pairs.NORMAL, old).along(scratch) >= OVER_FACE;
        if (!overFace && gauge.gap + gauge.a.extent(gauge.normal()) > 0) {
            return false;
        }
        builder.buildAlong(gauge.a, gauge.b, old.set(scratch), margin, manifold);
        return manifold.count > 0;
    }

    private void flattenIntoPlane() {
        manifold.normal.z = 0;
        long inPlane = manifold.normal.normalize();
        for (int i = 0; i < manifold.count; i++) {
            manifold.gaps[i] = Fixed.mulDiv(manifold.gaps[i], 1L << UNIT_BITS, inPlane);
        }
    }

    /** Leaves a pair with a plane between the two, and no points. */
    void setApart(Link link, Vec3 normal, long gap) {
        if (pairs.get(link.pair, Revision1Pairs.POINT_COUNT) != 0) {
            pairs.clearPoints(link.pair);
        }
        setPlane(link, normal, gap);
    }

    private void setPlane(Link link, Vec3 normal, long gap) {
        pairs.setInts(link.pair, Revision1Pairs.NORMAL, normal);
        pairs.set(link.pair, Revision1Pairs.GAP, saturate(gap));
        pairs.set(link.pair, Revision1Pairs.DRIFT, 0);
        link.mark(normal, gap, gauge.fraction);
    }

    private void write(Link link) {
        int pair = link.pair;
        Vec3 origin = gauge.positionOfA;
        scratch.set(positionToLength(origin.x), positionToLength(origin.y), positionToLength(origin.z));
        scratch.setDifference(gauge.a.centre, scratch);
        long least = Long.MAX_VALUE;
        long farthest = 2 * bodies.getLong(colliders.body(pairs.get(pair, Revision1Pairs.A)), Bodies.REACH);
        for (int i = 0; i < manifold.count; i++) {
            manifold.points[i].add(scratch).limitLength(farthest);
            least = Math.min(least, manifold.gaps[i]);
        }
        passOnImpulses(pair);
        for (int i = Math.max(manifold.count, pairs.get(pair, Revision1Pairs.POINT_COUNT)) - 1; i >= 0; i--) {
            boolean used = i < manifold.count;
            pairs.setInts(pair, Revision1Pairs.POINT_ARMS + 3 * i, used ? manifold.points[i] : scratch.clear());
            pairs.set(pair, Revision1Pairs.POINT_GAPS + i, used ? saturate(manifold.gaps[i]) : 0);
            pairs.set(pair, Revision1Pairs.POINT_IMPULSES + i, saturate(impulses[i]));
            impulses[i] = 0;
        }
        pairs.set(pair, Revision1Pairs.POINT_COUNT, manifold.count);
        pairs.setBits(pair, Revision1Pairs.FLAGS, Revision1Pairs.FLAT, manifold.flat);
        setPlane(link, manifold.normal, least);
    }

    private void passOnImpulses(int pair) {
        if (pairs.getInts(pair, Revision1Pairs.NORMAL, old).along(manifold.normal) < ONE / 2) {
            pairs.clearPoints(pair);
        }
        for (int i = pairs.get(pair, Revision1Pairs.POINT_COUNT) - 1; i >= 0; i--) {
            int impulse = pairs.get(pair, Revision1Pairs.POINT_IMPULSES + i);
            if (impulse != 0) {
                impulses[nearest(pairs.getInts(pair, Revision1Pairs.POINT_ARMS + 3 * i, old))] += impulse;
            }
        }
    }

    private int nearest(Vec3 arm) {
        int found = 0;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < manifold.count && manifold.count > 1; i++) {
            long distance = scratch.setDifference(manifold.points[i], arm).lengthBound();
            if (distance < least) {
                least = distance;
                found = i;
            }
        }
        return found;
    }
}
