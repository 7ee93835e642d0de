package dev.millistep.gdx;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.LongMap;
import dev.millistep.Shape;

/** The lines that show a shape, in its own axes and in units of libGDX. */
final class Wireframe {
    private static final int SIDES = 24;

    private final FloatArray ends = new FloatArray();
    private final Matrix4 frame = new Matrix4();
    private final Vector3 point = new Vector3();

    private Wireframe() {}

    /** Returns x, y and z of both ends of each line. */
    static float[] of(Shape shape) {
        Wireframe outline = new Wireframe();
        float radius = shape.r() / Poses.SCALE;
        switch (shape.type()) {
            case BOX -> outline.box(Poses.toVector(shape.size(), new Vector3()).scl(0.5f));
            case CYLINDER -> outline.cylinder(radius, shape.half() / Poses.SCALE);
            case BALL, CAPSULE, SEGMENT -> outline.capsule(radius, Capsules.half(shape, outline.frame));
            case HULL, MESH, HEIGHTFIELD -> outline.edges(shape.points(), shape.triangles());
        }
        return outline.ends.toArray();
    }

    private void box(Vector3 half) {
        for (int a = -1; a <= 1; a += 2) {
            for (int b = -1; b <= 1; b += 2) {
                for (int end = -1; end <= 1; end += 2) add(end * half.x, a * half.y, b * half.z);
                for (int end = -1; end <= 1; end += 2) add(a * half.x, end * half.y, b * half.z);
                for (int end = -1; end <= 1; end += 2) add(a * half.x, b * half.y, end * half.z);
            }
        }
    }

    private void cylinder(float radius, float half) {
        for (int side = 0; side < SIDES; side++) {
            for (int end = -1; end <= 1; end += 2) {
                for (int i = side; i <= side + 1; i++) add(radius * cos(i), end * half, radius * sin(i));
            }
            if (side % (SIDES / 4) != 0) continue;
            for (int end = -1; end <= 1; end += 2) add(radius * cos(side), end * half, radius * sin(side));
        }
    }

    private void capsule(float radius, float half) {
        cylinder(radius, half);
        for (int side = 0; side < SIDES; side++) {
            float centre = side < SIDES / 2 ? half : -half;
            for (int i = side; i <= side + 1; i++) add(radius * cos(i), centre + radius * sin(i), 0);
            for (int i = side; i <= side + 1; i++) add(0, centre + radius * sin(i), radius * cos(i));
        }
    }

    private void edges(int[] points, int[] triangles) {
        LongMap<Boolean> seen = new LongMap<>();
        for (int corner = 0; corner < triangles.length; corner++) {
            int from = triangles[corner];
            int to = triangles[corner % 3 == 2 ? corner - 2 : corner + 1];
            if (seen.put((long) Math.min(from, to) << 32 | Math.max(from, to), true) != null) continue;
            add(points, from);
            add(points, to);
        }
    }

    private void add(int[] points, int index) {
        add(points[3 * index] / Poses.SCALE, points[3 * index + 1] / Poses.SCALE, points[3 * index + 2] / Poses.SCALE);
    }

    private void add(float x, float y, float z) {
        point.set(x, y, z).mul(frame);
        ends.add(point.x, point.y, point.z);
    }

    private static float cos(int side) {
        return (float) Math.cos(side * MathUtils.PI2 / SIDES);
    }

    private static float sin(int side) {
        return (float) Math.sin(side * MathUtils.PI2 / SIDES);
    }
}
