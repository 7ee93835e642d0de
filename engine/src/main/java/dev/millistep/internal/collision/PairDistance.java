package dev.millistep.internal.collision;

import static dev.millistep.internal.body.RigidBody.TIME_BITS;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.State;

/** Measures a pair's gap at any time on its bodies' paths, and finds its time of impact. One thread uses an instance at a time. */
public final class PairDistance {
    /** More than rounding can have taken off two reaches and the distance between their centres. */
    private static final long REACH_ROUNDING = 16;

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

    private final Triangles triangles = new Triangles();

    /** For a sensor and a whole surface: the surface, and the triangle that is being followed. */
    private final Solid whole = new Solid();

    private int sensedTriangle;

    public PairDistance(State state) {
        placerA = new PathPlacer(state);
        placerB = new PathPlacer(state);
    }

    public Vec3 normal() {
        return separation.normal;
    }

    /** A gap above {@code enough} may be less than the true one. */
    public long measure(ActivePair pair, int at, long enough) {
        if (areOutOfReach(pair, at, enough)) {
            return gap;
        }
        placeB(pair, at);
        return measureFromB(pair, at, pair.normal(hint), enough);
    }

    /** Measures the balls round two moving bodies, if those are far enough apart. That spares most new pairs the placing of their shapes. */
    private boolean areOutOfReach(ActivePair pair, int at, long enough) {
        if (!pair.a.isDynamic()
                || !pair.b.isDynamic()
                || (pair.a.round && pair.b.round)
                || enough > Integer.MAX_VALUE) {
            return false;
        }
        long reaches = (long) pair.a.reach + pair.b.reach + REACH_ROUNDING;
        Vec3 apart = pair.a
                .positionAt(at, separation.normal)
                .subtract(pair.b.positionAt(at, hint))
                .scaleByPowerOfTwo(-LENGTH_SHIFT);
        if (apart.lengthBound() <= reaches + enough) {
            return false;
        }
        time = at;
        gap = apart.normalize() - reaches;
        return gap > enough;
    }

    private void placeB(ActivePair pair, int at) {
        if (placerB.place(pair.b, pair.colliderB, at, b).kind == Solid.SURFACE) {
            triangles.place(b, pair.sensing ? sensedTriangle : pair.triangle, b);
        }
    }

    /**
     * For a sensor and a whole surface: the gap to some triangle that is in the sensor, or else a lower bound on the gap to
     * all. No plane parts the two, so the normal means nothing.
     */
    public long measureSurface(ActivePair pair, int at) {
        long clearance = Math.max(Tuning.WIDE_GAP, Scales.SUBSTEPS * (pair.slideRate() + pair.wobbleRate()));
        long least = Math.min(clearance, Tuning.MAX_LEAD);
        IntList near = trianglesNear(pair, at, least);
        for (int i = 0; i < near.size() && least >= -Tuning.SENSED_DEPTH; i++) {
            sensedTriangle = near.get(i);
            least = Math.min(least, measure(pair, at, least));
        }
        time = at;
        gap = least;
        return gap;
    }

    /** For a sensor and a whole surface: whether any triangle is in the sensor at some time between two. */
    public boolean sweepSurface(ActivePair pair, int from, int to) {
        IntList near = trianglesNear(pair, from, pair.slideRate() + pair.wobbleRate());
        for (int i = 0; i < near.size(); i++) {
            sensedTriangle = near.get(i);
            if (sweep(pair, from, to, -Tuning.SENSED_DEPTH - 1) && gap < -Tuning.SENSED_DEPTH) {
                return true;
            }
        }
        return false;
    }

    private IntList trianglesNear(ActivePair pair, int at, long distance) {
        placerA.place(pair.a, pair.colliderA, at, a);
        IntList near = triangles.near(placerB.place(pair.b, pair.colliderB, at, whole), a, distance);
        measures += 1 + near.size() / 16;
        return near;
    }

    private long measureFromB(ActivePair pair, int at, Vec3 earlierNormal, long enough) {
        time = at;
        placerA.place(pair.a, pair.colliderA, at, a);
        measures += Costs.measuresOf(a, b);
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
                placeB(pair, at);
            }
            measureFromB(pair, at, hint.set(normal()), enough);
        }
        return true;
    }
}
