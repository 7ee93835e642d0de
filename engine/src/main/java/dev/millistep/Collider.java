package dev.millistep;

import dev.millistep.internal.contract.Description;
import dev.millistep.internal.contract.Names;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One shape of a body, with its place on the body and what it meets. Each setter changes this object and returns it.
 * Values are in the units of {@link World}, and one out of range throws {@link ContractException} when the body is made.
 *
 * <pre>{@code
 * body().collider(capsule(300, 200)).collider(ball(400).at(600, 0, 0).sensor(true).layer("fist"))
 * }</pre>
 */
public final class Collider {
    private final Shape shape;
    private Vec at = Vec.ZERO;
    private Facing facing = Facing.ZERO;
    private @Nullable Quaternion quaternion;
    private boolean sensor;
    private boolean oneWay;
    private Vec surfaceVelocity = Vec.ZERO;
    private OptionalInt rollingResistance = OptionalInt.empty();
    private boolean enabled = true;
    private @Nullable String layer;
    private @Nullable List<String> hits;
    private OptionalInt friction = OptionalInt.empty();
    private OptionalInt restitution = OptionalInt.empty();
    private @Nullable FrictionCombine frictionCombine;

    private Collider(Shape shape) {
        this.shape = Objects.requireNonNull(shape, "shape");
    }

    /** Returns a solid collider of this shape, at the body's origin. */
    public static Collider of(Shape shape) {
        return new Collider(shape);
    }

    /** Returns a collider of {@link Shape#box}: full sizes along x, y and z, in length units. */
    public static Collider box(int x, int y, int z) {
        return of(Shape.box(x, y, z));
    }

    /** Returns a collider of {@link Shape#ball}: a radius in length units. */
    public static Collider ball(int r) {
        return of(Shape.ball(r));
    }

    /** Returns a collider of {@link Shape#capsule}: along y, {@code half} being half the straight part, in length units. */
    public static Collider capsule(int r, int half) {
        return of(Shape.capsule(r, half));
    }

    /** Returns a collider of {@link Shape#cylinder}: along y, {@code half} being half the length, in length units. */
    public static Collider cylinder(int r, int half) {
        return of(Shape.cylinder(r, half));
    }

    /** Returns a collider of {@link Shape#segment}: a capsule between two points, in length units. */
    public static Collider segment(int fromX, int fromY, int fromZ, int toX, int toY, int toZ, int r) {
        return of(Shape.segment(fromX, fromY, fromZ, toX, toY, toZ, r));
    }

    /** Returns a collider of {@link Shape#hull}, in length units. To use one hull many times, make the shape once and call {@link #of}. */
    public static Collider hull(int... points) {
        return of(Shape.hull(points));
    }

    /** Returns a collider of {@link Shape#mesh}, in length units. */
    public static Collider mesh(int[] points, int[] triangles) {
        return of(Shape.mesh(points, triangles));
    }

    /** Returns a collider of {@link Shape#heightfield}, in length units. */
    public static Collider heightfield(int cell, int columns, int[] heights) {
        return of(Shape.heightfield(cell, columns, heights));
    }

    /** Returns the shape. */
    public Shape shape() {
        return shape;
    }

    /** Places the shape's origin in the body's own axes, within ±500,000 length units on each. */
    public Collider at(int x, int y, int z) {
        at = new Vec(x, y, z);
        return this;
    }

    /** Returns the place on the body in length units; zeros by default. */
    public Vec at() {
        return at;
    }

    /** Turns the shape on the body, in tenths of a degree. */
    public Collider facing(int yaw, int pitch, int roll) {
        facing = new Facing(yaw, pitch, roll);
        quaternion = null;
        return this;
    }

    /** Turns the shape on the body by a quaternion. It needs physics revision 2. */
    public Collider facing(Quaternion turn) {
        facing = turn.toFacing();
        quaternion = turn;
        return this;
    }

    /** Returns the turn if it was given as a quaternion, and otherwise null. {@link #facing()} has the nearest angles. */
    public @Nullable Quaternion quaternion() {
        return quaternion;
    }

    /** Returns the turn on the body; zeros by default. */
    public Facing facing() {
        return facing;
    }

    /** Makes it a sensor, which reports what overlaps it, pushes nothing and is pushed by nothing. A mesh or a heightfield cannot be one. */
    public Collider sensor(boolean on) {
        sensor = on;
        return this;
    }

    /** Returns whether it is a sensor; false by default. */
    public boolean sensor() {
        return sensor;
    }

