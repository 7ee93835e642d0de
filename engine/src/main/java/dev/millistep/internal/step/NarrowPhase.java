package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.ManifoldWriter;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps manifolds and planes up to date. It runs at the end of a step, so that reads are current and the next step has its
 * points. A pair that has hardly moved keeps the points that it has, as in Box3D's contact recycling.
 */
final class NarrowPhase {
    private static final int WORK_PER_PAIR = 2;

    /** What the end of a step has to report of a pair, as bits: it touches, it has just arrived, and it may be ground. */
    static final int TOUCHING = 1;

    static final int ARRIVED = 1 << 1;
    static final int LEVEL = 1 << 2;

    /** Those bits by a pair's place, which spares the report a visit to most pairs. */
    private byte[] outcomes = new byte[0];

    private final State state;
    private final Pairs pairs;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final Workers workers;
    private final LoadHandOver handOver;
    private final ContactSolver solver;
    private final ParallelFor.Job measureNewJob = this::measureNew;
    private final ParallelFor.Job finishJob = this::finish;
    private final ParallelFor.Job fillJob = this::fill;

    /** The places of the pairs that have just been given a row for a manifold. */
    private final IntList added = new IntList();

    private IntList candidates = added;
    private boolean finishing;
    private int substeps;

    NarrowPhase(State state, AwakeSet awake, Workers workers, ContactSolver solver) {
        this.solver = solver;
        this.state = state;
        pairs = state.pairs;
        manifolds = state.manifolds;
        this.awake = awake;
        handOver = new LoadHandOver(manifolds, awake);
        this.workers = workers;
    }

    /** At the start of a step: measures those of some pairs that are new, or one of whose bodies has jumped. */
    void measureNew(IntList places) {
        finishing = false;
        candidates = places;
        addAndRemove(workers.run(measureNewJob, places.size(), Workers.HEAVY));
    }

