package dev.millistep.internal.solver;

import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ON_TANGENT;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.TWIST_MASS;
import static dev.millistep.internal.solver.ContactRows.point;
import static dev.millistep.internal.solver.Lanes.addProduct;
import static dev.millistep.internal.solver.Lanes.minusProduct;
import static dev.millistep.internal.solver.Lanes.plusProduct;
import static dev.millistep.internal.solver.Lanes.product;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;

/**
 * The passes of {@link ScalarKernel} over a whole batch, in 32 bits: gather the bodies' velocities into columns, run loops
 * over columns, and scatter the impulses. One thread uses a kernel at a time.
 */
final class LaneKernel {
    static final int BYTES = 34 * Integer.BYTES * Batch.WIDTH;

    /** Nine columns each: the relative velocity or the impulse on the centres, then A's three of spin, then B's. */
    private final int[][] in = new int[9][Batch.WIDTH];

    private final int[][] out = new int[9][Batch.WIDTH];

    private final int[][] speed = new int[Manifolds.MAX_POINTS][Batch.WIDTH];
    private final int[][] change = new int[Manifolds.MAX_POINTS][Batch.WIDTH];
    private final int[][] slip = new int[2][Batch.WIDTH];
    private final int[] total = new int[Batch.WIDTH];
    private final int[] load = new int[Batch.WIDTH];
    private final int[] kept = new int[Batch.WIDTH];

    private int[][] c = new int[0][];
    private int[] counts = new int[0];
    private int n;
    private int turning;

    /** How many entries of a lever count: B has none against what is still. */
    private int leverSize;

    private void begin(Batch batch) {
        c = batch.columns;
        counts = batch.counts;
        n = batch.size();
        turning = batch.turning;
        leverSize = batch.againstMovers ? 6 : 3;
    }

    /** Takes the batch's impulses away from the free velocities, which makes the first substep give them. */
    void prepareWarmStart(Batch batch, long[] free) {
        begin(batch);
        for (int p = 0; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            negate(change[p], c[Batch.VALUES + p], counts[p]);
        }
        pushAtPoints(n);
        for (int t = 0; t < 2; t++) {
            negate(change[t], c[Batch.VALUES + FRICTION + t], n);
        }
        rub();
        negate(change[0], c[Batch.VALUES + TWIST], counts[1]);
        turn(change[0], TWIST_LEVER, counts[1]);
        LaneTransfer.scatter(batch, out, free, n);
    }

    private static void negate(int[] to, int[] x, int count) {
        for (int i = 0; i < count; i++) to[i] = -x[i];
    }

    /** The pass before the move. */
    void push(Batch batch, long[] motion) {
        begin(batch);
        LaneTransfer.gather(batch, motion, in, turning);
        measurePoints();
        for (int p = 0; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            int[] gap = c[Batch.VALUES + GAPS + p];
            Lanes.addBias(speed[p], gap, c[Batch.PUSH_OUT_LIMIT], counts[p]);
            Lanes.soften(kept, c[Batch.VALUES + p], gap, c[Batch.SOFTNESS], counts[p]);
            Lanes.cap(kept, counts[p]);
            solvePoint(p, kept);
            Lanes.or(c[Batch.PUSHED], c[Batch.VALUES + p], counts[p]);
        }
        pushAtPoints(turning);
        LaneTransfer.scatter(batch, out, motion, turning);
    }

    /** The pass after the move. */
    void relax(Batch batch, long[] motion, long[] moves) {
        begin(batch);
        LaneTransfer.gather(batch, moves, in, turning);
        measurePoints();
        for (int p = 0; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            Lanes.add(c[Batch.VALUES + GAPS + p], speed[p], counts[p]);
        }
        int spinning = batch.grips ? n : turning;
        LaneTransfer.gather(batch, motion, in, spinning);
        measurePoints();
        for (int p = 0; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            Lanes.addOpenGap(speed[p], c[Batch.VALUES + GAPS + p], counts[p]);
            solvePoint(p, c[Batch.VALUES + p]);
        }
        pushAtPoints(spinning);
        if (batch.grips) {
            solveFriction();
            solveTwist();
        }
        LaneTransfer.scatter(batch, out, motion, spinning);
    }

    private void measurePoints() {
        int[] along = speed[0];
        product(along, in[0], c[NORMAL], n);
        addProduct(along, in[1], c[NORMAL + 1], n);
        addProduct(along, in[2], c[NORMAL + 2], n);
        for (int p = 1; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            plusProduct(speed[p], along, in[3], c[point(p)], counts[p]);
            addLevered(speed[p], point(p), 1, counts[p]);
        }
        addLevered(along, point(0), 0, turning);
    }

    private void addLevered(int[] to, int lever, int from, int count) {
        for (int k = from; k < leverSize && count > 0; k++) {
            addProduct(to, in[3 + k], c[lever + k], count);
        }
    }

