package dev.millistep;

import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.query.QueryResults;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@link Hits} along a ray or a shape cast. They are ordered by {@link #dist} first, and say where each one was. */
public final class RayHits extends Hits {
    /** Makes an empty one. */
    public RayHits() {}

    /** Returns how far the ray or the shape had gone, in length units. */
    public int dist(int index) {
        return (int) cell(index, QueryResults.DIST);
    }

    /** Returns the index of the triangle that was hit, or -1: see {@link RayHit#triangle()}. */
    public int triangle(int index) {
        return (int) cell(index, QueryResults.TRIANGLE);
    }

    /** Returns the x of the point that was hit, in length units. */
    public int pointX(int index) {
        return (int) cell(index, QueryResults.POINT);
    }

    /** Returns the y of the point that was hit, in length units. */
    public int pointY(int index) {
        return (int) cell(index, QueryResults.POINT + 1);
    }

    /** Returns the z of the point that was hit, in length units. */
    public int pointZ(int index) {
        return (int) cell(index, QueryResults.POINT + 2);
    }

    /** Returns the x of the surface's normal, which has length 1000. */
    public int normalX(int index) {
        return (int) cell(index, QueryResults.NORMAL);
    }

    /** Returns the y of the surface's normal, which has length 1000. */
    public int normalY(int index) {
        return (int) cell(index, QueryResults.NORMAL + 1);
    }

    /** Returns the z of the surface's normal, which has length 1000. */
    public int normalZ(int index) {
        return (int) cell(index, QueryResults.NORMAL + 2);
    }

    /** Returns one hit as an immutable value. */
    public RayHit get(int index) {
        return new RayHit(
                entity(index),
                collider(index),
                triangle(index),
                dist(index),
                new Vec(pointX(index), pointY(index), pointZ(index)),
                new Vec(normalX(index), normalY(index), normalZ(index)));
    }

    /** Returns the nearest hit, or null. */
    public @Nullable RayHit first() {
        return isEmpty() ? null : get(0);
    }

    /** Returns the hits as an immutable list. */
    public List<RayHit> toList() {
        return IntStream.range(0, size()).mapToObj(this::get).collect(Lists.unmodifiable());
    }

    @Override
    public String toString() {
        return toList().toString();
    }
}
