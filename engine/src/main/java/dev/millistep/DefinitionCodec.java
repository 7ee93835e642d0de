package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The encoding of a {@link BodyDef} in a call: each key that was given, as its tag and its value, in order, then 0. */
final class DefinitionCodec {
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

    private DefinitionCodec() {}

    /** Writes the definition of an entity that has just been made. */
    static void write(Internals world, long id, BodyDef def, int @Nullable [] blueprint, ByteWriter out) {
        text(NAME, def.name(), out);
        text(KIND, def.kind(), out);
        if (def.owner() != Entity.NO_OWNER) out.unsigned(OWNER).signed(def.owner());
        if (!def.at().equals(Vec.ZERO)) vector(AT, def.at(), out);
        Facing facing = def.facing();
        if (!facing.equals(Facing.ZERO)) vector(FACING, new Vec(facing.yaw(), facing.pitch(), facing.roll()), out);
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
        if (blueprint != null) out.unsigned(COLLIDERS).ints(blueprint);
        if (!def.fields().isEmpty()) {
            out.unsigned(FIELDS).unsigned(def.fields().size());
            world.state.fields.forEachOf(id, row -> world.fields.write(row, out));
        }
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

    static BodyDef read(ByteReader in, Internals world) {
        BodyDef def = BodyDef.body();
        int last = END;
        for (int tag = in.upTo(FIELDS, "a key's tag"); tag != END; tag = in.upTo(FIELDS, "a key's tag")) {
            if (tag <= last) {
                throw new MalformedException("a definition's keys are out of order");
            }
            readKey(tag, in, world, def);
            last = tag;
        }
        return def;
    }

    private static void readKey(int tag, ByteReader in, Internals world, BodyDef def) {
        switch (tag) {
            case NAME -> def.name(in.string(Limits.MAX_STRING));
            case KIND -> def.kind(in.string(Limits.MAX_STRING));
            case OWNER -> def.owner(in.signedInt());
            case AT -> def.at(in.signedInt(), in.signedInt(), in.signedInt());
            case FACING -> def.facing(in.signedInt(), in.signedInt(), in.signedInt());
            case FRICTION -> def.friction(in.signedInt());
            case RESTITUTION -> def.restitution(in.signedInt());
            case LOWER_FRICTION -> def.frictionCombine(FrictionCombine.MIN);
            case LOCKED -> def.lockRotations(true);
            case DISABLED -> def.enabled(false);
            case MASS -> def.mass(in.signedInt());
            case DAMPING -> def.damping(in.signedInt());
            case ANGULAR_DAMPING -> def.angularDamping(in.signedInt());
            case GRAVITY_SCALE -> def.gravityScale(in.signedInt());
            case ACCELERATION -> def.acceleration(in.signedInt(), in.signedInt(), in.signedInt());
            case VELOCITY -> def.velocity(in.signedInt(), in.signedInt(), in.signedInt());
            case ANGULAR_VELOCITY -> def.angularVelocity(in.signedInt(), in.signedInt(), in.signedInt());
            case COLLIDERS ->
                Blueprint.unpack(in.ints(Limits.MAX_COLLIDERS * Blueprint.WIDTH), world.layers)
                        .forEach(def::collider);
            default -> {
                for (int left = in.count(Limits.MAX_KEYS, "the number of fields"); left > 0; left--) {
                    def.put(in.string(Limits.MAX_STRING), Param.VALUE.read(in, world));
                }
            }
        }
    }
}
