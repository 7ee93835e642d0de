package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rollback.InputBoard;
import dev.millistep.lockstep.internal.rollback.InputQueue;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Payload;
import java.util.List;

/** Decides how many ticks a player plays in a frame, and feeds in its input. One, as a rule. */
final class Stepper {
    /** The most ticks in a frame of catching up. It costs what a long rollback does. */
    static final int CATCH_UP = 8;

    /** In fifths of a tick. Leads below that are only the peers' frames starting at different moments. */
    private static final int TOLERATED_LEAD_FIFTHS = 6;

    /** Waits for a slower peer are spread out, so that they feel like slow motion and not like a freeze. */
    private static final int TICKS_BETWEEN_WAITS = 4;

    private final Peer peer;
    private final Timeline timeline;
    private final InputBoard board;
    private final InputQueue own;
    private final int firstTick;
    private int waitedAt;
    private boolean tookInput;

    Stepper(Peer peer, InputBoard board) {
        this.peer = peer;
        this.timeline = peer.timeline();
        this.board = board;
        this.own = board.queue(peer.slot());
        this.firstTick = own.keptFrom(0);
    }

    boolean tookInput() {
        return tookInput;
    }

    /** Gives a starting player's inputs for the ticks before its first takes effect. */
    void idleThroughDelay() {
        while (own.next() < peer.inputDelay()) give(peer.terms().idle(), 0, List.of());
    }

    /** Runs a frame, and returns whether it played no tick for want of something from the others. */
    boolean frame(List<Integer> input, int votes, List<PeerLink> others) {
        int before = timeline.simulated();
        int given = own.next();
        boolean waits = waitsFor(others);
        if (!waits) {
            for (int ticks = before < firstTick ? ticksBehind(others) : 1; ticks > 0; ticks--) step(input, votes);
        }
        int playing = timeline.frame(timeline.settled() - 1).turn().roster().playing();
        for (PeerLink link : others) {
            if ((link.bit() & playing) != 0) link.pace.sample(timeline.simulated());
        }
        tookInput = own.next() > given;
        peer.counters().frames++;
        if (timeline.simulated() == before && !timeline.ended()) peer.counters().stalls++;
        return !waits && timeline.simulated() == before;
    }

    private void step(List<Integer> input, int votes) {
        // An input is taken only with a step, so that a stall does not add to its delay. In lockstep with no delay at
        // all, the step itself waits for it.
        boolean neededFirst = peer.window() == 0 && peer.inputDelay() == 0;
        if (!neededFirst && timeline.playable(board, peer.window()) == null) return;
        while (own.next() <= timeline.simulated() + peer.inputDelay()) {
            give(input, votes, peer.outbox().commands.take(own.next()));
        }
        Turn turn = timeline.playable(board, peer.window());
        if (turn != null) timeline.play(turn);
    }

    private void give(List<Integer> input, int votes, List<byte[]> commands) {
        Payload payload =
                own.next() == firstTick ? new Payload(peer.outbox().joinData, commands) : Payload.of(commands);
        own.offer(own.next(), new Input(input, votes, payload));
    }

    /** Gives up a frame now and then while ahead of someone, who would otherwise do none of the rolling back. */
    private boolean waitsFor(List<PeerLink> others) {
        if (timeline.simulated() - waitedAt < TICKS_BETWEEN_WAITS) return false;
        long tolerated = peer.clock().millisOf(TOLERATED_LEAD_FIFTHS) / 5;
        if (others.stream().noneMatch(link -> link.pace.lead() > tolerated)) return false;
        waitedAt = timeline.simulated();
        for (PeerLink link : others) link.pace.waited();
        return true;
    }

    /** Returns how many ticks take a joiner, which has no input to give yet, level with the slowest player. */
    private int ticksBehind(List<PeerLink> others) {
        int lead = others.stream()
                .filter(link -> link.report != null)
                .mapToInt(link -> link.pace.leadOf(timeline.simulated()))
                .max()
                .orElse(0);
        return Math.max(1, Math.min(-lead / peer.clock().millisOf(1), CATCH_UP));
    }
}
