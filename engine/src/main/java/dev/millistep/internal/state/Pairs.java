package dev.millistep.internal.state;

import dev.millistep.internal.state.Schema.Kind;

/**
 * One row for each two colliders whose bounds overlap and that can meet, or for a solid and each triangle near it. The step writes them all. In a solid pair,
 * collider A is on a dynamic body. Each collider has a list of its pairs, newest first.
 */
public class Pairs extends Table {
    /** At least one of the two is a sensor. */
    public static final int SENSING = 1;

    /** Solids touch, in the contract's sense; for a sensing pair, the shapes overlap. */
    public static final int TOUCHING = 1 << 1;

    /** Sensing pairs only: the two no longer meet, and the pair goes once its exit has been reported. */
    public static final int ENDED = 1 << 3;

    /** It is new, or one of its bodies has jumped, so its normal, gap and manifold say nothing until it is measured. */
    public static final int NEEDS_MEASURING = 1 << 5;

    /** Both colliders are on dynamic bodies. It spares a step a look at the rows of static ones. */
    public static final int BOTH_DYNAMIC = 1 << 6;

    /** Solid pairs only: a collider is one-way. While the second is set too, the two pass through each other. */
    public static final int ONE_WAY = 1 << 7;

    public static final int PASSING = 1 << 8;

    private static final Schema SCHEMA = new Schema("pair");

    /** The order in which pairs were made, which is their canonical order. */
    public static final int SERIAL = SCHEMA.longs("serial", Kind.NUMBER, 1);

    public static final int A = SCHEMA.ints("a", Kind.COLLIDER, 1);
    public static final int B = SCHEMA.ints("b", Kind.COLLIDER, 1);
    private static final int LINKS = SCHEMA.ints("links", Kind.LAYOUT, EndLists.LINK_INTS);
    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /** From B towards A, or zero until it has been measured. */
    public static final int NORMAL = SCHEMA.ints("normal", Kind.DIRECTION, 3);

    /** The gap along the normal is at least this. */
    public static final int GAP = SCHEMA.ints("gap", Kind.LENGTH, 1);

    /** Its row in {@link Manifolds}, or NONE. */
    public static final int MANIFOLD = SCHEMA.ints("manifold", Kind.LAYOUT, 1);

    private static final Schema COMMON = SCHEMA.copy();

    /** In a solid pair whose B is a surface, one more than the index of its triangle. Revision 1's pairs lack this. */
    private static final int PART = SCHEMA.ints("part", Kind.NUMBER, 1);

    final Colliders colliders;
    private final EndLists lists;

    Pairs(Colliders colliders) {
        this(SCHEMA, colliders);
    }

    Pairs(Schema schema, Colliders colliders) {
        super(schema);
        this.colliders = colliders;
        lists = new EndLists(this, A, LINKS, colliders, Colliders.FIRST_PAIR);
    }

    /** The columns that every revision's pairs begin with. */
    static Schema commonColumns() {
        return COMMON.copy();
    }

    /** B's triangle, or NONE. */
    public final int triangle(int pair) {
        return get(pair, PART) - 1;
    }

    public final void setTriangle(int pair, int triangle) {
        set(pair, PART, triangle + 1);
    }

    /** Adds a pair that has yet to be measured. Its serial must be the highest so far. */
    public final int add(long serial, int a, int b, int flags) {
        int pair = addRow();
        setLong(pair, SERIAL, serial);
        set(pair, A, a);
        set(pair, B, b);
        set(pair, FLAGS, flags | NEEDS_MEASURING);
        set(pair, MANIFOLD, NONE);
        link(pair);
        return pair;
    }

    public final int first(int collider) {
        return colliders.get(collider, Colliders.FIRST_PAIR);
    }

    /** The pair after this one in a collider's list, or NONE. */
    public final int next(int pair, int collider) {
        return lists.next(pair, collider);
    }

    public final int other(int pair, int collider) {
        return get(pair, A) ^ get(pair, B) ^ collider;
    }

    public final boolean is(int pair, int flags) {
        return has(pair, FLAGS, flags);
    }

    /** Puts a pair at the head of both its lists. Linking all pairs in order of serial rebuilds the lists. */
    public final void link(int pair) {
        lists.link(pair, get(pair, A));
        lists.link(pair, get(pair, B));
    }

    /** Changes every row number that names a pair, or that a pair holds, before the rows are moved. */
    public final void renumber(RowOrder order, RowOrder manifoldOrder) {
        for (int pair = 0; pair < end(); pair++) {
            if (isLive(pair)) {
                for (int side = 0; side < 2; side++) {
                    int links = LINKS + 2 * side;
                    if (get(pair, links + 1) == NONE) {
                        colliders.set(get(pair, A + side), Colliders.FIRST_PAIR, order.targetOf(pair));
                    }
                    order.renumber(this, pair, links);
                    order.renumber(this, pair, links + 1);
                }
                manifoldOrder.renumber(this, pair, MANIFOLD);
            }
        }
    }

    public final void remove(int pair) {
        lists.unlink(pair, get(pair, A));
        lists.unlink(pair, get(pair, B));
        removeRow(pair);
    }
}
