package dev.millistep.internal.walking;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Belts;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;

/** Works out the velocity that keeps a character's feet at one place of its ground through the coming tick. */
final class Carrier {
    /** Dropping so many bits makes room to multiply a velocity by a spin. */
    private static final int ROOM_BITS = 4;

    private final State state;
    private final Bodies bodies;
    private final Characters characters;
    private final Belts belts;
    private final Vec3 arm = new Vec3();
    private final Vec3 spin = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat rotation = new Quat();
    private final Mat3 axes = new Mat3();

    Carrier(State state) {
        this.state = state;
        bodies = state.bodies;
        characters = state.characters;
        belts = new Belts(state);
    }

    /** Whether a kinematic body has been sent somewhere. */
    boolean isSent(int ground) {
        return bodies.is(ground, Bodies.ACTIVE)
                && (turns(ground) || !moveOf(ground, scratch).isZero());
    }

    private boolean turns(int ground) {
        int differing = 0;
        for (int i = 0; i < 4; i++) {
            differing |= bodies.get(ground, Bodies.ROTATION + i) ^ bodies.get(ground, Bodies.NEXT_ROTATION + i);
        }
        return differing != 0;
    }

    private Vec3 moveOf(int ground, Vec3 out) {
        return bodies.getLongs(ground, Bodies.NEXT_POSITION, out)
                .subtract(bodies.getLongs(ground, Bodies.POSITION, spin));
    }

    /** Writes the way from the ground's position to the character's, as a length. */
    Vec3 armTo(int row, int ground, Vec3 out) {
        bodies.getLongs(characters.body(row), Bodies.POSITION, out);
        return out.subtract(bodies.getLongs(ground, Bodies.POSITION, spin)).scaleByPowerOfTwo(-LENGTH_SHIFT);
    }

    /** Returns false if the ground has been switched off, or has jumped away. */
    boolean find(int row, int ground, Vec3 out) {
        out.clear();
        if (bodies.is(ground, Bodies.DISABLED)) {
            return false;
        }
        if (bodies.type(ground) != Bodies.STATIC && !follow(row, ground, out)) {
            return false;
        }
        addBelt(row, ground, out);
        out.limitLength(MAX_SPEED);
        if (state.globals.is(Globals.PLANAR)) {
            out.z = 0;
        }
        return true;
    }

    private void addBelt(int row, int ground, Vec3 out) {
        int collider = bodies.get(ground, Bodies.FIRST_COLLIDER);
        for (int i = characters.get(row, Characters.GROUND_COLLIDER); i > 0 && collider != NONE; i--) {
            collider = state.colliders.next(collider);
        }
        if (collider != NONE && belts.conveys(collider)) {
            out.add(belts.velocity(collider, scratch).flatten(characters.getInts(row, Characters.GROUND_NORMAL, spin)));
        }
    }

    private boolean follow(int row, int ground, Vec3 out) {
        armTo(row, ground, arm).y += characters.get(row, Characters.FOOT + 1);
        long within = bodies.getLong(ground, Bodies.REACH) + 2 * bodies.getLong(characters.body(row), Bodies.REACH);
        if (arm.length() > Math.min(within, Integer.MAX_VALUE)) {
            return false;
        }
        if (bodies.type(ground) == Bodies.KINEMATIC) {
            followPath(ground, out);
        } else {
            followMotion(ground, out);
        }
        return true;
    }

    /** It aims at where its place will be, along the chord, so that it does not spiral off a turntable. */
    private void followPath(int ground, Vec3 out) {
        moveOf(ground, out);
        if (turns(ground)) {
            axes.set(bodies.getRotation(ground, Bodies.ROTATION, rotation)).toLocal(arm, scratch);
            axes.set(bodies.getRotation(ground, Bodies.NEXT_ROTATION, rotation)).toWorld(scratch, scratch);
            out.add(scratch.subtract(arm).scaleByPowerOfTwo(LENGTH_SHIFT));
        }
        int substeps = state.globals.rate().substeps;
        out.set(Fixed.div(out.x, substeps), Fixed.div(out.y, substeps), Fixed.div(out.z, substeps));
    }

    /** The same chord, to second order, for a ground that keeps its velocity and spin. */
    private void followMotion(int ground, Vec3 out) {
        bodies.getLongs(ground, Bodies.SPIN, spin).limitLength(MAX_SPIN);
        out.setCross(spin, arm.limitLength(1L << 30), SPIN_ARM_SHIFT).limitLength(MAX_SPEED);
        scratch.setCross(spin, scratch.set(out).scaleByPowerOfTwo(-ROOM_BITS), SPIN_BITS - ROOM_BITS);
        out.add(scratch.scale(state.globals.rate().substeps, 1)).add(bodies.getLongs(ground, Bodies.VELOCITY, scratch));
    }
}
