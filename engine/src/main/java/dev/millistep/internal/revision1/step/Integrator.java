package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Scales.MAX_POSITION;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.revision1.solver.Motion;

/** What a substep does to each body on its own: speeds it up, plans its move, and moves it. */
final class Integrator {
    /** A wobble this small is not worth the finer measure that a body's axis allows. */
    private static final long SLIGHT_WOBBLE = Scales.LENGTH_UNIT / 4;

    private final Tumbler tumbler = new Tumbler();
    private final Vec3 scratch = new Vec3();
    private final Vec3 axis = new Vec3();
    private final Mat3 axes = new Mat3();
    private final Vec3 addedVelocity = new Vec3();
    private final Vec3 addedSpin = new Vec3();
    private final Contacts contacts;

    Integrator(Contacts contacts) {
        this.contacts = contacts;
    }

    /** Half a tumble here in the first substep and half in {@link #finish} keeps the angular momentum true. */
    void accelerate(Body body, int substep) {
        if (!body.isDynamic()) {
            return;
        }
        body.noteAdded(substep == 0, addedVelocity, addedSpin);
        Vec3 kick = body.steadyKick ? body.kick : slice(body.tickKick, substep, body.kick);
        if (body.dragRate != 0) {
            kick.subtract(slice(body.tickPush, substep, scratch));
            contacts.trimDrag(body, kick, body.dragRate);
            kick.add(scratch);
        }
        body.vx += kick.x;
        body.vy += kick.y;
        body.vz += kick.z;
        if (body.spinIsKicked) {
            body.setSpin(slice(body.tickSpinKick, substep, scratch).add(body.spin(axis)));
            body.holdLimits();
        }
        if (body.tumbles) {
            tumbler.tumble(body, substep == 0);
        }
        contacts.warmStart(body, addedVelocity, addedSpin);
    }

    /** A substep's part of a tick's total, such that the parts add up exactly. */
    private static Vec3 slice(Vec3 total, int substep, Vec3 out) {
        return out.set(slice(total.x, substep), slice(total.y, substep), slice(total.z, substep));
    }

    private static long slice(long total, int substep) {
        return total * (substep + 1) / SUBSTEPS - total * substep / SUBSTEPS;
    }

    void plan(Body body) {
        if (body.isDynamic()) {
            body.holdLimits();
            body.planMove();
        }
        measure(body);
    }

    /** Measures a planned move for sweeps. */
    void measure(Body body) {
        body.measureMove();
        if (body.round) {
            return;
        }
        body.nextWobble = wobble(body, Vec3.lengthBound(body.wx, body.wy, body.wz));
        if (body.axial && body.nextWobble > SLIGHT_WOBBLE) {
            axes.set(body.rotation).toWorld(body.axis, axis);
            body.nextWobble = wobble(body, body.spin(scratch).flatten(axis).lengthBound());
        }
    }

    private static long wobble(Body body, long spin) {
        return (Fixed.mul(spin >> 2, body.wobbleArm) + (1L << (SPIN_BITS - 2)) - 1) >> (SPIN_BITS - 2);
    }

    void move(Body body) {
        if (!body.moves) {
            return;
        }
        Vec3 at = body.position;
        at.set(at.x + body.moveX, at.y + body.moveY, at.z + body.moveZ);
        if ((Math.abs(at.x) | Math.abs(at.y) | Math.abs(at.z)) > MAX_POSITION) {
            at.set(clamp(at.x, MAX_POSITION), clamp(at.y, MAX_POSITION), clamp(at.z, MAX_POSITION));
        }
        body.travelX = (int) (positionToLength(at.x) - body.start.x);
        body.travelY = (int) (positionToLength(at.y) - body.start.y);
        body.travelZ = (int) (positionToLength(at.z) - body.start.z);
        if (!turnsAtEnd(body)) {
            body.rotation.turn(body.wx, body.wy, body.wz);
        }
        body.turnX += turn(body.wx);
        body.turnY += turn(body.wy);
        body.turnZ += turn(body.wz);
        body.wobble += body.nextWobble;
    }

    private static int turn(long spin) {
        return (int) Fixed.shift(spin, SPIN_BITS - Motion.TURN_BITS);
    }

    /** Nothing in a step asks which way a ball faces unless it has a joint, so it makes all its turn at once. */
    private static boolean turnsAtEnd(Body body) {
        return body.round && body.isDynamic() && !body.jointed;
    }

    private void makeWholeTurn(Body body) {
        scratch.set(body.turnX, body.turnY, body.turnZ).scaleByPowerOfTwo(SPIN_BITS - Motion.TURN_BITS);
        int halvings = Fixed.bitLength(scratch.lengthBound() / Scales.MAX_SPIN);
        scratch.scaleByPowerOfTwo(-halvings);
        for (int i = 0; i < 1 << halvings; i++) {
            body.rotation.turn(scratch.x, scratch.y, scratch.z);
        }
    }

    void finish(Body body) {
        if ((body.turnX | body.turnY | body.turnZ) != 0) {
            if (turnsAtEnd(body)) {
                makeWholeTurn(body);
            }
            body.rotation.renormalize();
        }
        if (body.tumbles) {
            tumbler.tumble(body, true);
        }
        if (body.isDynamic()) {
            body.holdLimits();
        }
    }
}
