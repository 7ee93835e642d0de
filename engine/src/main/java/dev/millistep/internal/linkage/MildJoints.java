package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.List;

/** The joints of the mild linkages, and the passes that a substep makes over them. */
public final class MildJoints {
    private static final int WORK_PER_PASS = 8;
    private static final int WORK_PER_AIM = 40;

    private final Joints table;
    private final Work work;
    private final Velocities velocities;
    private final Integrator integrator;
    private final Pool<MildJoint> joints;
    private final List<JointEnd> ends = new ArrayList<>();
    private final MildJoint.Scratch scratch = new MildJoint.Scratch();

    MildJoints(State state, Velocities velocities, Integrator integrator, JointEnd world) {
        table = state.joints;
        work = state.work;
        this.velocities = velocities;
        this.integrator = integrator;
        ActiveJoint none = new ActiveJoint(world);
        joints = new Pool<>(() -> new MildJoint(none), work, MildJoint.BYTES);
    }

    void clear() {
        joints.clear();
        ends.clear();
    }

    /** At the start of a step: takes a linkage if all its joints fit and are near enough, and returns whether it did. */
    boolean offer(Linkage linkage) {
        int first = joints.size();
        for (int i = 0; i < linkage.ends.size(); i++) {
            noteSpin(linkage.ends.get(i));
        }
        work.charge((long) WORK_PER_AIM * linkage.joints.size());
        for (int i = 0; i < linkage.joints.size(); i++) {
            ActiveJoint joint = linkage.joints.get(i);
            if (!MildJoint.fits(joint) || !joints.take().open(joint, table, scratch)) {
                joints.truncate(first);
                return false;
            }
        }
        passOnJolt(first);
        for (int i = first; i < joints.size(); i++) {
            MildJoint mild = joints.get(i);
            mild.nextOfA = list(i, mild.joint.a);
            mild.nextOfB = list(i, mild.joint.b);
            mild.addImpulses(velocities.free, -1, scratch);
        }
        return true;
    }

    /** Solves a linkage's joints as an impact, if need be, so that a blow neither stretches them nor stays in their warm start. */
    private void passOnJolt(int first) {
        boolean jolted = false;
        for (int i = first; i < joints.size() && !jolted; i++) {
            jolted = joints.get(i).isJolted(velocities.motion, scratch);
        }
        for (int sweep = 0; jolted && sweep < JointTuning.JOLT_SWEEPS; sweep++) {
            work.charge((long) WORK_PER_PASS * (joints.size() - first));
            long changed = 0;
            for (int i = first; i < joints.size(); i++) {
                changed |= joints.get(i).strike(velocities.motion, scratch);
                joints.get(i).repeatStrike(velocities.free, scratch);
            }
            jolted = changed > JointTuning.JOLT / 4;
        }
    }

    private int list(int joint, JointEnd end) {
        int next = end.firstMild;
        if (end.body.moves) {
            end.firstMild = joint;
            if (next == NONE) {
                ends.add(end);
            }
        }
        return next;
    }

    private void noteSpin(JointEnd end) {
        RigidBody body = end.body;
        long[] motion = velocities.motion;
        long angle = body.spinAtMost(
                Vec3.lengthBound(motion[body.at + SPIN], motion[body.at + SPIN + 1], motion[body.at + SPIN + 2]));
        end.turned += angle;
        end.whirling = angle > JointTuning.AIM_ANGLE;
        if (end.whirling) {
            body.inertia.unscale(velocities.get(body.at + SPIN, end.spin)).limitLength(MAX_SPIN);
        }
    }

    void push() {
        work.charge(2L * WORK_PER_PASS * joints.size());
        for (int i = 0; i < joints.size(); i++) {
            joints.get(i).push(velocities.motion, scratch);
        }
    }

    void relax() {
        for (int i = 0; i < ends.size(); i++) {
            noteSpin(ends.get(i));
        }
        for (int i = 0; i < joints.size(); i++) {
            MildJoint mild = joints.get(i);
            if (mild.needsAiming()) {
                aimAgain(mild);
            } else {
                mild.follow(velocities.moves, scratch);
            }
            mild.relax(velocities.motion, scratch);
        }
    }

    private void aimAgain(MildJoint mild) {
        work.charge(WORK_PER_AIM);
        mild.joint.a.turn(integrator);
        mild.joint.b.turn(integrator);
        mild.addImpulses(velocities.free, 1, scratch);
        mild.aim(scratch);
        mild.addImpulses(velocities.free, -1, scratch);
    }

    void finish() {
        for (int i = 0; i < joints.size(); i++) {
            joints.get(i).store(table);
        }
    }

    /** The place of a body's mild joint after this one, or NONE. */
    public int next(RigidBody body, int joint) {
        MildJoint mild = joints.get(joint);
        return mild.joint.a.body == body ? mild.nextOfA : mild.nextOfB;
    }

    public RigidBody bodyOf(int joint, boolean endA) {
        ActiveJoint own = joints.get(joint).joint;
        return endA ? own.a.body : own.b.body;
    }

    /** Notes whether an impact has a joint in its queue, and returns whether that has changed. */
    public boolean setQueued(int joint, boolean queued) {
        boolean changed = joints.get(joint).queued != queued;
        joints.get(joint).queued = queued;
        return changed;
    }

    /** Solves a joint rigidly for an impact. Returns a number with as many bits as the largest change of velocity. */
    public long strike(int joint) {
        return joints.get(joint).strike(velocities.motion, scratch);
    }
}
