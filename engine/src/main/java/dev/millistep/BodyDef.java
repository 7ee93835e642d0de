package dev.millistep;

import dev.millistep.internal.contract.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a new entity is made from. Each setter changes this object and returns it. The world checks and copies the
 * values when it makes the entity, so one definition can make many. A value out of range throws {@link
 * ContractException} then. The units are those of {@link World}.
 *
 * <pre>{@code
 * world.dynamicBody(body().kind("runner").at(0, 2000, 0).lockRotations(true).collider(capsule(300, 200)).field("hp", 3));
 * }</pre>
 */
public final class BodyDef {
    static final int DEFAULT_FRICTION = 500;
    static final int DEFAULT_GRAVITY_SCALE = 1000;

    private final List<Collider> colliders = new ArrayList<>();
    private final SortedMap<String, Object> fields = new TreeMap<>();
    private @Nullable String name;
    private @Nullable String kind;
    private int owner = Entity.NO_OWNER;
    private Vec at = Vec.ZERO;
    private Facing facing = Facing.ZERO;
    private @Nullable Quaternion quaternion;
    private int friction = DEFAULT_FRICTION;
    private int restitution;
    private int rollingResistance;
    private FrictionCombine frictionCombine = FrictionCombine.AVERAGE;
    private boolean lockRotations;
    private boolean enabled = true;
    private OptionalInt mass = OptionalInt.empty();
    private OptionalInt damping = OptionalInt.empty();
    private OptionalInt angularDamping = OptionalInt.empty();
    private OptionalInt gravityScale = OptionalInt.empty();
    private @Nullable Vec acceleration;
    private @Nullable Vec velocity;
    private @Nullable Vec angularVelocity;
    private @Nullable CharacterDef character;

    private BodyDef() {}

    /** Returns a definition with everything at its default and no colliders yet. */
    public static BodyDef body() {
        return new BodyDef();
    }

    /** Adds a copy of a collider. A body has 1 to 256, numbered from 0 in the order they were added. */
    public BodyDef collider(Collider collider) {
        colliders.add(collider.copy());
        return this;
    }

    /** Returns this definition's own colliders, in order. The list cannot be changed, and the colliders can. */
    public List<Collider> colliders() {
        return List.copyOf(colliders);
    }

    /** Names it, for {@link World#named}. A name is not empty, does not start with # and belongs to one live entity. */
    public BodyDef name(String name) {
        this.name = Objects.requireNonNull(name, "name");
        return this;
    }

    /** Returns the name, or null. */
    public @Nullable String name() {
        return name;
    }

    /** Says what it is to the game, such as "coin", for {@link World#ofKind}. */
    public BodyDef kind(String kind) {
        this.kind = Objects.requireNonNull(kind, "kind");
        return this;
    }

    /** Returns the kind, or null. */
    public @Nullable String kind() {
        return kind;
    }

    /** Says which player it belongs to. The engine only keeps the number. */
    public BodyDef owner(int player) {
        this.owner = player;
        return this;
    }

    /** Returns the owner; {@link Entity#NO_OWNER} by default. */
    public int owner() {
        return owner;
    }

    /** Places the body's origin, in length units, within the limit on positions that {@link World} gives. */
    public BodyDef at(int x, int y, int z) {
        this.at = new Vec(x, y, z);
        return this;
    }

    /** Returns the position in length units; zeros by default. */
    public Vec at() {
        return at;
    }

    /** Turns the body, in tenths of a degree. In a plane, yaw and pitch must be 0. */
    public BodyDef facing(int yaw, int pitch, int roll) {
        this.facing = new Facing(yaw, pitch, roll);
        this.quaternion = null;
        return this;
    }

    /** Turns the body by a quaternion. In a plane, its x and y must be 0. It needs physics revision 2. */
    public BodyDef facing(Quaternion turn) {
        this.facing = turn.toFacing();
        this.quaternion = turn;
        return this;
    }

    /** Returns the turn if it was given as a quaternion, and otherwise null. {@link #facing()} has the nearest angles. */
    public @Nullable Quaternion quaternion() {
        return quaternion;
    }

    /** Returns the facing; zeros by default. */
    public Facing facing() {
        return facing;
    }

    /** Sets the friction, 0 to 10,000, where 1000 is a coefficient of 1. A contact uses the mean of both sides'. */
    public BodyDef friction(int value) {
        this.friction = value;
        return this;
    }