    /** Points are solved in turn, each seeing what the earlier ones have changed. */
    private void solvePoint(int p, int[] keptImpulse) {
        int count = counts[p];
        int[] impulse = c[Batch.VALUES + p];
        for (int earlier = 0; earlier < p; earlier++) {
            addProduct(speed[p], change[earlier], c[point(p) + ON_POINT + earlier], count);
        }
        Lanes.pushingChange(change[p], keptImpulse, speed[p], c[point(p) + MASS], impulse, count);
        Lanes.add(impulse, change[p], count);
    }

    /** Starts the impulses to scatter with those of the points' changes, for so many lanes of spin. */
    private void pushAtPoints(int spinning) {
        System.arraycopy(change[0], 0, total, 0, n);
        for (int k = 0; k < leverSize; k++) {
            product(out[3 + k], change[0], c[point(0) + k], turning);
            Arrays.fill(out[3 + k], turning, spinning, 0);
        }
        for (int p = 1; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            Lanes.add(total, change[p], counts[p]);
            turn(change[p], point(p), counts[p]);
        }
        for (int k = 0; k < 3; k++) {
            product(out[k], total, c[NORMAL + k], n);
        }
    }

    private void turn(int[] impulse, int lever, int count) {
        for (int k = 0; k < leverSize && count > 0; k++) {
            addProduct(out[3 + k], impulse, c[lever + k], count);
        }
    }

    private void solveFriction() {
        System.arraycopy(c[Batch.VALUES], 0, load, 0, n);
        for (int p = 1; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
            Lanes.add(load, c[Batch.VALUES + p], counts[p]);
        }
        for (int t = 0; t < 2; t++) {
            int tangent = TANGENT_1 + 3 * t;
            product(slip[t], in[0], c[tangent], n);
            addProduct(slip[t], in[1], c[tangent + 1], n);
            addProduct(slip[t], in[2], c[tangent + 2], n);
            addLevered(slip[t], LEVER_1 + 6 * t, 0, n);
            for (int p = 0; p < Manifolds.MAX_POINTS && counts[p] > 0; p++) {
                addProduct(slip[t], change[p], c[point(p) + ON_TANGENT + t], p == 0 ? turning : counts[p]);
            }
            minusProduct(slip[t], c[Batch.VALUES + FRICTION + t], slip[t], c[FRICTION_MASS], n);
        }
        limitToCircle();
        rub();
    }

    /** Takes the wished impulses from {@link #slip}, and turns the loads into friction's limits. Scalar, as it needs a root. */
    private void limitToCircle() {
        int[] wish1 = slip[0];
        int[] wish2 = slip[1];
        int[] impulse1 = c[Batch.VALUES + FRICTION];
        int[] impulse2 = c[Batch.VALUES + FRICTION + 1];
        int[] change1 = change[0];
        int[] change2 = change[1];
        int[] grip = c[GRIP];
        int[] limits = load;
        for (int i = 0, count = n; i < count; i++) {
            long limit = Fixed.min(ContactRows.times(limits[i], grip[i]), Lanes.MAX_IMPULSE);
            long x = wish1[i];
            long y = wish2[i];
            long square = x * x + y * y;
            if (square > limit * limit) {
                long part = limit == 0 ? 0 : Roots.overRoot(limit, square);
                x = Fixed.shiftHalfUp(x * part, UNIT_BITS);
                y = Fixed.shiftHalfUp(y * part, UNIT_BITS);
            }
            limits[i] = (int) limit;
            change1[i] = (int) x - impulse1[i];
            change2[i] = (int) y - impulse2[i];
            impulse1[i] = (int) x;
            impulse2[i] = (int) y;
        }
    }

    private void rub() {
        for (int t = 0; t < 2; t++) {
            for (int k = 0; k < 3; k++) {
                addProduct(out[k], change[t], c[TANGENT_1 + 3 * t + k], n);
            }
            turn(change[t], LEVER_1 + 6 * t, n);
        }
    }

    /** It sees the spins as they were gathered, since the other rows hardly turn a body about the normal. */
    private void solveTwist() {
        int count = counts[1];
        if (count == 0) {
            return;
        }
        int[] impulse = c[Batch.VALUES + TWIST];
        int[] wish = slip[0];
        product(wish, in[3], c[TWIST_LEVER], count);
        addLevered(wish, TWIST_LEVER, 1, count);
        minusProduct(wish, impulse, wish, c[TWIST_MASS], count);
        product(load, load, c[TWIST_GRIP], count);
        Lanes.limitedChange(change[0], wish, load, impulse, count);
        Lanes.add(impulse, change[0], count);
        turn(change[0], TWIST_LEVER, count);
    }
}
