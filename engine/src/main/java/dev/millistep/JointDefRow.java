package dev.millistep;

import dev.millistep.internal.state.Joints;

/** Carries a joint's definition to and from a row of the table. */
final class JointDefRow {
    private JointDefRow() {}

    /** Writes a checked definition to a new row. */
    static void store(Joints table, int row, JointDef def, JointDefCheck checked) {
        table.setText(row, Joints.NAME, def.name());
        table.set(row, Joints.TYPE, JointDefCodec.codeOf(def.type()));
        store(table, row, Joints.GIVEN_AT, checked.at);
        store(table, row, Joints.GIVEN_TO, checked.to);
        store(table, row, Joints.GIVEN_AXIS, checked.axis);
        table.setBits(row, Joints.FLAGS, Joints.LOCAL_A, def.localA() != null);
        table.setBits(row, Joints.FLAGS, Joints.LOCAL_B, def.localB() != null);
        table.setBits(row, Joints.FLAGS, Joints.HAS_AXIS, def.type() == JointType.BALL && def.axis() != null);
        store(table, row, Joints.GIVEN_UP, checked.up);
        storeDrive(table, row, def);
        table.set(row, Joints.CONE, def.cone().orElse(0));
        JointDef.Range limits = def.type() == JointType.BALL ? def.twist() : def.limits();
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
        table.setLong(row, Joints.BREAK_FORCE, def.breakForce().orElse(0));
        table.setLong(row, Joints.BREAK_TORQUE, def.breakTorque().orElse(0));
    }

    private static void storeDrive(Joints table, int row, JointDef def) {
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
        JointDef.Servo servo = def.servo();
        if (servo != null) {
            table.set(row, Joints.FREQUENCY, servo.frequency());
            table.set(row, Joints.DAMPING_RATIO, servo.dampingRatio());
        }
        table.set(
                row,
                Joints.TARGET,
                servo != null ? servo.target() : def.steering().orElse(0));
        table.setLong(
                row,
                Joints.STRENGTH,
                servo != null
                        ? servo.maxForce()
                        : def.friction().orElse(def.brake().orElse(0)));
    }

    private static void store(Joints table, int row, int column, Vec vector) {
        table.setInts(row, column, vector.toVec3());
    }

    /** Fills in a definition that has only its type and bodies. */
    static JointDef load(Joints table, int row, JointDef def) {
        String name = table.getText(row, Joints.NAME);
        if (name != null) def.name(name);
        loadAnchors(table, row, def);
        if (table.hasAxis(row)) load(table, row, Joints.GIVEN_AXIS, def::axis);
        loadLimits(table, row, def);
        int frequency = table.get(row, Joints.FREQUENCY);
        int dampingRatio = table.get(row, Joints.DAMPING_RATIO);
        long strength = table.getLong(row, Joints.STRENGTH);
        if (table.hasServo(row)) {
            def.servo(table.get(row, Joints.TARGET), frequency, dampingRatio, strength);
        } else if (frequency != 0) {
            def.spring(frequency, dampingRatio);
        }
        if (def.type() == JointType.WHEEL) {
            load(table, row, Joints.GIVEN_UP, def::up);
            def.steering(table.get(row, Joints.TARGET)).brake(strength);
        } else if (def.type() == JointType.BALL && strength != 0) {
            def.friction(strength);
        }
        if (table.is(row, Joints.HAS_MOTOR)) {
            def.motor(table.get(row, Joints.MOTOR_SPEED), table.getLong(row, Joints.MOTOR_FORCE));
        }
        if (table.getLong(row, Joints.BREAK_FORCE) != 0) def.breakForce(table.getLong(row, Joints.BREAK_FORCE));
        if (table.getLong(row, Joints.BREAK_TORQUE) != 0) def.breakTorque(table.getLong(row, Joints.BREAK_TORQUE));
        return def.collide(table.is(row, Joints.COLLIDES));
    }

    private static void loadAnchors(Joints table, int row, JointDef def) {
        boolean isDistance = def.type() == JointType.DISTANCE;
        if (table.is(row, Joints.LOCAL_A)) {
            load(table, row, Joints.GIVEN_AT, def::localA);
        } else if (isDistance || !table.is(row, Joints.LOCAL_B)) {
            load(table, row, Joints.GIVEN_AT, def::at);
        }
        if (table.is(row, Joints.LOCAL_B)) {
            load(table, row, Joints.GIVEN_TO, def::localB);
        } else if (isDistance) {
            load(table, row, Joints.GIVEN_TO, def::to);
        }
    }

    private static void loadLimits(Joints table, int row, JointDef def) {
        int low = table.get(row, Joints.LIMITS);
        int high = table.get(row, Joints.LIMITS + 1);
        if (def.type() == JointType.DISTANCE) {
            if (table.is(row, Joints.HAS_LOW)) def.min(low);
            if (table.is(row, Joints.HAS_HIGH)) def.max(high);
        } else if (table.is(row, Joints.HAS_LOW) && def.type() == JointType.BALL) {
            def.twist(low, high);
        } else if (table.is(row, Joints.HAS_LOW)) {
            def.limits(low, high);
        }
        if (table.get(row, Joints.CONE) != 0) def.cone(table.get(row, Joints.CONE));
    }

    private static void load(Joints table, int row, int column, VectorSetter setter) {
        setter.set(table.get(row, column), table.get(row, column + 1), table.get(row, column + 2));
    }

    private interface VectorSetter {
        void set(int x, int y, int z);
    }
}
