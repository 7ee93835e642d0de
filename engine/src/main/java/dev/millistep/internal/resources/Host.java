package dev.millistep.internal.resources;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the caller lends a step. None of it is state, and none of it may change a result. */
public final class Host {
    /** How many threads share a step, the caller's included. */
    public int workers = 1;

    /** Runs the others. */
    public Executor executor = Runnable::run;

    public @Nullable Consumer<String> stageListener;

    /** Says that a stage of the step begins. */
    public void begin(String stage) {
        if (stageListener != null) {
            stageListener.accept(stage);
        }
    }
}
