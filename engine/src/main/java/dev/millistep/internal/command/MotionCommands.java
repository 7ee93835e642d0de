package dev.millistep.internal.command;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Scales.VELOCITY_UNIT;
import static dev.millistep.internal.math.Scales.velocity;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.geometry.SpinResponse;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Traits;

/** What the commands that move a body do to its row. Their arguments are in contract units. */
final class MotionCommands {
    private static final long VELOCITY_PER_IMPULSE = 1000 * VELOCITY_UNIT;

    /** Far past anything that the caps on speed and spin let through, and safe to add to. */
    private static final long MAX_FORCED = 1L << 56;

    private final State state;
    private final Globals globals;
    private final Bodies bodies;
    private final Revisions revisions;
    private final Origins origins;
    private final Welds welds;
    private final SpinResponse response = new SpinResponse();
    private final Vec3 change = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Vec3 arm = new Vec3();
    private final Quat rotation = new Quat();
    private final Quat axes = new Quat();

    MotionCommands(State state, Revisions revisions) {
        this.revisions = revisions;
        this.state = state;
        globals = state.globals;
        welds = new Welds(state, revisions);
        bodies = state.bodies;
        origins = new Origins(bodies);
    }

    void applyForce(int body, int x, int y, int z) {
        force(body, Bodies.FORCED_VELOCITY, overMass(body, x, y, z, VELOCITY_PER_IMPULSE / globals.rate().perSecond));
    }

    void applyTorque(int body, int x, int y, int z) {
        force(
                body,
                Bodies.FORCED_SPIN,
                inPlane(responseOf(body).fromTorque(x, y, z, globals.rate().perSecond, change)));
    }

    private void force(int body, int column, Vec3 more) {
        bodies.getLongs(body, column, vector).add(more);
        vector.set(clamp(vector.x, MAX_FORCED), clamp(vector.y, MAX_FORCED), clamp(vector.z, MAX_FORCED));
        bodies.setLongs(body, column, vector);
    }

    void applyImpulse(int body, int x, int y, int z) {
        add(body, Bodies.VELOCITY, overMass(body, x, y, z, VELOCITY_PER_IMPULSE), Scales.MAX_SPEED);
    }

    void applyImpulseAt(int body, int x, int y, int z, int px, int py, int pz) {
        applyImpulse(body, x, y, z);
        if (!bodies.is(body, Bodies.LOCKED)) {
            Origins.position(px, py, pz, arm)
                    .subtract(bodies.getLongs(body, Bodies.POSITION, vector))
                    .scaleByPowerOfTwo(-Scales.LENGTH_SHIFT);
            if (globals.is(Globals.PLANAR)) {
                arm.z = 0;
            }
            // A round body that has rolled past the cap is not braked to it.
            long had = Traits.of(state.globals).extended()
                    ? bodies.getLongs(body, Bodies.SPIN, vector).length()
                    : 0;
            add(
                    body,
                    Bodies.SPIN,
                    inPlane(responseOf(body).fromImpulse(arm, x, y, z, change)),
                    Math.max(had, Scales.MAX_SPIN));
        }
    }

    private void add(int body, int column, Vec3 more, long limit) {
        bodies.setLongs(
                body, column, bodies.getLongs(body, column, vector).add(more).limitLength(limit));
    }

    private Vec3 overMass(int body, int x, int y, int z, long scale) {
        int mass = bodies.get(body, Bodies.MASS);
        return change.set(Fixed.div(x * scale, mass), Fixed.div(y * scale, mass), Fixed.div(z * scale, mass));
    }

    private SpinResponse responseOf(int body) {
        return response.setBody(
                bodies.get(body, Bodies.MASS),
                bodies.getRotation(body, Bodies.ROTATION, rotation),
                bodies.getRotation(body, Bodies.INERTIA_AXES, axes),
                bodies.getInts(body, Bodies.GYRATION, vector));
    }

    private Vec3 inPlane(Vec3 spin) {
        return globals.is(Globals.PLANAR) ? spin.set(0, 0, spin.z) : spin;
    }

    void setVelocity(int body, int x, int y, int z) {
        bodies.setLongs(
                body,
                Bodies.VELOCITY,
                vector.set(velocity(x), velocity(y), velocity(z)).limitLength(Scales.MAX_SPEED));
    }

    void setVelocityXZ(int body, int x, int z) {
        long allowed = Math.max(
                velocity(ContractLimits.MAX_SET_SPEED),
                bodies.getLongs(body, Bodies.VELOCITY, vector).length());
        bodies.setLongs(
                body,
                Bodies.VELOCITY,
                vector.set(velocity(x), vector.y, velocity(z)).limitLength(allowed));
    }

    void setAngularVelocity(int body, int x, int y, int z) {
        bodies.setLongs(body, Bodies.SPIN, vector.set(Scales.spin(x), Scales.spin(y), Scales.spin(z)));
    }

