package dev.millistep.internal.state;

import dev.millistep.internal.state.Schema.Kind;

/** The last step's contacts, in rows from 0 and in the contract's order and units. A has the lower id. */
public final class ContactEvents extends Table {
    static final Schema SCHEMA = Schema.list("contact");

    public static final int ID_A = SCHEMA.longs("a", Kind.NUMBER, 1);
    public static final int ID_B = SCHEMA.longs("b", Kind.NUMBER, 1);
    public static final int COLLIDER_A = SCHEMA.ints("colliderA", Kind.NUMBER, 1);
    public static final int COLLIDER_B = SCHEMA.ints("colliderB", Kind.NUMBER, 1);
    public static final int FORCE = SCHEMA.longs("force", Kind.NUMBER, 1);
    public static final int POINT = SCHEMA.ints("point", Kind.NUMBER, 3);

    /** From B towards A. */
    public static final int NORMAL = SCHEMA.ints("normal", Kind.NUMBER, 3);

    /** One more than the index of the triangle that was hit, or 0. */
    public static final int PART = SCHEMA.ints("part", Kind.NUMBER, 1);

    public ContactEvents() {
        super(SCHEMA);
    }
}