    private void measureNew(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            ActivePair pair = awake.pairs.get(candidates.get(i));
            if (!pair.measured) {
                measure(pair, workers.get(worker));
            }
        }
    }

    /** At the end of a step, once bodies are stored. */
    void finish() {
        finishing = true;
        substeps = state.globals.rate().substeps;
        reserveOutcomes();
        Arrays.fill(outcomes, (byte) 0);
        state.work.charge((long) WORK_PER_PAIR * awake.pairs.size());
        addAndRemove(workers.run(finishJob, awake.pairs.size(), Workers.HEAVY));
    }

    private void finish(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.pairsAndContacts(i, from, to);
            ActivePair pair = awake.pairs.get(i);
            ContactConstraint contact = pair.contact();
            if (contact != null || pair.coasting) {
                finishContact(pair, contact, tools);
            } else if (!pair.sensing) {
                long gap = pair.gapAt(WHOLE);
                if (gap <= Tuning.NEAR_GAP || pair.manifold != NONE) {
                    measure(pair, tools);
                } else if (pair.pushed) {
                    store(pair, false, gap);
                } else {
                    pair.store(pairs, gap);
                }
            }
        }
    }

    /** A coasting pair has no contact, and its gaps and impulses stay as they are. */
    private void finishContact(ActivePair pair, @Nullable ContactConstraint contact, Worker tools) {
        int manifold = pair.manifold;
        // A body that is in balance on something that moves would not be if that stopped.
        if (pair.b.moves && (pair.a.uniform || pair.b.uniform)) {
            pair.a.uniform = false;
            pair.b.uniform = false;
        }
        long gap = positionToLength(
                contact == null ? manifolds.leastGap(manifold) : solver.store(contact, tools.contactLoader));
        if (contact == null || contact.pushed) {
            pair.notePush();
        }
        long mean = manifolds.get(manifold, Manifolds.MEAN_LOAD);
        manifolds.set(
                manifold,
                Manifolds.MEAN_LOAD,
                Fixed.saturate(mean + (((manifolds.load(manifold) - mean) * substeps) >> Tuning.MEAN_LOAD_BITS)));
        // Each tick counts for something, so that rounding cannot build up for ever.
        long slideLeft = manifolds.get(manifold, Manifolds.SLIDE_LEFT) - pair.slideAt(WHOLE) - 1;
        long wobbleLeft = manifolds.get(manifold, Manifolds.WOBBLE_LEFT) - pair.wobbleAt(WHOLE) - 1;
        if ((slideLeft | wobbleLeft) < 0 || ContinuousCollision.rollsOff(pair) || gap > Tuning.NEAR_GAP) {
            if (pair.b.isStill()) {
                pair.a.uniform = false;
            }
            if (measure(pair, tools) && contact != null) {
                // The next step will want them, and their inputs are at hand now.
                tools.contactLoader.buildRows(contact);
            }
        } else {
            if (pair.a.round || pair.b.round) {
                followNormal(pair, manifolds.get(manifold, Manifolds.SLIDE_LEFT), slideLeft, tools);
            }
            manifolds.set(manifold, Manifolds.SLIDE_LEFT, Fixed.saturate(slideLeft));
            manifolds.set(manifold, Manifolds.WOBBLE_LEFT, Fixed.saturate(wobbleLeft));
            store(pair, true, gap);
        }
    }

    /** A ball's normal turns as it moves. The solver does not mind, but reads would show it, so the pair's own follows. */
    private void followNormal(ActivePair pair, long slideBefore, long slideAfter, Worker tools) {
        int fineBits = Fixed.bitLength(pair.a.thickness / Tuning.BALL_DRIFT_DIVISOR);
        if ((slideBefore ^ slideAfter) >> fineBits != 0 && manifolds.get(pair.manifold, Manifolds.FLAT) == 0) {
            tools.distance.measure(pair, WHOLE, Tuning.WIDE_GAP);
            tools.manifoldWriter.find(pair, Tuning.NEAR_GAP);
        }
    }

    /** Only the stepping thread may add and remove rows, so a pair that needs that is left for it. Returns whether it has points. */
    private boolean measure(ActivePair pair, Worker tools) {
        tools.distance.measure(pair, WHOLE, Tuning.WIDE_GAP);
        boolean hasPoints = tools.manifoldWriter.find(pair, Tuning.NEAR_GAP);
        if (hasPoints != (pair.manifold != NONE)) {
            tools.found.add(pair.index);
        } else if (hasPoints) {
            tools.manifoldWriter.write(pair);
        }
        if (finishing) {
            store(pair, hasPoints, pair.gapAt(WHOLE));
        }
        return hasPoints;
    }

    private void store(ActivePair pair, boolean hasPoints, long gap) {
        pair.touching = hasPoints && gap <= (pair.wasTouching || pair.pushed ? Tuning.PART_GAP : Tuning.TOUCH_GAP);
        pair.store(pairs, gap);
        outcomes[pair.index] = (byte) ((pair.touching ? TOUCHING : 0)
                | (pair.touching && !pair.wasTouching && !pair.pushed ? ARRIVED : 0)
                | (pair.steepestUpwardness() >= Tuning.GROUND_NORMAL_Y ? LEVEL : 0));
    }

    /** For a solid pair one of whose bodies has been moved since {@link #finish}, or that has joined since. */
    void finishAgain(ActivePair pair) {
        reserveOutcomes();
        boolean near = pair.manifold != NONE || pair.gapAt(WHOLE) <= Tuning.NEAR_GAP;
        boolean hasPoints = near && update(pair, WHOLE, Tuning.NEAR_GAP);
        store(pair, hasPoints, pair.gapAt(WHOLE));
    }

    private void reserveOutcomes() {
        if (outcomes.length < awake.pairs.size()) {
            outcomes = Arrays.copyOf(outcomes, awake.pairs.size() * 3 / 2);
        }
    }

    /** Call after {@link #finish}. */
    int outcome(int pair) {
        return outcomes[pair];
    }

    private void addAndRemove(IntList found) {
        added.clear();
        for (int i = 0; i < found.size(); i++) {
            ActivePair pair = awake.pairs.get(found.get(i));
            if (pair.manifold == NONE) {
                added.add(pair.index);
            } else if (finishing) {
                handOver.passOn(pair);
            }
            setHasManifold(pair, pair.manifold == NONE);
        }
        IntList lost = workers.run(fillJob, added.size(), Workers.HEAVY);
        for (int i = 0; i < lost.size(); i++) {
            setHasManifold(awake.pairs.get(lost.get(i)), false);
        }
    }

    private void fill(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            measure(awake.pairs.get(added.get(i)), workers.get(worker));
        }
    }

    /** On the stepping thread: measures a pair at a time that its bodies have reached, and returns whether it has a manifold. */
    boolean update(ActivePair pair, int time, long near) {
        workers.main.distance.measure(pair, time, Math.max(near, Tuning.WIDE_GAP));
        return describe(pair, near);
    }

    /** The same from the stepping thread's last measure. */
    boolean describe(ActivePair pair, long near) {
        ManifoldWriter writer = workers.main.manifoldWriter;
        boolean hasPoints = writer.find(pair, near);
        setHasManifold(pair, hasPoints);
        if (hasPoints) {
            writer.write(pair);
        }
        return hasPoints;
    }

    private void setHasManifold(ActivePair pair, boolean has) {
        if (!has) {
            manifolds.removeOf(pair.row);
            pair.manifold = NONE;
        } else if (pair.manifold == NONE) {
            pair.manifold = manifolds.add(pair.row);
        }
    }
}
