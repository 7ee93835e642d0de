package dev.millistep.internal.entity;

import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Tells apart the entities, and the joints, that have one id.
 *
 * <p>Ids rewind with a restore, so two entities in different futures can have one id. Each also gets an incarnation from
 * a count that never rewinds, and a handle works only while its incarnation matches the row's. Where the incarnation is
 * not known, as in a snapshot from bytes, it is minus the count at that time, which matches any made up to then.
 */
public final class Incarnations {
    private final State state;
    private long incarnations = 1;

    public Incarnations(State state) {
        this.state = state;
    }

    public long next() {
        return ++incarnations;
    }

    /** Runs a restore of another world's snapshot. Handles keep working for the ids that are here before and after. */
    public void keepingHandles(Runnable restore) {
        keepingHandles(
                state.entities,
                Entities.ID,
                Entities.INCARNATION,
                () -> keepingHandles(state.joints, Joints.ID, Joints.INCARNATION, restore));
    }

    private void keepingHandles(Table rows, int id, int incarnation, Runnable restore) {
        TreeMap<Long, Long> known = new TreeMap<>();
        liveRows(rows).forEach(row -> known.put(rows.getLong(row, id), rows.getLong(row, incarnation)));
        restore.run();
        liveRows(rows)
                .forEach(row -> rows.setLong(row, incarnation, known.getOrDefault(rows.getLong(row, id), anySoFar())));
    }

    private static IntStream liveRows(Table rows) {
        return IntStream.range(0, rows.end()).filter(rows::isLive);
    }

    /** The incarnation that matches all those made up to now. */
    public long anySoFar() {
        return -incarnations;
    }

    public static boolean matches(long incarnation, long other) {
        return incarnation == other || Math.abs(incarnation) <= -other || Math.abs(other) <= -incarnation;
    }
}
