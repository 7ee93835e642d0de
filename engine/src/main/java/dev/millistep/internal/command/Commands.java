package dev.millistep.internal.command;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.contract.TurnCheck;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.List;
import java.util.Objects;

/**
 * Checks each command, and queues it as it will take effect: within the plane, scaled to fit, with layers as numbers. The
 * caller gives the row of a live body or joint, and has pointed the {@link Check} at the call.
 */
public final class Commands {
    /** What to do in place of a command that only a dynamic body takes, if the body is kinematic. */
    private static final String MOVE_ADVICE = " Move it with setNextPosition.";

    private static final String TURN_ADVICE = " Turn it with setFacing.";

    private final State state;
    private final Bodies bodies;
    private final Check check;
    private final TurnCheck turns;
    private final Layers layers;
    private final CommandQueueWriter queue;

    public Commands(State state, Check check, Layers layers, Journal journal) {
        this.state = state;
        this.check = check;
        this.layers = layers;
        bodies = state.bodies;
        turns = new TurnCheck(state.globals, check);
        queue = new CommandQueueWriter(state, check, journal);
    }

    /** Call after a restore, which may have brought queued commands back. */
    public void restored() {
        queue.restored();
    }

    public void applyForce(int body, int x, int y, int z) {
        requireDynamic(body, MOVE_ADVICE);
        queue.add(Call.APPLY_FORCE, bodies.id(body), x, y, outOfPlane(z));
    }

    public void applyImpulse(int body, int x, int y, int z) {
        requireDynamic(body, MOVE_ADVICE);
        queue.add(Call.APPLY_IMPULSE, bodies.id(body), x, y, outOfPlane(z));
    }

    public void applyImpulseAt(int body, int x, int y, int z, int px, int py, int pz) {
        requireDynamic(body, MOVE_ADVICE);
        int limit = ContractLimits.maxPosition(state.globals);
        check.range("px", px, -limit, limit);
        check.range("py", py, -limit, limit);
        check.range("pz", pz, -limit, limit);
        queue.add(Call.APPLY_IMPULSE_AT, bodies.id(body), x, y, outOfPlane(z), px, py, outOfPlane(pz));
    }

    public void applyTorque(int body, int x, int y, int z) {
        requireDynamic(body, TURN_ADVICE);
        turns.unlocked("torque", outOfPlane(x), outOfPlane(y), z, queue.willBeLocked(body));
        queue.add(Call.APPLY_TORQUE, bodies.id(body), outOfPlane(x), outOfPlane(y), z);
    }

    public void setAngularVelocity(int body, int x, int y, int z) {
        requireDynamic(body, TURN_ADVICE);
        turns.spin("angularVelocity", outOfPlane(x), outOfPlane(y), z, queue.willBeLocked(body));
        queue.add(Call.SET_ANGULAR_VELOCITY, bodies.id(body), outOfPlane(x), outOfPlane(y), z);
    }

    public void setVelocity(int body, int x, int y, int anyZ) {
        requireDynamic(body, MOVE_ADVICE);
        int z = outOfPlane(anyZ);
        long allowedSquare = checkSpeed(body, x, y, z);
        long square = Check.squaredLength(x, y, z);
        if (square <= allowedSquare) {
            queue.add(Call.SET_VELOCITY, bodies.id(body), x, y, z);
            return;
        }
        // Rounded to nearest, so that steering does not slow a fall, and then trimmed until it fits.
        long allowed = Roots.sqrt(allowedSquare << 20);
        long asked = Roots.sqrt(square << 20);
        int fitX = (int) Fixed.mulDiv(x, allowed, asked);
        int fitY = (int) Fixed.mulDiv(y, allowed, asked);
        int fitZ = (int) Fixed.mulDiv(z, allowed, asked);
        while (Check.squaredLength(fitX, fitY, fitZ) > allowedSquare) {
            if (Math.abs(fitY) >= Math.max(Math.abs(fitX), Math.abs(fitZ))) {
                fitY -= Integer.signum(fitY);
            } else {
                fitX -= Integer.signum(fitX);
                fitZ -= Integer.signum(fitZ);
            }
        }
        queue.add(Call.SET_VELOCITY, bodies.id(body), fitX, fitY, fitZ);
    }

