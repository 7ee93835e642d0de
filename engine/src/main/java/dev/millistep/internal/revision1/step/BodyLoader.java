package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.SUBSTEP_BITS;
import static dev.millistep.internal.math.Scales.TICKS_PER_SECOND;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** Reads a body from its row at the start of a step, and writes it back at the end. */
final class BodyLoader {
    /** A damping of this much halves a velocity in one tick. */
    private static final long HALVING_DAMPING = 1000L * TICKS_PER_SECOND;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Globals globals;
    private final Vec3 now = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat turn = new Quat();
    private final Tumbler tumbler = new Tumbler();
    private final Mat3 axes = new Mat3();

    BodyLoader(State state) {
        bodies = state.bodies;
        colliders = state.colliders;
        globals = state.globals;
    }

    void load(Body body) {
        int row = body.row;
        bodies.getLongs(row, Bodies.POSITION, body.position);
        bodies.getRotation(row, Bodies.ROTATION, body.rotation);
        Vec3 at = body.position;
        body.start.set(positionToLength(at.x), positionToLength(at.y), positionToLength(at.z));
        body.reach = Math.max(1, bodies.getLong(row, Bodies.REACH));
        body.fresh = bodies.is(row, Bodies.FRESH);
        body.tumbles = false;
        body.dragRate = 0;
        int type = bodies.is(row, Bodies.DISABLED) ? Bodies.STATIC : bodies.type(row);
        if (type == Bodies.DYNAMIC) {
            loadDynamic(body);
        } else {
            loadDriven(body, type == Bodies.KINEMATIC);
        }
        loadSymmetry(body);
        body.begin();
    }

    private void loadDriven(Body body, boolean kinematic) {
        body.mass = 0;
        body.inertia.setLocked();
        body.tickKick.clear();
        body.tickSpinKick.clear();
        now.clear();
        scratch.clear();
        if (kinematic) {
            bodies.getLongs(body.row, Bodies.NEXT_POSITION, now).subtract(body.position);
            now.scaleByPowerOfTwo(-SUBSTEP_BITS).limitLength(2 * MAX_SPEED);
            Rotations.spinBetween(body.rotation, bodies.getRotation(body.row, Bodies.NEXT_ROTATION, turn), scratch);
        }
        body.setVelocity(now);
        body.setSpin(scratch);
        body.moves = !now.isZero() || !scratch.isZero();
    }

    private void loadDynamic(Body body) {
        int row = body.row;
        body.moves = true;
        body.mass = bodies.get(row, Bodies.MASS);
        loadVelocity(body);
        if (bodies.is(row, Bodies.LOCKED)) {
            body.setSpin(now.clear());
            body.tickSpinKick.clear();
            body.inertia.setLocked();
            return;
        }
        body.setSpin(bodies.getLongs(row, Bodies.SPIN, now));
        bodies.getLongs(row, Bodies.FORCED_SPIN, body.tickSpinKick).add(now);
        damp(body.tickSpinKick, bodies.get(row, Bodies.ANGULAR_DAMPING))
                .limitLength(MAX_SPIN)
                .subtract(now);
        body.inertia.setGyration(bodies.getInts(row, Bodies.GYRATION, scratch));
        if (globals.is(Globals.PLANAR)) {
            body.inertia.keepOnlyZ();
        } else if (!body.inertia.isUniform()) {
            body.tumbles = true;
            bodies.getRotation(row, Bodies.INERTIA_AXES, body.inertiaAxes);
            body.gyroscope.set(scratch);
            tumbler.orientInertia(body, 0);
        }
    }

    private void loadVelocity(Body body) {
        int row = body.row;
        long scale = bodies.get(row, Bodies.GRAVITY_SCALE);
        globals.getInts(Globals.ROW, Globals.GRAVITY, now);
        bodies.getInts(row, Bodies.ACCELERATION, scratch);
        Vec3 push = bodies.getLongs(row, Bodies.FORCED_VELOCITY, body.tickPush);
        push.x += gainInTick(now.x, scale, scratch.x);
        push.y += gainInTick(now.y, scale, scratch.y);
        push.z = globals.is(Globals.PLANAR) ? 0 : push.z + gainInTick(now.z, scale, scratch.z);
        body.setVelocity(bodies.getLongs(row, Bodies.VELOCITY, now));
        int damping = bodies.get(row, Bodies.DAMPING);
        damp(body.tickKick.set(now).add(push), damping).limitLength(MAX_SPEED).subtract(now);
        if (damping != 0) {
            damp(push, damping).limitLength(2 * MAX_SPEED);
            body.dragRate = ONE * damping / (HALVING_DAMPING + damping) / SUBSTEPS;
        }
    }

    private static long gainInTick(long gravity, long gravityScale, long acceleration) {
        long thousandths = gravity * gravityScale + acceleration * 1000;
        return Fixed.div(thousandths * Scales.ACCELERATION_UNIT * SUBSTEPS, 1000);
    }

    private static Vec3 damp(Vec3 v, int damping) {
        return damping == 0 ? v : v.set(damp(v.x, damping), damp(v.y, damping), damp(v.z, damping));
    }

    /** Rounds towards zero, so that damping never stalls short of it. */
    private static long damp(long value, int damping) {
        long divisor = HALVING_DAMPING + damping;
        return value / divisor * HALVING_DAMPING + value % divisor * HALVING_DAMPING / divisor;
    }

    private void loadSymmetry(Body body) {
        int collider = bodies.get(body.row, Bodies.FIRST_COLLIDER);
        body.firstCollider = collider;
        body.round = false;
        body.axial = false;
        body.wobbleArm = body.reach;
        body.maxWobble = 2 * body.reach;
        if (colliders.next(collider) != Table.NONE
                || !colliders.getInts(collider, Colliders.OFFSET, scratch).isZero()) {
            return;
        }
        int shape = colliders.get(collider, Colliders.SHAPE);
        body.maxWobble = body.reach - colliders.innerRadius(collider);
        if (shape == Solid.BALL) {
            body.round = true;
        } else if (shape != Solid.BOX) {
            body.axial = true;
            body.wobbleArm -= colliders.get(collider, Colliders.RADIUS);
            colliders.getRotation(collider, Colliders.ROTATION, turn);
            if (turn.isIdentity()) {
                body.axis.set(0, ONE, 0);
            } else {
                body.axis.set(axes.set(turn).y);
            }
        }
    }

    /** Leaves a kinematic body exactly where it was sent. */
    void store(Body body) {
        int row = body.row;
        if (bodies.type(row) == Bodies.STATIC) {
            return;
        }
        bodies.setLongs(row, Bodies.LAST_POSITION, bodies.getLongs(row, Bodies.POSITION, scratch));
        bodies.setRotation(row, Bodies.LAST_ROTATION, bodies.getRotation(row, Bodies.ROTATION, turn));
        if (bodies.type(row) == Bodies.KINEMATIC) {
            bodies.getLongs(row, Bodies.NEXT_POSITION, body.position);
            bodies.getRotation(row, Bodies.NEXT_ROTATION, body.rotation);
        } else {
            bodies.setLongs(row, Bodies.FORCED_VELOCITY, scratch.clear());
            bodies.setLongs(row, Bodies.FORCED_SPIN, scratch);
            if (!body.moves) {
                return;
            }
        }
        bodies.setLongs(row, Bodies.POSITION, body.position);
        bodies.setRotation(row, Bodies.ROTATION, body.rotation);
        bodies.setLongs(row, Bodies.VELOCITY, body.velocity(scratch));
        bodies.setLongs(row, Bodies.SPIN, body.spin(scratch));
    }
}
