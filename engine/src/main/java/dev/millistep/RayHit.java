package dev.millistep;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a ray or a sliding shape met a collider: see {@link World#rayHit} and {@link World#shapeHit}. */
public final class RayHit {
    private final Entity entity;
    private final int collider;
    private final int triangle;
    private final int dist;
    private final Vec point;
    private final Vec normal;

    RayHit(Entity entity, int collider, int triangle, int dist, Vec point, Vec normal) {
        this.triangle = triangle;
        this.entity = entity;
        this.collider = collider;
        this.dist = dist;
        this.point = point;
        this.normal = normal;
    }

    /** Returns the body that was hit. */
    public Entity entity() {
        return entity;
    }

    /** Returns the index of the collider that was hit. */
    public int collider() {
        return collider;
    }

    /**
     * Returns the index of the triangle that was hit, or -1 unless the collider is a mesh or a heightfield. A heightfield's
     * cell at column x and row z has the triangle 2 × (z × (columns − 1) + x) on the +x side of its diagonal, and the next on
     * the +z side.
     */
    public int triangle() {
        return triangle;
    }

    /** Returns how far the ray or the shape had gone, in length units; 0 if it starts inside. */
    public int dist() {
        return dist;
    }

    /** Returns the point that was hit, in length units in the world. */
    public Vec point() {
        return point;
    }

    /** Returns the surface's normal, of length 1000. For a ray from inside it is the reverse of the direction. */
    public Vec normal() {
        return normal;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RayHit that
                && entity.equals(that.entity)
                && collider == that.collider
                && triangle == that.triangle
                && dist == that.dist
                && point.equals(that.point)
                && normal.equals(that.normal);
    }

    @Override
    public int hashCode() {
        return Objects.hash(entity, collider, triangle, dist, point, normal);
    }

    @Override
    public String toString() {
        return entity + " collider " + collider + (triangle < 0 ? "" : " triangle " + triangle) + " at " + point
                + ", dist " + dist + ", normal " + normal;
    }
}
