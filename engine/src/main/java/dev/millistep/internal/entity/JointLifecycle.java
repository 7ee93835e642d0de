package dev.millistep.internal.entity;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.joint.Anchors;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Adds joints to their table, changes their motors and destroys them, waking the bodies that this affects. */
public final class JointLifecycle {
    private final State state;
    private final Joints table;
    private final Revisions revisions;
    private final Incarnations incarnations;
    private final Anchors anchors;
    private final Journal journal;

    public JointLifecycle(State state, Revisions revisions, Incarnations incarnations, Journal journal) {
        this.state = state;
        this.revisions = revisions;
        this.incarnations = incarnations;
        this.journal = journal;
        table = state.joints;
        anchors = new Anchors(state);
    }

    /** Adds a row with a new id. Write the definition to the row, and then call {@link #attach}. */
    public int add() {
        state.work.charge(Costs.JOINT);
        int row = table.addRow();
        long id = state.globals.getLong(Globals.ROW, Globals.JOINTS_MADE) + 1;
        state.globals.setLong(Globals.ROW, Globals.JOINTS_MADE, id);
        table.setLong(row, Joints.ID, id);
        table.setLong(row, Joints.INCARNATION, incarnations.next());
        return row;
    }

    /** Fixes a new joint to its bodies as they stand. Its anchors, and a distance joint's distance between them, are positions. */
    public void attach(int row, int bodyA, int bodyB, Vec3 onA, Vec3 onB, long distance) {
        table.join(row, bodyA, bodyB);
        Vec3 axis = table.getInts(row, Joints.GIVEN_AXIS, new Vec3());
        axis.normalize();
        anchors.fit(row, onA, onB, axis);
        if (table.type(row) == Joints.WHEEL) {
            Vec3 up = table.getInts(row, Joints.GIVEN_UP, new Vec3());
            up.normalize();
            Wide.flatten(up, axis);
            up.normalize();
            anchors.fitUp(row, up);
        }
        table.setLong(row, Joints.START_DISTANCE, distance);
        table.setLong(row, Joints.TRAVEL, distance);
        disturb(row, true);
    }

    /** Destroys a live joint for a game, and tells the listeners. */
    public void destroy(int row) {
        long id = table.id(row);
        state.work.charge(Costs.JOINT);
        disturb(row, true);
        table.remove(row);
        journal.begin(Call.DESTROY_JOINT).signed(id);
        journal.end();
    }

    /** Setting what the motor already has lets the bodies sleep. */
    public void setMotor(int row, int speed, long maxForce) {
        if (speed != table.get(row, Joints.MOTOR_SPEED) || maxForce != table.getLong(row, Joints.MOTOR_FORCE)) {
            table.set(row, Joints.MOTOR_SPEED, speed);
            table.setLong(row, Joints.MOTOR_FORCE, maxForce);
            disturb(row, false);
        }
    }

    public void setTarget(int row, int target) {
        if (target != table.get(row, Joints.TARGET)) {
            table.set(row, Joints.TARGET, target);
            disturb(row, false);
        }
    }

    public void setBrake(int row, long torque) {
        if (torque != table.getLong(row, Joints.STRENGTH)) {
            table.setLong(row, Joints.STRENGTH, torque);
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
                revisions.physics().refresh(body);
            } else {
                revisions.physics().wake(body);
            }
        }
    }
}
