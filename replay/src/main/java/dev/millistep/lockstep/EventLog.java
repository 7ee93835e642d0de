package dev.millistep.lockstep;

import dev.millistep.lockstep.Event.Phase;
import dev.millistep.lockstep.internal.rollback.EventSink;
import dev.millistep.lockstep.internal.rules.Emitted;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the rules emit, in ticks that may be played many times, into news that tells each thing once. An event that
 * a rollback takes back is in doubt for a few ticks: if its like is emitted near it, that is the same event, moved.
 */
final class EventLog implements EventSink {
    /** An event may move by this part of a second. Two sounds that are closer than that are heard as a stutter. */
    private static final int MOVE_DIVISOR = 6;

    /** An event that has been reported as predicted, and the tick in which it was last emitted. */
    private record Told(Emitted emitted, int predictedTick, int tick) {}

    private final int maxMove;
    /** In the order of the ticks, and within one, of the calls. */
    private final ArrayDeque<Told> standing = new ArrayDeque<>();

    private final List<Told> doubted = new ArrayList<>();
    private final List<Event> news = new ArrayList<>();

    EventLog(int tickRate) {
        maxMove = tickRate / MOVE_DIVISOR;
    }

    @Override
    public void played(int tick, List<Emitted> events) {
        for (Emitted event : events) {
            Told before = claimNearest(event, tick);
            if (before == null) news.add(new Event(Phase.PREDICTED, tick, event));
            standing.add(new Told(event, before == null ? tick : before.predictedTick(), tick));
        }
        cancelBefore(tick - maxMove + 1);
    }

    @Override
    public void confirm(int tick) {
        while (!standing.isEmpty() && standing.element().tick() == tick) {
            Told event = standing.remove();
            news.add(new Event(Phase.CONFIRMED, tick, event.predictedTick(), event.emitted()));
        }
    }

    @Override
    public void takeBack(int tick) {
        int end = doubted.size();
        while (!standing.isEmpty() && standing.getLast().tick() >= tick) doubted.add(end, standing.removeLast());
    }

    @Override
    public void end() {
        takeBack(0);
        cancelBefore(Integer.MAX_VALUE);
    }

    List<Event> take() {
        List<Event> taken = List.copyOf(news);
        news.clear();
        return taken;
    }

    private @Nullable Told claimNearest(Emitted event, int tick) {
        int nearest = -1;
        int distance = maxMove + 1;
        for (int i = 0; i < doubted.size() && distance > 0; i++) {
            Told candidate = doubted.get(i);
            if (Math.abs(candidate.tick() - tick) < distance
                    && candidate.emitted().equals(event)) {
                nearest = i;
                distance = Math.abs(candidate.tick() - tick);
            }
        }
        return nearest < 0 ? null : doubted.remove(nearest);
    }

    private void cancelBefore(int tick) {
        for (Told event : doubted) {
            if (event.tick() < tick) news.add(new Event(Phase.CANCELLED, event.predictedTick(), event.emitted()));
        }
        doubted.removeIf(event -> event.tick() < tick);
    }
}
