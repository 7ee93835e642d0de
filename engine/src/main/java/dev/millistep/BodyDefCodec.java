package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.State;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries a {@link BodyDef} to and from a call's bytes, and reads one back from the tables. The bytes are each key that was
 * given, as its tag and its value, in order, and then 0.
 */
final class BodyDefCodec {
    private static final int END = 0;
    private static final int NAME = 1;
    private static final int KIND = 2;
    private static final int OWNER = 3;
    private static final int AT = 4;
    private static final int FACING = 5;
    private static final int FRICTION = 6;
    private static final int RESTITUTION = 7;
    private static final int LOWER_FRICTION = 8;
    private static final int LOCKED = 9;
    private static final int DISABLED = 10;
    private static final int MASS = 11;
    private static final int DAMPING = 12;
    private static final int ANGULAR_DAMPING = 13;
    private static final int GRAVITY_SCALE = 14;
    private static final int ACCELERATION = 15;
    private static final int VELOCITY = 16;
    private static final int ANGULAR_VELOCITY = 17;
    private static final int COLLIDERS = 18;
    private static final int FIELDS = 19;
    private static final int QUATERNION = 20;
    private static final int CHARACTER = 21;
    private static final int LAST_TAG = CHARACTER;

    private BodyDefCodec() {}

    /** Writes the definition of an entity that has just been made. */
    static void write(long id, BodyDef def, BodySpec spec, FieldStore fields, ByteWriter out) {
        text(NAME, def.name(), out);
        text(KIND, def.kind(), out);
        if (def.owner() != Entity.NO_OWNER) out.unsigned(OWNER).signed(def.owner());
        if (!def.at().equals(Vec.ZERO)) vector(AT, def.at(), out);
        Facing facing = def.facing();
        Quaternion turn = def.quaternion();
        if (turn == null && !facing.equals(Facing.ZERO)) {
            vector(FACING, new Vec(facing.yaw(), facing.pitch(), facing.roll()), out);
        }
        if (def.friction() != BodyDef.DEFAULT_FRICTION) out.unsigned(FRICTION).signed(def.friction());
        if (def.restitution() != 0) out.unsigned(RESTITUTION).signed(def.restitution());
        if (def.frictionCombine() == FrictionCombine.MIN) out.unsigned(LOWER_FRICTION);
        if (def.lockRotations()) out.unsigned(LOCKED);
        if (!def.enabled()) out.unsigned(DISABLED);
        number(MASS, def.mass(), out);
        number(DAMPING, def.damping(), out);
        number(ANGULAR_DAMPING, def.angularDamping(), out);
        number(GRAVITY_SCALE, def.gravityScale(), out);
        vector(ACCELERATION, def.acceleration(), out);
        vector(VELOCITY, def.velocity(), out);
        vector(ANGULAR_VELOCITY, def.angularVelocity(), out);
        if (spec.hasBody()) out.unsigned(COLLIDERS).ints(spec.blueprint);
        if (!def.fields().isEmpty()) {
            out.unsigned(FIELDS).unsigned(def.fields().size());
            fields.writeAll(id, out);
        }
        if (turn != null) {
            out.unsigned(QUATERNION)
                    .signed(turn.x())
                    .signed(turn.y())
                    .signed(turn.z())
                    .signed(turn.w());
        }
        if (spec.walks) out.unsigned(CHARACTER).signed(spec.stepHeight).signed(spec.maxSlope);
        out.unsigned(END);
    }

    private static void text(int tag, @Nullable String text, ByteWriter out) {
        if (text != null) out.unsigned(tag).string(text);
    }

    private static void number(int tag, OptionalInt number, ByteWriter out) {
        if (number.isPresent()) out.unsigned(tag).signed(number.getAsInt());
    }

    private static void vector(int tag, @Nullable Vec v, ByteWriter out) {
        if (v != null) {
            out.unsigned(tag).signed(v.x()).signed(v.y()).signed(v.z());
        }
    }

    /** Reads a definition. {@code fieldValue} reads one field's type and value from the same bytes. */
    static BodyDef read(
            ByteReader in,
            Layers layers,
            Function<String, @Nullable Geometry> geometries,
            Supplier<Object> fieldValue) {
        BodyDef def = BodyDef.body();
        int last = END;
        for (int tag = in.upTo(LAST_TAG, "a key's tag"); tag != END; tag = in.upTo(LAST_TAG, "a key's tag")) {
            if (tag <= last) {
                throw new MalformedException("a definition's keys are out of order");
            }
            readKey(tag, in, layers, geometries, fieldValue, def);
            last = tag;
        }
        return def;
    }

