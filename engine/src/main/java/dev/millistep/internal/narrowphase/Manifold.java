package dev.millistep.internal.narrowphase;

import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Manifolds;

/** Where two solids touch or are about to: one normal, and up to four points on the first one's surface. */
public final class Manifold {
    public static final int MAX_POINTS = Manifolds.MAX_POINTS;

    /** From the second solid towards the first. */
    public final Vec3 normal = new Vec3();

    /** Relative to the first solid's centre. */
    public final Vec3[] points = {new Vec3(), new Vec3(), new Vec3(), new Vec3()};

    /** Along the normal; negative for an overlap. */
    public final long[] gaps = new long[MAX_POINTS];

    public int count;

    /** Whether the normal is that of a flat face of the second solid. */
    public boolean flat;

    void add(Vec3 point, long gap) {
        points[count].set(point);
        gaps[count++] = gap;
    }
}
