package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a player adds to one tick beside its held input: the data of its join, and its commands. Prediction never repeats
 * a payload. Its arrays are never changed once it is made.
 */
public final class Payload {
    public static final Payload NONE = new Payload(new byte[0], List.of());

    /** The most commands of one player in a tick. Together they have at most {@link Inputs#MAX_COMMAND_BYTES}. */
    public static final int MAX_COMMANDS = 16;

    private final byte[] joinData;
    private final List<byte[]> commands;

    public Payload(byte[] joinData, List<byte[]> commands) {
        this.joinData = checkJoinData(joinData);
        this.commands = commands;
        Checks.range("the number of commands in a tick", commands.size(), 0, MAX_COMMANDS);
        int bytes = 0;
        for (byte[] command : commands) bytes += checkCommand(command).length;
        Checks.range("the length of a tick's commands", bytes, 0, Inputs.MAX_COMMAND_BYTES);
    }

    public static Payload of(List<byte[]> commands) {
        return commands.isEmpty() ? NONE : new Payload(NONE.joinData, commands);
    }

    public static byte[] checkJoinData(byte[] data) {
        Checks.range("the length of the join data", data.length, 0, Inputs.MAX_JOIN_DATA_BYTES);
        return data;
    }

    public static byte[] checkCommand(byte[] command) {
        Checks.range("the length of a command", command.length, 1, Inputs.MAX_COMMAND_BYTES);
        return command;
    }

    /** Reads a payload that is not empty. */
    public static Payload read(WireReader in) {
        byte[] joinData = in.getBytes();
        List<byte[]> commands = new ArrayList<>();
        for (int left = in.getInt(joinData.length == 0 ? 1 : 0, MAX_COMMANDS); left > 0; left--) {
            commands.add(in.getBytes());
        }
        return new Payload(joinData, commands);
    }

    public void write(WireWriter out) {
        out.putBytes(joinData).putInt(commands.size());
        for (byte[] command : commands) out.putBytes(command);
    }

    public byte[] joinData() {
        return joinData;
    }

    public List<byte[]> commands() {
        return commands;
    }

    public boolean isEmpty() {
        return joinData.length == 0 && commands.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload that
                && Arrays.equals(joinData, that.joinData)
                && Arrays.deepEquals(commands.toArray(), that.commands.toArray());
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(joinData) + Arrays.deepHashCode(commands.toArray());
    }

    /** Gives sizes and a fingerprint, since the bytes themselves may be long, private or unprintable. */
    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(" and ");
        if (joinData.length > 0) words.add("join data of " + joinData.length + " bytes");
        for (byte[] command : commands) words.add("a command of " + command.length + " bytes");
        return words + " #" + Digest.of(WireWriter.toBytes(this::write)).hex().substring(0, 8);
    }
}
