package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Terms;
import java.nio.ByteBuffer;
import java.util.List;

/** What passes between a match server and a session. Snapshots travel as they do between peers. */
public sealed interface ServedPacket extends Packet {
    /**
     * A session's first packet on a link, which it repeats until the server answers.
     *
     * @param session a random number, by which the server knows the same session on a new link
     * @param resuming whether it had its seat on an earlier link
     */
    record Enter(long session, boolean resuming, int slot, Terms terms, Payload joining) implements ServedPacket {}

    /**
     * What a session tells the server in every frame.
     *
     * @param stamp its clock in milliseconds
     * @param nextRow the first row that it lacks, or -1 while it has no world to play rows in
     * @param nextAgreed the first agreed check that it lacks
     * @param unwanted the slots that its game wants removed
     * @param orders counted from the session's first, and not by tick
     * @param inputs its latest few. An input that is late is of no use, so none is acknowledged.
     */
    record Offer(
            long stamp,
            int nextRow,
            int nextAgreed,
            int unwanted,
            Run<Order> orders,
            Run<Long> checks,
            Run<List<Integer>> inputs)
            implements ServedPacket {
        /** The most inputs in an offer. Those before them have missed their ticks. */
        public static final int MAX_INPUTS = 8;
    }

    /** A command, and the earliest tick that it is for. */
    record Order(int tick, ByteBuffer command) {}

    /**
     * The server's clock. Match time is in milliseconds, and a tick's inputs are due at that tick's time.
     *
     * @param echo the stamp of the latest offer
     * @param arrivedAt the match time at which that offer came
     * @param held how long ago that was, or -1 if no offer has come
     */
    record Beat(long echo, long arrivedAt, int held) {}

    /**
     * What the server tells a session at every tick.
     *
     * @param closed how many ticks have their rows. It is 0 until the match starts.
     * @param fromStart whether a session with no world should play from tick 0, and not fetch a snapshot
     * @param awaited the slots that have not come for the start, or whose inputs the server is filling in
     * @param nextCheck the first of the session's checks that the server lacks
     * @param nextOrder the first of its orders that the server lacks
     * @param agreed the checks that count: the referee's, or most players'
     * @param rows each the bytes of a tick's inputs
     */
    record Update(
            Beat beat,
            int closed,
            boolean fromStart,
            int awaited,
            int nextCheck,
            int nextOrder,
            Run<Long> agreed,
            Run<byte[]> rows)
            implements ServedPacket {
        /** The bytes of rows, each with two for its length, that fit beside the most checks. */
        public static final int ROW_BYTES = Connection.MAX_PACKET - Long.BYTES * PacketCodec.MAX_CHECKS - 80;
    }

    /** A session's last word, with the reason of its ending. */
    record Leave(Reason reason) implements ServedPacket {}

    /** The server's last word: the ending that the session is to have. */
    record Dismissal(Reason reason, int tick, String message) implements ServedPacket {}
}
