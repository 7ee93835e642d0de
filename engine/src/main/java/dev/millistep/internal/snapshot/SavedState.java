package dev.millistep.internal.snapshot;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Image;
import dev.millistep.internal.state.State;

/** What a snapshot holds: an image of the tables, and the figures that can be read without restoring the image. */
public final class SavedState {
    public final Image image = new Image();
    public long tick;
    public long hash;
    public int physicsRevision;
    public int entityCount;
    public int rowCount;

    public void fill(State state) {
        hash = state.save(image);
        tick = state.globals.tick();
        physicsRevision = state.globals.get(Globals.ROW, Globals.REVISION);
        entityCount = state.entities.aliveCount();
        rowCount = state.rowCount();
    }

    /** Returns tables that belong to no world, to read or change. */
    public State copy() {
        State copy = new State();
        copy.restore(image);
        return copy;
    }

    /** Words the refusal of a call that was given a snapshot which nothing has filled. */
    public static IllegalArgumentException refuseEmpty(Check check, String call) {
        return check.call(call, null).refuse("snapshot", "the snapshot is empty. Fill it with World.snapshot.");
    }
}
