package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.speed;
import static dev.millistep.conformance.Kit.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A car of five bodies and four wheel joints, against the textbook. It faces +x. */
class WheelsTest {
    private static final int G = 40_000;
    private static final int RADIUS = 400;
    private static final int WHEELBASE = 2800;
    private static final double CHASSIS = 1200;
    private static final double WHEEL = 25;

    /** In the units of a force over an acceleration: the whole car, and what its wheels' spin adds to that. */
    private static final double MASS = CHASSIS + 4 * WHEEL;

    private static final double INERTIA = MASS + 4 * WHEEL / 2;

    /** The front wheels come first. */
    private record Car(Stage stage, Entity chassis, List<Joint> wheels) {
        static Car on(Stage stage, int height, int frequency, int dampingRatio) {
            Entity chassis = stage.dynamic(
                    at(0, height + RADIUS + 400, 0, box(4000, 400, 1600)).mass((int) CHASSIS * 1000));
            List<Joint> wheels = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                Entity wheel = stage.dynamic(at(
                                i < 2 ? WHEELBASE / 2 : -WHEELBASE / 2,
                                height + RADIUS,
                                i % 2 * 2000 - 1000,
                                cylinder(RADIUS, 120).facing(0, 900, 0))
                        .mass((int) WHEEL * 1000)
                        .friction(1000));
                wheels.add(stage.world.joint(JointDef.wheel(wheel, chassis)
                        .axis(0, 0, -1)
                        .spring(frequency, dampingRatio)
                        .limits(-300, 550)
                        .motor(0, 0)));
            }
            return new Car(stage, chassis, wheels);
        }

        static Car parked() {
            Car car = on(road(), 0, 2500, 700);
            car.stage.runTo(30);
            return car;
        }

        void drive(int speed, long torque) {
            int spin = (int) Math.round(10 * Math.toDegrees((double) speed / RADIUS));
            wheels.forEach(wheel -> stage.world.setMotor(wheel, spin, torque));
        }

        void run(int ticks) {
            stage.runTo((int) stage.world.tick() + ticks);
        }