    public void setVelocityXZ(int body, int x, int z) {
        requireDynamic(body, MOVE_ADVICE);
        checkSpeed(body, x, velocity(body, 1), outOfPlane(z));
        queue.add(Call.SET_VELOCITY_XZ, bodies.id(body), x, outOfPlane(z), 0);
    }

    /** Refuses what contract 6.4 does, and returns the square of the speed to which the rest is held. */
    private long checkSpeed(int body, int x, int y, int z) {
        long usualSquare = (long) ContractLimits.MAX_SET_SPEED * ContractLimits.MAX_SET_SPEED;
        if (Check.squaredLength(x, y, z) <= usualSquare) {
            return usualSquare;
        }
        long presentSquare = Check.squaredLength(velocity(body, 0), velocity(body, 1), velocity(body, 2));
        boolean steers = y == velocity(body, 1) && Check.squaredLength(x, 0, z) <= usualSquare;
        if (!steers && Check.squaredLength(x, y, z) > presentSquare) {
            throw check.tooLong(
                    "velocity",
                    x,
                    y,
                    z,
                    ContractLimits.MAX_SET_SPEED + ", or the body's present speed, which is "
                            + Roots.sqrt(presentSquare) + ".");
        }
        return Math.max(usualSquare, presentSquare);
    }

    private int velocity(int body, int axis) {
        return (int) Scales.readVelocity(bodies.getLong(body, Bodies.VELOCITY + 2 * axis));
    }

    public void setAcceleration(int body, int x, int y, int z) {
        requireDynamic(body, MOVE_ADVICE);
        check.axes(x, y, outOfPlane(z), ContractLimits.MAX_ACCELERATION);
        queue.add(Call.SET_ACCELERATION, bodies.id(body), x, y, outOfPlane(z));
    }

    public void lockRotations(int body, boolean on) {
        requireDynamic(body, "");
        if (!on && bodies.is(body, Bodies.CHARACTER)) {
            throw check.refuse(
                    "on", "a character needs lockRotations. To let it fall, call setCharacter with null first.");
        }
        queue.add(Call.LOCK_ROTATIONS, bodies.id(body), on ? 1 : 0, 0, 0);
    }

    public void walk(int body, int x, int z) {
        requireCharacter(body);
        check.length("velocity", x, 0, outOfPlane(z), ContractLimits.MAX_SET_SPEED);
        queue.add(Call.WALK, bodies.id(body), x, outOfPlane(z), 0);
    }

    public void jump(int body, int speed) {
        requireCharacter(body);
        setNumber(Call.JUMP, body, "speed", speed, 0, ContractLimits.MAX_SET_SPEED);
    }

    private void requireCharacter(int body) {
        if (!bodies.is(body, Bodies.CHARACTER)) {
            requireRevision2(state.globals, check, "e", "taken for a character");
            throw check.refuse("e", "needs a character, and this body is none. Define it with character.");
        }
    }

    /** Call when a body's type has changed, or whether it walks. Drops its queued commands that it could not be given now. */
    public void dropUnfit(int body) {
        queue.dropIf(bodies.id(body), call -> !takes(body, call));
    }

    private boolean takes(int body, Call call) {
        int type = bodies.type(body);
        boolean walks = bodies.is(body, Bodies.CHARACTER);
        return switch (call) {
            case WALK, JUMP -> walks;
            case APPLY_TORQUE, SET_ANGULAR_VELOCITY, LOCK_ROTATIONS -> type == Bodies.DYNAMIC && !walks;
            case APPLY_FORCE,
                    APPLY_IMPULSE,
                    APPLY_IMPULSE_AT,
                    SET_VELOCITY,
                    SET_VELOCITY_XZ,
                    SET_ACCELERATION,
                    SET_DAMPING,
                    SET_ANGULAR_DAMPING,
                    SET_GRAVITY_SCALE,
                    SET_MASS -> type == Bodies.DYNAMIC;
            case TELEPORT, SET_FACING, SET_QUATERNION -> type != Bodies.STATIC;
            case SET_NEXT_POSITION -> type == Bodies.KINEMATIC;
            default -> true;
        };
    }

    public void teleport(int body, int x, int y, int z) {
        requireMovable(body);
        check.axes(x, y, z, ContractLimits.maxPosition(state.globals));
        queue.add(Call.TELEPORT, bodies.id(body), x, y, outOfPlane(z));
    }

