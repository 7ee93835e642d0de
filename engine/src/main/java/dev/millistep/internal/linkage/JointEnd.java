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

    /** In a hard linkage, its pose when its joints last looked. */
    final Stance now = new Stance();

    /** In a mild one, its plain spin while it is {@link #whirling}. */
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

    /** How far it has turned in this step, at most, and whether it turns enough in one substep for its anchors' arcs to matter. */
    long turned;

    boolean whirling;

    /** How many moves {@link #now} has followed. */
    private int moves;

    JointEnd(RigidBody still) {
        body = still;
    }

    void open(RigidBody newBody) {
        body = newBody;
        linkage = NONE;
        jointCount = 0;
        firstMild = NONE;
        load = 0;
        turned = 0;
        whirling = false;
        moves = NONE;
    }

    /** Brings its body's rotation up to date. */
    void turn(Integrator integrator) {
        if ((body.turnX | body.turnY | body.turnZ) != 0) {
            integrator.turnTo(body, WHOLE);
        }
    }

    /** Catches up with the body, once in each substep. */
    void follow(int movesMade, Integrator integrator) {
        if (moves != movesMade && !body.isStill()) {
            moves = movesMade;
            turn(integrator);
            body.positionAt(WHOLE, now.position);
            now.rotation.set(body.rotation);
            now.axes.set(body.axes);
        }
    }
}
