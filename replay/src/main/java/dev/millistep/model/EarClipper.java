package dev.millistep.model;

import java.util.function.IntConsumer;

/** Cuts a face of any number of corners into triangles. A fan would fill in the hollows of a concave one, such as a stair's side. */
final class EarClipper {
    /** Takes a few seconds, and is what 60 round faces of the most corners need. A face made to be hard costs the cube of its corners. */
    private static final long MAX_CORNERS_TRIED = 500_000_000;

    private final double[] points;

    /** The present face's corners as seen along its normal, anticlockwise. */
    private final double[] u = new double[ObjLines.MAX_CORNERS];

    private final double[] v = new double[u.length];
    private final int[] next = new int[u.length];
    private final int[] previous = new int[u.length];
    private long cornersTried;

    /** One serves all the faces of a file, whose points these are. */
    EarClipper(double[] points) {
        this.points = points;
    }

    private void flatten(int[] face) {
        int count = face.length;
        // Newell's method gives a normal even if the face is concave or not flat.
        double[] normal = new double[3];
        for (int i = 0; i < count; i++) {
            int from = 3 * face[i];
            int to = 3 * face[(i + 1) % count];
            for (int axis = 0; axis < 3; axis++) {
                int a = (axis + 1) % 3;
                int b = (axis + 2) % 3;
                normal[axis] += (points[from + a] - points[to + a]) * (points[from + b] + points[to + b]);
            }
        }
        int along = 0;
        for (int axis = 1; axis < 3; axis++) {
            if (Math.abs(normal[axis]) > Math.abs(normal[along])) along = axis;
        }
        for (int i = 0; i < count; i++) {
            u[i] = points[3 * face[i] + (along + 1) % 3];
            v[i] = points[3 * face[i] + (along + 2) % 3] * Math.signum(normal[along]);
            next[i] = (i + 1) % count;
            previous[next[i]] = i;
        }
    }

    /** Gives three indices for each of the face's triangles. A convex face becomes a fan about its first corner, as is usual. */
    void triangulate(int[] face, IntConsumer corners) {
        if (face.length == 3) {
            for (int corner : face) corners.accept(corner);
        } else {
            flatten(face);
            clip(face, corners);
        }
    }

    private void clip(int[] face, IntConsumer corners) {
        int tip = 1;
        boolean searching = true;
        for (int left = face.length; left >= 3; left--) {
            int tried = 0;
            for (; searching && tried < left && !isEar(tip); tried++) tip = next[tip];
            cornersTried += tried;
            if (cornersTried > MAX_CORNERS_TRIED) {
                throw ModelException.overLimit("its faces take too long to cut into triangles; triangulate the model");
            }
            // Only a face that crosses itself or has no area lacks an ear. A fan is as good as anything for its rest.
            searching &= tried < left;
            corners.accept(face[previous[tip]]);
            corners.accept(face[tip]);
            corners.accept(face[next[tip]]);
            next[previous[tip]] = next[tip];
            previous[next[tip]] = previous[tip];
            tip = next[tip];
        }
    }

    private boolean isEar(int tip) {
        int before = previous[tip];
        int after = next[tip];
        if (turn(before, tip, after) <= 0) return false;
        for (int other = next[after]; other != before; other = next[other]) {
            cornersTried++;
            boolean inside =
                    turn(after, before, other) >= 0 && turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0;
            // A face with a hole goes to it and back along one edge, and so has some corners twice.
            if (inside && !coincide(other, before) && !coincide(other, tip) && !coincide(other, after)) return false;
        }
        return true;
    }

    /** Positive if the way from a through b to c bends left. */
    private double turn(int a, int b, int c) {
        return (u[b] - u[a]) * (v[c] - v[a]) - (v[b] - v[a]) * (u[c] - u[a]);
    }

    private boolean coincide(int a, int b) {
        return u[a] == u[b] && v[a] == v[b];
    }
}
