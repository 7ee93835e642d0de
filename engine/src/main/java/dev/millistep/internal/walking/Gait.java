package dev.millistep.internal.walking;

import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.SpinResponse;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.function.IntConsumer;

/**
 * Gives each character the velocity and the forces with which it begins a step. It has no friction, so this is all its grip.
 *
 * <p>A change of its own wish, or of its ground's motion, takes effect at once. Anything else, such as a blow or a crate in the
 * way, is made good at a bounded rate.
 */
public final class Gait {
    /** Far past what the caps on speed and spin let through, and safe to add once for every body. */
    private static final long MAX_FORCED = 1L << 40;

    private final State state;
    private final Bodies bodies;
    private final Characters characters;
    private final Pairs pairs;
    private final Carrier carrier;
    private final SpinResponse response = new SpinResponse();

    private final Vec3 velocity = new Vec3();
    private final Vec3 gravity = new Vec3();
    private final Vec3 wish = new Vec3();
    private final Vec3 carry = new Vec3();
    private final Vec3 change = new Vec3();
    private final Vec3 normal = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat rotation = new Quat();
    private final Quat axes = new Quat();

    public Gait(State state) {
        this.state = state;
        bodies = state.bodies;
        characters = state.characters;
        pairs = state.pairs;
        carrier = new Carrier(state);
    }

    /** Wakes those that sleep on a platform which is about to move, since no friction would take them along. */
    public void wakeCarried(IntConsumer waker) {
        state.work.charge(characters.size());
        for (int row = 0; row < characters.end(); row++) {
            if (characters.isLive(row) && !bodies.is(characters.body(row), Bodies.ACTIVE)) {
                int ground = groundOf(row);
                if (ground != NONE && bodies.type(ground) == Bodies.KINEMATIC && carrier.isSent(ground)) {
                    waker.accept(characters.body(row));
                }
            }
        }
    }

    /** Takes the rows of the active bodies, in order of id, once the tick's commands have been applied. */
    public void begin(IntList active) {
        for (int i = 0; i < active.size() && characters.size() != 0; i++) {
            int row = characters.of(active.get(i));
            if (row != NONE) {
                if (!bodies.is(active.get(i), Bodies.DISABLED)) {
                    setOut(row, active.get(i));
                }
                lapse(active.get(i));
            }
        }
    }

    /** Ends a body's wish, which lasts one tick. */
    public void lapse(int body) {
        int row = characters.of(body);
        if (row != NONE) {
            characters.setInts(row, Characters.WISH, wish.clear());
            characters.setBits(row, Characters.FLAGS, Characters.WALKS, false);
        }
    }

    private int groundOf(int row) {
        return characters.isOnGround(row) ? state.entities.bodyOf(characters.getLong(row, Characters.GROUND)) : NONE;
    }

    private void setOut(int row, int body) {
        state.work.charge(Costs.COMMAND);
        bodies.setBits(body, Bodies.FLAGS, Bodies.UNIFORM, false);
        bodies.getLongs(body, Bodies.VELOCITY, velocity);
        characters.getInts(row, Characters.WISH, wish);
        findGravity(body);
        int ground = groundOf(row);
        boolean stands = ground != NONE && !isThrown(row, body) && carrier.find(row, ground, carry);
        if (!stands) {
            characters.leaveGround(row);
            characters.getLongs(row, Characters.CARRY, carry);
        }
        // A wall that stood in for a slope would not bear one that falls.
        boolean mayStride = stands ? !characters.is(row, Characters.WEDGED) : velocity.y + gravity.y > 0;
        setStriding(row, body, mayStride && !wish.isZero());
        if (stands || characters.is(row, Characters.WALKS)) {
            steer(row, body, !stands && !characters.is(row, Characters.STRIDING));
        }
        characters.setLongs(row, Characters.CARRY, carry);
        if (stands) {
            characters.getInts(row, Characters.GROUND_NORMAL, normal);
            velocity.y = carry.y
                    + Foothold.riseOn(
                            normal, characters.get(row, Characters.FLAGS), scratch.setDifference(velocity, carry));
        }
        bodies.setLongs(body, Bodies.VELOCITY, velocity.limitLength(MAX_SPEED));
        velocity.add(bodies.getLongs(body, Bodies.FORCED_VELOCITY, scratch)).limitLength(MAX_SPEED);
        characters.setLongs(row, Characters.PACE, velocity.subtract(carry));
        if (stands) {
            holdAgainstGravity(row, body, ground);
        }
    }

    /** What gravity and its lasting acceleration add to a body's velocity in a tick. */
    private void findGravity(int body) {
        long scale = bodies.get(body, Bodies.GRAVITY_SCALE);
        state.globals.getInts(Globals.ROW, Globals.GRAVITY, gravity);
        bodies.getInts(body, Bodies.ACCELERATION, scratch);
        gravity.set(
                gain(gravity.x * scale, scratch.x),
                gain(gravity.y * scale, scratch.y),
                gain(gravity.z * scale, scratch.z));
        gravity.limitLength(MAX_SPEED);
    }

