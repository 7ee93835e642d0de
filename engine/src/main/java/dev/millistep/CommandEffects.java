package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;

/** Applies the queue to the tables as a step begins. */
final class CommandEffects {
    private final Internals world;
    private final State state;
    private final Bodies bodies;
    private final CommandQueue queue;
    private final Motions motions;
    private final Changes changes;
    private boolean gravityChanged;

    CommandEffects(Internals world) {
        this.world = world;
        state = world.state;
        bodies = state.bodies;
        queue = state.commands;
        motions = new Motions(world);
        changes = new Changes(world);
    }

    void applyAll() {
        gravityChanged = false;
        for (int row = 0; row < queue.size(); row++) {
            Call call = Backlog.callAt(queue, row);
            if (call == Call.SET_GRAVITY) {
                setGravity(row);
            } else if (call.params.get(0) == Param.JOINT) {
                world.jointCalls.apply(call, row);
            } else {
                int body = bodyAt(row);
                if (body != NONE) {
                    apply(call, row, body);
                }
            }
        }
        for (int row = 0; row < queue.size(); row++) {
            int body = bodyAt(row);
            if (body != NONE && bodies.is(body, Bodies.DISABLED)) {
                motions.standAside(body);
            }
        }
        queue.clear();
        if (gravityChanged) {
            wakeAll();
        }
    }

    /** The body that a command is for, or NONE if it is not for one, or that one has been destroyed. */
    private int bodyAt(int row) {
        return Backlog.callAt(queue, row).params.get(0) == Param.ENTITY
                ? state.entities.bodyOf(queue.target(row))
                : NONE;
    }

    private void apply(Call call, int row, int body) {
        int a = queue.argument(row, 0);
        int b = queue.argument(row, 1);
        int c = queue.argument(row, 2);
        world.revisions.physics().wake(body);
        switch (call) {
            case APPLY_FORCE -> motions.applyForce(body, a, b, c);
            case APPLY_TORQUE -> motions.applyTorque(body, a, b, c);
            case APPLY_IMPULSE -> motions.applyImpulse(body, a, b, c);
            case APPLY_IMPULSE_AT ->
                motions.applyImpulseAt(
                        body, a, b, c, queue.argument(row, 3), queue.argument(row, 4), queue.argument(row, 5));
            case SET_VELOCITY -> motions.setVelocity(body, a, b, c);
            case SET_VELOCITY_XZ -> motions.setVelocityXZ(body, a, b);
            case SET_ANGULAR_VELOCITY -> motions.setAngularVelocity(body, a, b, c);
            case SET_ACCELERATION -> motions.setAcceleration(body, a, b, c);
            case LOCK_ROTATIONS -> motions.lockRotations(body, a != 0);
            case TELEPORT -> motions.teleport(body, a, b, c);
            case SET_FACING -> motions.setFacing(body, a, b, c);
            case SET_NEXT_POSITION -> motions.setNextPosition(body, a, b, c);
            case SET_ENABLED -> changes.setEnabled(body, a != 0);
            case SET_COLLIDER_ENABLED -> changes.setColliderEnabled(body, a, b != 0);
            case SET_LAYER -> changes.setLayer(body, Changes.EVERY_COLLIDER, a);
            case SET_COLLIDER_LAYER -> changes.setLayer(body, a, b);
            case SET_HITS -> changes.setHits(body, Changes.EVERY_COLLIDER, a);
            case SET_COLLIDER_HITS -> changes.setHits(body, a, b);
            case SET_FRICTION -> changes.setFriction(body, a);
            case SET_RESTITUTION -> changes.setRestitution(body, a);
            case SET_DAMPING -> bodies.set(body, Bodies.DAMPING, a);
            case SET_ANGULAR_DAMPING -> bodies.set(body, Bodies.ANGULAR_DAMPING, a);
            case SET_GRAVITY_SCALE -> bodies.set(body, Bodies.GRAVITY_SCALE, a);
            case SET_MASS -> bodies.set(body, Bodies.MASS, a);
            case IGNORE_PAIR -> changes.ignorePair(body, queue.getLong(row, CommandQueue.ARGUMENTS), c != 0);
            default -> throw new AssertionError(call);
        }
    }

    private void setGravity(int row) {
        for (int axis = 0; axis < 3; axis++) {
            gravityChanged |= state.globals.get(Globals.ROW, Globals.GRAVITY + axis) != queue.argument(row, axis);
            state.globals.set(Globals.ROW, Globals.GRAVITY + axis, queue.argument(row, axis));
        }
    }

    private void wakeAll() {
        state.work.charge(bodies.size());
        for (int body = 0; body < bodies.end(); body++) {
            if (bodies.isLive(body) && bodies.type(body) == Bodies.DYNAMIC) {
                world.revisions.physics().wake(body);
            }
        }
    }
}
