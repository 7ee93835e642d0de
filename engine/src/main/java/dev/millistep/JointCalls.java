package dev.millistep;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.command.CommandedPose;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.entity.JointLifecycle;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** The calls that make a joint from a definition, and destroy one by its handle. */
final class JointCalls {
    private final State state;
    private final Check check;
    private final EntityHandles entities;
    private final JointHandles handles;
    private final JointLifecycle lifecycle;
    private final Journal journal;

    JointCalls(
            State state,
            Check check,
            EntityHandles entities,
            JointHandles handles,
            JointLifecycle lifecycle,
            Journal journal) {
        this.state = state;
        this.check = check;
        this.entities = entities;
        this.handles = handles;
        this.lifecycle = lifecycle;
        this.journal = journal;
    }

    Joint create(JointDef def) {
        String name = def.name();
        check.call(Call.MAKE_JOINT.method, name == null ? Names.lowerCase(def.type()) : Names.printable(name));
        if (state.joints.aliveCount() >= Joints.MAX_JOINTS) {
            throw check.refuse("", "the world has " + Joints.MAX_JOINTS + " joints, which is the most it may.");
        }
        int row = add(def);
        if (journal.isHeard()) {
            JointDefCodec.write(def, journal.begin(Call.MAKE_JOINT));
            journal.end();
        }
        return handles.ofRow(row);
    }

    /** The joint is fitted to where this tick's commands put its bodies. */
    private int add(JointDef def) {
        Entity b = def.b();
        int bodyA = entities.liveBody(def.a(), "a");
        int bodyB = b == null ? Table.NONE : entities.liveBody(b, "b");
        CommandedPose poseA = new CommandedPose(state, bodyA);
        try (poseA) {
            CommandedPose poseB = new CommandedPose(state, bodyB);
            try (poseB) {
                JointDefCheck checked = new JointDefCheck(state, check, entities, def);
                int row = lifecycle.add();
                JointDefRow.store(state.joints, row, def, checked);
                lifecycle.attach(row, checked.bodyA, checked.bodyB, checked.onA, checked.onB, checked.distance);
                return row;
            }
        }
    }

    boolean destroy(Joint joint) {
        check.call(Call.DESTROY_JOINT.method, joint);
        handles.requireOwn(joint);
        boolean alive = joint.isAlive();
        if (alive) {
            lifecycle.destroy(handles.rowOf(joint));
        }
        return alive;
    }
}
