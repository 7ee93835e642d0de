package dev.millistep.lockstep.internal.rollback;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.internal.agreement.Frame;
import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plays ticks, and rolls them back. Three counts of ticks divide it: those before {@link #confirmed} are final, those
 * before {@link #settled} were played on real inputs, and the rest, up to {@link #simulated}, on predicted ones.
 */
public final class Timeline {
    /** How far play may run past the confirmed tick. It bounds the snapshots kept, and covers a joiner catching up. */
    public static final int MAX_LEAD = 128;

    private final Referee referee;
    private final World world;
    private final Ledger ledger;
    private final EventSink events;
    private final SessionCounters counters;
    private final List<Frame> open = new ArrayList<>();
    private final ArrayDeque<Snapshot> spare = new ArrayDeque<>();
    private Frame base;
    private int confirmed;
    private int settled;

    /** The most that was ever simulated. A tick that wrongly ended the match holds play back from it for a while. */
    private int reach;

    public Timeline(Referee referee, Ledger ledger, EventSink events, SessionCounters counters) {
        this.referee = referee;
        this.world = referee.world();
        this.ledger = ledger;
        this.events = events;
        this.counters = counters;
        Turn opening = Turn.opening(referee.terms().match());
        base = new Frame(
                opening, Played.QUIET, world.snapshot(), referee.terms().firstDigest(), 0);
    }

    /** Skips to the confirmed frame of another peer, before any tick has been played here. */
    public void openAt(Frame frame) {
        world.restore(frame.after());
        base = frame;
        confirmed = settled = reach = (int) world.tick();
        ledger.openAt(confirmed, frame);
    }

    public Referee referee() {
        return referee;
    }

    public int confirmed() {
        return confirmed;
    }

    public int settled() {
        return settled;
    }

    public int simulated() {
        return confirmed + open.size();
    }

    /** Returns the last confirmed frame. */
    public Frame base() {
        return base;
    }

    /** Returns the frame of a tick, from the last confirmed one on. */
    public Frame frame(int tick) {
        return tick < confirmed ? base : open.get(tick - confirmed);
    }

    /** Doubts the settled ticks again, since a player may have been cut from them. */
    public void unsettle() {
        settled = confirmed;
    }

    /** Settles the ticks whose predictions came true, and plays again from the first that is now known to be wrong. */
    public void revise(Turn.Source source) {
        Turn previous = frame(settled - 1).turn();
        for (int tick = settled; tick < simulated(); tick++) {
            previous = source.turn(tick, previous);
            if (previous == null || !previous.row().equals(frame(tick).turn().row())) {
                rollBackTo(tick);
                break;
            }
            Frame frame = frame(tick);
            put(tick, Frame.unsettled(previous, frame.played(), frame.after(), base));
        }
        while (simulated() < reach && !ended()) {
            Turn turn = nextTurn(source);
            if (turn == null) break;
            play(turn);
        }
    }

    /** Returns the next tick's turn, or null if playing it would leave more than {@code window} ticks predicted. */
    public @Nullable Turn playable(Turn.Source source, int window) {
        if (ended() || open.size() >= MAX_LEAD) return null;
        Turn turn = nextTurn(source);
        if (turn == null) return null;
        int predicted = simulated() - settled;
        return predicted < window || (predicted == 0 && turn.real()) ? turn : null;
    }

    public void play(Turn turn) {
        int tick = simulated();
        Played played = referee.play(turn.row());
        if (played.thrown() != null) world.restore(frame(tick - 1).after());
        Snapshot after = world.snapshot(spare.isEmpty() ? new Snapshot() : spare.remove());
        Frame frame = Frame.unsettled(turn, played, after, base);
        open.add(frame);
        put(tick, frame);
        reach = Math.max(reach, tick + 1);
        events.played(tick, played.events());
    }

    /** Makes the first settled tick final. Returns the ending, if the rules ended the match in it. */
    public @Nullable Conclusion confirm() {
        assert confirmed < settled;
        spare.push(base.after());
        base = open.remove(0);
        events.confirm(confirmed);
        ledger.add(base);
        return Conclusion.byRules(confirmed++, base.played());
    }

    /** Puts the world back to the confirmed tick for good. The later frames stay, as evidence. */
    public void abandon() {
        world.restore(base.after());
        events.end();
    }

    /** Forgets all ticks that are not confirmed, to play others in their place. */
    public void rewind() {
        abandon();
        open.clear();
        settled = reach = confirmed;
    }

    /** Returns whether the next tick needs ticks to be confirmed first, whatever inputs there are. */
    public boolean awaitsConfirmation() {
        return open.size() >= MAX_LEAD || frame(settled - 1).played().ends();
    }

    /** Returns whether the last tick that was played ends the match, so that there is no next one to play. */
    public boolean ended() {
        return frame(simulated() - 1).played().ends();
    }

    private @Nullable Turn nextTurn(Turn.Source source) {
        return source.turn(simulated(), frame(simulated() - 1).turn());
    }

    /** Stores a frame, settled if its turn is real and all before it are settled. */
    private void put(int tick, Frame frame) {
        boolean settles = tick == settled && frame.turn().real();
        open.set(tick - confirmed, settles ? frame.settle(frame(tick - 1)) : frame);
        if (settles) settled++;
    }

    private void rollBackTo(int tick) {
        counters.rolledBack(simulated() - tick);
        events.takeBack(tick);
        world.restore(frame(tick - 1).after());
        while (simulated() > tick) spare.push(open.remove(open.size() - 1).after());
    }
}
