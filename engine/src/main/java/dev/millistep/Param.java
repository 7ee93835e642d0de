package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;

/** The kinds of argument that a {@link Call} has, and how each is read. Numbers and ids are signed. */
enum Param {
    INT,
    LONG,
    /** 0 or 1. */
    FLAG,
    TEXT,
    /** An id. */
    ENTITY,
    /** An entity's id, or 0 for the game's state. */
    FIELDS,
    /** A layer's index. */
    LAYER,
    /** A bit for each layer. */
    LAYER_MASK,
    /** A field's type, and its value. */
    VALUE,
    DEFINITION,
    /** An id. */
    JOINT,
    JOINT_DEFINITION;

    /** Returns the argument as the public method takes it. Whether the world will accept it is that method's business. */
    Object read(ByteReader in, Internals world) {
        return switch (this) {
            case INT -> Integer.valueOf(in.signedInt());
            case LONG -> Long.valueOf(in.signed());
            case FLAG -> Boolean.valueOf(flag(in.signed()));
            case TEXT -> in.string(Limits.MAX_STRING);
            case ENTITY -> world.entities.handle(in.signed());
            case FIELDS -> fields(in.signed(), world);
            case LAYER -> world.layers.name(in.signedInt());
            case LAYER_MASK -> world.layers.names(in.signedInt());
            case VALUE -> value(in, world);
            case DEFINITION -> DefinitionCodec.read(in, world);
            case JOINT -> world.joints.handle(in.signed());
            case JOINT_DEFINITION -> JointCodec.read(in, world);
        };
    }

    private static boolean flag(long value) {
        if (value != 0 && value != 1) {
            throw new MalformedException("a boolean is " + value);
        }
        return value == 1;
    }

    private static Fields fields(long owner, Internals world) {
        return owner == 0 ? world.gameState : new Fields(world, world.entities.handle(owner));
    }

    private static Object value(ByteReader in, Internals world) {
        return switch (FieldStore.typeOf(in.upTo(FieldStore.highestCode(), "a field's type"))) {
            case INT -> INT.read(in, world);
            case LONG -> LONG.read(in, world);
            case BOOLEAN -> FLAG.read(in, world);
            case STRING -> TEXT.read(in, world);
            case ENTITY -> ENTITY.read(in, world);
            case INTS -> in.ints(Limits.MAX_ARRAY);
        };
    }
}
