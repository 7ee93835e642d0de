package dev.millistep;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two bodies that began to touch in the last step, and their hardest hit: see {@link World#contacts()}. */
public final class Contact {
    private final Entity a;
    private final Entity b;
    private final long force;
    private final Vec point;
    private final Vec normal;
    private final int colliderA;
    private final int colliderB;

    private final int triangle;

    Contact(Entity a, Entity b, long force, Vec point, Vec normal, int colliderA, int colliderB, int triangle) {
        this.triangle = triangle;
        this.a = a;
        this.b = b;
        this.force = force;
        this.point = point;
        this.normal = normal;
        this.colliderA = colliderA;
        this.colliderB = colliderB;
    }

    /** Returns the body with the lower id. */
    public Entity a() {
        return a;
    }

    /** Returns the body with the higher id. */
    public Entity b() {
        return b;
    }

    /** Returns the force of the hit, where 1000 is 1: approach speed × reduced mass × the tick rate ÷ 1000. */
    public long force() {
        return force;
    }

    /** Returns where they hit, in length units in the world. */
    public Vec point() {
        return point;
    }

    /** Returns the normal of length 1000, which points from {@link #b()} to {@link #a()}. */
    public Vec normal() {
        return normal;
    }

    /** Returns the index of the collider of {@link #a()} that was hit. */
    public int colliderA() {
        return colliderA;
    }

    /** Returns the index of the collider of {@link #b()} that was hit. */
    public int colliderB() {
        return colliderB;
    }

    /** Returns the index of the triangle that was hit, or -1: see {@link RayHit#triangle()}. */
    public int triangle() {
        return triangle;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Contact that
                && a.equals(that.a)
                && b.equals(that.b)
                && force == that.force
                && point.equals(that.point)
                && normal.equals(that.normal)
                && colliderA == that.colliderA
                && colliderB == that.colliderB
                && triangle == that.triangle;
    }

    @Override
    public int hashCode() {
        return Objects.hash(a, b, force, point, normal, colliderA, colliderB, triangle);
    }

    @Override
    public String toString() {
        return a + " collider " + colliderA + " hit " + b + " collider " + colliderB + " at " + point + ", normal "
                + normal + ", force " + force;
    }
}