    /** Returns the friction, where 1000 is a coefficient of 1; 500 by default. */
    public int friction() {
        return friction;
    }

    /** Sets how much speed a bounce keeps, 0 to 1000 thousandths. A contact uses the mean of both sides'. */
    public BodyDef restitution(int value) {
        this.restitution = value;
        return this;
    }

    /** Returns the restitution in thousandths; 0 by default. */
    public int restitution() {
        return restitution;
    }

    /**
     * Resists rolling with a torque of up to this ÷ 1000 × load × radius: 0 (the default) to 1000. A pair uses the greater. It goes to
     * each collider that has none of its own, and {@link Entity#definition()} shows it there. It needs physics revision 2.
     */
    public BodyDef rollingResistance(int value) {
        this.rollingResistance = value;
        return this;
    }

    /** Returns the rolling resistance, where 1000 is a coefficient of 1; 0 by default. */
    public int rollingResistance() {
        return rollingResistance;
    }

    /** Sets how its friction combines with another body's. */
    public BodyDef frictionCombine(FrictionCombine rule) {
        this.frictionCombine = Objects.requireNonNull(rule, "frictionCombine");
        return this;
    }

    /** Returns how frictions combine; {@link FrictionCombine#AVERAGE} by default. */
    public FrictionCombine frictionCombine() {
        return frictionCombine;
    }

    /** With true, collisions do not turn it. Only a dynamic body could be turned, so others ignore this. */
    public BodyDef lockRotations(boolean on) {
        this.lockRotations = on;
        return this;
    }

    /** Returns whether rotations are locked; false by default. */
    public boolean lockRotations() {
        return lockRotations;
    }

    /** With false, the body starts switched off: see {@link World#setEnabled}. */
    public BodyDef enabled(boolean on) {
        this.enabled = on;
        return this;
    }

    /** Returns whether the body starts switched on; true by default. */
    public boolean enabled() {
        return enabled;
    }

    /** Dynamic only: the mass, 1 to 1,000,000,000, where 1000 is 1. By default it is 1000 for each 1000³ of solid colliders. */
    public BodyDef mass(int value) {
        this.mass = OptionalInt.of(value);
        return this;
    }

    /** Returns the {@code mass}, where 1000 is 1, if one was given. */
    public OptionalInt mass() {
        return mass;
    }

    /** Dynamic only: 0 (the default) to 1,000,000. Each tick divides the velocity by 1 + damping ÷ 1000 ÷ the tick rate. */
    public BodyDef damping(int value) {
        this.damping = OptionalInt.of(value);
        return this;
    }

    /** Returns the {@code damping}, in thousandths a second, if one was given. */
    public OptionalInt damping() {
        return damping;
    }

    /** Dynamic only: 0 (the default) to 1,000,000. Each tick divides the spin by 1 + angularDamping ÷ 1000 ÷ the tick rate. */
    public BodyDef angularDamping(int value) {
        this.angularDamping = OptionalInt.of(value);
        return this;
    }

    /** Returns the {@code angularDamping}, in thousandths a second, if one was given. */
    public OptionalInt angularDamping() {
        return angularDamping;
    }

    /** Dynamic only: its share of gravity, within ±100,000. The default, 1000, is all of it. */
    public BodyDef gravityScale(int value) {
        this.gravityScale = OptionalInt.of(value);
        return this;
    }

    /** Returns the {@code gravityScale} in thousandths, if one was given. */
    public OptionalInt gravityScale() {
        return gravityScale;
    }

    /** Dynamic only: a lasting acceleration that adds to gravity, within ±1,000,000 length units a second squared on each axis. */
    public BodyDef acceleration(int x, int y, int z) {
        this.acceleration = new Vec(x, y, z);
        return this;
    }

    /** Returns the {@code acceleration} in length units a second squared, or null if none was given. */
    public @Nullable Vec acceleration() {
        return acceleration;
    }

    /** Dynamic only: the starting velocity, in length units a second, of length up to 200,000. */
    public BodyDef velocity(int x, int y, int z) {
        this.velocity = new Vec(x, y, z);
        return this;
    }

    /** Returns the {@code velocity} in length units a second, or null if none was given. */
    public @Nullable Vec velocity() {
        return velocity;
    }

    /**
     * Dynamic only: the starting spin about the world's axes, in tenths of a degree a second, of length up to 72,000.
     */
    public BodyDef angularVelocity(int x, int y, int z) {
        this.angularVelocity = new Vec(x, y, z);
        return this;
    }

