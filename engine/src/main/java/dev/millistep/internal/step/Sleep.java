package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/**
 * Puts islands to sleep (contract 9.3). A sleeping island needs no record of its own: any body that wakes wakes what it
 * touches, and so the rest.
 */
final class Sleep {
    private static final int RESTLESS = 1;
    private static final int SUPPORTED = 1 << 1;

    /** Some body has a speed or something accelerating it, however slight. */
    private static final int DRIFTING = 1 << 2;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Velocities velocities;
    private final AwakeSet awake;
    private final Islands islands;
    private final JointSolver joints;
    private final Vec3 scratch = new Vec3();

    /** By an island's root. */
    private int[] marks = new int[0];

    Sleep(State state, Velocities velocities, AwakeSet awake, Islands islands, JointSolver joints) {
        bodies = state.bodies;
        colliders = state.colliders;
        this.velocities = velocities;
        this.awake = awake;
        this.islands = islands;
        this.joints = joints;
    }

    /** Sets {@link RigidBody#asleep}, once the step's bodies are stored. It takes the places of the pairs that touch. */
    void run(IntList touching) {
        boolean anyCalm = false;
        for (int i = 0; i < awake.bodies.size(); i++) {
            RigidBody body = awake.bodies.get(i);
            body.calm = body.isDynamic() && countCalm(body);
            anyCalm |= body.calm;
        }
        if (!anyCalm || !hasCalmIsland()) {
            return;
        }
        mark(touching);
        for (int i = 0; i < awake.bodies.size(); i++) {
            int mark = marks[islands.root(i)];
            if ((mark & RESTLESS) == 0 && (mark & (SUPPORTED | DRIFTING)) != DRIFTING) {
                sleep(awake.bodies.get(i));
            }
        }
    }

    /** Returns whether it has now been calm for long enough to sleep. Being moved out of an overlap counts as speed. */
    private boolean countCalm(RigidBody body) {
        int ticks = 0;
        if (velocities.size(body.at) < 2 * Tuning.SLEEP_SPEED) {
            long turning =
                    Wide.term(bodies.getLongs(body.row, Bodies.SPIN, scratch).length(), body.reach, SPIN_ARM_SHIFT);
            long moving = velocities.rate.perSubstep(
                    scratch.set(body.travelX, body.travelY, body.travelZ).length());
            long speed = Math.max(velocities.get(body.at, scratch).length(), moving);
            ticks = speed + turning < Tuning.SLEEP_SPEED ? bodies.get(body.row, Bodies.CALM_TICKS) + 1 : 0;
        }
        int enough = velocities.rate.perSecond / Tuning.SLEEP_DIVISOR;
        bodies.set(body.row, Bodies.CALM_TICKS, Math.min(ticks, enough));
        return ticks >= enough;
    }

    /** Islands only grow from here, so if each has a restless body already, their pairs need no look. */
    private boolean hasCalmIsland() {
        int count = clearMarks();
        for (int i = 0; i < count; i++) {
            marks[islands.root(i)] |= awake.bodies.get(i).calm ? 0 : RESTLESS;
        }
        for (int i = 0; i < count; i++) {
            if (marks[islands.root(i)] == 0) {
                return true;
            }
        }
        return false;
    }

    private int clearMarks() {
        int count = awake.bodies.size();
        if (marks.length < count) {
            marks = new int[count * 3 / 2];
        }
        Arrays.fill(marks, 0, count, 0);
        return count;
    }

    private void mark(IntList touching) {
        int count = clearMarks();
        for (int i = 0; i < touching.size(); i++) {
            ActivePair pair = awake.pairs.get(touching.get(i));
            if (pair.a.isDynamic() && pair.b.isDynamic()) {
                islands.join(pair.a.index, pair.b.index);
            }
        }
        for (int i = 0; i < count; i++) {
            RigidBody body = awake.bodies.get(i);
            marks[islands.root(i)] |= !body.calm ? RESTLESS : isStill(body) ? 0 : DRIFTING;
        }
        for (int i = 0; i < touching.size(); i++) {
            ActivePair pair = awake.pairs.get(touching.get(i));
            boolean conveyed =
                    colliders.is(pair.colliderA, Colliders.CONVEYS) || colliders.is(pair.colliderB, Colliders.CONVEYS);
            mark(pair.a, pair.b, pair.pushed, conveyed);
            mark(pair.b, pair.a, pair.pushed, conveyed);
        }
        for (int i = 0; i < joints.count(); i++) {
            mark(joints.bodyOf(i, true), joints.bodyOf(i, false), true, joints.keepsAwake(i));
            mark(joints.bodyOf(i, false), joints.bodyOf(i, true), true, joints.keepsAwake(i));
        }
    }

    private boolean isStill(RigidBody body) {
        return (velocities.size(body.at) | body.tickKickX | body.tickKickY | body.tickKickZ) == 0
                && bodies.getLongs(body.row, Bodies.SPIN, scratch).isZero();
    }

    private void mark(RigidBody body, RigidBody other, boolean bears, boolean keepsAwake) {
        if (body.isDynamic()) {
            boolean driven = other.isDriven();
            marks[islands.root(body.index)] |=
                    (keepsAwake || driven ? RESTLESS : 0) | (bears && !other.moves ? SUPPORTED : 0);
        }
    }

    private void sleep(RigidBody body) {
        int row = body.row;
        body.asleep = true;
        bodies.setLongs(row, Bodies.VELOCITY, scratch.clear());
        bodies.setLongs(row, Bodies.SPIN, scratch);
        bodies.setLongs(row, Bodies.GROUND_VELOCITY, scratch);
        bodies.setLongs(row, Bodies.LAST_POSITION, body.positionAt(WHOLE, scratch));
        bodies.setRotation(row, Bodies.LAST_ROTATION, body.rotation);
    }
}
