package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Vec3;

/** A body at the end of a joint, in one step. */
final class JointEnd {
    static final int BYTES = 400;

    /** Its pose when its joints last looked. */
    final Stance now = new Stance();

    /** Its plain spin then. Only a mild linkage keeps it. */
    final Vec3 spin = new Vec3();

    /** The still body stands for the world. */
    RigidBody body;

    /** A dynamic body's linkage, as a place, and how many joints it has. */
    int linkage;

    int jointCount;

    /** The place of the first of its mild joints. */
    int firstMild;

    /** The greatest load of its contacts, as an impulse for each substep. */
    long load;

    /** It has turned enough in this substep for its mild joints to need new rows. */
    boolean turning;

    /** How many moves {@link #now} has followed. */
    private int moves;

    JointEnd(RigidBody still) {
        body = still;
    }

    void open(RigidBody newBody, int movesMade, Integrator integrator) {
        body = newBody;
        linkage = NONE;
        jointCount = 0;
        firstMild = NONE;
        load = 0;
        turning = false;
        moves = NONE;
        follow(movesMade, integrator);
    }

    /** Catches up with the body, once in each substep. Returns whether it had to. */
    boolean follow(int movesMade, Integrator integrator) {
        if (moves == movesMade || body.isStill()) {
            return false;
        }
        moves = movesMade;
        if ((body.turnX | body.turnY | body.turnZ) != 0) {
            integrator.turnTo(body, WHOLE);
        }
        body.positionAt(WHOLE, now.position);
        now.rotation.set(body.rotation);
        if (body.round) {
            now.axes.set(body.rotation);
        } else {
            now.axes.set(body.axes);
        }
        return true;
    }
}
