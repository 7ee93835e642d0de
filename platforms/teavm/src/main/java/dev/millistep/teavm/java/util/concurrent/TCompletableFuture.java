package dev.millistep.teavm.java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Stands in for {@code CompletableFuture} on one thread, where whatever is joined must be done already. */
public final class TCompletableFuture<T> {
    private final List<Runnable> listeners = new ArrayList<>();
    private boolean done;
    private @Nullable T value;
    private @Nullable Throwable failure;

    public boolean complete(T result) {
        return finish(result, null);
    }

    public boolean completeExceptionally(Throwable cause) {
        return finish(null, cause);
    }

    public boolean cancel(boolean interrupts) {
        return finish(null, new CancellationException());
    }

    public boolean isDone() {
        return done;
    }

    public @Nullable T join() {
        if (!done) throw new IllegalStateException("a browser has no other thread to wait for");
        if (failure instanceof CancellationException cancelled) throw cancelled;
        if (failure != null) throw new CompletionException(failure);
        return value;
    }

    public TCompletableFuture<T> whenComplete(BiConsumer<? super @Nullable T, ? super @Nullable Throwable> action) {
        Runnable listener = () -> action.accept(value, failure);
        if (done) {
            listener.run();
        } else {
            listeners.add(listener);
        }
        return this;
    }

    private boolean finish(@Nullable T result, @Nullable Throwable cause) {
        if (done) return false;
        done = true;
        value = result;
        failure = cause;
        listeners.forEach(Runnable::run);
        return true;
    }
}
