package dev.millistep.internal.body;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.POSITION_UNIT;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Reads a body from its row at the start of a step, and writes it back at the end. One thread uses a loader at a time. */
public final class BodyLoader {
    /** A kinematic body has no inertia, so its spin is scaled by its reach, held to the range of a dynamic body's levers. */
    private static final int MIN_KINEMATIC_RADIUS = 1 << 12;

    private static final int MAX_KINEMATIC_RADIUS = 1 << 29;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Globals globals;
    private final Joints joints;
    private final Velocities velocities;
    private final Integrator integrator;
    private final Vec3 velocity = new Vec3();
    private final Vec3 spin = new Vec3();
    private final Vec3 endSpin = new Vec3();
    private final Vec3 push = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat turn = new Quat();
    private final Mat3 axes = new Mat3();

    /** The body that is being loaded may spin past the usual cap. */
    private boolean rollsFast;

    public BodyLoader(State state, Velocities velocities, Integrator integrator) {
        bodies = state.bodies;
        colliders = state.colliders;
        globals = state.globals;
        joints = state.joints;
        this.velocities = velocities;
        this.integrator = integrator;
    }

    public void load(RigidBody body) {
        int row = body.row;
        body.reset();
        bodies.getLongs(row, Bodies.POSITION, body.start);
        bodies.getRotation(row, Bodies.ROTATION, body.rotation);
        body.reach = Math.max(1, Fixed.saturate(bodies.getLong(row, Bodies.REACH)));
        body.fresh = bodies.is(row, Bodies.FRESH);
        body.uniform = bodies.is(row, Bodies.UNIFORM);
        body.wasHard = bodies.is(row, Bodies.HARD);
        body.anchoring = bodies.get(row, Bodies.FIRST_JOINT) != NONE;
        loadSymmetry(body);
        body.rollCap = MAX_SPIN;
        rollsFast = false;
        int type = bodies.is(row, Bodies.DISABLED) ? Bodies.STATIC : bodies.type(row);
        if (type == Bodies.DYNAMIC) {
            loadDynamic(body);
        } else {
            loadDriven(body, type == Bodies.KINEMATIC);
        }
        body.jointed = body.isDynamic() && body.anchoring;
        body.build = (body.mass << 2) | (body.inertia.isLocked() ? 2 : 0) | (body.moves ? 1 : 0);
        body.uneven = body.inertia.isUneven();
        body.levered = body.moves && !body.round && !body.inertia.isLocked();
        body.top = body.axial && body.uneven && (body.inertia.isSlender() || rollsFast);
        body.spinFactor = body.inertia.spinFactor();
        body.capSpin = body.inertia.scaledAtLeast(body.round ? body.rollCap : MAX_SPIN);
        body.commitTurn = Math.max(1, body.inertia.scaledAtLeast(Tuning.COMMIT_ANGLE));
        body.rolling = body.top
                && body.spinAtMost(spin.lengthBound()) > Tuning.FAST_ROLL
                && body.spinAtMost(Math.abs(Wide.along(spin, body.axis(scratch)))) > Tuning.FAST_ROLL;
        integrator.begin(body, velocity, spin);
    }

    private void loadSymmetry(RigidBody body) {
        int collider = bodies.get(body.row, Bodies.FIRST_COLLIDER);
        body.firstCollider = collider;
        body.thickness = Integer.MAX_VALUE;
        for (int own = collider; own != NONE; own = colliders.next(own)) {
            body.thickness = (int) Math.min(body.thickness, colliders.innerRadius(own));
        }
        body.round = false;
        body.axial = false;
        body.wobbleArm = body.reach;
        body.maxWobble = Fixed.saturate(2L * body.reach);
        body.compound = colliders.next(collider) != NONE;
        if (body.compound
                || !colliders.getInts(collider, Colliders.OFFSET, scratch).isZero()) {
            return;
        }
        int shape = colliders.get(collider, Colliders.SHAPE);
        body.maxWobble = body.reach - body.thickness;
        body.round = shape == Solid.BALL;
        body.wobbleArm = body.round ? 0 : body.reach;
        body.axial = shape == Solid.CAPSULE || shape == Solid.CYLINDER;
        if (body.axial) {
            body.wobbleArm -= colliders.get(collider, Colliders.RADIUS);
            if (colliders.getRotation(collider, Colliders.ROTATION, turn).isIdentity()) {
                body.extras.ownAxis.set(0, ONE, 0);
            } else {
                body.extras.ownAxis.set(axes.set(turn).y);
            }
        }
    }

