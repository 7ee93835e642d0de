package dev.millistep;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.blueprint.Shapes;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.contract.TurnCheck;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.shape.Hull;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Holds a {@link BodyDef} to the contract, for the call that {@link Check} is on. It changes nothing in the world. */
final class BodyDefCheck {
    private final State state;
    private final Check check;
    private final TurnCheck turns;
    private final Layers layers;
    private final EntityHandles entities;
    private final BodyFactory factory;

    BodyDefCheck(State state, Check check, Layers layers, EntityHandles entities, BodyFactory factory) {
        this.state = state;
        this.check = check;
        this.layers = layers;
        this.entities = entities;
        this.factory = factory;
        turns = new TurnCheck(state.globals, check);
    }

    /** Checks what any entity has. */
    void entity(BodyDef def) {
        String name = def.name();
        if (name != null) {
            check.name("name", name);
            int holder = state.entities.named(name);
            if (holder != Table.NONE) {
                throw check.refuse(
                        "name",
                        "name " + Names.quoted(name) + " is taken by entity id=" + state.entities.id(holder) + ".");
            }
        }
        String kind = def.kind();
        if (kind != null) {
            check.text("kind", kind);
        }
        if (def.fields().size() > ContractLimits.MAX_KEYS) {
            throw check.refuse(
                    "fields",
                    "fields has " + def.fields().size() + " keys, and may have at most " + ContractLimits.MAX_KEYS
                            + ".");
        }
        def.fields().forEach((key, value) -> {
            check.text("fields", key);
            Fields.checkValue(check, entities, "fields." + key, value);
        });
    }

    /** Checks that a definition has nothing of a body. */
    BodySpec bodiless(BodyDef def) {
        String given = def.firstBodyKey();
        if (given != null) {
            throw check.refuse(
                    given,
                    given + " needs a body, and spawn makes none. Use dynamicBody, kinematicBody or staticBody.");
        }
        return specOf(def, BodyType.NONE, new int[0]);
    }

    /** Checks where a body starts, and how fast. */
    void start(BodyDef def, BodyType type) {
        if (!state.globals.is(Globals.HAS_GRAVITY)) {
            throw check.refuse(
                    "", "a world with bodies must declare gravity. Try gravity(0, -40000, 0), or zeros for none.");
        }
        axes("at", def.at(), ContractLimits.maxPosition(state.globals));
        Quaternion turn = def.quaternion();
        if (turn == null) {
            turns.facing(
                    "facing[0]", def.facing().yaw(), "facing[1]", def.facing().pitch());
        } else {
            turns.quaternion("facing", turn.x(), turn.y());
        }
        dynamicOnly("velocity", def.velocity(), type);
        dynamicOnly("angularVelocity", def.angularVelocity(), type);
        Vec velocity = inPlane(def.velocity(), state.globals);
        check.length("velocity", velocity.x(), velocity.y(), velocity.z(), ContractLimits.MAX_SET_SPEED);
        Vec spin = aboutZInPlane(def.angularVelocity(), state.globals);
        turns.spin("angularVelocity", spin.x(), spin.y(), spin.z(), def.lockRotations());
    }

    /** Checks what a body is made of, and leaves it measured in the {@link BodyFactory}. */
    BodySpec build(BodyDef def, BodyType type) {
        check.range("friction", def.friction(), 0, ContractLimits.MAX_FRICTION);
        check.range("restitution", def.restitution(), 0, ContractLimits.MAX_RESTITUTION);
        dynamicOnly("mass", def.mass(), type, 1, ContractLimits.MAX_MASS);
        dynamicOnly("damping", def.damping(), type, 0, ContractLimits.MAX_DAMPING);
        dynamicOnly("angularDamping", def.angularDamping(), type, 0, ContractLimits.MAX_DAMPING);
        dynamicOnly(
                "gravityScale",
                def.gravityScale(),
                type,
                -ContractLimits.MAX_GRAVITY_SCALE,
                ContractLimits.MAX_GRAVITY_SCALE);
        rollingResistance(def.rollingResistance());
        character(def, type);
        dynamicOnly("acceleration", def.acceleration(), type);
        axes("acceleration", inPlane(def.acceleration(), state.globals), ContractLimits.MAX_ACCELERATION);
        List<Collider> colliders = def.colliders();
        if (colliders.isEmpty() || colliders.size() > ContractLimits.MAX_COLLIDERS) {
            throw check.refuse(
                    "colliders",
                    "colliders has " + colliders.size() + ", and a body needs from 1 to " + ContractLimits.MAX_COLLIDERS
                            + ".");
        }
        int[] blueprint = new int[colliders.size() * Blueprint.WIDTH];
        for (int i = 0; i < colliders.size(); i++) {
            try {
                collider(colliders.get(i), type, blueprint, i);
            } catch (ContractException refusal) {
                String path = "colliders[" + i + "].";
                throw check.refuse(path + refusal.argument(), path + refusal.problem());
            }
        }
        BodySpec spec = specOf(def, type, ColliderCodec.addSurfaces(blueprint, colliders, def.rollingResistance()));
        for (int i = 0; i < colliders.size(); i++) {
            spec.geometry[i] = colliders.get(i).shape().geometry;
        }
        long reach = Scales.readLength(factory.gather(spec));
        if (type == BodyType.DYNAMIC) {
            spec.mass = weigh(def, reach);
        }
        return spec;
    }

