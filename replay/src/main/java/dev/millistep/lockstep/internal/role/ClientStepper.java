package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.peer.ServerTime;
import dev.millistep.lockstep.internal.rollback.ServedTurns;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Order;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a {@link Client}'s inputs by the server's clock, and plays the ticks. The two are apart: a client whose window does
 * not cover its round trip still gives each input in time, and only sees it take effect later.
 */
final class ClientStepper {
    /** A session that is not playing lets this many ticks queue before it hurries, which smooths out their arrival. */
    private static final int BACKLOG = 4;

    /** Commands stay in the game's backlog while this many wait for the server's word. */
    private static final int MAX_UNACKNOWLEDGED = 64;

    private final Peer peer;
    private final Timeline timeline;
    private final ServerTime time;
    private final ServedTurns turns;

    private final List<Order> unacknowledged = new ArrayList<>();
    private int firstOrder;
    /** The tick of its next input, or -1 while it only watches or catches up. */
    private int nextInput = -1;

    private long lastFrameAt;
    private boolean tookInput;

    ClientStepper(Peer peer, ServerTime time) {
        this.peer = peer;
        this.timeline = peer.timeline();
        this.time = time;
        this.turns = new ServedTurns(peer.terms(), peer.slot(), timeline.confirmed(), peer.counters());
        this.lastFrameAt = peer.clock().now();
    }

    ServedTurns turns() {
        return turns;
    }

    boolean tookInput() {
        return tookInput;
    }

    void acknowledge(int nextOrder) {
        int count = Math.max(0, Math.min(nextOrder - firstOrder, unacknowledged.size()));
        unacknowledged.subList(0, count).clear();
        firstOrder += count;
    }

    Run<Order> orders() {
        return new Run<>(firstOrder, unacknowledged);
    }

    Run<List<Integer>> inputs() {
        List<List<Integer>> latest = turns.inputsFrom(nextInput - Offer.MAX_INPUTS);
        return new Run<>(Math.max(0, nextInput - latest.size()), latest);
    }

    /** Runs a frame, given how many ticks the server is known to have closed. */
    void frame(List<Integer> input, int closed) {
        int before = timeline.simulated();
        boolean caughtUp = closed - timeline.settled() <= Stepper.CATCH_UP;
        if (nextInput < 0 && caughtUp && time.known() && peer.slot() != PeerLink.SPECTATOR) nextInput = closed;
        if (nextInput >= 0) give(input);
        timeline.revise(turns);
        // A slow machine's frames are far apart, and each has to cover the ticks since the last.
        int owed = peer.terms().ticksIn((int) peer.clock().since(lastFrameAt));
        lastFrameAt = peer.clock().now();
        int goal = nextInput - peer.inputDelay();
        if (nextInput < 0) {
            int waiting = turns.next() - before;
            goal = before + (peer.slot() == PeerLink.SPECTATOR ? Math.max(owed, 1) + waiting / BACKLOG : waiting);
        }
        playUpTo(goal, Stepper.CATCH_UP + owed);
        // The lead-in before the first tick is no stall.
        if (timeline.simulated() == 0) return;
        peer.counters().frames++;
        if (timeline.simulated() == before && !timeline.ended()) peer.counters().stalls++;
    }

    /** Plays at most so many of the ticks before a goal, as far as the rows and the window allow. */
    void playUpTo(int goal, int most) {
        for (int left = Math.min(goal - timeline.simulated(), most); left > 0; left--) {
            Turn turn = timeline.playable(turns, peer.window());
            if (turn == null) return;
            timeline.play(turn);
        }
    }

    private void give(List<Integer> input) {
        int due = time.inputsDue(nextInput, peer.clock().reading());
        tookInput = due > 0;
        int end = nextInput + due;
        // After a long pause, the ticks that it skips have been filled in already.
        for (nextInput = Math.max(nextInput, end - Timeline.MAX_LEAD); nextInput < end; nextInput++) {
            boolean sends = nextInput == end - 1 && unacknowledged.size() < MAX_UNACKNOWLEDGED;
            List<byte[]> commands = sends ? peer.outbox().commands.take(nextInput) : List.of();
            for (byte[] command : commands) unacknowledged.add(new Order(nextInput, ByteBuffer.wrap(command)));
            turns.give(nextInput, input, commands);
        }
    }
}