        /** The y of its own +y, which is 1 while it is level. */
        double uprightness() {
            Pose pose = chassis.pose(1000, new Pose());
            return 1 - 2 * (Math.pow(pose.qx() / (double) Pose.ONE, 2) + Math.pow(pose.qz() / (double) Pose.ONE, 2));
        }
    }

    private static Stage road() {
        Stage stage = Stage.earth();
        stage.fixed(at(400_000, -1000, 0, box(1_000_000, 2000, 400_000)).friction(1000));
        return stage;
    }

    @ParameterizedTest
    @ValueSource(ints = {1600, 2500, 6000})
    void itSagsByGravityOverTheSquareOfItsRideFrequencyAndSleeps(int frequency) {
        Car car = Car.on(road(), 0, frequency, 700);
        car.run(90);
        for (Joint wheel : car.wheels) {
            near("suspension", wheel.suspension(), G / Math.pow(2 * Math.PI * frequency / 1000, 2), 2);
            within("load", wheel.force() / (CHASSIS * G / 4), 0.99, 1.01);
        }
        assertThat(car.chassis.sleeping()).isTrue();
    }

    @Test
    void itBobsAtItsRideFrequency() {
        Car car = Car.on(road(), 0, 2500, 0);
        double sag = G / Math.pow(2 * Math.PI * 2.5, 2);
        for (int half = 1; half <= 10; half++) {
            car.run(6);
            near("suspension", car.wheels.get(0).suspension(), half % 2 * 2 * sag, 6);
        }
    }

    @Test
    void itsLimitsStopAHardLanding() {
        Car car = Car.on(road(), 8000, 1600, 300);
        car.stage.runTo(60, tick -> within("suspension", car.wheels.get(0).suspension(), -305, 555));
    }

    @Test
    void itSpeedsUpAndBrakesByTorqueOverRadius() {
        Car car = Car.parked();
        car.drive(100_000, 1_500_000);
        car.run(60);
        double acceleration = 4 * 1_500_000 / (RADIUS / 1000.0) / INERTIA;
        near("speed", car.chassis.vx(), 2 * acceleration, 250);
        car.drive(0, 0);
        car.wheels.forEach(wheel -> car.stage.world.setBrake(wheel, 3_000_000));
        double start = car.chassis.x();
        double expected = Math.pow(car.chassis.vx(), 2) / (4 * acceleration);
        car.run(90);
        near("stopping distance", car.chassis.x() - start, expected, 250);
        assertThat(car.chassis.sleeping()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 30_000, 90_000})
    void itDrivesStraightAndCoasts(int speed) {
        Car car = Car.parked();
        car.drive(speed, 2_500_000);
        car.run(180);
        near("speed", car.chassis.vx(), speed, speed / 200);
        car.drive(0, 0);
        car.run(60);
        near("speed after coasting", car.chassis.vx(), speed, speed / 50);
        near("z", car.chassis.z(), 0, 200);
        near("yaw", car.chassis.yaw(), 0, 2);
    }

    @ParameterizedTest
    @CsvSource({"12000, 6000", "40000, 25000"})
    void itCornersOnAckermannsCircle(int radius, int speed) {
        Car car = Car.parked();
        for (int i = 0; i < 2; i++) {
            double angle = Math.atan2(WHEELBASE, radius + i * 2000 - 1000);
            car.stage.world.setSteering(car.wheels.get(i), (int) Math.round(10 * Math.toDegrees(angle)));
        }
        car.drive(speed, 1_000_000);
        car.run(120);
        car.drive(0, 0);
        car.run(15);
        double measured = speed(car.chassis) / Math.toRadians(car.chassis.wy() / 10.0);
        within("radius", measured / Math.hypot(radius, WHEELBASE / 2.0), 0.97, 1.03);
        within("speed", speed(car.chassis), 0.85 * speed, 1.1 * speed);
        within("upright", car.uprightness(), 0.98, 1);
    }

    @ParameterizedTest
    @CsvSource({"2000000, true", "1000000, false"})
    void itsBrakesHoldOnAHillOnlyIfTheyAreStrongEnough(long torque, boolean holds) {
        Car car = Car.parked();
        car.wheels.forEach(wheel -> car.stage.world.setBrake(wheel, torque));
        car.stage.world.setGravity(10_000, -G, 0);
        car.run(60);
        near(
                "speed",
                car.chassis.vx(),
                holds ? 0 : 2 * (MASS * 10_000 - 4 * torque / (RADIUS / 1000.0)) / INERTIA,
                holds ? 2 : 150);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itCrossesHillsJumpsAndLands(boolean heightfield) {
        Stage stage = Stage.earth();
        IntBinaryOperator height = (x, z) -> x < -20_000 || x > 40_000
                ? 0
                : x > 0 ? (int) (150 * Math.sin(x / 2500.0) * Math.cos(z / 4000.0)) : x < -8000 ? (x + 20_000) / 6 : 0;
        stage.fixed(
                heightfield
                        ? at(
                                        -40_000,
                                        0,
                                        -100_000,
                                        Collider.of(Surfaces.heightfield(
                                                201,
                                                1000,
                                                (i, j) -> height.applyAsInt(1000 * i - 100_000, 1000 * j - 100_000))))
                                .friction(1000)
                        : at(60_000, 0, 0, Collider.of(Surfaces.sheet(200, 1000, height)))
                                .friction(1000));
        Car car = Car.on(stage, 0, 2500, 600);
        car.drive(30_000, 2_500_000);
        int[] flying = {0};
        stage.runTo(135, tick -> {
            flying[0] += car.wheels.stream().noneMatch(wheel -> wheel.a().grounded()) && tick > 5 ? 1 : 0;
            within("upright", car.uprightness(), 0.8, 1);
        });
        // A point would fly for 14 ticks, of which the wheelbase and the springs take some.
        within("ticks in the air", flying[0], 8, 14);
        within("x", car.chassis.x(), 105_000, 120_000);
        within("speed", speed(car.chassis), 29_000, 30_500);
        near("z", car.chassis.z(), 0, 3000);
    }

    @Test
    void aBicycleRidesInAPlane() {
        Stage stage = Stage.earth(options -> options.plane(true));
        stage.fixed(floor());
        Entity frame = stage.dynamic(at(0, 1000, 0, box(2000, 300, 300)).mass(50_000));
        for (int x : new int[] {-900, 900}) {
            stage.world.joint(JointDef.wheel(
                            stage.dynamic(at(x, 400, 0, ball(400)).mass(3000)), frame)
                    .spring(3000, 700)
                    .motor(-7162, 100_000));
        }
        stage.runTo(90);
        near("vx", frame.vx(), 5000, 10);
        near("y", frame.y(), 1000 - G / Math.pow(6 * Math.PI, 2), 4);
    }
}