    /** Returns the {@code angularVelocity} in tenths of a degree a second, or null if none was given. */
    public @Nullable Vec angularVelocity() {
        return angularVelocity;
    }

    /**
     * Dynamic only: makes a body with {@code lockRotations} a character, which {@link World#walk} moves. It needs physics
     * revision 2.
     *
     * @param stepHeight the highest step that it walks up or down, from 0 to 100,000 length units
     * @param maxSlope the steepest ground on which it stands, from 0 to 850 tenths of a degree
     */
    public BodyDef character(int stepHeight, int maxSlope) {
        return character(new CharacterDef(stepHeight, maxSlope));
    }

    /** With null, it is no character. */
    BodyDef character(@Nullable CharacterDef def) {
        this.character = def;
        return this;
    }

    /** Returns how it walks, or null if it is no character. */
    public @Nullable CharacterDef character() {
        return character;
    }

    void replaceCollider(int index, Collider collider) {
        colliders.set(index, collider);
    }

    /** Gives it an {@code int} field: see {@link Fields}. */
    public BodyDef field(String key, int value) {
        return put(key, value);
    }

    /** Gives it a {@code long} field: see {@link Fields}. */
    public BodyDef field(String key, long value) {
        return put(key, value);
    }

    /** Gives it a boolean field: see {@link Fields}. */
    public BodyDef field(String key, boolean value) {
        return put(key, value);
    }

    /** Gives it a string field: see {@link Fields}. */
    public BodyDef field(String key, String value) {
        return put(key, value);
    }

    /** Gives it a field that names an entity of the same world: see {@link Fields}. */
    public BodyDef field(String key, Entity value) {
        return put(key, value);
    }

    /** Gives it a field that holds a copy of an array: see {@link Fields}. */
    public BodyDef field(String key, int[] value) {
        return put(key, value.clone());
    }

    BodyDef put(String key, Object value) {
        fields.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        return this;
    }

    SortedMap<String, Object> fields() {
        return fields;
    }

    /** Returns a key that only a body can have and that is not at its default, or null. */
    @Nullable
    String firstBodyKey() {
        return bodyKeys(new Description()).firstKey();
    }

    /** Returns a copy that can be changed on its own. */
    public BodyDef copy() {
        BodyDef copy = new BodyDef();
        colliders.forEach(copy::collider);
        copy.fields.putAll(fields);
        copy.name = name;
        copy.kind = kind;
        copy.owner = owner;
        copy.at = at;
        copy.facing = facing;
        copy.quaternion = quaternion;
        copy.friction = friction;
        copy.restitution = restitution;
        copy.rollingResistance = rollingResistance;
        copy.frictionCombine = frictionCombine;
        copy.lockRotations = lockRotations;
        copy.enabled = enabled;
        copy.mass = mass;
        copy.damping = damping;
        copy.angularDamping = angularDamping;
        copy.gravityScale = gravityScale;
        copy.acceleration = acceleration;
        copy.velocity = velocity;
        copy.angularVelocity = angularVelocity;
        copy.character = character;
        return copy;
    }

    /** Returns whatever is not at its default. */
    @Override
    public String toString() {
        Description text =
                new Description().add("name", name).add("kind", kind).addUnless("owner", owner, Entity.NO_OWNER);
        bodyKeys(text);
        fields.forEach(text::add);
        return text.toString();
    }

    private Description bodyKeys(Description text) {
        return text.addUnless("at", at, Vec.ZERO)
                .addUnless("facing", quaternion == null ? facing : quaternion, Facing.ZERO)
                .addUnless("friction", friction, DEFAULT_FRICTION)
                .addUnless("restitution", restitution, 0)
                .addUnless("rollingResistance", rollingResistance, 0)
                .addUnless("frictionCombine", frictionCombine, FrictionCombine.AVERAGE)
                .addUnless("lockRotations", lockRotations, false)
                .addUnless("enabled", enabled, true)
                .add("mass", mass)
                .add("damping", damping)
                .add("angularDamping", angularDamping)
                .add("gravityScale", gravityScale)
                .add("acceleration", acceleration)
                .add("velocity", velocity)
                .add("angularVelocity", angularVelocity)
                .add("character", character)
                .addUnless("colliders", colliders, List.of());
    }
}