    private static void readKey(
            int tag,
            ByteReader in,
            Layers layers,
            Function<String, @Nullable Geometry> geometries,
            Supplier<Object> fieldValue,
            BodyDef def) {
        switch (tag) {
            case NAME -> def.name(in.string(ContractLimits.MAX_STRING));
            case KIND -> def.kind(in.string(ContractLimits.MAX_STRING));
            case OWNER -> def.owner(in.signedInt());
            case AT -> def.at(in.signedInt(), in.signedInt(), in.signedInt());
            case FACING -> def.facing(in.signedInt(), in.signedInt(), in.signedInt());
            case QUATERNION ->
                def.facing(new Quaternion(in.signedInt(), in.signedInt(), in.signedInt(), in.signedInt()));
            case FRICTION -> def.friction(in.signedInt());
            case RESTITUTION -> def.restitution(in.signedInt());
            case LOWER_FRICTION -> def.frictionCombine(FrictionCombine.MIN);
            case LOCKED -> def.lockRotations(true);
            case CHARACTER -> def.character(in.signedInt(), in.signedInt());
            case DISABLED -> def.enabled(false);
            case MASS -> def.mass(in.signedInt());
            case DAMPING -> def.damping(in.signedInt());
            case ANGULAR_DAMPING -> def.angularDamping(in.signedInt());
            case GRAVITY_SCALE -> def.gravityScale(in.signedInt());
            case ACCELERATION -> def.acceleration(in.signedInt(), in.signedInt(), in.signedInt());
            case VELOCITY -> def.velocity(in.signedInt(), in.signedInt(), in.signedInt());
            case ANGULAR_VELOCITY -> def.angularVelocity(in.signedInt(), in.signedInt(), in.signedInt());
            case COLLIDERS ->
                ColliderCodec.unpack(
                                in.ints(ContractLimits.MAX_COLLIDERS * (Blueprint.WIDTH + Blueprint.SURFACE_WIDTH)),
                                layers,
                                geometries)
                        .forEach(def::collider);
            default -> {
                for (int left = in.count(ContractLimits.MAX_KEYS, "the number of fields"); left > 0; left--) {
                    def.put(in.string(ContractLimits.MAX_STRING), fieldValue.get());
                }
            }
        }
    }

    /** For a row in the entities. */
    static BodyType typeOf(State state, int row) {
        int body = state.entities.get(row, Entities.BODY);
        return body == NONE
                ? BodyType.NONE
                : BodyType.withCode(bodiesOf(state, row).type(body));
    }

    private static Bodies bodiesOf(State state, int row) {
        return state.entities.isDestroyed(row) ? state.graves : state.bodies;
    }

    /** Reads an entity back as it stands, from its row and its handle. */
    static BodyDef load(State state, int row, Layers layers, Entity e) {
        BodyType type = typeOf(state, row);
        BodyDef def = type == BodyType.NONE ? BodyDef.body() : loadBuild(state, row, layers);
        String name = e.name();
        String kind = e.kind();
        if (name != null) def.name(name);
        if (kind != null) def.kind(kind);
        def.owner(e.owner());
        e.fields().forEach(def::put);
        if (type != BodyType.NONE) {
            def.at(e.x(), e.y(), e.z()).facing(e.yaw(), e.pitch(), e.roll());
        }
        if (type == BodyType.DYNAMIC) {
            def.velocity(e.vx(), e.vy(), e.vz()).angularVelocity(e.wx(), e.wy(), e.wz());
        }
        return def;
    }

    /** Reads back what a body is made of, without its identity, pose or motion. */
    static BodyDef loadBuild(State state, int row, Layers layers) {
        return loadBuild(state, row, layers, typeOf(state, row));
    }

    /** The same, as it would be with some type. One that is dynamic again has the values that it had. */
    static BodyDef loadBuild(State state, int row, Layers layers, BodyType type) {
        Entities entities = state.entities;
        Bodies bodies = bodiesOf(state, row);
        int body = entities.get(row, Entities.BODY);
        BodyDef def = BodyDef.body()
                .friction(entities.get(row, Entities.FRICTION))
                .restitution(entities.get(row, Entities.RESTITUTION))
                .frictionCombine(
                        entities.get(row, Entities.LOWER_FRICTION) == 0 ? FrictionCombine.AVERAGE : FrictionCombine.MIN)
                .lockRotations(type == typeOf(state, row) && bodies.is(body, Bodies.LOCKED))
                .enabled(!bodies.is(body, Bodies.DISABLED));
        ColliderCodec.unpack(Blueprint.of(state, row), layers, state.geometries::withId)
                .forEach(def::collider);
        int[] values = type == BodyType.DYNAMIC ? dynamicValues(state, row) : null;
        if (values != null) {
            def.mass(values[0])
                    .damping(values[1])
                    .angularDamping(values[2])
                    .gravityScale(values[3])
                    .acceleration(values[4], values[5], values[6])
                    .lockRotations(values[7] != 0)
                    .character(values[8] == NONE ? null : new CharacterDef(values[8], values[9]));
        }
        return def;
    }

    /** Packs what only a dynamic body has. For a body of another type it is what that had, or null if it was never dynamic. */
    static int @Nullable [] dynamicValues(State state, int row) {
        if (typeOf(state, row) != BodyType.DYNAMIC) {
            return state.entities.getArray(row, Entities.DYNAMIC_VALUES);
        }
        Bodies bodies = bodiesOf(state, row);
        int body = state.entities.get(row, Entities.BODY);
        int character = state.entities.isDestroyed(row) ? NONE : state.characters.of(body);
        return new int[] {
            bodies.get(body, Bodies.MASS),
            bodies.get(body, Bodies.DAMPING),
            bodies.get(body, Bodies.ANGULAR_DAMPING),
            bodies.get(body, Bodies.GRAVITY_SCALE),
            bodies.get(body, Bodies.ACCELERATION),
            bodies.get(body, Bodies.ACCELERATION + 1),
            bodies.get(body, Bodies.ACCELERATION + 2),
            bodies.is(body, Bodies.LOCKED) ? 1 : 0,
            character == NONE ? NONE : state.characters.get(character, Characters.STEP_HEIGHT),
            character == NONE ? 0 : state.characters.get(character, Characters.MAX_SLOPE)
        };
    }
}