    /**
     * Makes it a one-way platform, solid only to what comes from its own +y side and began wholly on that side. Queries
     * find it from every side. It needs physics revision 2, and a sensor cannot be one.
     */
    public Collider oneWay(boolean on) {
        oneWay = on;
        return this;
    }

    /** Returns whether it is a one-way platform; false by default. */
    public boolean oneWay() {
        return oneWay;
    }

    /**
     * Makes it a conveyor: friction acts as if its surface moved so, in its own frame, at up to 100,000 length units a second. It needs physics revision 2.
     */
    public Collider surfaceVelocity(int x, int y, int z) {
        surfaceVelocity = new Vec(x, y, z);
        return this;
    }

    /** Returns the velocity of its surface, in length units a second; zeros by default. */
    public Vec surfaceVelocity() {
        return surfaceVelocity;
    }

    /** Overrides the body's {@link BodyDef#rollingResistance(int)}: 0 to 1000, which is a coefficient of 1. */
    public Collider rollingResistance(int value) {
        rollingResistance = OptionalInt.of(value);
        return this;
    }

    /** Returns its own rolling resistance, where 1000 is a coefficient of 1, if it has one. */
    public OptionalInt rollingResistance() {
        return rollingResistance;
    }

    /** With false, it starts switched off: see {@link World#setColliderEnabled}. It weighs the same either way. */
    public Collider enabled(boolean on) {
        enabled = on;
        return this;
    }

    /** Returns whether it is switched on; true by default. */
    public boolean enabled() {
        return enabled;
    }

    /** Puts it on one of the world's layers. */
    public Collider layer(String name) {
        layer = Objects.requireNonNull(name, "layer");
        return this;
    }

    /** Returns its layer, or null for the default, which is the world's first. */
    public @Nullable String layer() {
        return layer;
    }

    /** Lets it meet only these layers. Two colliders meet if each one's layer is among the other's hits. */
    public Collider hits(String first, String... more) {
        return hits(Names.listOf(first, more));
    }

    /** Lets it meet only these layers. With none, only queries find it. */
    public Collider hits(List<String> layers) {
        hits = List.copyOf(layers);
        return this;
    }

    /** Returns the layers that it meets, or null for the default, which is all. */
    public @Nullable List<String> hits() {
        return hits;
    }

    /** Overrides the body's friction: 0 to 10,000, where 1000 is a coefficient of 1. */
    public Collider friction(int value) {
        friction = OptionalInt.of(value);
        return this;
    }

    /** Returns its own friction, where 1000 is a coefficient of 1, if it does not take the body's. */
    public OptionalInt friction() {
        return friction;
    }

    /** Overrides the body's restitution: 0 to 1000 thousandths. */
    public Collider restitution(int value) {
        restitution = OptionalInt.of(value);
        return this;
    }

    /** Returns its own restitution in thousandths, if it does not take the body's. */
    public OptionalInt restitution() {
        return restitution;
    }

    /** Overrides the body's way of combining frictions. */
    public Collider frictionCombine(FrictionCombine rule) {
        frictionCombine = Objects.requireNonNull(rule, "frictionCombine");
        return this;
    }

    /** Returns its own way of combining frictions, or null if it takes the body's. */
    public @Nullable FrictionCombine frictionCombine() {
        return frictionCombine;
    }

    /** Returns a copy that can be changed on its own. */
    public Collider copy() {
        return withShape(shape);
    }

    Collider withShape(Shape other) {
        Collider copy = new Collider(other);
        copy.at = at;
        copy.facing = facing;
        copy.quaternion = quaternion;
        copy.sensor = sensor;
        copy.oneWay = oneWay;
        copy.surfaceVelocity = surfaceVelocity;
        copy.rollingResistance = rollingResistance;
        copy.enabled = enabled;
        copy.layer = layer;
        copy.hits = hits;
        copy.friction = friction;
        copy.restitution = restitution;
        copy.frictionCombine = frictionCombine;
        return copy;
    }

    /** Returns the shape and whatever is not at its default. */
    @Override
    public String toString() {
        return new Description()
                .add("shape", shape)
                .addUnless("at", at, Vec.ZERO)
                .addUnless("facing", quaternion == null ? facing : quaternion, Facing.ZERO)
                .addUnless("sensor", sensor, false)
                .addUnless("oneWay", oneWay, false)
                .addUnless("enabled", enabled, true)
                .add("layer", layer)
                .add("hits", hits)
                .add("friction", friction)
                .add("restitution", restitution)
                .add("rollingResistance", rollingResistance)
                .addUnless("surfaceVelocity", surfaceVelocity, Vec.ZERO)
                .add("frictionCombine", frictionCombine)
                .toString();
    }
}
