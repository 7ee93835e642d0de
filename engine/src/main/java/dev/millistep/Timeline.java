package dev.millistep;

import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a world forward by a step, and back to a snapshot. */
final class Timeline {

    private final Internals world;
    private final State state;
    private final CommandEffects effects;
    private final IntConsumer colliderRestored;
    private @Nullable String forbidden;
    private boolean midStep;

    Timeline(Internals world) {
        this.world = world;
        state = world.state;
        effects = new CommandEffects(world);
        colliderRestored = world.grid::update;
    }

    void forbid(@Nullable String reason) {
        forbidden = reason;
    }

    void step() {
        requireAllowed("step");
        requireWhole("step");
        state.work.charge(Costs.EMPTY_STEP);
        midStep = true;
        world.events.forgetLists();
        state.host.begin("commands");
        world.lifecycle.forgetTheLongDead();
        effects.applyAll();
        world.revisions.physics().step();
        state.host.begin("bounds");
        state.globals.setLong(Globals.ROW, Globals.TICK, state.globals.tick() + 1);
        world.lifecycle.destroyStrays();
        midStep = false;
        world.journal.tell(WorldListener::stepped);
    }

    long hash() {
        requireWhole("hash");
        state.work.charge(Costs.ofSaving(state.rowCount()));
        return state.hash();
    }

    Snapshot snapshot(Snapshot into) {
        requireWhole("snapshot");
        state.work.charge(Costs.ofSaving(state.rowCount()));
        into.fill(state);
        world.journal.tell(WorldListener::snapshotted);
        return into;
    }

    void restore(Snapshot snapshot) {
        requireAllowed("restore");
        snapshot.requireFilled("restore");
        state.work.admit(snapshot.entityCount);
        long rows = (long) state.rowCount() + snapshot.rowCount;
        long work = Costs.ofRestoring(rows);
        if (state.saved(snapshot.image)) {
            work += state.restore(snapshot.image);
        } else {
            state.work.charge(Costs.FOREIGN_ROW, rows);
            world.entities.keepingHandles(() -> state.restore(snapshot.image));
        }
        state.forEachRestored(state.colliders, colliderRestored);
        world.revisions.physics().restored();
        world.commands.backlog.restored();
        world.events.forgetLists();
        midStep = false;
        state.work.charge(work);
        world.journal.tell(WorldListener::restored);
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
