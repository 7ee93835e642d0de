package dev.millistep.lockstep;

import dev.millistep.lockstep.Event.Phase;
import dev.millistep.lockstep.internal.rollback.EventSink;
import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Turns what the rules emit, in ticks that may be played many times, into news that tells each thing once. */
final class EventLog implements EventSink {
    private final NavigableMap<Integer, List<Emitted>> predicted = new TreeMap<>();
    private final List<Event> news = new ArrayList<>();

    @Override
    public void played(int tick, List<Emitted> events) {
        List<Emitted> before = events.isEmpty() ? predicted.remove(tick) : predicted.put(tick, events);
        List<Emitted> added = new ArrayList<>(events);
        if (before != null) {
            for (Emitted event : before) {
                if (!added.remove(event)) news.add(new Event(Phase.CANCELLED, tick, event));
            }
        }
        tell(Phase.PREDICTED, tick, added);
    }

    @Override
    public void confirm(int tick) {
        List<Emitted> events = predicted.remove(tick);
        if (events != null) tell(Phase.CONFIRMED, tick, events);
    }

    @Override
    public void cancelFrom(int tick) {
        Map<Integer, List<Emitted>> later = predicted.tailMap(tick, true);
        later.forEach((at, events) -> tell(Phase.CANCELLED, at, events));
        later.clear();
    }

    List<Event> take() {
        List<Event> taken = List.copyOf(news);
        news.clear();
        return taken;
    }

    private void tell(Phase phase, int tick, List<Emitted> events) {
        for (Emitted event : events) news.add(new Event(phase, tick, event));
    }
}
