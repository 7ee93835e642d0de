package dev.millistep.internal.revision1.step;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.List;

/** The threads of a step, and their tools. */
final class Workers {
    /** The fewest items worth handing to another thread: those that take nanoseconds, and those that take hundreds. */
    static final int LIGHT = 128;

    static final int HEAVY = 32;

    final ParallelFor crew;

    /** The stepping thread's. */
    final Worker main;

    private final State state;
    private final Contacts contacts;
    private final List<Worker> all = new ArrayList<>();

    Workers(State state, Contacts contacts) {
        this.contacts = contacts;
        this.state = state;
        crew = new ParallelFor(state.host);
        main = new Worker(state, contacts);
        all.add(main);
    }

    Worker get(int index) {
        return all.get(index);
    }

    /** Runs a loop, and returns the items that it found, in order. The list lasts until the next loop. */
    IntList run(ParallelFor.Job job, int items, int grain) {
        while (all.size() < state.host.workers) {
            all.add(new Worker(state, contacts));
        }
        IntList found = main.found;
        found.clear();
        crew.run(job, items, grain);
        for (int i = 1; i < all.size(); i++) {
            found.takeAll(all.get(i).found);
        }
        if (all.size() > 1) {
            found.sort();
        }
        chargeMeasures();
        return found;
    }

    void chargeMeasures() {
        long measures = 0;
        for (int i = 0; i < all.size(); i++) {
            measures += all.get(i).gauge.measures;
            all.get(i).gauge.measures = 0;
        }
        state.work.charge(20 * measures);
    }
}
