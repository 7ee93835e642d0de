package dev.millistep.internal.step;

import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.RowOrder;
import dev.millistep.internal.state.State;

/**
 * Keeps the rows of pairs and manifolds in about the order in which a step visits them. Reading rows in order is many times
 * quicker than jumping about, and pairs come and go in no order at all. No result depends on rows, so this changes none.
 */
final class Defragmenter {
    /** The rows of fewer stay in the processor's cache. */
    private static final int MIN_PAIRS = 1024;

    /** Sorting costs about as much as this many jumps for each pair, so it waits until jumps have cost as much. */
    private static final int JUMPS_PER_PAIR = 3;

    private final Pairs pairs;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final RowOrder pairOrder = new RowOrder();
    private final RowOrder manifoldOrder = new RowOrder();
    private long jumps;

    Defragmenter(State state, AwakeSet awake) {
        pairs = state.pairs;
        manifolds = state.manifolds;
        this.awake = awake;
    }

    /** Call at the end of a step. Returns whether it moved any rows. */
    boolean run() {
        jumps += awake.jumps;
        if (awake.pairs.size() < MIN_PAIRS || jumps < (long) JUMPS_PER_PAIR * pairs.size()) {
            return false;
        }
        jumps = 0;
        pairOrder.begin(pairs);
        manifoldOrder.begin(manifolds);
        for (int i = 0; i < awake.pairs.size(); i++) {
            ActivePair pair = awake.pairs.get(i);
            pairOrder.putNext(pair.row);
            manifoldOrder.putNext(pair.manifold);
        }
        pairOrder.finish();
        manifoldOrder.finish();
        pairs.renumber(pairOrder, manifoldOrder);
        manifolds.renumber(pairOrder);
        pairOrder.moveRows();
        manifoldOrder.moveRows();
        return true;
    }
}
