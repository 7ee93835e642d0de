package dev.millistep.internal.command;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Param;
import dev.millistep.internal.entity.JointLifecycle;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Applies the queue to the tables as a step begins. */
public final class CommandEffects {
    private final State state;
    private final Bodies bodies;
    private final CommandQueue queue;
    private final Revisions revisions;
    private final JointLifecycle joints;
    private final MotionCommands motions;
    private final ColliderCommands colliders;
    private boolean gravityChanged;

    public CommandEffects(State state, Revisions revisions, JointLifecycle joints) {
        this.state = state;
        this.revisions = revisions;
        this.joints = joints;
        bodies = state.bodies;
        queue = state.commands;
        motions = new MotionCommands(state, revisions);
        colliders = new ColliderCommands(state, revisions);
    }

    public void applyAll() {
        gravityChanged = false;
        for (int row = 0; row < queue.size(); row++) {
            Call call = Call.queuedAt(queue, row);
            if (call == Call.SET_GRAVITY) {
                setGravity(row);
            } else if (call.params.get(0) == Param.JOINT) {
                changeJoint(call, row);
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
        motions.finish();
        if (gravityChanged) {
            wakeAll();
        }
    }

    /** The body that a command is for, or NONE if it is not for one, or that one has been destroyed. */
    private int bodyAt(int row) {
        return Call.queuedAt(queue, row).isForBody() ? state.entities.bodyOf(queue.target(row)) : NONE;
    }

    private void apply(Call call, int row, int body) {
        int a = queue.argument(row, 0);
        int b = queue.argument(row, 1);
        int c = queue.argument(row, 2);
        revisions.physics().wake(body);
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
            case WALK -> motions.walk(body, a, b);
            case JUMP -> motions.jump(body, a);
            case TELEPORT -> motions.teleport(body, a, b, c);
            case SET_FACING -> motions.setFacing(body, a, b, c);
            case SET_QUATERNION -> motions.setFacing(body, a, b, c, queue.argument(row, 3));
            case SET_NEXT_POSITION -> motions.setNextPosition(body, a, b, c);
            case SET_ENABLED -> colliders.setEnabled(body, a != 0);
            case SET_COLLIDER_ENABLED -> colliders.setColliderEnabled(body, a, b != 0);
            case SET_LAYER -> colliders.setLayer(body, ColliderCommands.EVERY_COLLIDER, a);
            case SET_COLLIDER_LAYER -> colliders.setLayer(body, a, b);
            case SET_HITS -> colliders.setHits(body, ColliderCommands.EVERY_COLLIDER, a);
            case SET_COLLIDER_HITS -> colliders.setHits(body, a, b);
            case SET_FRICTION -> colliders.setFriction(body, a);
            case SET_RESTITUTION -> colliders.setRestitution(body, a);
            case SET_DAMPING -> bodies.set(body, Bodies.DAMPING, a);
            case SET_ANGULAR_DAMPING -> bodies.set(body, Bodies.ANGULAR_DAMPING, a);
            case SET_GRAVITY_SCALE -> bodies.set(body, Bodies.GRAVITY_SCALE, a);
            case SET_MASS -> bodies.set(body, Bodies.MASS, a);
            case IGNORE_PAIR -> colliders.ignorePair(body, queue.getLong(row, CommandQueue.ARGUMENTS), c != 0);
            default -> throw new AssertionError(call);
        }
    }

    private void changeJoint(Call call, int row) {
        int joint = state.joints.find(queue.target(row));
        if (joint == NONE) {
            return;
        }
        int first = queue.argument(row, 0);
        switch (call) {
            case SET_MOTOR -> joints.setMotor(joint, first, queue.getLong(row, CommandQueue.ARGUMENTS + 1));
            case SET_MOTOR_SPEED -> joints.setMotor(joint, first, state.joints.getLong(joint, Joints.MOTOR_FORCE));
            case SET_BRAKE -> joints.setBrake(joint, queue.getLong(row, CommandQueue.ARGUMENTS));
            default -> joints.setTarget(joint, first);
        }
    }

    private void setGravity(int row) {
        for (int axis = 0; axis < 3; axis++) {
            gravityChanged |= state.globals.get(Globals.ROW, Globals.GRAVITY + axis) != queue.argument(row, axis);
            state.globals.set(Globals.ROW, Globals.GRAVITY + axis, queue.argument(row, axis));
        }
    }

    private void wakeAll() {
        state.work.charge(Costs.LIST_ITEM, bodies.size());
        for (int body = 0; body < bodies.end(); body++) {
            if (bodies.isLive(body) && bodies.type(body) == Bodies.DYNAMIC) {
                revisions.physics().wake(body);
            }
        }
    }
}
