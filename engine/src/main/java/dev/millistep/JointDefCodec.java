package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.contract.ContractLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries a joint's definition to and from a call's bytes. The bytes are its type, the ids of a
 * and b, a bit for each optional part that it has, and then those parts in the order of their bits.
 */
final class JointDefCodec {
    /** By their codes, which are the table's. */
    private static final List<JointType> TYPES = List.of(
            JointType.DISTANCE, JointType.BALL, JointType.HINGE, JointType.SLIDER, JointType.FIXED, JointType.WHEEL);

    private static final int NAME = 1;
    private static final int AT = 1 << 1;
    private static final int TO = 1 << 2;
    private static final int AXIS = 1 << 3;
    private static final int MIN = 1 << 4;
    private static final int MAX = 1 << 5;
    private static final int SPRING = 1 << 6;
    private static final int LIMITS = 1 << 7;
    private static final int MOTOR = 1 << 8;
    private static final int BREAK_FORCE = 1 << 9;
    private static final int BREAK_TORQUE = 1 << 10;
    private static final int COLLIDE = 1 << 11;
    private static final int LOCAL_A = 1 << 12;
    private static final int LOCAL_B = 1 << 13;
    private static final int UP = 1 << 14;
    private static final int SERVO = 1 << 15;
    private static final int CONE = 1 << 16;
    private static final int TWIST = 1 << 17;
    private static final int FRICTION = 1 << 18;
    private static final int STEERING = 1 << 19;
    private static final int BRAKE = 1 << 20;

    private JointDefCodec() {}

    static JointType typeOf(int code) {
        return TYPES.get(code);
    }

    static int codeOf(JointType type) {
        return TYPES.indexOf(type);
    }

    static void write(JointDef def, ByteWriter out) {
        Entity b = def.b();
        out.unsigned(codeOf(def.type()))
                .signed(def.a().id())
                .signed(b == null ? 0 : b.id())
                .unsigned(partsOf(def));
        String name = def.name();
        if (name != null) out.string(name);
        write(def.at(), out);
        write(def.to(), out);
        write(def.axis(), out);
        def.min().ifPresent(out::signed);
        def.max().ifPresent(out::signed);
        JointDef.Spring spring = def.spring();
        if (spring != null) out.signed(spring.frequency()).signed(spring.dampingRatio());
        JointDef.Range limits = def.limits();
        if (limits != null) out.signed(limits.low()).signed(limits.high());
        JointDef.Motor motor = def.motor();
        if (motor != null) out.signed(motor.speed()).signed(motor.maxForce());
        def.breakForce().ifPresent(out::signed);
        def.breakTorque().ifPresent(out::signed);
        write(def.localA(), out);
        write(def.localB(), out);
        write(def.up(), out);
        JointDef.Servo servo = def.servo();
        if (servo != null) {
            out.signed(servo.target())
                    .signed(servo.frequency())
                    .signed(servo.dampingRatio())
                    .signed(servo.maxForce());
        }
        def.cone().ifPresent(out::signed);
        JointDef.Range twist = def.twist();
        if (twist != null) out.signed(twist.low()).signed(twist.high());
        def.friction().ifPresent(out::signed);
        def.steering().ifPresent(out::signed);
        def.brake().ifPresent(out::signed);
    }

    private static void write(@Nullable Vec vector, ByteWriter out) {
        if (vector != null) out.signed(vector.x()).signed(vector.y()).signed(vector.z());
    }

    private static int partsOf(JointDef def) {
        return (def.name() != null ? NAME : 0)
                | (def.at() != null ? AT : 0)
                | (def.to() != null ? TO : 0)
                | (def.axis() != null ? AXIS : 0)
                | (def.min().isPresent() ? MIN : 0)
                | (def.max().isPresent() ? MAX : 0)
                | (def.spring() != null ? SPRING : 0)
                | (def.limits() != null ? LIMITS : 0)
                | (def.motor() != null ? MOTOR : 0)
                | (def.breakForce().isPresent() ? BREAK_FORCE : 0)
                | (def.breakTorque().isPresent() ? BREAK_TORQUE : 0)
                | (def.collide() ? COLLIDE : 0)
                | laterPartsOf(def);
    }

    /** Those that physics revision 1 lacks. */
    private static int laterPartsOf(JointDef def) {
        return (def.localA() != null ? LOCAL_A : 0)
                | (def.localB() != null ? LOCAL_B : 0)
                | (def.up() != null ? UP : 0)
                | (def.servo() != null ? SERVO : 0)
                | (def.cone().isPresent() ? CONE : 0)
                | (def.twist() != null ? TWIST : 0)
                | (def.friction().isPresent() ? FRICTION : 0)
                | (def.steering().isPresent() ? STEERING : 0)
                | (def.brake().isPresent() ? BRAKE : 0);
    }

    static JointDef read(ByteReader in, EntityHandles entities) {
        JointType type = typeOf(in.upTo(TYPES.size() - 1, "a joint's type"));
        Entity a = entities.handle(in.signed());
        long b = in.signed();
        JointDef def = JointDef.of(type, a, b == 0 ? null : entities.handle(b));
        int parts = in.upTo(2 * BRAKE - 1, "the set of a joint's parts");
        if ((parts & NAME) != 0) def.name(in.string(ContractLimits.MAX_STRING));
        if ((parts & AT) != 0) def.at(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & TO) != 0) def.to(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & AXIS) != 0) def.axis(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & MIN) != 0) def.min(in.signedInt());
        if ((parts & MAX) != 0) def.max(in.signedInt());
        if ((parts & SPRING) != 0) def.spring(in.signedInt(), in.signedInt());
        if ((parts & LIMITS) != 0) def.limits(in.signedInt(), in.signedInt());
        if ((parts & MOTOR) != 0) def.motor(in.signedInt(), in.signed());
        if ((parts & BREAK_FORCE) != 0) def.breakForce(in.signed());
        if ((parts & BREAK_TORQUE) != 0) def.breakTorque(in.signed());
        readLaterParts(in, parts, def);
        return def.collide((parts & COLLIDE) != 0);
    }

    private static void readLaterParts(ByteReader in, int parts, JointDef def) {
        if ((parts & LOCAL_A) != 0) def.localA(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & LOCAL_B) != 0) def.localB(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & UP) != 0) def.up(in.signedInt(), in.signedInt(), in.signedInt());
        if ((parts & SERVO) != 0) def.servo(in.signedInt(), in.signedInt(), in.signedInt(), in.signed());
        if ((parts & CONE) != 0) def.cone(in.signedInt());
        if ((parts & TWIST) != 0) def.twist(in.signedInt(), in.signedInt());
        if ((parts & FRICTION) != 0) def.friction(in.signed());
        if ((parts & STEERING) != 0) def.steering(in.signedInt());
        if ((parts & BRAKE) != 0) def.brake(in.signed());
    }
}
