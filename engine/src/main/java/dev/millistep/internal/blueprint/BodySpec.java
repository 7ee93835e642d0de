package dev.millistep.internal.blueprint;

import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.Bodies;
import org.jspecify.annotations.Nullable;

/** What a body is made of, without its identity, pose or motion. The values are checked, and in contract units. */
public final class BodySpec {
    /** The type of an entity that has only fields. Its blueprint is empty. */
    public static final int NO_BODY = 0;

    /** As in {@link Bodies#TYPE}, or {@link #NO_BODY}. */
    public final int type;

    public final int[] blueprint;
    /** For each collider, the geometry that the blueprint names, if any. */
    public final @Nullable Geometry[] geometry;

    public boolean enabled;

    /** These three are for the colliders that do not override them. */
    public int friction;

    public int restitution;
    public boolean lowerFriction;

    /** From here on, the values count only for a dynamic body. */
    public boolean lockRotations;

    public int mass;
    public int damping;
    public int angularDamping;
    public int gravityScale;
    public final Vec3 acceleration = new Vec3();

    /** Whether it is a character, and how it walks then. */
    public boolean walks;

    public int stepHeight;
    public int maxSlope;

    public BodySpec(int type, int[] blueprint) {
        this.type = type;
        this.blueprint = blueprint;
        geometry = new Geometry[Blueprint.colliderCount(blueprint)];
    }

    public boolean hasBody() {
        return type != NO_BODY;
    }
}
