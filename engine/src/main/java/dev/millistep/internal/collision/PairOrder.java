package dev.millistep.internal.collision;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/**
 * Lists the pairs that each awake body brings into a step: those on its colliders' lists that no earlier body has brought.
 * Following a list waits on memory at every pair, so a body whose pairs are the same as in the last step gets that step's list.
 */
public final class PairOrder {
    private final Colliders colliders;
    private final Pairs pairs;

    /** By a collider's row: one more than the place of its body, if that body's pairs take part. */
    private int[] ownerOf = new int[0];

    /** Those colliders, each followed by its entry in {@link #ownerOf}, for this step and the last. */
    private IntList owners = new IntList();

    private IntList lastOwners = new IntList();

    /** The rows of the pairs, and where each body's start among them, for this step and the last. */
    private IntList rows = new IntList();

    private IntList starts = new IntList();
    private IntList lastRows = new IntList();
    private IntList lastStarts = new IntList();

    /** By a collider's row: it has gained or lost a pair since its body's were listed. */
    private boolean[] changed = new boolean[0];

    private boolean lastListsHold;

    public PairOrder(State state) {
        colliders = state.colliders;
        pairs = state.pairs;
    }

    void clear() {
        for (int i = 0; i < owners.size(); i += 2) {
            ownerOf[owners.get(i)] = 0;
        }
        IntList spare = lastOwners;
        lastOwners = owners;
        owners = spare;
        spare = lastRows;
        lastRows = rows;
        rows = spare;
        spare = lastStarts;
        lastStarts = starts;
        starts = spare;
        owners.clear();
        rows.clear();
        starts.clear();
        starts.add(0);
        if (ownerOf.length < colliders.end()) {
            ownerOf = new int[colliders.end() * 3 / 2];
            changed = Arrays.copyOf(changed, ownerOf.length);
        }
    }

    /** Call when rows have changed in any way that {@link #noteChange} has not heard of. */
    public void forget() {
        starts.clear();
    }

    /** Call when a pair has been made, or is about to go. */
    public void noteChange(int pair) {
        for (int side = Pairs.A; side <= Pairs.B; side++) {
            int collider = pairs.get(pair, side);
            if (collider < changed.length) {
                changed[collider] = true;
            }
        }
    }

    /** One that does not move needs no pairs, unless it is fresh. */
    void introduce(RigidBody body) {
        for (int c = body.firstCollider; c != NONE && (body.moves || body.fresh); c = colliders.next(c)) {
            ownerOf[c] = body.index + 1;
            owners.add(c);
            owners.add(body.index + 1);
        }
    }

    /** The place of a collider's body if its pairs take part, or NONE. */
    int ownerOf(int collider) {
        return ownerOf[collider] - 1;
    }

    /**
     * Lists a body's pairs, from the returned index to the end of {@link #rows()}. Bodies come in order, and those with which
     * the step starts are all introduced before the first.
     */
    int list(RigidBody body) {
        if (body.index == 0) {
            lastListsHold = owners.hasSameValues(lastOwners);
        }
        boolean same = lastListsHold && body.index + 1 < lastStarts.size();
        for (int c = body.firstCollider; c != NONE && (body.moves || body.fresh); c = colliders.next(c)) {
            same &= !changed[c];
            changed[c] = false;
        }
        int from = rows.size();
        if (same) {
            for (int i = lastStarts.get(body.index); i < lastStarts.get(body.index + 1); i++) {
                rows.add(lastRows.get(i));
            }
        } else if (body.moves || body.fresh) {
            follow(body);
        }
        starts.add(rows.size());
        return from;
    }

    private void follow(RigidBody body) {
        for (int c = body.firstCollider; c != NONE; c = colliders.next(c)) {
            for (int row = pairs.first(c); row != NONE; row = pairs.next(row, c)) {
                int other = ownerOf(pairs.other(row, c));
                if (other == NONE || other > body.index) {
                    rows.add(row);
                }
            }
        }
    }

    IntList rows() {
        return rows;
    }
}
