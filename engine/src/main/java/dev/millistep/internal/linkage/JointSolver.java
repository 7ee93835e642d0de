package dev.millistep.internal.linkage;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.joint.Anchors;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/**
 * The joints' part of a step. Each linkage is iterated with the contacts if it measures as mild, and otherwise solved exactly with
 * them, in a hard island. Nothing is kept from one step to the next but what the tables hold.
 */
public final class JointSolver {
    public final MildJoints mild;
    public final HardIslands hard;

    private final Joints table;
    private final Globals globals;
    private final Anchors anchors;
    private final Integrator integrator;
    private final Linkages linkages;

    /** How many linkages have been found mild or hard. */
    private int judged;

    public JointSolver(
            State state, Velocities velocities, AwakeSet awake, ContactSolver solver, Integrator integrator) {
        table = state.joints;
        globals = state.globals;
        this.integrator = integrator;
        anchors = new Anchors(state);
        linkages = new Linkages(state, awake.still);
        mild = new MildJoints(state, velocities, integrator, linkages.world);
        hard = new HardIslands(state, velocities, awake, solver, linkages);
    }

    /** Forgets the last step's joints, and those that broke in it. */
    public void begin() {
        table.removeBroken();
        linkages.clear();
        mild.clear();
        hard.clear();
        judged = 0;
    }

    /** Call for each body that moves or has changed, in canonical order, at any point of the step. */
    public void include(RigidBody body, Linkages.Waker waker) {
        if (table.size() != 0 && table.first(body.row) != NONE) {
            linkages.include(body, waker);
        }
    }

    /** At the start of a step: notes the load of one of a body's contacts, as an impulse for each substep. */
    public void noteLoad(RigidBody body, long load) {
        if (body.jointEnd != NONE) {
            JointEnd end = linkages.endOf(body);
            end.load = Math.max(end.load, load);
        }
    }

    /** Decides how to solve the linkages that are new. One that wakes in the middle of a step has no measured loads, so is hard. */
    public void judge(boolean atStart) {
        for (; judged < linkages.all.size(); judged++) {
            Linkage linkage = linkages.all.get(judged);
            if (!atStart || !linkage.looksMild() || !mild.offer(linkage)) {
                for (int i = 0; i < linkage.joints.size(); i++) {
                    linkage.joints.get(i).a.follow(linkages.moves, integrator);
                    linkage.joints.get(i).b.follow(linkages.moves, integrator);
                }
                hard.add(linkage);
            }
        }
    }

    /** How many bodies a dynamic body's linkage has, itself included. */
    public int linkedCount(RigidBody body) {
        Linkage linkage = linkages.of(body);
        return linkage == null ? 1 : linkage.ends.size();
    }

    public RigidBody linked(RigidBody body, int index) {
        Linkage linkage = linkages.of(body);
        return linkage == null ? body : linkage.ends.get(index).body;
    }

    /** The place of the first of a dynamic body's mild joints, or NONE. */
    public int firstMild(RigidBody body) {
        return body.jointEnd == NONE ? NONE : linkages.endOf(body).firstMild;
    }

    /** Before the contacts' pushing pass: sets the velocities by which the bodies must move for their joints to hold. */
    public void push() {
        mild.push();
        hard.push();
    }

    /** After the move, and before the contacts' relaxing pass. */
    public void relaxMild() {
        linkages.moves++;
        mild.relax();
    }

    /** After the contacts' relaxing pass, which has followed the move in their gaps. */
    public void relaxHard() {
        hard.relax(linkages.moves, integrator);
    }

    /** Ends the step, once the bodies' table has the new poses. */
    public void finish() {
        mild.finish();
        hard.finish();
        for (int i = 0; i < count(); i++) {
            ActiveJoint joint = linkages.joints.get(i);
            joint.store(table, globals.rate());
            if (joint.broken) {
                anchors.breakOff(joint.row);
            }
        }
    }

    /** How many joints take part in this step. */
    public int count() {
        return linkages.joints.size();
    }

    /** One end of one of those joints. The still body stands for the world. */
    public RigidBody bodyOf(int joint, boolean endA) {
        return endA ? linkages.joints.get(joint).a.body : linkages.joints.get(joint).b.body;
    }

    public boolean isBroken(int joint) {
        return linkages.joints.get(joint).broken;
    }

    /** Whether a joint's bodies must not sleep, however slow they are. */
    public boolean keepsAwake(int joint) {
        return isBroken(joint) || linkages.joints.get(joint).travel.isDriven();
    }
}
