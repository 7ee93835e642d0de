package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.joint.JointBody;
import dev.millistep.internal.joint.JointSolver;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/** Shows jointed bodies to the joint solver, which works on plain spins and on poses that are always up to date. */
final class JointCoupling {
    /** Gives the awake body of a row, and wakes it if it sleeps. A static body's has its pose and does not move. */
    @FunctionalInterface
    interface Waker {
        RigidBody wake(int row);
    }

    private static final int END_BYTES = 200;

    private final Joints table;
    private final JointSolver solver;
    private final AwakeSet awake;
    private final Velocities velocities;
    private final Integrator integrator;
    private final Pool<JointBody> ends;
    private final JointSolver.Movers movers = this::endOf;

    /** By a body's place, that of its end. An entry counts only if that end points back. */
    private int[] endAt = new int[0];

    private final Vec3 change = new Vec3();
    private final Vec3 before = new Vec3();
    private Waker waker;

    JointCoupling(State state, JointSolver solver, AwakeSet awake, Velocities velocities, Integrator integrator) {
        table = state.joints;
        this.solver = solver;
        this.awake = awake;
        this.velocities = velocities;
        this.integrator = integrator;
        ends = new Pool<>(JointBody::new, state.work, END_BYTES);
        waker = row -> awake.still;
    }

    void begin() {
        solver.begin();
        ends.clear();
    }

    /** Adds every joint that a body can disturb, through any chain of dynamic bodies. */
    void include(RigidBody body, Waker newWaker) {
        if (table.size() == 0 || table.first(body.row) == NONE) {
            return;
        }
        waker = newWaker;
        solver.include(endOf(body.row), movers);
    }

    private JointBody endOf(int row) {
        RigidBody body = waker.wake(row);
        if (body.index >= endAt.length) {
            endAt = Arrays.copyOf(endAt, 2 * body.index + 16);
        }
        int place = endAt[body.index];
        if (place < ends.size() && ends.get(place).index == body.index) {
            return ends.get(place);
        }
        endAt[body.index] = ends.size();
        JointBody end = ends.take();
        end.index = body.index;
        end.row = row;
        end.mass = body.mass;
        end.reach = body.reach;
        show(body, end);
        return end;
    }

    /** How many joints take part in this step. */
    int count() {
        return solver.count();
    }

    /** One end of one of those joints. The still body stands for the world. */
    RigidBody bodyOf(int joint, boolean endA) {
        JointBody end = endA ? solver.a(joint) : solver.b(joint);
        return end.row == NONE ? awake.still : awake.bodies.get(end.index);
    }

    boolean keepsAwake(int joint) {
        return solver.keepsAwake(joint);
    }

    /** Before the contacts' pushing pass: sets the velocities by which the bodies must move for their joints to hold. */
    void solve() {
        if (count() > 0) {
            showAll();
            solver.warmStart();
            solver.solve();
            takeAll();
        }
    }

    /** After the move: makes the velocities fit the new poses. */
    void relax() {
        if (count() > 0) {
            showAll();
            solver.relax();
            takeAll();
        }
    }

    /** Ends the step, once the bodies' table has the new poses. */
    void finish() {
        solver.finish();
    }

    private void showAll() {
        for (int i = 0; i < ends.size(); i++) {
            RigidBody body = awake.bodies.get(ends.get(i).index);
            if ((body.turnX | body.turnY | body.turnZ) != 0) {
                integrator.turnTo(body, WHOLE);
            }
            show(body, ends.get(i));
        }
    }

    private void show(RigidBody body, JointBody end) {
        body.positionAt(WHOLE, end.position);
        end.rotation.set(body.rotation);
        end.setVelocity(velocities.get(body.at, change).limitLength(2 * MAX_SPEED));
        end.setSpin(spinOf(body, change));
    }

    private Vec3 spinOf(RigidBody body, Vec3 out) {
        return body.inertia.unscale(velocities.get(body.at + SPIN, out)).limitLength(MAX_SPIN);
    }

    /** Joints find their whole impulse again in each substep, so the contacts' warm start must not repeat it. */
    private void takeAll() {
        for (int i = 0; i < ends.size(); i++) {
            JointBody end = ends.get(i);
            RigidBody body = awake.bodies.get(end.index);
            if (body.jointed) {
                velocities.add(body.at, end.velocity(change).subtract(velocities.get(body.at, before)));
                body.inertia.scale(end.spin(change), body.principalAxes());
                velocities.add(body.at + SPIN, change.subtract(velocities.get(body.at + SPIN, before)));
            }
        }
    }
}
