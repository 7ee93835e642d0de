package dev.millistep.internal.collision;

import static dev.millistep.internal.body.RigidBody.TIME_BITS;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.State;

/** Measures a pair's gap at any time on its bodies' paths, and finds its time of impact. One thread uses an instance at a time. */
public final class PairDistance {
    /** The last measure: the gap, and the time at which it was taken. */
    public long gap;

    public int time;

    /** How many measures it has taken, for the count of work. */
    public int measures;

    /** The two colliders and their bodies as they were last measured. */
    final Solid a = new Solid();

    final Solid b = new Solid();
    final PathPlacer placerA;
    final PathPlacer placerB;
    final Separation separation = new Separation();

    private final Vec3 hint = new Vec3();

    public PairDistance(State state) {
        placerA = new PathPlacer(state);
        placerB = new PathPlacer(state);
    }

    public Vec3 normal() {
        return separation.normal;
    }

    /** A gap above {@code enough} may be less than the true one. */
    public long measure(ActivePair pair, int at, long enough) {
        placerB.place(pair.b, pair.colliderB, at, b);
        return measureFromB(pair, at, pair.normal(hint), enough);
    }

    private long measureFromB(ActivePair pair, int at, Vec3 earlierNormal, long enough) {
        measures++;
        time = at;
        placerA.place(pair.a, pair.colliderA, at, a);
        gap = separation.measure(a, b, earlierNormal, enough);
        return gap;
    }

    /**
     * Conservative advancement: from one time towards another, advances by as much as the gap allows, again and again, until
     * the gap is at most {@code target}. Returns false if it gets to the end first. It also returns true if it gives up, with
     * the gap still above the target.
     */
    public boolean sweep(ActivePair pair, int from, int to, long target) {
        RigidBody first = pair.a;
        RigidBody second = pair.b;
        long aim = target - Tuning.HIT_GAP / 2;
        long enough = pair.slideRate() + pair.wobbleRate() + Tuning.NEAR_GAP;
        measure(pair, from, enough);
        for (int advances = 0; gap > target; advances++) {
            hint.set(first.rateX - second.rateX, first.rateY - second.rateY, first.rateZ - second.rateZ);
            long closing =
                    pair.wobbleRate() - hint.scaleByPowerOfTwo(-LENGTH_SHIFT).along(normal());
            if (Fixed.mul(closing, to - time) >> TIME_BITS <= gap - aim) {
                return false;
            }
            if (advances == Tuning.SWEEP_ADVANCES) {
                break;
            }
            int at = (int) Math.min(to, time + Math.max(1, ((gap - aim) << TIME_BITS) / closing));
            if (!second.isStill()) {
                placerB.place(second, pair.colliderB, at, b);
            }
            measureFromB(pair, at, hint.set(normal()), enough);
        }
        return true;
    }
}
