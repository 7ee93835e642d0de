package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Makes joints, destroys them, and commands their motors. */
final class JointCalls {
    private static final int WORK_PER_JOINT = 200;

    private final Internals world;
    private final State state;
    private final Joints table;
    private final Check check;

    JointCalls(Internals world) {
        this.world = world;
        state = world.state;
        table = state.joints;
        check = world.check;
    }

    Joint create(JointDef def) {
        String name = def.name();
        check.call(Call.MAKE_JOINT.method, name == null ? Names.lowerCase(def.type()) : Names.printable(name));
        if (table.aliveCount() >= Joints.MAX_JOINTS) {
            throw check.refuse("", "the world has " + Joints.MAX_JOINTS + " joints, which is the most it may.");
        }
        JointCheck checked = new JointCheck(world, def);
        state.work.charge(WORK_PER_JOINT);
        int row = table.addRow();
        long id = state.globals.getLong(Globals.ROW, Globals.JOINTS_MADE) + 1;
        state.globals.setLong(Globals.ROW, Globals.JOINTS_MADE, id);
        table.setLong(row, Joints.ID, id);
        table.setLong(row, Joints.INCARNATION, world.entities.newIncarnation());
        JointCodec.store(table, row, def, checked);
        table.join(row, checked.bodyA, checked.bodyB);
        Vec3 axis = new Vec3(checked.axis.x(), checked.axis.y(), checked.axis.z());
        axis.normalize();
        world.joints.anchors.fit(row, JointCheck.position(checked.at), JointCheck.position(checked.to), axis);
        table.setLong(row, Joints.START_DISTANCE, checked.distance);
        table.setLong(row, Joints.TRAVEL, checked.distance);
        disturb(row, true);
        if (world.journal.isHeard()) {
            JointCodec.write(def, world.journal.begin(Call.MAKE_JOINT));
            world.journal.end();
        }
        return world.joints.ofRow(row);
    }

    boolean destroy(Joint joint) {
        check.call(Call.DESTROY_JOINT.method, joint);
        world.joints.requireOwn(joint);
        if (!joint.isAlive()) {
            return false;
        }
        state.work.charge(WORK_PER_JOINT);
        int row = world.joints.rowOf(joint);
        disturb(row, true);
        table.remove(row);
        world.journal.begin(Call.DESTROY_JOINT).signed(joint.id());
        world.journal.end();
        return true;
    }

    /** For a recorded call: only one that destroyed something is ever recorded. */
    void destroyLive(Joint joint) {
        check.call(Call.DESTROY_JOINT.method, joint);
        world.joints.live(joint);
        destroy(joint);
    }

    void setMotorSpeed(Joint joint, int speed) {
        checkMotor(Call.SET_MOTOR_SPEED, joint, speed);
        world.commands.backlog.add(Call.SET_MOTOR_SPEED, joint.id(), speed, 0, 0);
    }

    void setMotor(Joint joint, int speed, long maxForce) {
        checkMotor(Call.SET_MOTOR, joint, speed);
        check.range("maxForce", maxForce, 0, Joints.MAX_FORCE);
        world.commands.backlog.add(Call.SET_MOTOR, joint.id(), speed, (int) maxForce, (int) (maxForce >> Integer.SIZE));
    }

    private void checkMotor(Call call, Joint joint, int speed) {
        check.call(call.method, joint);
        int row = world.joints.live(joint);
        if (!table.is(row, Joints.HAS_MOTOR)) {
            throw check.refuse(
                    "joint", "needs a hinge or slider with a motor. Define one, with a maxForce of 0 to coast.");
        }
        int most = Joints.maxMotorSpeed(table.type(row));
        check.range("speed", speed, -most, most);
    }

    /** Applies a queued command, unless its joint has gone. One that changes nothing lets the bodies sleep. */
    void apply(Call call, int command) {
        CommandQueue queue = state.commands;
        int row = table.find(queue.target(command));
        if (row == NONE) {
            return;
        }
        int speed = queue.argument(command, 0);
        long before = table.getLong(row, Joints.MOTOR_FORCE);
        long maxForce = call == Call.SET_MOTOR ? queue.getLong(command, CommandQueue.ARGUMENTS + 1) : before;
        if (speed != table.get(row, Joints.MOTOR_SPEED) || maxForce != before) {
            table.set(row, Joints.MOTOR_SPEED, speed);
            table.setLong(row, Joints.MOTOR_FORCE, maxForce);
            disturb(row, false);
        }
    }

    /** Only the dynamic ends need it. Refreshing a floor would wake all that stands on it. */
    private void disturb(int row, boolean meetingChanged) {
        for (int end = 0; end < 2; end++) {
            int body = end == 0 ? table.bodyA(row) : table.bodyB(row);
            if (body == NONE || state.bodies.type(body) != Bodies.DYNAMIC) {
                continue;
            }
            if (meetingChanged) {
                world.revisions.physics().refresh(body);
            } else {
                world.revisions.physics().wake(body);
            }
        }
    }
}
