package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.lengthToPosition;

import dev.millistep.internal.body.RigidBody;
import java.util.ArrayList;
import java.util.List;

/** The bodies that joints connect, through any chain of dynamic ones. It is <em>mild</em> or <em>hard</em> for a whole step. */
final class Linkage {
    static final int BYTES = 200;

    /** Only the dynamic ends. */
    final List<JointEnd> ends = new ArrayList<>();

    final List<ActiveJoint> joints = new ArrayList<>();

    /** Each joint's rows, if it is hard. */
    final List<Link> links = new ArrayList<>();

    void clear() {
        ends.clear();
        joints.clear();
        links.clear();
    }

    /**
     * Whether iterating may serve it: it has many joints and like masses, and contacts bear it lightly or it flies. One that
     * only hangs swings freely, where any loss of energy would show. One that has been hard needs room to spare.
     */
    boolean looksMild() {
        if (joints.size() < JointTuning.LEAST_MILD_JOINTS) {
            return false;
        }
        long mass = 0;
        long lightest = Integer.MAX_VALUE;
        boolean borne = false;
        for (int i = 0; i < ends.size(); i++) {
            JointEnd end = ends.get(i);
            if (end.body.strained || end.load > mildLoad(end.body)) {
                return false;
            }
            mass += end.body.mass;
            lightest = Math.min(lightest, end.body.mass);
            borne |= end.load > 0;
        }
        return (borne || !isAnchored())
                && (mass <= JointTuning.MILD_MASS_RATIO * lightest
                        || (mass <= JointTuning.GRADED_MASS_RATIO * lightest && isGraded()));
    }

    /** Whether its masses change by small steps, as from a ragdoll's chest to its hands. */
    private boolean isGraded() {
        for (int i = 0; i < joints.size(); i++) {
            long massA = joints.get(i).a.body.mass;
            long massB = joints.get(i).b.body.mass;
            if (Math.max(massA, massB) > JointTuning.GRADED_STEP * Math.min(massA, massB)) {
                return false;
            }
        }
        return true;
    }

    private boolean isAnchored() {
        for (int i = 0; i < joints.size(); i++) {
            if (!joints.get(i).a.body.isDynamic() || !joints.get(i).b.body.isDynamic()) {
                return true;
            }
        }
        return false;
    }

    static long mildLoad(RigidBody body) {
        long most = Math.min(JointTuning.MILD_LOAD, lengthToPosition(body.thickness) / JointTuning.MILD_LOAD_DIVISOR);
        return body.wasHard ? most * 3 / 4 : most;
    }
}
