package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/**
 * Decides, as a pair with a one-way collider joins a step, whether it is solid for that step. It turns solid once the visitor is
 * wholly above the collider, and stays so until the visitor is beside or below it. It looks at the poses with which the step began.
 */
final class OneWay {
    /** A gap that no step can close. */
    private static final int FAR_APART = Integer.MAX_VALUE;

    /** A normal with less than this along the collider's y is that of its side. */
    private static final long SIDE = ONE / 16;

    private final State state;
    private final Colliders colliders;
    private final Pairs pairs;
    private final Placer placer;
    private final Triangles triangles = new Triangles();
    private final Separation separation = new Separation();
    private final Solid platform = new Solid();
    private final Solid visitor = new Solid();
    private final Vec3 up = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat rotation = new Quat();
    private final Quat own = new Quat();
    private final Mat3 axes = new Mat3();

    OneWay(State state) {
        this.state = state;
        colliders = state.colliders;
        pairs = state.pairs;
        placer = new Placer(state);
    }

    void judge(int pair) {
        boolean passes = letsPass(pair, Pairs.A, Pairs.B) || letsPass(pair, Pairs.B, Pairs.A);
        int flags = pairs.get(pair, Pairs.FLAGS);
        if (passes) {
            state.manifolds.removeOf(pair);
            pairs.setInts(pair, Pairs.NORMAL, scratch.clear());
            pairs.set(pair, Pairs.GAP, FAR_APART);
            pairs.set(pair, Pairs.FLAGS, (flags | Pairs.PASSING) & ~(Pairs.TOUCHING | Pairs.NEEDS_MEASURING));
        } else if ((flags & Pairs.PASSING) != 0) {
            pairs.set(pair, Pairs.FLAGS, (flags & ~Pairs.PASSING) | Pairs.NEEDS_MEASURING);
        }
    }

    private boolean letsPass(int pair, int side, int otherSide) {
        int collider = pairs.get(pair, side);
        if (!colliders.is(collider, Colliders.ONE_WAY)) {
            return false;
        }
        place(pair, side, platform);
        place(pair, otherSide, visitor);
        findUp(collider);
        state.work.charge(Costs.ofShapeTest(visitor, platform));
        long tolerance = Math.min(Tuning.NEAR_GAP, colliders.innerRadius(pairs.get(pair, Pairs.A)) / 2);
        if (Separation.gapAlong(visitor, platform, up) >= -tolerance) {
            return false;
        }
        if (pairs.is(pair, Pairs.PASSING)) {
            return !isNextTriangle(pair);
        }
        boolean ofB = side == Pairs.B;
        long gap = separation.measure(ofB ? visitor : platform, ofB ? platform : visitor);
        long upward = ofB ? separation.normal.along(up) : -separation.normal.along(up);
        boolean putInside = pairs.is(pair, Pairs.NEEDS_MEASURING) && gap < -3 * tolerance;
        return putInside || (upward < SIDE && !isNextTriangle(pair));
    }

    private void place(int pair, int side, Solid out) {
        if (placer.place(pairs.get(pair, side), out).kind == Solid.SURFACE) {
            triangles.place(out, pairs.triangle(pair), out);
        }
    }

    /** The collider's own +y, or the normal of a triangle on that side. */
    private void findUp(int collider) {
        state.bodies.getRotation(colliders.body(collider), Bodies.ROTATION, rotation);
        up.set(axes.set(own.setProduct(rotation, colliders.getRotation(collider, Colliders.ROTATION, own))).y);
        long along = platform.kind == Solid.TRIANGLE ? platform.axes.y.along(up) : 0;
        if (Math.abs(along) >= SIDE) {
            up.setAlong(platform.axes.y, along > 0 ? ONE : -ONE);
        }
    }

    /** What rests on a surface dips under the plane of a triangle beyond a crest, and has come from above all the same. */
    private boolean isNextTriangle(int pair) {
        if (platform.kind != Solid.TRIANGLE || Separation.gapAlong(visitor, platform, up) < -visitor.backExtent(up)) {
            return false;
        }
        int a = pairs.get(pair, Pairs.A);
        for (int other = pairs.first(a); other != NONE; other = pairs.next(other, a)) {
            state.work.charge(1);
            boolean rests = pairs.is(other, Pairs.TOUCHING) && !pairs.is(other, Pairs.PASSING);
            if (rests && pairs.other(other, a) == pairs.get(pair, Pairs.B)) {
                return true;
            }
        }
        return false;
    }
}
