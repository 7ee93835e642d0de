package dev.millistep.internal.call;

/** The kinds of argument that a {@link Call} has. Numbers and ids are signed. */
public enum Param {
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
    JOINT_DEFINITION,
    /** The numbers of a shape, as a blueprint has them. */
    SHAPE
}