    public void setFacing(int body, int yaw, int pitch, int roll) {
        requireMovable(body);
        turns.facing("yaw", yaw, "pitch", pitch);
        queue.add(Call.SET_FACING, bodies.id(body), yaw, pitch, roll);
    }

    public void setFacing(int body, int x, int y, int z, int w) {
        requireMovable(body);
        turns.quaternion("facing", x, y);
        queue.add(Call.SET_QUATERNION, bodies.id(body), x, y, z, w, 0, 0);
    }

    public void setNextPosition(int body, int x, int y, int z) {
        if (bodies.type(body) != Bodies.KINEMATIC) {
            throw wrongType(
                    body,
                    "a kinematic body",
                    bodies.type(body) == Bodies.DYNAMIC ? " Move it with setVelocity or teleport." : "");
        }
        check.axes(x, y, z, ContractLimits.maxPosition(state.globals));
        long rate = state.globals.rate().perSecond;
        int vx = Fixed.saturate(rate * (x - queue.willStartAt(body, 0)));
        int vy = Fixed.saturate(rate * (y - queue.willStartAt(body, 1)));
        int vz = Fixed.saturate(rate * outOfPlane(z - queue.willStartAt(body, 2)));
        if (Check.squaredLength(vx, vy, vz)
                > (long) ContractLimits.MAX_KINEMATIC_SPEED * ContractLimits.MAX_KINEMATIC_SPEED) {
            throw check.refuse(
                    "position",
                    "the move to " + Names.vector(x, y, z) + " has speed " + Check.lengthRoundedUp(vx, vy, vz)
                            + ", and may have at most " + ContractLimits.MAX_KINEMATIC_SPEED
                            + ". To jump there, use teleport.");
        }
        queue.add(Call.SET_NEXT_POSITION, bodies.id(body), x, y, outOfPlane(z));
    }

    public void setGravity(int x, int y, int z) {
        check.call(Call.SET_GRAVITY.method, null);
        if (!state.globals.is(Globals.HAS_GRAVITY)) {
            throw check.refuse("", "the world was built without gravity. Declare it in the builder.");
        }
        check.axes(x, y, z, ContractLimits.MAX_ACCELERATION);
        queue.add(Call.SET_GRAVITY, 0, x, y, outOfPlane(z));
    }

    public void setEnabled(int body, boolean on) {
        queue.add(Call.SET_ENABLED, bodies.id(body), on ? 1 : 0, 0, 0);
    }

    public void setColliderEnabled(int body, int collider, boolean on) {
        requireCollider(body, collider);
        queue.add(Call.SET_COLLIDER_ENABLED, bodies.id(body), collider, on ? 1 : 0, 0);
    }

    public void setLayer(int body, String layer) {
        queue.add(Call.SET_LAYER, bodies.id(body), layers.index(layer, "layer"), 0, 0);
    }

    public void setLayer(int body, int collider, String layer) {
        requireCollider(body, collider);
        queue.add(Call.SET_COLLIDER_LAYER, bodies.id(body), collider, layers.index(layer, "layer"), 0);
    }

    public void setHits(int body, List<String> names) {
        queue.add(Call.SET_HITS, bodies.id(body), layers.mask(names, "layers"), 0, 0);
    }

    public void setHits(int body, int collider, List<String> names) {
        requireCollider(body, collider);
        queue.add(Call.SET_COLLIDER_HITS, bodies.id(body), collider, layers.mask(names, "layers"), 0);
    }

    public void setFriction(int body, int value) {
        setNumber(Call.SET_FRICTION, body, "friction", value, 0, ContractLimits.MAX_FRICTION);
    }

    public void setRestitution(int body, int value) {
        setNumber(Call.SET_RESTITUTION, body, "restitution", value, 0, ContractLimits.MAX_RESTITUTION);
    }

    public void setDamping(int body, int value) {
        requireDynamic(body, "");
        setNumber(Call.SET_DAMPING, body, "damping", value, 0, ContractLimits.MAX_DAMPING);
    }

    public void setAngularDamping(int body, int value) {
        requireDynamic(body, "");
        setNumber(Call.SET_ANGULAR_DAMPING, body, "angularDamping", value, 0, ContractLimits.MAX_DAMPING);
    }

