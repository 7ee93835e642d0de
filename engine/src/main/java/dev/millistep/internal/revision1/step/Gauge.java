package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Measures the gap of a link at any moment of its bodies' planned moves, and sweeps along them for the first touch. */
final class Gauge {
    /** The two colliders as they were last measured, and where the first one's body then was. */
    final Solid a = new Solid();

    final Solid b = new Solid();
    final Vec3 positionOfA = new Vec3();

    final Separation separation = new Separation();

    /** The last measure: the gap, and how far through the moves it was taken. */
    long gap;

    long fraction;

    /** How many measures it has taken, for the count of work. */
    int measures;

    private final Revision1Pairs pairs;
    private final Placer placer;
    private final Vec3 hint = new Vec3();
    private final Vec3 position = new Vec3();
    private final Quat rotation = new Quat();

    Gauge(State state) {
        pairs = state.revision1Pairs;
        placer = new Placer(state);
    }

    Vec3 normal() {
        return separation.normal;
    }

    /** A gap above {@code enough} may be less than the true one. */
    long measure(Link link, long at, long enough) {
        return measure(link, at, link.normal(hint), enough);
    }

    private long measure(Link link, long at, Vec3 earlierNormal, long enough) {
        measures++;
        fraction = at;
        place(link.a, pairs.get(link.pair, Revision1Pairs.A), at, a);
        positionOfA.set(position);
        place(link.b, pairs.get(link.pair, Revision1Pairs.B), at, b);
        gap = separation.measure(a, b, earlierNormal, enough);
        return gap;
    }

    /** Places any collider of a body, or any that is still. */
    Solid place(Body body, int collider, long at, Solid out) {
        if (body.isStill()) {
            return placer.place(collider, out, position);
        }
        position.set(body.position);
        rotation.set(body.rotation);
        if (at != 0) {
            position.x += Fixed.mulShift(body.moveX, at, UNIT_BITS);
            position.y += Fixed.mulShift(body.moveY, at, UNIT_BITS);
            position.z += Fixed.mulShift(body.moveZ, at, UNIT_BITS);
            if (!body.round) {
                rotation.turn(mulUnit(body.wx, at), mulUnit(body.wy, at), mulUnit(body.wz, at));
            }
        }
        return placer.place(collider, position, rotation, out);
    }

    /**
     * Advances by as much as the gap allows, again and again, until the gap is at most {@code target} or the moves end.
     * Returns false if they end first. It also returns true if it gives up, with the gap still above the target.
     */
    boolean sweep(Link link, long target) {
        long aim = target - Tuning.HIT_GAP / 2;
        long enough = link.stepBound() + link.nextWobble() + Tuning.NEAR_GAP;
        link.normal(hint);
        long at = 0;
        for (int advances = 0; measure(link, at, hint, enough) > target; advances++) {
            long closing = link.nextWobble()
                    - hint.set(link.a.stepX - link.b.stepX, link.a.stepY - link.b.stepY, link.a.stepZ - link.b.stepZ)
                            .along(normal());
            hint.set(normal());
            if (mulUnit(closing, ONE - at) <= gap - aim) {
                return false;
            }
            if (advances == Tuning.SWEEP_ADVANCES) {
                break;
            }
            at = Math.min(ONE, at + Fixed.fraction(gap - aim, closing));
        }
        return true;
    }
}
