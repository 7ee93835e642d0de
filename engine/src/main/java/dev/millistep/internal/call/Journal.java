package dev.millistep.internal.call;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.spi.WorldListener;
import java.util.Arrays;
import java.util.function.Consumer;

/** Tells listeners of each call that has succeeded: {@link #begin}, write its {@link Call}'s arguments, {@link #end}. */
public final class Journal {
    private final ByteWriter buffer = new ByteWriter();

    /** Replaced rather than changed, so that a listener may remove itself. */
    private WorldListener[] listeners = new WorldListener[0];

    public void add(WorldListener listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
    }

    public void remove(WorldListener listener) {
        listeners = Arrays.stream(listeners).filter(l -> !l.equals(listener)).toArray(WorldListener[]::new);
    }

    /** Whether a call is worth encoding. */
    public boolean isHeard() {
        return listeners.length > 0;
    }

    public ByteWriter begin(Call call) {
        return buffer.clear().unsigned(call.code);
    }

    public void end() {
        for (WorldListener listener : listeners) {
            listener.called(buffer.array(), 0, buffer.size());
        }
    }

    public void tell(Consumer<WorldListener> news) {
        for (WorldListener listener : listeners) {
            news.accept(listener);
        }
    }
}
