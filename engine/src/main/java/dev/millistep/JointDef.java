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
    private @Nullable Vec axis;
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

    /** Places the anchor, which for a distance joint is the one on a: within ±500,000. The default is a's origin. */
    public JointDef at(int x, int y, int z) {
        this.at = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code at}, or null if it was not given. */
    public @Nullable Vec at() {
        return at;
    }

    /** Distance only: places the anchor on b, within ±500,000. The default is b's origin; the world has no default. */
    public JointDef to(int x, int y, int z) {
        this.to = new Vec(x, y, z);
        return this;
    }

    /** Returns {@code to}, or null if it was not given. */
    public @Nullable Vec to() {
        return to;
    }

    /**
     * Hinge and slider only, which need it: the axis, of any length but 0. A hinge's angle is a right-handed turn about
     * it. In a plane, a hinge's axis is along z, and +z by default, and the z of a slider's is ignored.
     */
    public JointDef axis(int x, int y, int z) {
        this.axis = new Vec(x, y, z);
        return this;
    }

    /** Returns the {@code axis}, or null if none was given. */
    public @Nullable Vec axis() {
        return axis;
    }

    /** Distance only: the least distance, from 0, which makes a rope, up to the greatest. The default is the start's. */
    public JointDef min(int distance) {
        this.min = OptionalInt.of(distance);
        return this;
    }

    /** Returns {@code min}, if it was given. */
    public OptionalInt min() {
        return min;
    }

    /**
     * Distance only: the greatest distance, up to 2,000,000, and at least 10 unless there is a spring. The default is
     * the start's.
     */
    public JointDef max(int distance) {
        this.max = OptionalInt.of(distance);
        return this;
    }

    /** Returns {@code max}, if it was given. */
    public OptionalInt max() {
        return max;
    }

    /**
     * Distance only: makes {@code min} and {@code max} elastic. A rod becomes a spring, and a rope a bungee.
     *
     * @param frequency at which the two bodies' masses would bounce on it: 10 to 30,000, where 1000 is once a second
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
     * Hinge and slider only: keeps {@link Joint#position()} from {@code low} to {@code high}. They are any two
     * {@code int}s in order, so a hinge's may be many turns apart.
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
     * Hinge and slider only: drives the joint at a speed. With a speed of 0 it is a brake, or friction.
     *
     * @param speed a hinge's spin, within ±72,000, or a slider's speed, within ±200,000
     * @param maxForce the most that it exerts, 0 to 10¹³: a torque on a hinge
     */
    public JointDef motor(int speed, long maxForce) {
        this.motor = new Motor(speed, maxForce);
        return this;
    }

    /** Returns the {@code motor}, or null if there is none. */
    public @Nullable Motor motor() {
        return motor;
    }

    /** Makes it break in a tick in which {@link Joint#force()} passes this: 1 to 10¹³. */
    public JointDef breakForce(long force) {
        this.breakForce = OptionalLong.of(force);
        return this;
    }

    /** Returns the {@code breakForce}, if one was given. */
    public OptionalLong breakForce() {
        return breakForce;
    }

    /** Hinge, slider and fixed only: makes it break in a tick in which {@link Joint#torque()} passes this: 1 to 10¹³. */
    public JointDef breakTorque(long torque) {
        this.breakTorque = OptionalLong.of(torque);
        return this;
    }

    /** Returns the {@code breakTorque}, if one was given. */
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
                .add("axis", axis)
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
     * What {@link JointDef#limits(int, int)} was given.
     *
     * @param low the least angle or travel
     * @param high the greatest
     */
    public record Range(int low, int high) {
        @Override
        public String toString() {
            return "[" + low + ", " + high + "]";
        }
    }

    /**
     * What {@link JointDef#motor(int, long)} was given.
     *
     * @param speed a spin or a speed
     * @param maxForce a torque or a force
     */
    public record Motor(int speed, long maxForce) {
        @Override
        public String toString() {
            return "{speed: " + speed + ", maxForce: " + maxForce + "}";
        }
    }
}
