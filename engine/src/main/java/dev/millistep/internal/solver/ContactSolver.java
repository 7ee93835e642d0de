package dev.millistep.internal.solver;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Host;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The contacts of one step, and the passes that a substep makes over them. Calm contacts go into batches for the
 * {@link LaneKernel}, and the rest to the {@link ScalarKernel}. Contacts of each stiffness are solved apart from the others.
 */
public final class ContactSolver {
    private static final int WORK_PER_PASS = 4;

    /** Widths are multiples of this, so that a contact keeps its lane when its colour gains or loses a few. */
    private static final int WIDTH_STEP = 16;

    /** The contacts of one stiffness. */
    private static final class Tier {
        final List<ContactConstraint> scalar = new ArrayList<>();

        /** Where each of its colours starts among the batches, with one more entry for the end of the last. */
        final IntList colourStarts = new IntList();

        /** How many of those colours are against movers. The scalar contacts are solved after them. */
        int movingColours;

        int inLanes;
    }

    /** The scalar contacts that the last pushing pass left for the impact solver, as places among the step's pairs. */
    public final IntList struck = new IntList();

    private final Work work;
    private final Host host;
    private final Velocities velocities;

    private final ParallelFor threads;
    private final Colouring colouring = new Colouring();
    private final Pool<Batch> batches;
    private final Pool<LaneKernel> kernels;
    private final Tier[] tiers = new Tier[Bodies.MAX_STIFFNESS + 1];

    private final ParallelFor.Job warmStartJob = this::prepareWarmStart;
    private final ParallelFor.Job pushJob = this::push;
    private final ParallelFor.Job relaxJob = this::relax;

    /** For each share of a colour: its first batch, and the width of its batches. */
    private final IntList firstBatches = new IntList();

    private final IntList widths = new IntList();

    /** The step starts with enough contacts for lanes. */
    private boolean usesLanes;

    /** The first batch of the colour that is being solved. */
    private int firstBatch;

    public ContactSolver(State state, Velocities velocities, ParallelFor threads) {

        work = state.work;
        host = state.host;
        this.velocities = velocities;
        this.threads = threads;
        batches = new Pool<>(Batch::new, work, Batch.BYTES);
        kernels = new Pool<>(LaneKernel::new, work, LaneKernel.BYTES);
        Arrays.setAll(tiers, stiffness -> new Tier());
    }

    public void clear() {
        for (Tier tier : tiers) {
            tier.scalar.clear();
            tier.colourStarts.clear();
            tier.movingColours = 0;
            tier.inLanes = 0;
        }
        struck.clear();
        batches.clear();
        colouring.clear();
    }

    /** Announces each contact with which the step starts, in turn. They are known by their places in that order. */
    public void announce(RigidBody a, RigidBody b, int points) {
        colouring.add(a, b, points);
    }

    /** For an announced contact whose bodies' stiffness has changed since. */
    public void setStiffness(int contact, int stiffness) {
        colouring.setStiffness(contact, stiffness);
    }

    /** Gives the announced contacts their lanes. */
    public void layOut() {
        usesLanes = colouring.size() >= Tuning.MIN_LANES;
        if (usesLanes) {
            makeBatches();
        }
    }

    /**
     * Loads an announced contact into its lane. If it has none or does not fit, this returns false, and it must go to
     * {@link #add}. Threads may load different contacts at once.
     */
    public boolean load(int contact, ContactConstraint c, ContactLoader loader) {
        int share = usesLanes ? colouring.shareOf(contact) : NONE;
        if (share == NONE) {
            loader.load(c);
            return false;
        }
        int place = colouring.placeOf(contact);
        int before = place / widths.get(share);
        int lane = place - before * widths.get(share);
        Batch batch = batches.get(firstBatches.get(share) + before);
        if (!loader.load(c, loader.passing)) {
            System.arraycopy(loader.passing, 0, c.values, 0, c.values.length);
            batch.blank(lane, c.pointCount);
            return false;
        }
        c.batch = firstBatches.get(share) + before;
        batch.load(c, loader.passing, lane);
        return true;
    }

    /** Readies the warm start of the lanes, once they are loaded. */
    public void begin() {
        if (batches.size() > 0) {
            while (kernels.size() < host.workers) {
                kernels.take();
            }
            for (Tier tier : tiers) {
                run(warmStartJob, tier, 0, tier.colourStarts.size() - 1);
            }
        }
    }

    private void makeBatches() {
        colouring.count(host.workers, Tuning.MIN_LANES);
        firstBatches.clear();
        widths.clear();
        for (int stiffness = 0; stiffness < tiers.length; stiffness++) {
            Tier tier = tiers[stiffness];
            for (int colour = 0; colour < Colouring.COLOURS; colour++) {
                makeBatches(tier, stiffness * Colouring.COLOURS + colour);
            }
            tier.colourStarts.add(batches.size());
        }
    }

    private void makeBatches(Tier tier, int colour) {
        boolean againstMovers = colour % Colouring.COLOURS < Colouring.FIRST_STILL_COLOUR;
        int end = colouring.firstShare(colour + 1);
        if (colouring.firstShare(colour) < end) {
            tier.colourStarts.add(batches.size());
            tier.movingColours += againstMovers ? 1 : 0;
        }
        for (int share = colouring.firstShare(colour); share < end; share++) {
            tier.inLanes += colouring.sizeOf(share, Colouring.KINDS);
            makeBatches(share, againstMovers);
        }
    }

