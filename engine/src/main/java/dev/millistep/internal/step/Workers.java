package dev.millistep.internal.step;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** The threads of a step, and their tools. */
final class Workers {
    /** The fewest items worth handing to another thread: those that take nanoseconds, and those that take hundreds. */
    static final int LIGHT = 128;

    static final int HEAVY = 32;

    private static final int WORK_PER_MEASURE = 20;

    final ParallelFor threads;

    /** The stepping thread's. */
    final Worker main;

    private final State state;
    private final Supplier<Worker> maker;
    private final List<Worker> all = new ArrayList<>();
    private final BitSet merged = new BitSet();

    Workers(State state, Supplier<Worker> maker) {
        this.state = state;
        this.maker = maker;
        threads = new ParallelFor(state.host);
        main = maker.get();
        all.add(main);
    }

    Worker get(int index) {
        return all.get(index);
    }

    /** Runs a loop, and returns the items that it found, in order. The list lasts until the next loop. */
    IntList run(ParallelFor.Job job, int items, int grain) {
        while (all.size() < state.host.workers) {
            all.add(maker.get());
        }
        IntList found = main.found;
        found.clear();
        threads.run(job, items, grain);
        if (all.size() > 1) {
            mergeFound();
        }
        chargeMeasures();
        return found;
    }

    /** A loop finds an item at most once, so a set puts them in order sooner than a sort would. */
    private void mergeFound() {
        for (int worker = 0; worker < all.size(); worker++) {
            IntList found = all.get(worker).found;
            while (!found.isEmpty()) {
                merged.set(found.removeLast());
            }
        }
        for (int item = merged.nextSetBit(0); item >= 0; item = merged.nextSetBit(item + 1)) {
            main.found.add(item);
        }
        merged.clear();
    }

    void chargeMeasures() {
        long measures = 0;
        for (int i = 0; i < all.size(); i++) {
            measures += all.get(i).distance.measures;
            all.get(i).distance.measures = 0;
        }
        state.work.charge(WORK_PER_MEASURE * measures);
    }
}
