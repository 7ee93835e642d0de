package dev.millistep.internal.revisions;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.physics.Physics;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.step.Simulation;
import org.jspecify.annotations.Nullable;

/** Gives a world the step of its physics revision, which a restore can change. Only this class names the frozen steps. */
public final class Revisions {
    public static final int NEWEST = 2;

    private final State state;
    private final Grid grid;

    /** By revision. One that was used is kept, so that going to and fro takes no more memory. */
    private final @Nullable Physics[] made = new Physics[NEWEST + 1];

    private int current;

    public Revisions(State state, Grid grid) {
        this.state = state;
        this.grid = grid;
    }

    /** The step of the revision that the tables now name. */
    public Physics physics() {
        int revision = state.globals.get(Globals.ROW, Globals.REVISION);
        Physics physics = made[revision];
        if (physics == null) {
            physics = make(revision);
            made[revision] = physics;
        }
        if (revision != current) {
            current = revision;
            physics.resume();
        }
        return physics;
    }

    private Physics make(int revision) {
        return revision == 1
                ? new dev.millistep.internal.revision1.step.Simulation(state, grid)
                : new Simulation(state, grid);
    }
}
