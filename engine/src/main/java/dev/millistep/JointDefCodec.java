package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.state.Joints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries a joint's definition to and from a call's bytes, and a row of the table. The bytes are its type, the ids of a
 * and b, a bit for each optional part that it has, and then those parts in the order of their bits.
 */
final class JointDefCodec {
    /** By their codes, which are the table's. */
    private static final List<JointType> TYPES =
            List.of(JointType.DISTANCE, JointType.BALL, JointType.HINGE, JointType.SLIDER, JointType.FIXED);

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
                | (def.collide() ? COLLIDE : 0);
    }

    static JointDef read(ByteReader in, EntityHandles entities) {
        JointType type = typeOf(in.upTo(TYPES.size() - 1, "a joint's type"));
        Entity a = entities.handle(in.signed());
        long b = in.signed();
        JointDef def = JointDef.of(type, a, b == 0 ? null : entities.handle(b));
        int parts = in.upTo(2 * COLLIDE - 1, "the set of a joint's parts");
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
        return def.collide((parts & COLLIDE) != 0);
    }

    /** Writes a checked definition to a new row. */
    static void store(Joints table, int row, JointDef def, JointDefCheck checked) {
        table.setText(row, Joints.NAME, def.name());
        table.set(row, Joints.TYPE, codeOf(def.type()));
        store(table, row, Joints.GIVEN_AT, checked.at);
        store(table, row, Joints.GIVEN_TO, checked.to);
        store(table, row, Joints.GIVEN_AXIS, checked.axis);
        JointDef.Range limits = def.limits();
        table.set(row, Joints.LIMITS, limits != null ? limits.low() : def.min().orElse(0));
        table.set(
                row,
                Joints.LIMITS + 1,
                limits != null ? limits.high() : def.max().orElse(0));
        table.setBits(
                row, Joints.FLAGS, Joints.HAS_LOW, limits != null || def.min().isPresent());
        table.setBits(
                row, Joints.FLAGS, Joints.HAS_HIGH, limits != null || def.max().isPresent());
        table.setBits(row, Joints.FLAGS, Joints.COLLIDES, def.collide());
        JointDef.Spring spring = def.spring();
        if (spring != null) {
            table.set(row, Joints.FREQUENCY, spring.frequency());
            table.set(row, Joints.DAMPING_RATIO, spring.dampingRatio());
        }
        JointDef.Motor motor = def.motor();
        if (motor != null) {
            table.setBits(row, Joints.FLAGS, Joints.HAS_MOTOR, true);
            table.set(row, Joints.MOTOR_SPEED, motor.speed());
            table.setLong(row, Joints.MOTOR_FORCE, motor.maxForce());
        }
        table.setLong(row, Joints.BREAK_FORCE, def.breakForce().orElse(0));
        table.setLong(row, Joints.BREAK_TORQUE, def.breakTorque().orElse(0));
    }

    private static void store(Joints table, int row, int column, Vec vector) {
        table.setInts(row, column, vector.toVec3());
    }

    /** Fills in a definition that has only its type and bodies. */
    static JointDef load(Joints table, int row, JointDef def) {
        String name = table.getText(row, Joints.NAME);
        if (name != null) def.name(name);
        load(table, row, Joints.GIVEN_AT, def::at);
        int low = table.get(row, Joints.LIMITS);
        int high = table.get(row, Joints.LIMITS + 1);
        if (def.type() == JointType.DISTANCE) {
            load(table, row, Joints.GIVEN_TO, def::to);
            if (table.is(row, Joints.HAS_LOW)) def.min(low);
            if (table.is(row, Joints.HAS_HIGH)) def.max(high);
        } else if (def.type() == JointType.HINGE || def.type() == JointType.SLIDER) {
            load(table, row, Joints.GIVEN_AXIS, def::axis);
            if (table.is(row, Joints.HAS_LOW)) def.limits(low, high);
        }
        int frequency = table.get(row, Joints.FREQUENCY);
        if (frequency != 0) def.spring(frequency, table.get(row, Joints.DAMPING_RATIO));
        if (table.is(row, Joints.HAS_MOTOR)) {
            def.motor(table.get(row, Joints.MOTOR_SPEED), table.getLong(row, Joints.MOTOR_FORCE));
        }
        if (table.getLong(row, Joints.BREAK_FORCE) != 0) def.breakForce(table.getLong(row, Joints.BREAK_FORCE));
        if (table.getLong(row, Joints.BREAK_TORQUE) != 0) def.breakTorque(table.getLong(row, Joints.BREAK_TORQUE));
        return def.collide(table.is(row, Joints.COLLIDES));
    }

    private static void load(Joints table, int row, int column, VectorSetter setter) {
        setter.set(table.get(row, column), table.get(row, column + 1), table.get(row, column + 2));
    }

    private interface VectorSetter {
        void set(int x, int y, int z);
    }
}
