package dev.millistep.model;

/** Triangles as a file has them, in its own units. Neither array is changed, and surfaces may share their points. */
final class TriangleSoup {
    /** The x, y and z of each point. */
    final double[] points;

    /** Three indices of points for each triangle. */
    final int[] corners;

    TriangleSoup(double[] points, int[] corners) {
        this.points = points;
        this.corners = corners;
    }
}