    /** How a share is cut up changes no result, so its batches are of one width. */
    private void makeBatches(int share, boolean againstMovers) {
        int size = colouring.sizeOf(share, Colouring.KINDS);
        int width = ceilDiv(ceilDiv(size, ceilDiv(size, Batch.WIDTH)), WIDTH_STEP) * WIDTH_STEP;
        widths.add(width);
        firstBatches.add(batches.size());
        for (int from = 0; from < size; from += width) {
            batches.take().begin(colouring, share, from, Math.min(width, size - from), againstMovers, work);
        }
    }

    private static int ceilDiv(int value, int divisor) {
        return (value + divisor - 1) / divisor;
    }

    /** Adds a loaded contact to the scalar ones, at any point of a step. Its impulses are given from the next warm start on. */
    public void add(ContactConstraint c) {
        enlist(c);
        ScalarKernel.addImpulses(c, velocities.free, -1);
        if (c.rolling != null) {
            c.rolling.addImpulses(c, velocities.free, -1);
        }
    }

    private void enlist(ContactConstraint c) {
        List<ContactConstraint> scalar = tiers[c.stiffness].scalar;
        c.slot = scalar.size();
        scalar.add(c);
    }

    /** Takes a contact away, and its impulses out of the warm start. */
    public void remove(ContactConstraint c) {
        hold(c);
        c.held = false;
        if (c.rolling != null) {
            c.rolling.addImpulses(c, velocities.free, 1);
        }
        List<ContactConstraint> scalar = tiers[c.stiffness].scalar;
        ContactConstraint last = scalar.remove(scalar.size() - 1);
        if (c.slot < scalar.size()) {
            last.slot = c.slot;
            scalar.set(c.slot, last);
        }
    }

    /** Leaves a contact to a hard island, but for following its gaps. */
    public void hold(ContactConstraint c) {
        if (!c.held) {
            makeScalar(c);
            ScalarKernel.addImpulses(c, velocities.free, 1);
            c.held = true;
        }
    }

    /** Takes a contact back, if it is still held. */
    public void release(ContactConstraint c) {
        if (c.held) {
            ScalarKernel.addImpulses(c, velocities.free, -1);
            c.held = false;
        }
    }

    /** Hands a contact over from its lane to the scalar kernel, for the rest of the step. */
    public void makeScalar(ContactConstraint c) {
        if (c.isInLanes()) {
            batches.get(c.batch).eject(c);
            enlist(c);
        }
    }

    /** Gives a contact its gaps and impulses back from its lane, if it has one, after the last pass. */
    public void unload(ContactConstraint c) {
        if (c.isInLanes()) {
            batches.get(c.batch).unload(c, c.values);
        }
    }

    /** As {@link ContactLoader#store(ContactConstraint)}, for any contact after the last pass. Any thread may call it. */
    public long store(ContactConstraint c, ContactLoader loader) {
        if (!c.isInLanes()) {
            return loader.store(c);
        }
        batches.get(c.batch).unload(c, loader.passing);
        return loader.store(c, loader.passing);
    }

    /** The pass before the move, over the contacts of one stiffness. */
    public void push(int stiffness) {
        Tier tier = tiers[stiffness];
        work.charge((long) WORK_PER_PASS * 2 * (tier.inLanes + tier.scalar.size()));
        run(pushJob, tier, 0, tier.movingColours);
        long[] motion = velocities.motion;
        for (int i = 0; i < tier.scalar.size(); i++) {
            ContactConstraint c = tier.scalar.get(i);
            ScalarKernel.push(c, motion);
            if (c.struck) {
                struck.add(c.pair);
            }
        }
        run(pushJob, tier, tier.movingColours, tier.colourStarts.size() - 1);
    }

    /** The pass after the move. */
    public void relax(int stiffness) {
        Tier tier = tiers[stiffness];
        run(relaxJob, tier, 0, tier.movingColours);
        long[] motion = velocities.motion;
        for (int i = 0; i < tier.scalar.size(); i++) {
            ScalarKernel.relax(tier.scalar.get(i), motion, velocities.moves);
        }
        run(relaxJob, tier, tier.movingColours, tier.colourStarts.size() - 1);
    }

    private void run(ParallelFor.Job job, Tier tier, int fromColour, int toColour) {
        for (int colour = fromColour; colour < toColour; colour++) {
            firstBatch = tier.colourStarts.get(colour);
            threads.run(job, tier.colourStarts.get(colour + 1) - firstBatch, 1);
        }
    }

    private void prepareWarmStart(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            kernels.get(worker).prepareWarmStart(batches.get(firstBatch + i), velocities.free);
        }
    }

    private void push(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            kernels.get(worker).push(batches.get(firstBatch + i), velocities.motion);
        }
    }

    private void relax(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            kernels.get(worker).relax(batches.get(firstBatch + i), velocities.motion, velocities.moves);
        }
    }
}
