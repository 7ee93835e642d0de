package dev.millistep.internal.linkage;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the joints that take part in a step, and sorts them into linkages. */
public final class Linkages {
    /** Gives the awake body of a row, and wakes it if it sleeps. A static body's has its pose and does not move. */
    @FunctionalInterface
    public interface Waker {
        RigidBody wake(int row);
    }

    final JointEnd world;
    final Pool<Linkage> all;
    final Pool<ActiveJoint> joints;

    /** How many moves the bodies have made in this step. */
    int moves;

    private final State state;
    private final Joints table;

    private final Pool<JointEnd> ends;

    /** By a joint's row, its place. An entry counts only if that place points back. */
    private int[] jointAt = new int[0];

    Linkages(State state, RigidBody still) {
        this.state = state;

        table = state.joints;
        JointEnd none = new JointEnd(still);
        world = none;
        all = new Pool<>(Linkage::new, state.work, Linkage.BYTES);
        ends = new Pool<>(() -> new JointEnd(still), state.work, JointEnd.BYTES);
        joints = new Pool<>(() -> new ActiveJoint(none), state.work, ActiveJoint.BYTES);
    }

    void clear() {
        all.clear();
        ends.clear();
        joints.clear();
        moves = 0;
    }

    /** Adds every joint that a body can disturb, through any chain of dynamic bodies. */
    void include(RigidBody body, Waker waker) {
        if (body.isDynamic()) {
            addLinkage(body, waker);
            return;
        }
        // It has moved, jumped or been switched off, and in each case what it holds must wake.
        for (int joint = table.first(body.row); joint != NONE; joint = table.next(joint, body.row)) {
            int other = table.other(joint, body.row);
            state.work.charge(1);
            if (other != NONE && state.bodies.type(other) == Bodies.DYNAMIC && !isOff(other)) {
                addLinkage(waker.wake(other), waker);
            }
        }
    }

    private void addLinkage(RigidBody first, Waker waker) {
        if (first.jointEnd != NONE) {
            return;
        }
        Linkage linkage = all.take();
        linkage.clear();
        endOf(first, linkage);
        for (int i = 0; i < linkage.ends.size(); i++) {
            int body = linkage.ends.get(i).body.row;
            for (int joint = table.first(body); joint != NONE; joint = table.next(joint, body)) {
                state.work.charge(1);
                if (isWaiting(joint)) {
                    addJoint(joint, linkage, waker);
                }
            }
        }
        if (linkage.joints.isEmpty()) {
            ends.get(first.jointEnd).linkage = NONE;
            all.truncate(all.size() - 1);
        }
    }

    /** Whether a joint can act, and has not been added. */
    private boolean isWaiting(int joint) {
        int place = joint < jointAt.length ? jointAt[joint] : joints.size();
        boolean added = place < joints.size() && joints.get(place).row == joint;
        return !added && !isOff(table.bodyA(joint)) && !isOff(table.bodyB(joint));
    }

    private boolean isOff(int body) {
        return body != NONE && state.bodies.is(body, Bodies.DISABLED);
    }

    private void addJoint(int row, Linkage linkage, Waker waker) {
        JointEnd a = endOf(waker.wake(table.bodyA(row)), linkage);
        JointEnd b = table.bodyB(row) == NONE ? world : endOf(waker.wake(table.bodyB(row)), linkage);
        if (row >= jointAt.length) {
            jointAt = Arrays.copyOf(jointAt, 2 * row + 2);
        }
        jointAt[row] = joints.size();
        ActiveJoint joint = joints.take();
        joint.open(state, row, a, b);
        linkage.joints.add(joint);
    }

    private JointEnd endOf(RigidBody body, Linkage linkage) {
        if (body.jointEnd == NONE) {
            body.jointEnd = ends.size();
            JointEnd end = ends.take();
            end.open(body);
            if (body.isDynamic()) {
                end.linkage = all.size() - 1;
                linkage.ends.add(end);
            }
        }
        return ends.get(body.jointEnd);
    }

    /** For a body that has one. */
    JointEnd endOf(RigidBody body) {
        return ends.get(body.jointEnd);
    }

    @Nullable
    Linkage of(RigidBody body) {
        int place = body.jointEnd == NONE ? NONE : endOf(body).linkage;
        return place == NONE ? null : all.get(place);
    }

    /** A dynamic body's linkage, if it has one and that is hard. */
    @Nullable
    Linkage hardOf(RigidBody body) {
        Linkage linkage = of(body);
        return linkage == null || linkage.links.isEmpty() ? null : linkage;
    }
}
