package dev.millistep.render;

import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Pose;
import dev.millistep.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One body as it is to be drawn. It is the same object from {@link WorldView#spawned()} to {@link WorldView#gone()}, even
 * if a rollback makes its entity anew under another id, so use it as the key of the renderer's model. Once it is gone it
 * keeps its last pose.
 */
public final class BodyView {
    /** What a renderer would choose a model by. Only bodies that agree in all of it can stand for each other. */
    record Look(
            BodyType type, @Nullable String name, @Nullable String kind, int owner, List<Shape> shapes) {
        static Look of(Entity entity) {
            List<Shape> shapes = new ArrayList<>();
            for (Collider collider : entity.definition().colliders()) shapes.add(collider.shape());
            return new Look(entity.type(), entity.name(), entity.kind(), entity.owner(), shapes);
        }
    }

    final Look look;
    private Entity entity;

    /** The engine's pose at the moment that was last drawn. */
    private final Pose truth = new Pose();

    private final Correction shift = new Correction();
    private final Correction twist = new Correction();
    private final Orientation drawn = new Orientation();

    BodyView(Entity entity, int fraction) {
        this.entity = entity;
        look = Look.of(entity);
        follow(fraction, 0);
    }

    /** Returns the entity, for its fields and definition. Ask in each frame, since a rollback can replace the handle. */
    public Entity entity() {
        return entity;
    }

    /** Returns the entity's name, or null. It can still be read once the body is gone. */
    public @Nullable String name() {
        return look.name();
    }

    /** Returns the entity's kind, or null. It can still be read once the body is gone. */
    public @Nullable String kind() {
        return look.kind();
    }

    /** Returns the entity's owner, or {@link Entity#NO_OWNER}. It can still be read once the body is gone. */
    public int owner() {
        return look.owner();
    }

    /** Returns the x at which to draw the body's origin, where 1000 is 1. */
    public double x() {
        return truth.x() + shift.offset[0];
    }

    /** Returns the y at which to draw the body's origin, where 1000 is 1. */
    public double y() {
        return truth.y() + shift.offset[1];
    }

    /** Returns the z at which to draw the body's origin, where 1000 is 1. */
    public double z() {
        return truth.z() + shift.offset[2];
    }

    /** Returns the x of the turn with which to draw it, a quaternion of length 1. */
    public double qx() {
        return drawn.x;
    }

    /** Returns the y of the turn with which to draw it, a quaternion of length 1. */
    public double qy() {
        return drawn.y;
    }

    /** Returns the z of the turn with which to draw it, a quaternion of length 1. */
    public double qz() {
        return drawn.z;
    }

    /** Returns the w of the turn with which to draw it, a quaternion of length 1. */
    public double qw() {
        return drawn.w;
    }

    @Override
    public String toString() {
        return entity + " at " + Math.round(x()) + ", " + Math.round(y()) + ", " + Math.round(z());
    }

    /** Moves on to a moment of the world's last step. {@code time} has passed, as {@link Correction#decay} counts it. */
    void follow(int fraction, double time) {
        entity.pose(fraction, truth);
        shift.decay(time);
        twist.decay(time);
        drawn.set(truth).turnBy(twist.offset);
    }

    /** Takes the pose that a rollback has given the moment last drawn, and stays where it was drawn unless that is too far. */
    void correct(Entity corrected, int fraction, double snapDistance) {
        entity = corrected;
        shift.add(truth.x(), truth.y(), truth.z());
        entity.pose(fraction, truth);
        shift.add(-truth.x(), -truth.y(), -truth.z());
        drawn.turnFrom(truth, twist.offset);
        if (shift.length() > snapDistance) {
            shift.clear();
            twist.clear();
        }
        drawn.set(truth).turnBy(twist.offset);
    }

    /** The square of the distance from the engine's pose, as last drawn, to another. */
    double distanceSquaredTo(Pose other) {
        double x = (double) other.x() - truth.x();
        double y = (double) other.y() - truth.y();
        double z = (double) other.z() - truth.z();
        return x * x + y * y + z * z;
    }
}
