package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.agreement.Ledger;
import dev.millistep.lockstep.internal.agreement.View;
import dev.millistep.lockstep.internal.rollback.InputQueue.Input;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one datagram says. Nothing is sent just once: each packet is repeated, or made useless by a later one. */
public sealed interface Packet
        permits Packet.Report, Packet.Follow, Packet.Turns, Packet.Fetch, Packet.Piece, Packet.Dropped, ServedPacket {

    /** What a player is doing about the match. */
    enum Standing {
        /** It gives inputs and checks. */
        PLAYING,
        /** Its world differs from that of half of the players or more, and it fetches their evidence. */
        DISPUTING,
        /** It has its ending, and only stays to answer. */
        ENDED,
        /** Its last word: its game has quit, or the rules have ended the match. It claims nothing from here on. */
        GOODBYE,
        /** Its last word: it stayed, and could not go on. Nobody may count that as its leaving. */
        GAVE_UP;

        public boolean isLast() {
            return this == GOODBYE || this == GAVE_UP;
        }
    }

    /**
     * A sender's clock, and the latest reading that it has of the receiver's, to measure round trips with.
     *
     * @param held how long ago the echoed reading arrived, or -1 if none has
     */
    record Timing(long stamp, long echo, int held) {}

    /**
     * The slots that a player votes to drop, one bit each.
     *
     * @param unwanted by its game
     * @param slow for holding it up
     */
    record Complaints(int unwanted, int slow) {}

    /** Values for the ticks from {@code from} on. */
    record Run<T>(int from, List<T> items) {
        public @Nullable T at(int tick) {
            return tick >= from && tick - from < items.size() ? items.get(tick - from) : null;
        }
    }

    /**
     * What one player tells another in every frame.
     *
     * @param stay the sender's in its slot
     * @param ack the first of the receiver's inputs that the sender lacks
     * @param checks of the sender's settled ticks, played under its view
     * @param announcement until its first input is acknowledged, an idle one with its join data
     */
    record Report(
            Standing standing,
            int stay,
            Timing timing,
            View view,
            Complaints complaints,
            int simulated,
            int confirmed,
            int ack,
            Run<Long> checks,
            Run<Input> announcement,
            Run<Input> inputs)
            implements Packet {}

    /**
     * What a spectator or a late joiner asks of a player.
     *
     * @param wantsTurns false if it only asks whether the player is there
     * @param ready whether it has caught up, and asks to be voted in
     */
    record Follow(int next, boolean wantsTurns, boolean ready) implements Packet {}

    /** A player's answer to {@link Follow}. It keeps the turns from {@code oldest} to below {@code confirmed}. */
    record Turns(View view, int oldest, int confirmed, Run<Ledger.Entry> entries) implements Packet {}

    /** Asks for pieces of a parcel, which is a frame with its world: the evidence of a tick, or else {@link #LATEST}. */
    record Fetch(int subject, List<Integer> pieces) implements Packet {
        /** The subject that stands for the last confirmed frame. */
        public static final int LATEST = -1;
    }

    /** One piece of a parcel of {@code length} bytes. */
    record Piece(int subject, int checksum, int length, int index, ByteBuffer bytes) implements Packet {
        /** Leaves room in a datagram for the seal and a piece's own numbers. */
        public static final int SIZE = Connection.MAX_PACKET - 24;

        public static int count(int length) {
            return (length - 1) / SIZE + 1;
        }

        public static int sizeOf(int index, int length) {
            return Math.min(SIZE, length - index * SIZE);
        }
    }

    /**
     * Tells a player that the match has gone on without it.
     *
     * @param stay the one that it reported
     * @param cut the latest in its slot
     */
    record Dropped(int stay, View.Cut cut, boolean mayReturn) implements Packet {}
}
