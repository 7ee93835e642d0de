package dev.millistep.internal.pose;

import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/** Puts a collider's shape where its body is. One thread uses a placer at a time. */
public final class Placer {
    private final Bodies bodies;
    private final Colliders colliders;
    private final Vec3 bodyPosition = new Vec3();
    private final Quat bodyRotation = new Quat();
    private final Quat own = new Quat();

    public Placer(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
    }

    /** At the pose that the table holds. */
    public Solid place(int collider, Solid out) {
        return place(collider, out, bodyPosition);
    }

    /** The same, and writes the body's position too. */
    public Solid place(int collider, Solid out, Vec3 position) {
        int body = colliders.body(collider);
        bodies.getLongs(body, Bodies.POSITION, position);
        return place(collider, position, bodies.getRotation(body, Bodies.ROTATION, bodyRotation), out);
    }

    public Solid place(int collider, Vec3 position, Quat rotation, Solid out) {
        colliders.shape(collider, out);
        Vec3 centre = colliders.getInts(collider, Colliders.OFFSET, out.centre);
        if (!centre.isZero()) {
            out.axes.set(rotation).toWorld(centre, centre);
        }
        centre.x += positionToLength(position.x);
        centre.y += positionToLength(position.y);
        centre.z += positionToLength(position.z);
        if (out.kind == Solid.BALL) {
            out.axes.setIdentity();
        } else {
            boolean aligned =
                    colliders.getRotation(collider, Colliders.ROTATION, own).isIdentity();
            out.axes.set(aligned ? rotation : own.setProduct(rotation, own));
        }
        return out;
    }
}
