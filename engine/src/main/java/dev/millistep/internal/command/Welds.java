package dev.millistep.internal.command;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.joint.Anchors;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Traits;
import java.util.BitSet;

/**
 * Takes along what a dynamic body holds by fixed and slider joints, when a command turns it. Left to the solver, the joint would
 * drag the holder as well. Nothing is carried that is also held in the world, or that the game has placed itself in this tick.
 */
final class Welds {
    private final State state;
    private final Bodies bodies;
    private final Joints joints;
    private final Revisions revisions;
    private final Anchors anchors;
    private final Origins origins;

    /** By row: the jointed bodies that commands have placed, and those that a search has reached. */
    private final BitSet placed = new BitSet();

    private final BitSet reached = new BitSet();
    private final IntList turned = new IntList();

    /** The holder and what it carries, and the joint by which each was reached. */
    private final IntList found = new IntList();

    private final IntList reachedBy = new IntList();
    private final Vec3 position = new Vec3();
    private final Quat rotation = new Quat();

    Welds(State state, Revisions revisions) {
        this.state = state;
        this.revisions = revisions;
        bodies = state.bodies;
        joints = state.joints;
        anchors = new Anchors(state);
        origins = new Origins(bodies);
    }

    void notePlaced(int body, boolean hasTurned) {
        if (joints.first(body) != NONE && Traits.of(state.globals).extended()) {
            placed.set(body);
            if (hasTurned && isFree(body)) {
                turned.add(body);
            }
        }
    }

    void carryAll() {
        for (int i = 0; i < turned.size(); i++) {
            if (!reached.get(turned.get(i)) && findHeld(turned.get(i))) {
                carry();
            }
        }
        turned.clear();
        placed.clear();
        reached.clear();
    }

    /** Returns whether all that the body holds is free to follow it. */
    private boolean findHeld(int holder) {
        found.clear();
        reachedBy.clear();
        reach(holder, NONE);
        boolean free = true;
        for (int i = 0; i < found.size(); i++) {
            int body = found.get(i);
            for (int joint = joints.first(body); joint != NONE; joint = joints.next(joint, body)) {
                state.work.charge(1);
                int other = joints.other(joint, body);
                boolean welds = joints.type(joint) == Joints.FIXED || joints.type(joint) == Joints.SLIDER;
                if (!welds || (other != NONE && (reached.get(other) || bodies.is(other, Bodies.DISABLED)))) {
                    continue;
                }
                free &= isFree(other) && !placed.get(other);
                if (isFree(other)) {
                    reach(other, joint);
                }
            }
        }
        return free;
    }

    private void reach(int body, int joint) {
        reached.set(body);
        found.add(body);
        reachedBy.add(joint);
    }

    private boolean isFree(int body) {
        return body != NONE && bodies.type(body) == Bodies.DYNAMIC && !bodies.is(body, Bodies.DISABLED);
    }

    private void carry() {
        for (int i = 1; i < found.size(); i++) {
            int body = found.get(i);
            anchors.follow(reachedBy.get(i), joints.bodyA(reachedBy.get(i)) == body, position, rotation);
            origins.place(body, position.subtract(origins.toCentre(body, rotation)), rotation);
            revisions.physics().refresh(body);
        }
    }
}
