package dev.millistep.internal.state;

import dev.millistep.internal.state.Schema.Kind;
import java.util.function.IntConsumer;

/** One row for each entity that can be read: the live ones, and those destroyed so lately that an event may name them. */
public final class Entities extends Table {
    /** How many ids {@link #recent} remembers at first. It grows with the table, and is always a power of two. */
    private static final int RECENT_IDS = 2048;

    static final Schema SCHEMA = new Schema("entity");

    public static final int ID = SCHEMA.longs("id", Kind.NUMBER, 1);

    /** 0 while it lives, and then one more than the tick at which it was destroyed. */
    public static final int DESTROYED = SCHEMA.longs("destroyed", Kind.NUMBER, 1);

    public static final int NAME = SCHEMA.text("name");
    public static final int KIND = SCHEMA.text("kind");
    public static final int OWNER = SCHEMA.ints("owner", Kind.NUMBER, 1);
    public static final int BORN = SCHEMA.longs("born", Kind.NUMBER, 1);

    /** These three are the body's own, for the colliders that do not override them. */
    public static final int FRICTION = SCHEMA.ints("friction", Kind.NUMBER, 1);

    public static final int RESTITUTION = SCHEMA.ints("restitution", Kind.NUMBER, 1);

    public static final int LOWER_FRICTION = SCHEMA.ints("lowerFriction", Kind.NUMBER, 1);

    /** The colliders as their author gave them, or null if it has no body. */
    public static final int BLUEPRINT = SCHEMA.array("blueprint");

    /** Its row in the bodies or, once destroyed, in the graves. NONE if it has no body. */
    public static final int BODY = SCHEMA.ints("body", Kind.LAYOUT, 1);

    public static final int FIELD_COUNT = SCHEMA.ints("fieldCount", Kind.LAYOUT, 1);

    /** Tells handles which of the entities that had this id, in different futures, it is. */
    public static final int INCARNATION = SCHEMA.longs("incarnation", Kind.LAYOUT, 1);

    /** What a body had that only a dynamic one can, for when it is dynamic again. Otherwise null. */
    public static final int DYNAMIC_VALUES = SCHEMA.array("dynamicValues");

    public static final int DYNAMIC_VALUE_COUNT = 10;

    private final RowIndex byId = new RowIndex();
    private final RowIndex byName = new RowIndex();
    private final RowIndex byKind = new RowIndex();
    private final RowIndex byDeath = new RowIndex();

    /** Guesses at the row of an id, by its lowest bits, which save a walk down the index. */
    private int[] recent = new int[RECENT_IDS];

    public Entities() {
        super(SCHEMA, OWNER);
    }

    public long id(int row) {
        return getLong(row, ID);
    }

    public boolean isDestroyed(int row) {
        return getLong(row, DESTROYED) != 0;
    }

    public int aliveCount() {
        return size() - byDeath.size();
    }

    /** The row of an id, alive or not, or NONE. */
    public int find(long id) {
        if (recent.length < end()) {
            recent = new int[2 * Integer.highestOneBit(end())];
        }
        int guess = (int) id & (recent.length - 1);
        if (isLive(recent[guess]) && id(recent[guess]) == id) {
            return recent[guess];
        }
        int row = byId.find(id, "", 0);
        recent[guess] = Math.max(row, 0);
        return row;
    }

    /** The row in the bodies of a live entity with a body, or NONE. */
    public int bodyOf(long id) {
        int row = find(id);
        return row == NONE || isDestroyed(row) ? NONE : get(row, BODY);
    }

    public int named(String name) {
        return byName.find(0, name, 0);
    }

    /** Visits every row, destroyed or not, in id order. */
    public void forEach(IntConsumer visitor) {
        byId.forEach(visitor);
    }

    public void forEachOfKind(String kind, IntConsumer visitor) {
        byKind.forEach(0, kind, visitor);
    }

    /** Some entity that was destroyed at this tick, or NONE. */
    public int destroyedAt(long tick) {
        return byDeath.firstOf(tick + 1);
    }

    @Override
    protected void loaded(State state, int[] ordered) {
        long tick = state.globals.tick();
        long made = state.globals.getLong(Globals.ROW, Globals.ENTITIES_MADE);
        for (int row : ordered) {
            long born = getLong(row, BORN);
            long destroyed = getLong(row, DESTROYED);
            String name = getText(row, NAME);
            require(id(row) >= 1 && id(row) <= made, "its id has not been given out");
            require(born >= 0 && born <= tick, "it was made in the future");
            require(destroyed == 0 || destroyed == tick || destroyed == tick + 1, "it should have been forgotten");
            require(name == null || isDestroyed(row) || named(name) == row, "its name is taken");
            requireRange(row, LOWER_FRICTION, 1, 0, 1);
            int[] kept = getArray(row, DYNAMIC_VALUES);
            require(kept == null || kept.length == DYNAMIC_VALUE_COUNT, "its dynamic values are not whole");
            set(row, FIELD_COUNT, 0);
        }
    }

    public void markDestroyed(int row, long tick) {
        unindex(row);
        setLong(row, DESTROYED, tick + 1);
        index(row);
    }

    public void remove(int row) {
        unindex(row);
        removeRow(row);
    }

    /** Call once a new row has its id, name and kind. */
    @Override
    public void index(int row) {
        byId.add(id(row), "", 0, row);
        if (isDestroyed(row)) {
            byDeath.add(getLong(row, DESTROYED), "", id(row), row);
            return;
        }
        String name = getText(row, NAME);
        String kind = getText(row, KIND);
        if (name != null) byName.add(0, name, 0, row);
        if (kind != null) byKind.add(0, kind, id(row), row);
    }

    @Override
    protected void unindex(int row) {
        byId.remove(id(row), "", 0);
        if (isDestroyed(row)) {
            byDeath.remove(getLong(row, DESTROYED), "", id(row));
            return;
        }
        String name = getText(row, NAME);
        String kind = getText(row, KIND);
        if (name != null) byName.remove(0, name, 0);
        if (kind != null) byKind.remove(0, kind, id(row));
    }
}
