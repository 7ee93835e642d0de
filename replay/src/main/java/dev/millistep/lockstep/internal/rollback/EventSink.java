package dev.millistep.lockstep.internal.rollback;

import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.List;

/** Hears from a {@link Timeline} what the rules emit, and what becomes of it. */
public interface EventSink {
    /** Notes the events of the tick after the last that stands. */
    void played(int tick, List<Emitted> events);

    /** Says that the events from when a tick was last played are final. */
    void confirm(int tick);

    /** Says that a tick and all after it have been rolled back. */
    void takeBack(int tick);

    /** Says that nothing that is not confirmed will be played again. */
    void end();
}
