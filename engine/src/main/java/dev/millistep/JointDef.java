package dev.millistep;

import dev.millistep.internal.contract.Description;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a new joint is made from. Each setter changes this object and returns it. {@link World#joint(JointDef)} checks
 * and copies the values, and refuses any that the type of joint does not have.
 *
 * <pre>{@code
 * world.joint(hinge(door, frame).at(0, 0, 0).axis(0, 1, 0).limits(-300, 900));
 * }</pre>
 *
 * <p>The units are those of {@link World}. Anchors and axes are in the world, as the bodies stand when the joint is made. Limits and motors are about a's
 * motion relative to b, from 0 at that moment. At least one of the two must be dynamic.
 */
public final class JointDef {
    private final JointType type;
    private final Entity a;
    private final @Nullable Entity b;
    private @Nullable String name;
    private @Nullable Vec at;
    private @Nullable Vec to;
    private @Nullable Vec localA;
    private @Nullable Vec localB;
    private @Nullable Vec axis;
    private @Nullable Vec up;
    private @Nullable Servo servo;
    private @Nullable Range twist;
    private OptionalInt cone = OptionalInt.empty();
    private OptionalInt steering = OptionalInt.empty();
    private OptionalLong friction = OptionalLong.empty();
    private OptionalLong brake = OptionalLong.empty();
    private OptionalInt min = OptionalInt.empty();
    private OptionalInt max = OptionalInt.empty();
    private @Nullable Spring spring;
    private @Nullable Range limits;
    private @Nullable Motor motor;
    private OptionalLong breakForce = OptionalLong.empty();
    private OptionalLong breakTorque = OptionalLong.empty();
    private boolean collide;

    private JointDef(JointType type, Entity a, @Nullable Entity b) {
        this.type = Objects.requireNonNull(type, "type");
        this.a = Objects.requireNonNull(a, "a");
        this.b = b;
    }

    /** Starts a joint of any type between two bodies or, if {@code b} is null, between a body and the world. */
    public static JointDef of(JointType type, Entity a, @Nullable Entity b) {
        return new JointDef(type, a, b);
    }

    /** Starts a rod, rope or spring from {@link #at} on a body to {@link #to} in the world. */
    public static JointDef distance(Entity a) {
        return of(JointType.DISTANCE, a, null);
    }

    /** Starts a rod, rope or spring from {@link #at} on one body to {@link #to} on another. */
    public static JointDef distance(Entity a, Entity b) {
        return between(JointType.DISTANCE, a, b);
    }

    /** Starts a joint that pins one point of a body to the world. */
    public static JointDef ball(Entity a) {
        return of(JointType.BALL, a, null);
    }

    /** Starts a joint that holds one point of two bodies together. */
    public static JointDef ball(Entity a, Entity b) {
        return between(JointType.BALL, a, b);
    }

    /** Starts a joint that lets a body only turn about an {@link #axis} that is fixed in the world. */
    public static JointDef hinge(Entity a) {
        return of(JointType.HINGE, a, null);
    }

    /** Starts a joint that lets two bodies only turn against each other about an {@link #axis}. */
    public static JointDef hinge(Entity a, Entity b) {
        return between(JointType.HINGE, a, b);
    }

    /** Starts a joint that lets a body only travel along an {@link #axis} that is fixed in the world. */
    public static JointDef slider(Entity a) {
        return of(JointType.SLIDER, a, null);
    }

    /** Starts a joint that lets a only travel along an {@link #axis} that is fixed in b. */
    public static JointDef slider(Entity a, Entity b) {
        return between(JointType.SLIDER, a, b);
    }

    /** Starts a joint that welds a body to the world. */
    public static JointDef fixed(Entity a) {
        return of(JointType.FIXED, a, null);
    }

    /** Starts a joint that welds two bodies together. */
    public static JointDef fixed(Entity a, Entity b) {
        return between(JointType.FIXED, a, b);
    }

    /** Starts a joint that carries a chassis on a wheel. It needs an {@link #axis}, which is the axle, and a {@link #spring}. */
    public static JointDef wheel(Entity wheel, Entity chassis) {
        return between(JointType.WHEEL, wheel, chassis);
    }

    private static JointDef between(JointType type, Entity a, Entity b) {
        return of(type, a, Objects.requireNonNull(b, "b"));
    }

    /** Returns what it holds. */
    public JointType type() {
        return type;
    }

    /** Returns the first body. */
    public Entity a() {
        return a;
    }

    /** Returns the second body, or null for the world. */
    public @Nullable Entity b() {
        return b;
    }

    /** Names it, for {@link World#jointNamed}. A name is not empty, does not start with # and has one live joint. */
    public JointDef name(String name) {
        this.name = Objects.requireNonNull(name, "name");
        return this;
    }

    /** Returns the name, or null. */
    public @Nullable String name() {
        return name;
    }

    /** Places the anchor, which for a distance joint is the one on a: within ±500,000 length units. The default is a's origin. */
    public JointDef at(int x, int y, int z) {
        this.at = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code at} in length units, or null if it was not given. */
    public @Nullable Vec at() {
        return at;
    }

    /** Distance only: places the anchor on b, within ±500,000 length units. The default is b's origin; the world has no default. */
    public JointDef to(int x, int y, int z) {
        this.to = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code to} in length units, or null if it was not given. */
    public @Nullable Vec to() {
        return to;
    }

    /**
     * The axis, of any length but 0, which a hinge, a slider, a wheel and a ball joint with a cone or twist need. An angle is a right-handed turn about
     * it. In a plane, a hinge's or wheel's axis is along z, and +z by default, and the z of a slider's is ignored.
     */
    public JointDef axis(int x, int y, int z) {
        this.axis = new Vec(x, y, z);
        return this;
    }

    /** Returns the {@code axis}, or null if none was given. */
    public @Nullable Vec axis() {
        return axis;
    }

    /** Distance only: the least distance in length units, from 0, which makes a rope, up to the greatest. The default is the start's. */
    public JointDef min(int distance) {
        this.min = OptionalInt.of(distance);
        return this;
    }

    /** Returns {@code min} in length units, if it was given. */
    public OptionalInt min() {
        return min;
    }

    /**
     * Distance only: the greatest distance, up to 2,000,000 length units, and at least 10 unless there is a spring. The default is
     * the start's.
     */
    public JointDef max(int distance) {
        this.max = OptionalInt.of(distance);
        return this;
    }

    /** Returns {@code max} in length units, if it was given. */
    public OptionalInt max() {
        return max;
    }

    /**
     * Makes a distance joint's {@code min} and {@code max} elastic: a rod becomes a spring, and a rope a bungee. On a wheel joint it is the suspension.
     *
     * @param frequency at which the two bodies' masses would bounce on it, or a chassis on all its wheels: 10 to 30,000, where 1000 is once a second
     * @param dampingRatio 0, which bounces for ever, to 10,000; 1000 is just enough not to overshoot
     */
    public JointDef spring(int frequency, int dampingRatio) {
        this.spring = new Spring(frequency, dampingRatio);
        return this;
    }

    /** Returns the {@code spring}, or null if there is none. */
    public @Nullable Spring spring() {
        return spring;
    }

    /**
     * Keeps a hinge's or slider's {@link Joint#position()}, or a wheel's {@link Joint#suspension()}, from {@code low} to
     * {@code high}. They are any two {@code int}s in order, in length units or tenths of a degree, so a hinge's may be many turns
     * apart.
     */
    public JointDef limits(int low, int high) {
        this.limits = new Range(low, high);
        return this;
    }

    /** Returns the {@code limits}, or null if there are none. */
    public @Nullable Range limits() {
        return limits;
    }

    /**
     * Hinge, slider and wheel only: drives the joint at a speed. With a speed of 0 it is a brake, or friction.
     *
     * @param speed a hinge's spin, within ±72,000 tenths of a degree a second, a wheel's, within ±288,000, or a
     *     slider's speed, within ±200,000 length units a second
     * @param maxForce the most that it exerts, 0 to 10¹³ in the units of {@link World#applyForce}: a torque on a hinge
     *     or wheel
     */
    public JointDef motor(int speed, long maxForce) {
        this.motor = new Motor(speed, maxForce);
        return this;
    }

    /** Returns the {@code motor}, or null if there is none. */
    public @Nullable Motor motor() {
        return motor;
    }

    /** In place of {@link #at}: places the anchor on a in a's own frame, within ±1,000,000 length units of its origin. */
    public JointDef localA(int x, int y, int z) {
        this.localA = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code localA} in length units, or null if it was not given. */
    public @Nullable Vec localA() {
        return localA;
    }

    /**
     * Places the anchor on b in b's own frame, in length units, in place of {@link #to}. If a joint's two anchors are apart, it
     * draws them together.
     */
    public JointDef localB(int x, int y, int z) {
        this.localB = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code localB} in length units, or null if it was not given. */
    public @Nullable Vec localB() {
        return localB;
    }

    /**
     * Hinge and slider only: pulls {@link Joint#position()} towards a target, as a damped spring.
     *
     * @param target any {@code int}: a hinge's angle in tenths of a degree, or a slider's travel in length units
     * @param frequency at which the two bodies alone would swing on it: 10 to 30,000, where 1000 is once a second
     * @param dampingRatio 0 to 10,000; 1000 is just enough not to overshoot
     * @param maxForce the most that it exerts, 0 to 10¹³ in the units of {@link World#applyForce}: a torque on a hinge
     */
    public JointDef servo(int target, int frequency, int dampingRatio, long maxForce) {
        this.servo = new Servo(target, frequency, dampingRatio, maxForce);
        return this;
    }

    /** Returns the {@code servo}, or null if there is none. */
    public @Nullable Servo servo() {
        return servo;
    }

    /** Ball only: the most that a may swing the {@link #axis} from where b holds it, 10 to 1750 tenths of a degree. */
    public JointDef cone(int angle) {
        this.cone = OptionalInt.of(angle);
        return this;
    }

    /** Returns the {@code cone} in tenths of a degree, if one was given. */
    public OptionalInt cone() {
        return cone;
    }

    /** Ball only: limits a's turn about the {@link #axis}, to two angles in order within ±1800 tenths of a degree. */
    public JointDef twist(int low, int high) {
        this.twist = new Range(low, high);
        return this;
    }

    /** Returns the limits on its {@code twist} in tenths of a degree, or null if there are none. */
    public @Nullable Range twist() {
        return twist;
    }

    /** Ball only: resists turning in any direction with up to this torque, 0 to 10¹³ in the units of {@link World#applyTorque}. */
    public JointDef friction(long torque) {
        this.friction = OptionalLong.of(torque);
        return this;
    }

    /** Returns the torque of its {@code friction}, where 1000 is 1, if it was given. */
    public OptionalLong friction() {
        return friction;
    }

    /** Wheel only: the direction, of any length but 0, that it travels along and steers about; +y by default. Only its part across the axle counts. */
    public JointDef up(int x, int y, int z) {
        this.up = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code up}, or null if it was not given. */
    public @Nullable Vec up() {
        return up;
    }

    /** Wheel only: what {@link World#setSteering} changes, within ±1800 tenths of a degree; 0 by default. */
    public JointDef steering(int angle) {
        this.steering = OptionalInt.of(angle);
        return this;
    }

    /** Returns the {@code steering} in tenths of a degree, if it was given. */
    public OptionalInt steering() {
        return steering;
    }

    /** Wheel only: what {@link World#setBrake} changes, from 0 (the default) to 10¹³ in the units of {@link World#applyTorque}. */
    public JointDef brake(long torque) {
        this.brake = OptionalLong.of(torque);
        return this;
    }

    /** Returns the torque of its {@code brake}, where 1000 is 1, if it was given. */
    public OptionalLong brake() {
        return brake;
    }

    /** Makes it break in a tick in which {@link Joint#force()} passes this: 1 to 10¹³, where 1000 is 1. */
    public JointDef breakForce(long force) {
        this.breakForce = OptionalLong.of(force);
        return this;
    }

    /** Returns the {@code breakForce}, where 1000 is 1, if one was given. */
    public OptionalLong breakForce() {
        return breakForce;
    }

    /**
     * Hinge, slider, wheel and fixed only: makes it break in a tick in which {@link Joint#torque()} passes this: 1 to 10¹³, where
     * 1000 is 1.
     */
    public JointDef breakTorque(long torque) {
        this.breakTorque = OptionalLong.of(torque);
        return this;
    }

    /** Returns the {@code breakTorque}, where 1000 is 1, if one was given. */
    public OptionalLong breakTorque() {
        return breakTorque;
    }

    /** With true, the two bodies still collide with each other. */
    public JointDef collide(boolean on) {
        this.collide = on;
        return this;
    }

    /** Returns whether the two bodies collide with each other; false by default. */
    public boolean collide() {
        return collide;
    }

    /** Returns the type, the bodies and whatever else was given. */
    @Override
    public String toString() {
        return new Description()
                .add("type", type)
                .add("name", name)
                .add("a", a)
                .add("b", b)
                .add("at", at)
                .add("to", to)
                .add("localA", localA)
                .add("localB", localB)
                .add("axis", axis)
                .add("up", up)
                .add("cone", cone)
                .add("twist", twist)
                .add("servo", servo)
                .add("steering", steering)
                .add("friction", friction.isPresent() ? friction.getAsLong() : null)
                .add("brake", brake.isPresent() ? brake.getAsLong() : null)
                .add("min", min)
                .add("max", max)
                .add("spring", spring)
                .add("limits", limits)
                .add("motor", motor)
                .add("breakForce", breakForce.isPresent() ? breakForce.getAsLong() : null)
                .add("breakTorque", breakTorque.isPresent() ? breakTorque.getAsLong() : null)
                .addUnless("collide", collide, false)
                .toString();
    }

    /**
     * What {@link JointDef#spring(int, int)} was given.
     *
     * @param frequency 1000 is once a second
     * @param dampingRatio 1000 is critical damping
     */
    public record Spring(int frequency, int dampingRatio) {
        @Override
        public String toString() {
            return "{frequency: " + frequency + ", dampingRatio: " + dampingRatio + "}";
        }
    }

    /**
     * What {@link JointDef#limits(int, int)} or {@link JointDef#twist(int, int)} was given.
     *
     * @param low the least angle in tenths of a degree, or travel in length units
     * @param high the greatest
     */
    public record Range(int low, int high) {
        @Override
        public String toString() {
            return "[" + low + ", " + high + "]";
        }
    }

    /**
     * What {@link JointDef#servo(int, int, int, long)} was given.
     *
     * @param target an angle in tenths of a degree, or a travel in length units
     * @param frequency 1000 is once a second
     * @param dampingRatio 1000 is critical damping
     * @param maxForce a torque or a force, where 1000 is 1
     */
    public record Servo(int target, int frequency, int dampingRatio, long maxForce) {
        @Override
        public String toString() {
            return "{target: " + target + ", frequency: " + frequency + ", dampingRatio: " + dampingRatio
                    + ", maxForce: " + maxForce + "}";
        }
    }

    /**
     * What {@link JointDef#motor(int, long)} was given.
     *
     * @param speed a spin in tenths of a degree a second, or a speed in length units a second
     * @param maxForce a torque or a force, where 1000 is 1
     */
    public record Motor(int speed, long maxForce) {
        @Override
        public String toString() {
            return "{speed: " + speed + ", maxForce: " + maxForce + "}";
        }
    }
}