    private void loadDriven(RigidBody body, boolean kinematic) {
        velocity.clear();
        spin.clear();
        if (kinematic) {
            bodies.getLongs(body.row, Bodies.NEXT_POSITION, velocity).subtract(body.start);
            TickRate rate = velocities.rate;
            velocity.set(rate.perSubstep(velocity.x), rate.perSubstep(velocity.y), rate.perSubstep(velocity.z))
                    .limitLength(2 * MAX_SPEED);
            Rotations.spinBetween(body.rotation, bodies.getRotation(body.row, Bodies.NEXT_ROTATION, turn), spin);
            spin.set(rate.perDefaultTick(spin.x), rate.perDefaultTick(spin.y), rate.perDefaultTick(spin.z))
                    .limitLength(MAX_SPIN);
        }
        body.mass = 0;
        body.weight = 0;
        body.steady = true;
        body.stiffness = 0;
        body.moves = !velocity.isZero() || !spin.isZero();
        body.damped = false;
        setKick(body, push.clear());
        int radius = (int) Fixed.clamp(body.reach, MIN_KINEMATIC_RADIUS, MAX_KINEMATIC_RADIUS);
        body.inertia.setRadii(radius, radius, radius, false);
        body.followRotation(turn);
        endSpin.set(spin);
        scaleSpin(body, true);
    }

    private void loadDynamic(RigidBody body) {
        int row = body.row;
        body.moves = true;
        body.mass = bodies.get(row, Bodies.MASS);
        body.stiffness = bodies.get(row, Bodies.STIFFNESS);
        loadVelocity(body);
        endSpin.clear();
        spin.clear();
        if (bodies.is(row, Bodies.LOCKED)) {
            body.inertia.setLocked();
        } else {
            int at = Bodies.GYRATION;
            body.inertia.setRadii(
                    bodies.get(row, at), bodies.get(row, at + 1), bodies.get(row, at + 2), globals.is(Globals.PLANAR));
            bodies.getLongs(row, Bodies.FORCED_SPIN, endSpin).add(bodies.getLongs(row, Bodies.SPIN, spin));
            damp(endSpin, bodies.get(row, Bodies.ANGULAR_DAMPING));
            body.rollCap = rollCap(body);
        }
        body.setInertiaAxes(bodies.getRotation(row, Bodies.INERTIA_AXES, turn));
        body.followRotation(turn);
        holdToCap(body, spin);
        holdToCap(body, endSpin);
        scaleSpin(body, !bodies.is(row, Bodies.GROUNDED));
        body.steady = !body.damped
                && !body.torqued
                && dividesEvenly(body.tickKickX)
                && dividesEvenly(body.tickKickY)
                && dividesEvenly(body.tickKickZ);
    }

    /** Whether the finest parts of a tick all get the same. */
    private boolean dividesEvenly(long total) {
        TickRate rate = velocities.rate;
        return total == 0
                || (rate.perSubstep(total >> Bodies.MAX_STIFFNESS) * rate.substeps) << Bodies.MAX_STIFFNESS == total;
    }

    private long rollCap(RigidBody body) {
        boolean mayRoll = (body.round || body.axial) && (!body.anchoring || endSpin.lengthBound() > MAX_SPIN / 2);
        long cap = mayRoll ? colliders.rollingCap(body.firstCollider) : MAX_SPIN;
        int joint = bodies.get(body.row, Bodies.FIRST_JOINT);
        for (; joint != NONE && cap > MAX_SPIN; joint = joints.next(joint, body.row)) {
            joints.getLongs(joint, joints.bodyA(joint) == body.row ? Joints.ANCHOR_A : Joints.ANCHOR_B, scratch);
            boolean axle = Joints.turns(joints.type(joint)) && scratch.lengthBound() <= 2 * POSITION_UNIT;
            cap = Math.min(cap, axle ? Tuning.MAX_WHEEL_SPIN : MAX_SPIN);
        }
        return cap;
    }

    private void holdToCap(RigidBody body, Vec3 plainSpin) {
        if (plainSpin.lengthBound() > MAX_SPIN) {
            rollsFast = true;
            long size = body.againstCap(scratch.set(plainSpin.limitLength(2 * body.rollCap)), push);
            if (size > MAX_SPIN) {
                plainSpin.scale(Fixed.mulDiv(MAX_SPIN, 1L << 60, size), 60);
            }
        }
    }

    /**
     * Scales {@link #spin}, and notes the change on the way to {@link #endSpin}. A body in flight also keeps what is too fine
     * for a scaled spin, since nothing there would hide its loss.
     */
    private void scaleSpin(RigidBody body, boolean mayFly) {
        body.torqued = spin.x != endSpin.x || spin.y != endSpin.y || spin.z != endSpin.z;
        body.hasFineSpin = mayFly && !endSpin.isZero();
        if (body.hasFineSpin) {
            body.extras.fineSpin.set(endSpin);
        }
        if (!spin.isZero()) {
            body.inertia.scale(spin, body.principalAxes());
        }
        if (body.torqued) {
            body.extras.spinKick.setDifference(body.inertia.scale(endSpin, body.principalAxes()), spin);
        }
        if (body.hasFineSpin) {
            body.extras.fineSpin.subtract(body.inertia.unscale(scratch.set(body.torqued ? endSpin : spin)));
        }
    }

