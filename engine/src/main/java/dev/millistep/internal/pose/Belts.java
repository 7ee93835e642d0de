package dev.millistep.internal.pose;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/** Tells how conveyors' surfaces move, at the poses that the tables hold. One thread uses an instance at a time. */
public final class Belts {
    private final Bodies bodies;
    private final Colliders colliders;
    private final Quat rotation = new Quat();
    private final Mat3 axes = new Mat3();

    public Belts(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
    }

    public boolean conveys(int collider) {
        return colliders.is(collider, Colliders.CONVEYS);
    }

    /** Writes the velocity of any collider's surface over its body, on the world's axes. */
    public Vec3 velocity(int collider, Vec3 out) {
        axes.set(bodies.getRotation(colliders.body(collider), Bodies.ROTATION, rotation));
        return axes.toWorld(colliders.getInts(collider, Colliders.SURFACE_VELOCITY, out), out);
    }
}