    private void character(BodyDef def, BodyType type) {
        CharacterDef character = def.character();
        if (character == null) {
            return;
        }
        requireRevision2(state.globals, check, "character", "a body that walks");
        dynamicOnly("character", character, type);
        if (!def.lockRotations()) {
            throw check.refuse("lockRotations", "lockRotations is off, and a character needs it on.");
        }
        check.range("character.stepHeight", character.stepHeight(), 0, Characters.MAX_STEP_HEIGHT);
        check.range("character.maxSlope", character.maxSlope(), 0, Characters.STEEPEST_SLOPE);
    }

    /** Reads back what an entity's body would be made of, if it had some type. */
    BodyDef madeOf(int row, BodyType type) {
        return BodyDefCodec.loadBuild(state, row, layers, type);
    }

    /** The same with another shape for one collider. */
    BodySpec reshaped(int row, int index, Shape shape, int x, int y, int z) {
        requireRevision2(state.globals, check, "shape", "a change of shape");
        BodyType type = BodyDefCodec.typeOf(state, row);
        BodyDef def = madeOf(row, type);
        List<Collider> colliders = def.colliders();
        check.range("collider", index, 0, colliders.size() - 1);
        def.replaceCollider(index, colliders.get(index).withShape(shape).at(x, y, z));
        return build(def, type);
    }

    /** Returns a checked collider as it would stand on an entity's body. */
    Solid placed(int row, BodySpec spec, int index) {
        return factory.place(spec, index, state.entities.get(row, Entities.BODY), new Solid());
    }

    /** The same with another type. */
    BodySpec retyped(int row, BodyType type) {
        requireRevision2(state.globals, check, "type", "a change of type");
        if (type == BodyType.NONE) {
            throw check.refuse("type", "type is none, and must be dynamic, kinematic or static.");
        }
        return build(madeOf(row, type), type);
    }

    /** The same with another way of walking, or none. */
    BodySpec walking(int row, @Nullable CharacterDef character) {
        requireRevision2(state.globals, check, "character", "a body that walks");
        BodyType type = BodyDefCodec.typeOf(state, row);
        BodyDef def = madeOf(row, type).character(character);
        return build(def.lockRotations(def.lockRotations() || character != null), type);
    }

    /** Reads a body back from its entity's row, and checks that as {@link #build} does a game's definition. */
    BodySpec rebuild(int row) {
        return build(BodyDefCodec.loadBuild(state, row, layers), BodyDefCodec.typeOf(state, row));
    }

    private BodySpec specOf(BodyDef def, BodyType type, int[] blueprint) {
        BodySpec spec = new BodySpec(type.code(), blueprint);
        spec.enabled = def.enabled();
        spec.friction = def.friction();
        spec.restitution = def.restitution();
        spec.lowerFriction = def.frictionCombine() == FrictionCombine.MIN;
        spec.lockRotations = def.lockRotations();
        CharacterDef character = def.character();
        if (character != null) {
            spec.walks = true;
            spec.stepHeight = character.stepHeight();
            spec.maxSlope = character.maxSlope();
        }
        spec.damping = def.damping().orElse(0);
        spec.angularDamping = def.angularDamping().orElse(0);
        spec.gravityScale = def.gravityScale().orElse(BodyDef.DEFAULT_GRAVITY_SCALE);
        Vec acceleration = inPlane(def.acceleration(), state.globals);
        spec.acceleration.set(acceleration.x(), acceleration.y(), acceleration.z());
        return spec;
    }