    void setAcceleration(int body, int x, int y, int z) {
        bodies.setInts(body, Bodies.ACCELERATION, vector.set(x, y, z));
    }

    void lockRotations(int body, boolean on) {
        bodies.setBits(body, Bodies.FLAGS, Bodies.LOCKED, on);
        if (on) {
            bodies.setLongs(body, Bodies.SPIN, vector.clear());
            bodies.setLongs(body, Bodies.FORCED_SPIN, vector);
        }
    }

    void walk(int body, int x, int z) {
        int row = state.characters.of(body);
        state.characters.setInts(row, Characters.WISH, vector.set(velocity(x), 0, velocity(z)));
        state.characters.setBits(row, Characters.FLAGS, Characters.WALKS, true);
    }

    void jump(int body, int speed) {
        if (state.characters.isOnGround(state.characters.of(body))) {
            long ofGround = bodies.getLong(body, Bodies.GROUND_VELOCITY + 2);
            bodies.getLongs(body, Bodies.VELOCITY, vector).y = ofGround + velocity(speed);
            bodies.setLongs(body, Bodies.VELOCITY, vector.limitLength(Scales.MAX_SPEED));
            leaveGround(body);
        }
    }

    private void leaveGround(int body) {
        if (bodies.is(body, Bodies.CHARACTER)) {
            state.characters.leaveGround(state.characters.of(body));
        }
    }

    void teleport(int body, int x, int y, int z) {
        leaveGround(body);
        if (bodies.is(body, Bodies.CHARACTER)) {
            state.characters.setLongs(state.characters.of(body), Characters.CARRY, vector.clear());
        }
        forgetSides(body);
        welds.notePlaced(body, false);
        place(body, target(body, x, y, z), bodies.getRotation(body, Bodies.ROTATION, rotation));
    }

    /** A body that jumps has come from no side of a one-way collider. */
    private void forgetSides(int body) {
        Pairs pairs = state.pairs;
        for (int own = bodies.get(body, Bodies.FIRST_COLLIDER);
                own != NONE && pairs.size() != 0;
                own = state.colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (pairs.is(pair, Pairs.ONE_WAY)) {
                    pairs.setBits(pair, Pairs.FLAGS, Pairs.PASSING, true);
                }
            }
        }
    }

    void setFacing(int body, int yaw, int pitch, int roll) {
        Rotations.fromFacing(yaw, pitch, roll, rotation);
        turn(body);
    }

    void setFacing(int body, int x, int y, int z, int w) {
        Rotations.fromQuaternion(x, y, z, w, rotation);
        turn(body);
    }

    /** Takes the new facing in {@link #rotation}. */
    private void turn(int body) {
        if (bodies.type(body) == Bodies.KINEMATIC) {
            bodies.setRotation(body, Bodies.NEXT_ROTATION, rotation);
            return;
        }
        boolean turned = !isTurnedAs(body, rotation);
        welds.notePlaced(body, turned);
        if (turned) {
            place(body, origins.get(body, vector), rotation);
        }
    }

    /** Call after the last command of a tick. */
    void finish() {
        welds.carryAll();
    }

    /** Games set a runner's facing every tick, and one that has not turned need not look for its neighbours again. */
    private boolean isTurnedAs(int body, Quat q) {
        bodies.getRotation(body, Bodies.ROTATION, axes);
        return axes.x == q.x && axes.y == q.y && axes.z == q.z && axes.w == q.w;
    }

    void setNextPosition(int body, int x, int y, int z) {
        bodies.setLongs(body, Bodies.NEXT_POSITION, target(body, x, y, z));
    }

    /** Settles a body that is switched off as the step begins: forces lapse, and a kinematic one just arrives. */
    void standAside(int body) {
        if (bodies.type(body) == Bodies.KINEMATIC) {
            bodies.setLongs(body, Bodies.VELOCITY, vector.clear());
            bodies.setLongs(body, Bodies.SPIN, vector);
            place(
                    body,
                    bodies.getLongs(body, Bodies.NEXT_POSITION, vector),
                    bodies.getRotation(body, Bodies.NEXT_ROTATION, rotation));
        } else if (bodies.type(body) == Bodies.DYNAMIC) {
            bodies.setLongs(body, Bodies.FORCED_VELOCITY, vector.clear());
            bodies.setLongs(body, Bodies.FORCED_SPIN, vector);
            bodies.setBits(body, Bodies.FLAGS, Bodies.GROUNDED, false);
            leaveGround(body);
            origins.place(body, origins.get(body, vector), bodies.getRotation(body, Bodies.ROTATION, rotation));
        }
    }

    private Vec3 target(int body, int x, int y, int z) {
        long ownZ = origins.get(body, vector).z;
        Origins.position(x, y, z, vector);
        return globals.is(Globals.PLANAR) ? vector.set(vector.x, vector.y, ownZ) : vector;
    }

    private void place(int body, Vec3 origin, Quat turn) {
        origins.place(body, origin, turn);
        revisions.physics().refresh(body);
    }
}
