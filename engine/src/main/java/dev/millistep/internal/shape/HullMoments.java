package dev.millistep.internal.shape;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;

import dev.millistep.internal.math.Vec3;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** A hull's volume, centroid and second moments, summed exactly over the tetrahedra from its first corner to its facets. */
public final class HullMoments {
    /** Six times the volume, in cubic contract units. */
    public final long sixVolumes;

    /** From the hull's origin, as a length. Nothing may change it. */
    public final Vec3 centroid = new Vec3();

    private final long[] products = new long[9];

    HullMoments(int[] points, List<Quickhull.Facet> facets) {
        long volume = 0;
        BigInteger[] first = new BigInteger[3];
        BigInteger[] second = new BigInteger[9];
        Arrays.fill(first, BigInteger.ZERO);
        Arrays.fill(second, BigInteger.ZERO);
        for (Quickhull.Facet facet : facets) {
            long own = -facet.volumeUnder(0);
            volume += own;
            int[] corners = {0, facet.a, facet.b, facet.c};
            long[] sums = new long[3];
            long[] squares = new long[9];
            for (int corner : corners) {
                for (int k = 0; k < 9; k++) {
                    sums[k / 3] += k % 3 == 0 ? points[3 * corner + k / 3] : 0;
                    squares[k] += (long) points[3 * corner + k / 3] * points[3 * corner + k % 3];
                }
            }
            for (int axis = 0; axis < 3; axis++) {
                first[axis] = first[axis].add(times(big(own), sums[axis]));
            }
            for (int k = 0; k < 9; k++) {
                second[k] = second[k].add(times(big(own), squares[k] + sums[k / 3] * sums[k % 3]));
            }
        }
        sixVolumes = volume;

        // The mean of x is first / 4V, and that of xy is second / 20V.
        BigInteger over = times(big(volume), 4);
        centroid.set(
                rounded(times(first[0], LENGTH_UNIT), over),
                rounded(times(first[1], LENGTH_UNIT), over),
                rounded(times(first[2], LENGTH_UNIT), over));
        for (int k = 0; k < 9; k++) {
            BigInteger spread = second[k].multiply(over).subtract(times(first[k / 3].multiply(first[k % 3]), 5));
            products[k] = rounded(times(spread, LENGTH_UNIT * LENGTH_UNIT), times(over.multiply(over), 5));
        }
    }

    /** The mean product of two coordinates measured from the centroid, as a length squared. */
    public long meanProduct(int axis, int otherAxis) {
        return products[3 * axis + otherAxis];
    }

    private static BigInteger big(long value) {
        return BigInteger.valueOf(value);
    }

    private static BigInteger times(BigInteger value, long factor) {
        return value.multiply(big(factor));
    }

    private static long rounded(BigInteger value, BigInteger divisor) {
        return value.signum()
                * value.abs().add(divisor.shiftRight(1)).divide(divisor).longValue();
    }
}
