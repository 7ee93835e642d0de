package dev.millistep.internal.timeline;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.command.CommandEffects;
import dev.millistep.internal.command.Commands;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.entity.EntityLifecycle;
import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.snapshot.SavedState;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a world forward by a step, and back to a snapshot. */
public final class WorldTimeline {
    private final State state;
    private final Revisions revisions;
    private final Check check;
    private final Journal journal;
    private final Incarnations incarnations;
    private final EntityLifecycle lifecycle;
    private final Commands commands;
    private final CommandEffects effects;
    private final IntConsumer colliderRestored;
    private final Runnable eventsChanged;
    private @Nullable String forbidden;
    private boolean midStep;

    /**
     * Takes the parts that a step or a restore drives.
     *
     * @param colliderRestored hears of each collider that a restore has changed, to keep the grid up to date
     * @param eventsChanged hears that lists made from the tables of events are out of date
     */
    public WorldTimeline(
            State state,
            Revisions revisions,
            Check check,
            Journal journal,
            Incarnations incarnations,
            EntityLifecycle lifecycle,
            Commands commands,
            CommandEffects effects,
            IntConsumer colliderRestored,
            Runnable eventsChanged) {
        this.state = state;
        this.revisions = revisions;
        this.check = check;
        this.journal = journal;
        this.incarnations = incarnations;
        this.lifecycle = lifecycle;
        this.commands = commands;
        this.effects = effects;
        this.colliderRestored = colliderRestored;
        this.eventsChanged = eventsChanged;
    }

    /** Makes {@link #step} and {@link #restore} refuse with this reason, or with null, allows them again. */
    public void forbid(@Nullable String reason) {
        forbidden = reason;
    }

    public void step() {
        requireAllowed("step");
        requireWhole("step");
        state.work.charge(Costs.EMPTY_STEP);
        midStep = true;
        eventsChanged.run();
        state.host.begin("commands");
        lifecycle.forgetTheLongDead();
        effects.applyAll();
        if (state.globals.is(Globals.SKIPPING)) {
            state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.SKIPPING, false);
            revisions.physics().skip();
        } else {
            revisions.physics().step();
        }
        state.host.begin("bounds");
        state.globals.setLong(Globals.ROW, Globals.TICK, state.globals.tick() + 1);
        lifecycle.destroyStrays();
        midStep = false;
        journal.tell(WorldListener::stepped);
    }

    public void skipStep() {
        requireRevision2(state.globals, check.call(Call.SKIP_STEP.method, null), "skipStep", "a call");
        state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.SKIPPING, true);
        if (journal.isHeard()) {
            journal.begin(Call.SKIP_STEP);
            journal.end();
        }
    }

    public long hash() {
        requireWhole("hash");
        state.work.charge(Costs.ofSaving(state.rowCount()));
        return state.hash();
    }

    public void snapshot(SavedState into) {
        requireWhole("snapshot");
        state.work.charge(Costs.ofSaving(state.rowCount()));
        into.fill(state);
        journal.tell(WorldListener::snapshotted);
    }

    public void restore(SavedState snapshot) {
        requireAllowed("restore");
        if (snapshot.image.isEmpty()) {
            throw SavedState.refuseEmpty(check, "restore");
        }
        state.work.admit(snapshot.entityCount);
        long rows = (long) state.rowCount() + snapshot.rowCount;
        long work = Costs.ofRestoring(rows);
        if (state.saved(snapshot.image)) {
            work += state.restore(snapshot.image);
        } else {
            state.work.charge(Costs.FOREIGN_ROW, rows);
            incarnations.keepingHandles(() -> state.restore(snapshot.image));
        }
        state.forEachRestored(state.colliders, colliderRestored);
        revisions.physics().restored();
        commands.restored();
        eventsChanged.run();
        midStep = false;
        state.work.charge(work);
        journal.tell(WorldListener::restored);
    }

    private void requireAllowed(String call) {
        if (forbidden != null) {
            throw new IllegalStateException(call + ": " + forbidden);
        }
    }

    private void requireWhole(String call) {
        if (midStep) {
            throw new IllegalStateException(call + ": the last step did not finish. Restore a snapshot first.");
        }
    }
}
