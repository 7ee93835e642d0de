package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.LEVER_2;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ON_TANGENT;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.TWIST_MASS;
import static dev.millistep.internal.solver.ContactRows.point;

import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;

/**
 * One pass of {@link LaneKernel} over one contact, with the same roundings, but in 64 bits and with branches. It knows
 * nothing of batches, so it also shows that a contact's neighbours and place change nothing.
 */
final class ExactPasses {
    private static final int[] TANGENTS = {TANGENT_1, TANGENT_2};
    private static final int[] LEVERS = {LEVER_1, LEVER_2};

    private final ContactConstraint c;
    private final long[] values;
    private final long[] motion;
    private final long[] changes = new long[Manifolds.MAX_POINTS];

    /** The impulses of the pass, which reach the bodies only at its end: on the centres, and on A's spin and then B's. */
    private final long[] shove = new long[3];

    private final long[] turn = new long[6];

    ExactPasses(ContactConstraint c, long[] motion) {
        this.c = c;
        this.values = c.values;
        this.motion = motion;
    }

    static long times(long value, long coefficient) {
        return rounded(Math.multiplyExact(value, coefficient), Lanes.BITS);
    }

    private static long rounded(long value, int bits) {
        return Math.floorDiv(value + (1L << bits) / 2, 1L << bits);
    }

    void prepareWarmStart() {
        Arrays.setAll(changes, p -> -values[p]);
        rub(0, -values[FRICTION]);
        rub(1, -values[FRICTION + 1]);
        add(turn, TWIST_LEVER, -values[TWIST]);
        finish();
    }

    void push() {
        for (int p = 0; p < c.pointCount; p++) {
            long gap = values[GAPS + p];
            long bias = gap > 0 ? gap : Math.max(times(gap, Tuning.PUSH_OUT), -c.pushOutLimit);
            long kept = gap > 0 ? values[p] : values[p] - times(values[p], c.softness);
            solvePoint(p, bias, Math.min(kept, Lanes.MAX_IMPULSE));
        }
        finish();
    }

    void relax(long[] moves) {
        for (int p = 0; p < c.pointCount; p++) {
            values[GAPS + p] += along(moves, NORMAL) + levered(moves, point(p));
            solvePoint(p, Math.max(0, values[GAPS + p]), values[p]);
        }
        long limit = Math.min(rounded(c.load() * c.rows[GRIP], ROW_BITS), Lanes.MAX_IMPULSE);
        solveFriction(limit);
        if (c.pointCount > 1) {
            long most = times(limit, row(TWIST_GRIP));
            long wish = values[TWIST] - times(levered(motion, TWIST_LEVER), row(TWIST_MASS));
            add(turn, TWIST_LEVER, set(TWIST, Math.max(-most, Math.min(wish, most))));
        }
        finish();
    }

    private void solvePoint(int p, long bias, long kept) {
        long speed = along(motion, NORMAL) + levered(motion, point(p)) + bias;
        for (int earlier = 0; earlier < p; earlier++) {
            speed += times(changes[earlier], row(point(p) + ON_POINT + earlier));
        }
        changes[p] = set(p, Math.max(0, kept - times(speed, row(point(p) + MASS))));
    }

    private void solveFriction(long limit) {
        long[] wish = new long[2];
        for (int t = 0; t < 2; t++) {
            long slip = along(motion, TANGENTS[t]) + levered(motion, LEVERS[t]);
            for (int p = 0; p < c.pointCount; p++) {
                slip += times(changes[p], row(point(p) + ON_TANGENT + t));
            }
            wish[t] = values[FRICTION + t] - times(slip, row(FRICTION_MASS));
        }
        long square = wish[0] * wish[0] + wish[1] * wish[1];
        // The engine's own root, whose last bits are not exact. A test of Coulomb's law checks it apart from this.
        long part = square > limit * limit ? Roots.overRoot(limit, square) : 1L << Scales.UNIT_BITS;
        for (int t = 0; t < 2; t++) {
            rub(t, set(FRICTION + t, rounded(wish[t] * part, Scales.UNIT_BITS)));
        }
    }

    /** Returns the change. */
    private long set(int place, long impulse) {
        long change = impulse - values[place];
        values[place] = impulse;
        return change;
    }

    private void rub(int tangent, long impulse) {
        add(shove, TANGENTS[tangent], impulse);
        add(turn, LEVERS[tangent], impulse);
    }

    private void add(long[] sum, int from, long impulse) {
        for (int k = 0; k < sum.length; k++) sum[k] += times(impulse, row(from + k));
    }

    private void finish() {
        add(shove, NORMAL, Arrays.stream(changes).sum());
        for (int p = 0; p < c.pointCount; p++) add(turn, point(p), changes[p]);
        long share = c.rows[SHARE_A];
        for (int k = 0; k < 3; k++) {
            long ofA = rounded(shove[k] * share, ROW_BITS);
            motion[c.atA + k] += ofA;
            motion[c.atB + k] -= shove[k] - ofA;
            motion[c.atA + SPIN + k] += rounded(turn[k] * share, ROW_BITS);
            motion[c.atB + SPIN + k] += rounded(turn[3 + k] * (ROW_ONE - share), ROW_BITS);
        }
    }

    private long along(long[] of, int direction) {
        long sum = 0;
        for (int k = 0; k < 3; k++) {
            sum += times(of[c.atA + k] - of[c.atB + k], row(direction + k));
        }
        return sum;
    }

    private long levered(long[] of, int lever) {
        long sum = 0;
        for (int k = 0; k < 3; k++) {
            sum += times(of[c.atA + SPIN + k], row(lever + k));
            sum += times(of[c.atB + SPIN + k], row(lever + 3 + k));
        }
        return sum;
    }

    private long row(int place) {
        return rounded(c.rows[place], ROW_BITS - Lanes.BITS);
    }
}
