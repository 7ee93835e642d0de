package dev.millistep.internal.state;

import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.state.Schema.Kind;

/** What a world has one of, in a single row. */
public final class Globals extends Table {
    public static final int ROW = 0;

    public static final int SLEEP_ALLOWED = 1;
    public static final int PLANAR = 1 << 1;

    /** The step's: the last one met the cap on pairs. */
    public static final int OVERLOADED = 1 << 2;

    public static final int HAS_GRAVITY = 1 << 3;
    public static final int BOUNDED = 1 << 4;

    /** The step's, from revision 2: something has reached past the usual limit on positions, which is lifted for good. */
    public static final int FAR = 1 << 5;

    /** The next step only counts its tick. */
    public static final int SKIPPING = 1 << 6;

    /** No count can reach this many bits in any lifetime, so sums and keys made from counts cannot overflow. */
    static final int COUNT_BITS = 52;

    static final Schema SCHEMA = Schema.list("world");

    public static final int REVISION = SCHEMA.ints("physicsRevision", Kind.NUMBER, 1);
    public static final int TICK = SCHEMA.longs("tick", Kind.NUMBER, 1);

    /** The id of the newest entity. */
    public static final int ENTITIES_MADE = SCHEMA.longs("entitiesMade", Kind.NUMBER, 1);

    public static final int RANDOM = SCHEMA.longs("random", Kind.NUMBER, 1);

    /** How many keys the game's state has. */
    public static final int FIELD_COUNT = SCHEMA.ints("fieldCount", Kind.LAYOUT, 1);

    /** In contract units: low x, y, z, then high x, y, z. */
    public static final int BOUNDS = SCHEMA.ints("bounds", Kind.NUMBER, 6);

    public static final int FLAGS = SCHEMA.ints("flags", Kind.FLAGS, 1);

    /** In contract units. */
    public static final int GRAVITY = SCHEMA.ints("gravity", Kind.NUMBER, 3);

    public static final int MAX_PAIRS = SCHEMA.ints("maxPairs", Kind.NUMBER, 1);

    /** The step's: how many pairs have ever been made. */
    public static final int PAIRS_MADE = SCHEMA.longs("pairsMade", Kind.NUMBER, 1);

    /** The id of the newest joint. */
    public static final int JOINTS_MADE = SCHEMA.longs("jointsMade", Kind.NUMBER, 1);

    /** A second's ticks, or 0 for the default. */
    public static final int TICK_RATE = SCHEMA.ints("tickRate", Kind.NUMBER, 1);

    public Globals() {
        super(SCHEMA);
        addRow();
    }

    @Override
    protected void loaded(State state, int[] ordered) {
        for (int column : new int[] {TICK, ENTITIES_MADE, PAIRS_MADE}) {
            require(getLong(ROW, column) >>> COUNT_BITS == 0, "a count is out of range");
        }
        set(ROW, FIELD_COUNT, 0);
    }

    public long tick() {
        return getLong(ROW, TICK);
    }

    public boolean is(int flags) {
        return has(ROW, FLAGS, flags);
    }

    public TickRate rate() {
        return TickRate.of(get(ROW, TICK_RATE));
    }
}
