package dev.millistep.internal.query;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/** What a query found, in contract units, ordered by distance, then by body id, then by collider index. */
public final class QueryResults {
    public static final int BODY = 0;
    public static final int INDEX = 1;
    public static final int DIST = 2;

    /** Each of these two is three columns. */
    public static final int POINT = 3;

    public static final int NORMAL = 6;
    public static final int TRIANGLE = 9;
    public static final int COLUMNS = 10;

    private final State state;
    private final IntList cells = new IntList();

    /** Where each result starts in the cells. */
    private final IntList order = new IntList();

    private final IntList.Order ranking = this::compare;

    QueryResults(State state) {
        this.state = state;
    }

    public int size() {
        return order.size();
    }

    public int get(int result, int column) {
        return cells.get(order.get(result) + column);
    }

    void clear() {
        cells.clear();
        order.clear();
    }

    /** The distance and the point are lengths, and the normal is a direction. */
    void add(int collider, int triangle, long distance, Vec3 point, Vec3 normal) {
        int at = cells.size();
        int[] row = cells.reserve(COLUMNS);
        row[at + BODY] = state.colliders.body(collider);
        row[at + INDEX] = state.colliders.get(collider, Colliders.INDEX);
        row[at + DIST] = read(distance);
        row[at + TRIANGLE] = triangle;
        row[at + POINT] = read(point.x);
        row[at + POINT + 1] = read(point.y);
        row[at + POINT + 2] = read(point.z);
        row[at + NORMAL] = Scales.readDirection(normal.x);
        row[at + NORMAL + 1] = Scales.readDirection(normal.y);
        row[at + NORMAL + 2] = Scales.readDirection(normal.z);
        cells.setSize(at + COLUMNS);
        order.add(at);
    }

    private static int read(long length) {
        return Fixed.narrow(Scales.readLength(length));
    }

    QueryResults sort() {
        order.sort(ranking);
        return this;
    }

    void keepFirst() {
        sort().order.setSize(1);
    }

    private int compare(int a, int b) {
        int byDistance = Integer.compare(cells.get(a + DIST), cells.get(b + DIST));
        if (byDistance != 0) {
            return byDistance;
        }
        int byId = Long.compare(state.bodies.id(cells.get(a + BODY)), state.bodies.id(cells.get(b + BODY)));
        return byId != 0 ? byId : Integer.compare(cells.get(a + INDEX), cells.get(b + INDEX));
    }
}