    private void loadVelocity(RigidBody body) {
        int row = body.row;
        long scale = bodies.get(row, Bodies.GRAVITY_SCALE);
        Vec3 gravity = globals.getInts(Globals.ROW, Globals.GRAVITY, velocity);
        bodies.getInts(row, Bodies.ACCELERATION, scratch);
        bodies.getLongs(row, Bodies.FORCED_VELOCITY, push);
        push.x += gainInTick(gravity.x, scale, scratch.x);
        push.y += gainInTick(gravity.y, scale, scratch.y);
        push.z = globals.is(Globals.PLANAR) ? 0 : push.z + gainInTick(gravity.z, scale, scratch.z);
        bodies.getLongs(row, Bodies.VELOCITY, velocity);
        int damping = bodies.get(row, Bodies.DAMPING);
        setKick(
                body,
                damp(scratch.set(velocity).add(push), damping)
                        .limitLength(MAX_SPEED)
                        .subtract(velocity));
        body.weight = velocities.rate.perSubstep(
                damp(push, damping).limitLength(2 * MAX_SPEED).lengthBound());
        body.damped = damping != 0;
        if (body.damped) {
            body.extras.push.set(push);
            body.extras.dragRate = velocities.rate.perSubstep(ONE * damping / (halvingDamping() + damping));
        }
    }

    private void setKick(RigidBody body, Vec3 kick) {
        body.tickKickX = kick.x;
        body.tickKickY = kick.y;
        body.tickKickZ = kick.z;
        body.kickSize = velocities.rate.perDefaultTick(Math.abs(kick.x) + Math.abs(kick.y) + Math.abs(kick.z));
    }

    private long gainInTick(long gravity, long gravityScale, long acceleration) {
        long thousandths = gravity * gravityScale + acceleration * 1000;
        return Fixed.div(thousandths * Scales.ACCELERATION_UNIT * velocities.rate.substeps, 1000);
    }

    /** A damping of this much halves a velocity in one tick. */
    private long halvingDamping() {
        return 1000L * velocities.rate.perSecond;
    }

    private Vec3 damp(Vec3 v, int damping) {
        return damping == 0 ? v : v.set(damp(v.x, damping), damp(v.y, damping), damp(v.z, damping));
    }

    /** Rounds towards zero, so that damping never stalls short of it. */
    private long damp(long value, int damping) {
        long halving = halvingDamping();
        long divisor = halving + damping;
        return value / divisor * halving + value % divisor * halving / divisor;
    }

    /** Makes the body's last turn and writes its row. A kinematic body is left exactly where it was sent. */
    public void store(RigidBody body) {
        int row = body.row;
        int type = bodies.type(row);
        if (type == Bodies.STATIC) {
            return;
        }
        bodies.setLongs(row, Bodies.LAST_POSITION, body.start);
        bodies.setRotation(row, Bodies.LAST_ROTATION, bodies.getRotation(row, Bodies.ROTATION, turn));
        if (type == Bodies.KINEMATIC) {
            arrive(body);
        } else {
            bodies.setLongs(row, Bodies.FORCED_VELOCITY, scratch.clear());
            bodies.setLongs(row, Bodies.FORCED_SPIN, scratch);
            if (!body.moves) {
                return;
            }
            integrator.finish(body);
            bodies.set(row, Bodies.STIFFNESS, body.stiffness);
        }
        bodies.setLongs(row, Bodies.POSITION, body.positionAt(WHOLE, scratch));
        bodies.setRotation(row, Bodies.ROTATION, body.rotation);
        if (!body.coasting) {
            velocities.get(body.at, velocity);
            body.inertia.unscale(velocities.get(body.at + SPIN, spin));
            body.uniform = body.contactCount == 1 && body.steady && isUnchanged(body);
            bodies.setLongs(row, Bodies.VELOCITY, velocity);
            bodies.setLongs(
                    row,
                    Bodies.SPIN,
                    body.hasFineSpin && body.contactCount == 0 && !body.jointed
                            ? spin.add(body.extras.fineSpin)
                            : spin);
        }
    }

    /** Whether {@link #velocity} and {@link #spin} are those of its row, and it has travelled just as they say. */
    private boolean isUnchanged(RigidBody body) {
        TickRate rate = velocities.rate;
        long change = bodies.getLongs(body.row, Bodies.VELOCITY, scratch)
                .subtract(velocity)
                .lengthBound();
        change += Vec3.lengthBound(
                rate.perSubstep(body.travelX) - velocity.x,
                rate.perSubstep(body.travelY) - velocity.y,
                rate.perSubstep(body.travelZ) - velocity.z);
        change += body.inertia.scaledAtLeast(
                bodies.getLongs(body.row, Bodies.SPIN, scratch).subtract(spin).lengthBound());
        return rate.perDefaultTick(change) <= Tuning.UNIFORM_TOLERANCE && !body.jointed;
    }

    private void arrive(RigidBody body) {
        bodies.getLongs(body.row, Bodies.NEXT_POSITION, scratch).subtract(body.start);
        body.travelX = scratch.x;
        body.travelY = scratch.y;
        body.travelZ = scratch.z;
        body.turnX = 0;
        body.turnY = 0;
        body.turnZ = 0;
        bodies.getRotation(body.row, Bodies.NEXT_ROTATION, body.rotation);
        body.followRotation(turn);
    }
}
