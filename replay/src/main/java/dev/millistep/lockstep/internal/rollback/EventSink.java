package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.List;

/** Hears from a {@link Timeline} what the rules emit, and what becomes of it. */
public interface EventSink {
    /** Notes a tick's events, in place of those from when it was last played. */
    void played(int tick, List<Emitted> events);

    /** Says that the events from when a tick was last played are final. */
    void confirm(int tick);

    /** Says that a tick and all after it have been taken back, and not played again. */
    void cancelFrom(int tick);
}
