package dev.millistep.internal.revision1.solver;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The bodies whose planned move has changed since they were last swept, in the order in which it did. */
public final class Disturbances {
    private final ArrayDeque<Mover> movers = new ArrayDeque<>();

    /** For a body whose velocity has changed. One that is held back keeps its move. */
    void replan(Mover mover) {
        if (mover.isDynamic()) {
            if (!mover.held) {
                mover.planMove();
            }
            add(mover);
        }
    }

    public void add(Mover mover) {
        if (!mover.disturbed) {
            mover.disturbed = true;
            movers.addLast(mover);
        }
    }

    public int size() {
        return movers.size();
    }

    public @Nullable Mover poll() {
        Mover mover = movers.pollFirst();
        if (mover != null) {
            mover.disturbed = false;
        }
        return mover;
    }

    void clear() {
        movers.clear();
    }
}
