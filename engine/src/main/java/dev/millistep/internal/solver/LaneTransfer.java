package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;

import dev.millistep.internal.math.Fixed;

/**
 * Gathers bodies' velocities into a kernel's nine columns, and scatters its impulses back. Only so many lanes, from the first,
 * have spins. Each loop reads a body's last number first, which lets the JIT drop the range checks of the others.
 */
final class LaneTransfer {
    private LaneTransfer() {}

    /** Takes the bodies' velocities, or their moves. */
    static void gather(Batch batch, long[] motion, int[][] in, int spinning) {
        if (batch.againstMovers) {
            gatherWithSpins(batch, motion, in, spinning);
            gatherDifference(motion, batch.atA, batch.atB, in, spinning, batch.size());
        } else {
            gather(motion, batch.atA, 0, in[0], in[1], in[2], batch.size());
            gather(motion, batch.atA, SPIN, in[3], in[4], in[5], spinning);
        }
    }

    private static void gather(long[] motion, int[] places, int offset, int[] x, int[] y, int[] z, int count) {
        for (int i = 0; i < count; i++) {
            int at = places[i] + offset;
            z[i] = Fixed.narrow(motion[at + 2]);
            x[i] = Fixed.narrow(motion[at]);
            y[i] = Fixed.narrow(motion[at + 1]);
        }
    }

    private static void gatherWithSpins(Batch batch, long[] motion, int[][] in, int count) {
        int[] placesA = batch.atA;
        int[] placesB = batch.atB;
        int[] x = in[0];
        int[] y = in[1];
        int[] z = in[2];
        int[] spinAX = in[3];
        int[] spinAY = in[4];
        int[] spinAZ = in[5];
        int[] spinBX = in[6];
        int[] spinBY = in[7];
        int[] spinBZ = in[8];
        for (int i = 0; i < count; i++) {
            int a = placesA[i];
            int b = placesB[i];
            spinAZ[i] = Fixed.narrow(motion[a + SPIN + 2]);
            spinBZ[i] = Fixed.narrow(motion[b + SPIN + 2]);
            x[i] = Fixed.narrow(motion[a] - motion[b]);
            y[i] = Fixed.narrow(motion[a + 1] - motion[b + 1]);
            z[i] = Fixed.narrow(motion[a + 2] - motion[b + 2]);
            spinAX[i] = Fixed.narrow(motion[a + SPIN]);
            spinAY[i] = Fixed.narrow(motion[a + SPIN + 1]);
            spinBX[i] = Fixed.narrow(motion[b + SPIN]);
            spinBY[i] = Fixed.narrow(motion[b + SPIN + 1]);
        }
    }

    private static void gatherDifference(long[] motion, int[] placesA, int[] placesB, int[][] in, int from, int to) {
        int[] x = in[0];
        int[] y = in[1];
        int[] z = in[2];
        for (int i = from; i < to; i++) {
            int a = placesA[i];
            int b = placesB[i];
            z[i] = Fixed.narrow(motion[a + 2] - motion[b + 2]);
            x[i] = Fixed.narrow(motion[a] - motion[b]);
            y[i] = Fixed.narrow(motion[a + 1] - motion[b + 1]);
        }
    }

    /** Shares stay in 64 bits, so that momentum is kept at any ratio of masses. */
    static void scatter(Batch batch, int[][] out, long[] motion, int spinning) {
        if (batch.againstMovers) {
            scatterWithSpins(batch, out, motion, spinning);
            scatterToCentres(batch, out, motion, spinning);
        } else {
            scatter(motion, batch.atA, 0, out[0], out[1], out[2], batch.size());
            scatter(motion, batch.atA, SPIN, out[3], out[4], out[5], spinning);
        }
    }

    private static void scatter(long[] motion, int[] places, int offset, int[] x, int[] y, int[] z, int count) {
        for (int i = 0; i < count; i++) {
            int at = places[i] + offset;
            motion[at + 2] += z[i];
            motion[at] += x[i];
            motion[at + 1] += y[i];
        }
    }

    private static void scatterWithSpins(Batch batch, int[][] out, long[] motion, int count) {
        int[] placesA = batch.atA;
        int[] placesB = batch.atB;
        int[] shares = batch.columns[SHARE_A];
        int[] x = out[0];
        int[] y = out[1];
        int[] z = out[2];
        int[] spinAX = out[3];
        int[] spinAY = out[4];
        int[] spinAZ = out[5];
        int[] spinBX = out[6];
        int[] spinBY = out[7];
        int[] spinBZ = out[8];
        for (int i = 0; i < count; i++) {
            long share = shares[i];
            int a = placesA[i];
            long ofX = ContactRows.times(x[i], share);
            long ofY = ContactRows.times(y[i], share);
            long ofZ = ContactRows.times(z[i], share);
            motion[a + SPIN + 2] += ContactRows.times(spinAZ[i], share);
            motion[a] += ofX;
            motion[a + 1] += ofY;
            motion[a + 2] += ofZ;
            motion[a + SPIN] += ContactRows.times(spinAX[i], share);
            motion[a + SPIN + 1] += ContactRows.times(spinAY[i], share);
            int b = placesB[i];
            long rest = ROW_ONE - share;
            motion[b + SPIN + 2] += ContactRows.times(spinBZ[i], rest);
            motion[b] += ofX - x[i];
            motion[b + 1] += ofY - y[i];
            motion[b + 2] += ofZ - z[i];
            motion[b + SPIN] += ContactRows.times(spinBX[i], rest);
            motion[b + SPIN + 1] += ContactRows.times(spinBY[i], rest);
        }
    }

    private static void scatterToCentres(Batch batch, int[][] out, long[] motion, int from) {
        int[] placesA = batch.atA;
        int[] placesB = batch.atB;
        int[] shares = batch.columns[SHARE_A];
        int[] x = out[0];
        int[] y = out[1];
        int[] z = out[2];
        for (int i = from, count = batch.size(); i < count; i++) {
            int a = placesA[i];
            int b = placesB[i];
            long share = shares[i];
            long ofZ = ContactRows.times(z[i], share);
            motion[a + 2] += ofZ;
            motion[b + 2] += ofZ - z[i];
            long ofX = ContactRows.times(x[i], share);
            motion[a] += ofX;
            motion[b] += ofX - x[i];
            long ofY = ContactRows.times(y[i], share);
            motion[a + 1] += ofY;
            motion[b + 1] += ofY - y[i];
        }
    }
}