    private long gain(long thousandths, long acceleration) {
        return Fixed.div(
                (thousandths + acceleration * 1000) * Scales.ACCELERATION_UNIT * state.globals.rate().substeps, 1000);
    }

    private boolean isThrown(int row, int body) {
        return velocity.y > characters.getLong(row, Characters.LAST_VY) + Walking.THROWN_BY_COMMAND
                || gravity.y + bodies.getLong(body, Bodies.FORCED_VELOCITY + 2) > 0;
    }

    private void steer(int row, int body, boolean falls) {
        long allowed = Math.max(-gravity.y, gain(0, Walking.LEAST_GRAVITY)) * Walking.TRACTION_HALVES / 2;
        allowed += levelLength(
                characters.getInts(row, Characters.LAST_WISH, scratch).subtract(wish));
        allowed +=
                levelLength(characters.getLongs(row, Characters.CARRY, scratch).subtract(carry));
        change.set(wish.x + carry.x - velocity.x, 0, wish.z + carry.z - velocity.z)
                .limitLength(Math.min(allowed, MAX_SPEED));
        if (falls) {
            keepOffSteepSides(body);
        }
        velocity.add(change).limitLength(MAX_SPEED);
        characters.setInts(row, Characters.LAST_WISH, wish);
    }

    private static long levelLength(Vec3 v) {
        return (v.x | v.z) == 0 ? 0 : Roots.length(v.x, 0, v.z);
    }

    /** Steering into a slope that it slides down would hold it there, or drive it up. */
    private void keepOffSteepSides(int body) {
        for (int own = bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = state.colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (pairs.get(pair, Pairs.MANIFOLD) != NONE && normalOf(pair, own).y > Walking.UPRIGHT) {
                    normal.y = 0;
                    normal.normalize();
                    change.addAlong(normal, Math.max(0, -change.along(normal)));
                }
            }
        }
    }

    private Vec3 normalOf(int pair, int own) {
        state.work.charge(Costs.LIST_ITEM);
        pairs.getInts(pair, Pairs.NORMAL, normal);
        return pairs.get(pair, Pairs.A) == own ? normal : normal.negate();
    }

    /** The contacts that are not level depend on whether it strides, so a change has them found again. */
    private void setStriding(int row, int body, boolean striding) {
        if (characters.is(row, Characters.STRIDING) == striding) {
            return;
        }
        characters.setBits(row, Characters.FLAGS, Characters.STRIDING, striding);
        for (int own = bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = state.colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (pairs.get(pair, Pairs.MANIFOLD) != NONE && normalOf(pair, own).y < Characters.NEARLY_LEVEL) {
                    pairs.setBits(pair, Pairs.FLAGS, Pairs.NEEDS_MEASURING, true);
                }
            }
        }
    }

    /** Its feet bear the part of gravity that the contact cannot, and pass that on to the ground. */
    private void holdAgainstGravity(int row, int body, int ground) {
        // An edge that it strides over is about to be left behind.
        boolean atEdge = characters.is(row, Characters.STRIDING) && !characters.is(row, Characters.ON_FACE);
        if (!atEdge && !characters.is(row, Characters.PERCHED)) {
            gravity.flatten(normal);
        }
        if (gravity.isZero()) {
            return;
        }
        force(body, Bodies.FORCED_VELOCITY, scratch.set(gravity).negate());
        if (bodies.type(ground) != Bodies.DYNAMIC
                || !bodies.is(ground, Bodies.ACTIVE)
                || characters.of(ground) != NONE) {
            return;
        }
        long mass = bodies.get(body, Bodies.MASS);
        int groundMass = bodies.get(ground, Bodies.MASS);
        gravity.set(gravity.x * mass, gravity.y * mass, gravity.z * mass);
        bodies.setBits(ground, Bodies.FLAGS, Bodies.UNIFORM, false);
        scratch.set(gravity.x / groundMass, gravity.y / groundMass, gravity.z / groundMass);
        force(ground, Bodies.FORCED_VELOCITY, scratch);
        response.setBody(
                groundMass,
                bodies.getRotation(ground, Bodies.ROTATION, rotation),
                bodies.getRotation(ground, Bodies.INERTIA_AXES, axes),
                bodies.getInts(ground, Bodies.GYRATION, scratch));
        Vec3 arm = carrier.armTo(row, ground, change).add(characters.getInts(row, Characters.FOOT, scratch));
        response.fromImpulse(arm, impulse(gravity.x), impulse(gravity.y), impulse(gravity.z), scratch);
        force(ground, Bodies.FORCED_SPIN, state.globals.is(Globals.PLANAR) ? scratch.set(0, 0, scratch.z) : scratch);
    }

    private static int impulse(long momentum) {
        return Fixed.saturate(Fixed.div(momentum, 1000 * Scales.VELOCITY_UNIT));
    }

    private void force(int body, int column, Vec3 more) {
        for (int axis = 0; axis < 3; axis++) {
            int at = column + 2 * axis;
            bodies.setLong(body, at, bodies.getLong(body, at) + Fixed.clamp(more.get(axis), MAX_FORCED));
        }
    }
}
