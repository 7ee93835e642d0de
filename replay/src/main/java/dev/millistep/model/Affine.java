package dev.millistep.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable affine map. It uses only arithmetic and square roots on doubles, which Java defines to the bit, so a model
 * imports to the same integers on every machine.
 */
final class Affine {
    static final Affine IDENTITY = new Affine(new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});

    /** A stretch is rounded to this share of its size, which is just above the noise in a file's floats. */
    private static final int STRETCH_BITS = 20;

    /** The images of the three axes, and then of the origin. */
    private final double[] columns;

    private Affine(double[] columns) {
        this.columns = columns;
    }

    /** From sixteen numbers in column-major order, starting at {@code offset}. */
    static Affine ofMatrix(double[] matrix, int offset) {
        double[] columns = new double[12];
        Arrays.setAll(columns, i -> matrix[offset + 4 * (i / 3) + i % 3]);
        return new Affine(columns);
    }

    /** Scales, then turns by a quaternion (x, y, z, w) of any length, then moves. */
    static Affine of(double[] translation, double[] rotation, double[] scale) {
        double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
        double lengthSquared = x * x + y * y + z * z + w * w;
        if (lengthSquared == 0) throw ModelException.wrong("its rotation is all zeros");
        double s = 2 / lengthSquared;
        double[][] axes = {
            {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}
        };
        double[] columns = new double[12];
        Arrays.setAll(columns, i -> i < 9 ? axes[i / 3][i % 3] * scale[i / 3] : translation[i - 9]);
        return new Affine(columns);
    }

    /** The map that applies {@code inner} first, and then this one. */
    Affine after(Affine inner) {
        double[] product = new double[12];
        Arrays.setAll(product, i -> turned(inner.columns, i - i % 3, i % 3) + (i < 9 ? 0 : columns[i]));
        return new Affine(product);
    }

    /** One coordinate of the image of the point whose x is at {@code offset}. */
    double apply(double[] points, int offset, int axis) {
        return turned(points, offset, axis) + columns[9 + axis];
    }

    private double turned(double[] vectors, int offset, int axis) {
        return columns[axis] * vectors[offset]
                + columns[3 + axis] * vectors[offset + 1]
                + columns[6 + axis] * vectors[offset + 2];
    }

    double translation(int axis) {
        return columns[9 + axis];
    }

    /**
     * The turn that this map makes, as a unit quaternion (x, y, z, w). It keeps the direction of the x axis and the plane of
     * x and y, so a mirror or a shear is left to the {@link #stretch}.
     */
    double[] rotation() {
        double[][] axes = orthonormalAxes();
        double[] x = axes[0], y = axes[1], z = axes[2];
        // Each row is a multiple of the quaternion. The one with the largest diagonal loses the least precision.
        double[][] rows = {
            {1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
            {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
            {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
            {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}
        };
        int best = 3;
        for (int i = 0; i < 3; i++) {
            if (rows[i][i] > rows[best][best]) best = i;
        }
        return unit(rows[best]);
    }

    /** What is left of this map without its turn and its move, rounded so that instances of one size have equal ones. */
    Affine stretch() {
        double[][] axes = orthonormalAxes();
        double[] stretch = new double[12];
        for (int column = 0; column < 9; column += 3) {
            double[] image = Arrays.copyOfRange(columns, column, column + 3);
            double grain = Math.scalb(1.0, Math.getExponent(Math.sqrt(dot(image, image)) * 1.2) - STRETCH_BITS);
            // Adding 0 makes -0 equal to 0.
            for (int row = 0; row < 3; row++) {
                stretch[column + row] = Math.rint(dot(axes[row], image) / grain) * grain + 0;
            }
        }
        return new Affine(stretch);
    }

    /** Gram and Schmidt's, right-handed. A map that flattens x or y has no such axes, and is taken not to turn. */
    private double[][] orthonormalAxes() {
        double[] x = Arrays.copyOfRange(columns, 0, 3);
        double[] z = cross(x, Arrays.copyOfRange(columns, 3, 6));
        if (dot(z, z) == 0) return new double[][] {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        return new double[][] {unit(x), unit(cross(z, x)), unit(z)};
    }

    static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    static double[] unit(double[] vector) {
        double length = Math.sqrt(dot(vector, vector));
        return Arrays.stream(vector).map(part -> part / length).toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Affine that && Arrays.equals(columns, that.columns);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(columns);
    }
}
