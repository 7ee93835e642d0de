package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Turning;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/** Puts a collider's shape where its body is at a time of the present substep. One thread uses a placer at a time. */
final class PathPlacer {
    /** The pose of the body that was placed last. A round body's rotation is not brought up to date. */
    final Vec3 position = new Vec3();

    final Quat rotation = new Quat();

    private final Bodies bodies;
    private final Colliders colliders;
    private final Placer placer;
    private final Turning turning = new Turning();
    private final Vec3 turn = new Vec3();
    private final Quat own = new Quat();

    PathPlacer(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
        placer = new Placer(state);
    }

    /** The still body stands for the collider's own, as its row has it. */
    Solid place(RigidBody body, int collider, int time, Solid out) {
        if (body.isStill()) {
            int row = colliders.body(collider);
            bodies.getLongs(row, Bodies.POSITION, position);
            return placer.place(collider, position, bodies.getRotation(row, Bodies.ROTATION, rotation), out);
        }
        body.positionAt(time, position);
        rotation.set(body.rotation);
        if (body.round) {
            out.centre.set(positionToLength(position.x), positionToLength(position.y), positionToLength(position.z));
            out.axes.setIdentity();
            return out.setShape(Solid.BALL, 0, 0, 0, body.thickness);
        }
        if (!body.turnAt(time, turn).isZero()) {
            return placer.place(collider, position, turning.turn(body, rotation, turn), out);
        }
        if (!colliders.getRotation(collider, Colliders.ROTATION, own).isIdentity()) {
            return placer.place(collider, position, rotation, out);
        }
        colliders.shape(collider, out).axes.set(body.axes);
        Vec3 centre = colliders.getInts(collider, Colliders.OFFSET, out.centre);
        if (!centre.isZero()) {
            body.axes.toWorld(centre, centre);
        }
        centre.add(turn.set(positionToLength(position.x), positionToLength(position.y), positionToLength(position.z)));
        return out;
    }
}