    /** Each refusal from here starts with its argument's name, so that a path can go in front. */
    private void collider(Collider collider, BodyType type, int[] blueprint, int index) {
        Shapes.check(check, collider.shape().numbers, type == BodyType.DYNAMIC);
        if (collider.shape().geometry != null) {
            geometry(collider, type);
        }
        if (collider.oneWay()) {
            requireRevision2(state.globals, check, "oneWay", "on");
            if (collider.sensor()) {
                throw check.refuse("oneWay", "oneWay is on, and a sensor is solid from no side.");
            }
        }
        if (collider.quaternion() != null) {
            requireRevision2(state.globals, check, "facing", "a quaternion");
        }
        axes("at", collider.at(), ContractLimits.MAX_POSITION);
        check.range("friction", collider.friction().orElse(0), 0, ContractLimits.MAX_FRICTION);
        check.range("restitution", collider.restitution().orElse(0), 0, ContractLimits.MAX_RESTITUTION);
        rollingResistance(collider.rollingResistance().orElse(0));
        Vec belt = collider.surfaceVelocity();
        if (!belt.equals(Vec.ZERO)) {
            requireRevision2(state.globals, check, "surfaceVelocity", belt.toString());
            check.length("surfaceVelocity", belt.x(), belt.y(), belt.z(), Colliders.MAX_SURFACE_SPEED);
        }
        String layer = collider.layer();
        List<String> hits = collider.hits();
        ColliderCodec.pack(
                collider,
                layer == null ? 0 : layers.index(layer, "layer"),
                hits == null ? Layers.ALL : layers.mask(hits, "hits"),
                blueprint,
                index);
    }

    private void rollingResistance(int value) {
        check.range("rollingResistance", value, 0, Colliders.MAX_ROLLING_RESISTANCE);
        if (value != 0) {
            requireRevision2(state.globals, check, "rollingResistance", String.valueOf(value));
        }
    }

    private void geometry(Collider collider, BodyType type) {
        String kind = "a " + Names.lowerCase(collider.shape().type());
        requireRevision2(state.globals, check, "shape", kind);
        if (collider.shape().geometry instanceof Hull hull) {
            if (type == BodyType.DYNAMIC && hull.innerRadius < Scales.length(ContractLimits.MIN_HULL_DEPTH)) {
                throw check.refuse(
                        "shape.points",
                        "shape.points make a hull too thin for a dynamic body, whose centroid must be at least "
                                + ContractLimits.MIN_HULL_DEPTH + " inside every face.");
            }
        } else if (type == BodyType.DYNAMIC) {
            throw check.refuse(
                    "shape",
                    "shape is " + kind + ", which only a static or kinematic body may have. Use a hull, or for a"
                            + " concave shape a hull for each convex part.");
        } else if (collider.sensor()) {
            throw check.refuse("sensor", "sensor is on, and " + kind + " has no inside to sense with. Use a hull.");
        }
    }

    /** Returns the mass of the dynamic body that the factory has gathered. */
    private int weigh(BodyDef def, long reach) {
        if (reach > ContractLimits.MAX_DYNAMIC_REACH) {
            throw check.refuse(
                    "colliders",
                    "colliders reach " + reach + " from the origin, and a dynamic body's may reach at most "
                            + ContractLimits.MAX_DYNAMIC_REACH + ".");
        }
        long mass = factory.weigh();
        if (!def.mass().isPresent() && mass > ContractLimits.MAX_MASS) {
            throw check.refuse(
                    "mass",
                    "its colliders would weigh " + mass + ", and the most is " + ContractLimits.MAX_MASS
                            + ". Give it a mass.");
        }
        return def.mass().orElse(Fixed.saturate(mass));
    }

    private void axes(String argument, Vec vector, int limit) {
        check.axes(argument, vector.x(), vector.y(), vector.z(), limit);
    }

    private void dynamicOnly(String argument, OptionalInt value, BodyType type, int min, int max) {
        if (value.isPresent()) {
            dynamicOnly(argument, value.getAsInt(), type);
            check.range(argument, value.getAsInt(), min, max);
        }
    }

    private void dynamicOnly(String argument, @Nullable Object value, BodyType type) {
        if (value != null && type != BodyType.DYNAMIC) {
            throw check.refuse(
                    argument,
                    argument + " is " + value + ", and only a dynamic body may have one. This one is "
                            + Names.lowerCase(type) + ".");
        }
    }

    /** Returns a definition's vector as a world takes it. */
    static Vec inPlane(@Nullable Vec vector, Globals globals) {
        if (vector == null) {
            return Vec.ZERO;
        }
        return globals.is(Globals.PLANAR) ? new Vec(vector.x(), vector.y(), 0) : vector;
    }

    static Vec aboutZInPlane(@Nullable Vec spin, Globals globals) {
        if (spin == null) {
            return Vec.ZERO;
        }
        return globals.is(Globals.PLANAR) ? new Vec(0, 0, spin.z()) : spin;
    }
}
