package dev.millistep.internal.call;

import static dev.millistep.internal.call.Param.DEFINITION;
import static dev.millistep.internal.call.Param.ENTITY;
import static dev.millistep.internal.call.Param.FIELDS;
import static dev.millistep.internal.call.Param.FLAG;
import static dev.millistep.internal.call.Param.INT;
import static dev.millistep.internal.call.Param.JOINT;
import static dev.millistep.internal.call.Param.JOINT_DEFINITION;
import static dev.millistep.internal.call.Param.LAYER;
import static dev.millistep.internal.call.Param.LAYER_MASK;
import static dev.millistep.internal.call.Param.LONG;
import static dev.millistep.internal.call.Param.TEXT;
import static dev.millistep.internal.call.Param.VALUE;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.state.CommandQueue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every call that changes a world. One is encoded as its code and then its arguments, and is made again through the
 * public method, so a replay passes every check that a game does. Codes are for good.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum Call {
    DYNAMIC_BODY(1, "dynamicBody", DEFINITION),
    KINEMATIC_BODY(2, "kinematicBody", DEFINITION),
    STATIC_BODY(3, "staticBody", DEFINITION),
    SPAWN(4, "spawn", DEFINITION),
    DESTROY(5, "destroy", ENTITY),
    SET_FIELD(6, "set", FIELDS, TEXT, VALUE),
    REMOVE_FIELD(7, "remove", FIELDS, TEXT),
    SEED_RANDOM(8, "random.seed", LONG),
    DRAW_RANDOM(9, "random.nextLong"),
    SET_TYPE(10, "setType", ENTITY, INT),
    SET_SHAPE(11, "setShape", ENTITY, INT, Param.SHAPE, INT, INT, INT),
    SET_CHARACTER(12, "setCharacter", ENTITY, FLAG, INT, INT),
    SKIP_STEP(13, "skipStep"),
    APPLY_FORCE(16, "applyForce", ENTITY, INT, INT, INT),
    APPLY_TORQUE(17, "applyTorque", ENTITY, INT, INT, INT),
    APPLY_IMPULSE(18, "applyImpulse", ENTITY, INT, INT, INT),
    APPLY_IMPULSE_AT(19, "applyImpulseAt", ENTITY, INT, INT, INT, INT, INT, INT),
    SET_VELOCITY(20, "setVelocity", ENTITY, INT, INT, INT),
    SET_VELOCITY_XZ(21, "setVelocityXZ", ENTITY, INT, INT),
    SET_ANGULAR_VELOCITY(22, "setAngularVelocity", ENTITY, INT, INT, INT),
    SET_ACCELERATION(23, "setAcceleration", ENTITY, INT, INT, INT),
    LOCK_ROTATIONS(24, "lockRotations", ENTITY, FLAG),
    TELEPORT(25, "teleport", ENTITY, INT, INT, INT),
    SET_FACING(26, "setFacing", ENTITY, INT, INT, INT),
    SET_NEXT_POSITION(27, "setNextPosition", ENTITY, INT, INT, INT),
    SET_GRAVITY(28, "setGravity", INT, INT, INT),
    SET_ENABLED(29, "setEnabled", ENTITY, FLAG),
    SET_COLLIDER_ENABLED(30, "setColliderEnabled", ENTITY, INT, FLAG),
    SET_LAYER(31, "setLayer", ENTITY, LAYER),
    SET_COLLIDER_LAYER(32, "setLayer", ENTITY, INT, LAYER),
    SET_HITS(33, "setHits", ENTITY, LAYER_MASK),
    SET_COLLIDER_HITS(34, "setHits", ENTITY, INT, LAYER_MASK),
    SET_FRICTION(35, "setFriction", ENTITY, INT),
    SET_RESTITUTION(36, "setRestitution", ENTITY, INT),
    SET_DAMPING(37, "setDamping", ENTITY, INT),
    SET_ANGULAR_DAMPING(38, "setAngularDamping", ENTITY, INT),
    SET_GRAVITY_SCALE(39, "setGravityScale", ENTITY, INT),
    SET_MASS(40, "setMass", ENTITY, INT),
    IGNORE_PAIR(41, "ignorePair", ENTITY, ENTITY, FLAG),
    SET_QUATERNION(42, "setFacing", ENTITY, INT, INT, INT, INT),
    WALK(43, "walk", ENTITY, INT, INT),
    JUMP(44, "jump", ENTITY, INT),
    MAKE_JOINT(64, "joint", JOINT_DEFINITION),
    DESTROY_JOINT(65, "destroy", JOINT),
    SET_MOTOR_SPEED(80, "setMotorSpeed", JOINT, INT),
    SET_MOTOR(81, "setMotor", JOINT, INT, LONG),
    SET_SERVO_TARGET(82, "setServoTarget", JOINT, INT),
    SET_STEERING(83, "setSteering", JOINT, INT),
    SET_BRAKE(84, "setBrake", JOINT, LONG);

    private static final Call[] BY_CODE = byCode();

    public final int code;
    public final String method;
    public final List<Param> params;

    Call(int code, String method, Param... params) {
        this.code = code;
        this.method = method;
        this.params = List.of(params);
    }

    /** Whether it waits in the queue. Codes 16 to 63 are commands on bodies, and 80 and up are other commands. */
    public boolean isCommand() {
        return (code >= 16 && code < 64) || code >= 80;
    }

    /** Whether a command's first argument is the id of what it is for. */
    private boolean hasTarget() {
        return params.get(0) != INT;
    }

    /** Whether a command is for a body. */
    public boolean isForBody() {
        return params.get(0) == ENTITY;
    }

    /** Returns the call in a row of the queue. */
    public static Call queuedAt(CommandQueue queue, int row) {
        return Objects.requireNonNull(withCode(queue.get(row, CommandQueue.CALL)));
    }

    /** Encodes the arguments of this call, from its row in the queue. */
    public void writeArguments(CommandQueue queue, int row, ByteWriter out) {
        int column = CommandQueue.ARGUMENTS;
        for (int i = 0; i < params.size(); i++) {
            if (i == 0 && hasTarget()) {
                out.signed(queue.target(row));
            } else if (params.get(i) == ENTITY || params.get(i) == LONG) {
                out.signed(queue.getLong(row, column));
                column += 2;
            } else {
                out.signed(queue.get(row, column++));
            }
        }
    }

    public static @Nullable Call withCode(long code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[(int) code] : null;
    }

    private static Call[] byCode() {
        Call[] calls = new Call[128];
        for (Call call : values()) {
            calls[call.code] = call;
        }
        return calls;
    }
}
