package dev.millistep.lockstep.internal.joining;

import dev.millistep.Snapshot;
import dev.millistep.lockstep.internal.agreement.Frame;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import java.nio.ByteBuffer;

/** A frame as it is sent to another peer: for a late joiner to start from, or as evidence in a dispute. */
public record Parcel(Turn turn, Played.Fate fate, Digest digest, Snapshot snapshot) {
    /** The most bytes of a parcel. At the pace of a {@link Download} that takes half of what the ledger keeps. */
    public static final int MAX_BYTES = 32 << 20;

    private static final long MAX_MEMORY = 512L << 20;

    public static Parcel of(Frame frame) {
        return new Parcel(frame.turn(), frame.played().fate(), frame.digest(), frame.after());
    }

    /** Reads a parcel, or throws {@link IllegalArgumentException}. */
    static Parcel read(byte[] bytes, Referee referee) {
        return WireReader.whole(
                ByteBuffer.wrap(bytes),
                in -> new Parcel(
                        Turn.read(in, referee.terms()),
                        Played.Fate.read(in),
                        Digest.read(in),
                        Snapshot.fromBytes(in.getBytes(), MAX_MEMORY, referee.level())));
    }

    /** Returns the frame that a joiner starts from, or throws {@link IllegalArgumentException}. */
    public Frame opening() {
        Checks.range("its tick", (int) Math.min(snapshot.tick(), Integer.MAX_VALUE), 0, Checks.MAX_TICK);
        return new Frame(turn, Played.QUIET, snapshot, digest, 0);
    }

    public byte[] toBytes(Referee referee) {

        return WireWriter.toBytes(out -> {
            turn.write(out);
            fate.write(out);
            digest.write(out);
            out.putBytes(snapshot.toBytes(referee.level()));
        });
    }
}
