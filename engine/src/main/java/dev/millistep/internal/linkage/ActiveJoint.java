package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.SUBSTEPS;

import dev.millistep.internal.joint.Fitting;
import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** A joint that takes part in a step, however it is solved. */
final class ActiveJoint {
    static final int BYTES = 680;

    final Fitting fitting = new Fitting();
    final Travel travel = new Travel();

    /** Its row in the table. */
    int row;

    JointEnd a;
    JointEnd b;
    boolean broken;

    /** Sums of the sizes of this step's impulses, and the sums that break it. */
    long force;

    long torque;
    long forceLimit;
    long torqueLimit;

    ActiveJoint(JointEnd world) {
        a = world;
        b = world;
    }

    void open(State state, int newRow, JointEnd endA, JointEnd endB) {
        Joints joints = state.joints;
        row = newRow;
        a = endA;
        b = endB;
        a.jointCount++;
        b.jointCount++;
        fitting.load(state, row);
        travel.load(joints, row);
        broken = false;
        force = 0;
        torque = 0;
        int substeps = state.globals.rate().substeps;
        forceLimit = tickLimit(substeps, Loads.ofForce(joints.getLong(row, Joints.BREAK_FORCE)));
        torqueLimit = tickLimit(substeps, Loads.ofTorque(joints.getLong(row, Joints.BREAK_TORQUE)));
    }

    private static long tickLimit(int substeps, long impulse) {
        return impulse == 0 ? Long.MAX_VALUE : impulse * substeps;
    }

    boolean canBreak() {
        return (forceLimit & torqueLimit) != Long.MAX_VALUE;
    }

    long reducedRootMass() {
        long massA = a.body.mass;
        long massB = b.body.mass;
        if (massA == 0 || massB == 0) {
            return Wide.root(massA + massB);
        }
        return Wide.quotient(Wide.root(massA * massB), Wide.root(massA + massB), Wide.ROOT_BITS);
    }

    /** Counts impulses towards the step's. */
    void addLoads(long pull, long twist) {
        if (!broken) {
            force += pull;
            torque += twist;
            broken = force > forceLimit || torque > torqueLimit;
            force = Math.min(force, SUBSTEPS * Joints.MAX_IMPULSE);
            torque = Math.min(torque, SUBSTEPS * Joints.MAX_IMPULSE);
        }
    }

    /** Writes what the game's reads need. */
    void store(Joints joints, TickRate rate) {
        joints.setLong(row, Joints.TRAVEL, travel.value);
        joints.setLong(row, Joints.FORCE, Loads.readForce(Fixed.mulDiv(force, SUBSTEPS, rate.substeps)));
        joints.setLong(row, Joints.TORQUE, Loads.readTorque(Fixed.mulDiv(torque, SUBSTEPS, rate.substeps)));
    }
}