    public void setGravityScale(int body, int value) {
        requireDynamic(body, "");
        setNumber(
                Call.SET_GRAVITY_SCALE,
                body,
                "gravityScale",
                value,
                -ContractLimits.MAX_GRAVITY_SCALE,
                ContractLimits.MAX_GRAVITY_SCALE);
    }

    public void setMass(int body, int value) {
        requireDynamic(body, "");
        setNumber(Call.SET_MASS, body, "mass", value, 1, ContractLimits.MAX_MASS);
    }

    private void setNumber(Call call, int body, String argument, int value, int min, int max) {
        check.range(argument, value, min, max);
        queue.add(call, bodies.id(body), value, 0, 0);
    }

    public void ignorePair(int body, int other, boolean ignore) {
        if (body == other) {
            throw check.refuse("b", "a and b are one body, whose colliders never meet anyway.");
        }
        long otherId = bodies.id(other);
        queue.add(Call.IGNORE_PAIR, bodies.id(body), (int) otherId, (int) (otherId >> Integer.SIZE), ignore ? 1 : 0);
    }

    public void setMotorSpeed(int joint, int speed) {
        checkMotor(joint, speed);
        queue.add(Call.SET_MOTOR_SPEED, state.joints.id(joint), speed, 0, 0);
    }

    public void setMotor(int joint, int speed, long maxForce) {
        checkMotor(joint, speed);
        check.range("maxForce", maxForce, 0, Joints.MAX_FORCE);
        queue.add(Call.SET_MOTOR, state.joints.id(joint), speed, (int) maxForce, (int) (maxForce >> Integer.SIZE));
    }

    public void setServoTarget(int joint, int target) {
        if (!state.joints.hasServo(joint)) {
            throw check.refuse("joint", "needs a hinge or slider with a servo. To steer a wheel, use setSteering.");
        }
        queue.add(Call.SET_SERVO_TARGET, state.joints.id(joint), target, 0, 0);
    }

    public void setSteering(int joint, int angle) {
        requireWheel(joint);
        int most = state.globals.is(Globals.PLANAR) ? 0 : Joints.HALF_TURN;
        check.range("angle", angle, -most, most);
        queue.add(Call.SET_STEERING, state.joints.id(joint), angle, 0, 0);
    }

    public void setBrake(int joint, long torque) {
        requireWheel(joint);
        check.range("torque", torque, 0, Joints.MAX_FORCE);
        queue.add(Call.SET_BRAKE, state.joints.id(joint), (int) torque, (int) (torque >> Integer.SIZE), 0);
    }

    private void requireWheel(int joint) {
        if (state.joints.type(joint) != Joints.WHEEL) {
            throw check.refuse("joint", "needs a wheel joint.");
        }
    }

    private void checkMotor(int joint, int speed) {
        if (!state.joints.is(joint, Joints.HAS_MOTOR)) {
            throw check.refuse(
                    "joint", "needs a hinge, slider or wheel with a motor. Define one, with a maxForce of 0 to coast.");
        }
        int most = Joints.maxMotorSpeed(state.joints.type(joint));
        check.range("speed", speed, -most, most);
    }

    /** For a component that a plane ignores. */
    private int outOfPlane(int value) {
        return state.globals.is(Globals.PLANAR) ? 0 : value;
    }

    private void requireDynamic(int body, String adviceIfKinematic) {
        if (bodies.type(body) != Bodies.DYNAMIC) {
            throw wrongType(body, "a dynamic body", bodies.type(body) == Bodies.KINEMATIC ? adviceIfKinematic : "");
        }
    }

    private void requireMovable(int body) {
        if (bodies.type(body) == Bodies.STATIC) {
            throw wrongType(body, "a dynamic or kinematic body", " Make it with kinematicBody.");
        }
    }

    private void requireCollider(int body, int index) {
        int entity = state.entities.find(bodies.id(body));
        int[] blueprint = Objects.requireNonNull(state.entities.getArray(entity, Entities.BLUEPRINT));
        check.range("collider", index, 0, Blueprint.colliderCount(blueprint) - 1);
    }

    private IllegalArgumentException wrongType(int body, String needed, String advice) {
        String type = switch (bodies.type(body)) {
            case Bodies.DYNAMIC -> "dynamic";
            case Bodies.KINEMATIC -> "kinematic";
            default -> "static";
        };
        return check.refuse("e", "needs " + needed + ", and this one is " + type + "." + advice);
    }
}
