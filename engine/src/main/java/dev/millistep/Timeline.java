package dev.millistep;

import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a world forward by a step, and back to a snapshot. */
final class Timeline {
    private static final int WORK_PER_STEP = 200;

    /** Looking over the pages costs one unit of work for this many rows. What changed was charged as it changed. */
    private static final int ROWS_PER_WORK = 64;

    /** Another world's snapshot shares no page with this one, and every index is built again. */
    private static final int WORK_PER_FOREIGN_ROW = 50;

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
        state.work.charge(WORK_PER_STEP);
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
        state.work.charge(1 + state.rowCount() / ROWS_PER_WORK);
        return state.hash();
    }

    Snapshot snapshot(Snapshot into) {
        requireWhole("snapshot");
        state.work.charge(1 + state.rowCount() / ROWS_PER_WORK);
        into.fill(state);
        world.journal.tell(WorldListener::snapshotted);
        return into;
    }

    void restore(Snapshot snapshot) {
        requireAllowed("restore");
        snapshot.requireFilled("restore");
        world.control.admit(snapshot.entityCount);
        long rows = (long) state.rowCount() + snapshot.rowCount;
        long work = WORK_PER_STEP + rows / ROWS_PER_WORK;
        if (state.saved(snapshot.image)) {
            work += state.restore(snapshot.image);
        } else {
            state.work.charge(rows * WORK_PER_FOREIGN_ROW);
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
