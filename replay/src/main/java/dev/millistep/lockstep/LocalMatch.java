package dev.millistep.lockstep;

import dev.millistep.World;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.rules.CommandBacklog;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A match with no network: for one player, a shared screen, bots and tests. On the same inputs it gives the same world,
 * events, digest and recording as a {@link Session}.
 */
public final class LocalMatch implements AutoCloseable {
    private final Referee referee;
    private final EventLog events;
    private final List<CommandBacklog> commands = new ArrayList<>();
    private final byte[][] joinData;
    private InputRow row;
    private int timingOut;
    private Digest digest;
    private @Nullable MatchWriter recording;
    private @Nullable Ending ending;

    /**
     * Sets up a match. The rules become its own.
     *
     * @throws IllegalArgumentException if the rules' name, version or inputs are not allowed
     */
    public LocalMatch(Rules rules, Match match) {
        referee = Referee.start(rules, match);
        events = new EventLog(referee.terms().tickRate());
        for (int slot = 0; slot < match.slots(); slot++) {
            commands.add(new CommandBacklog(referee.terms().tickRate()));
        }
        joinData = new byte[match.slots()][0];
        row = InputRow.empty(match.slots());
        digest = referee.terms().firstDigest();
    }

    /**
     * Records the match in a file that does not exist yet, and returns this.
     *
     * @throws IOException if the file exists or cannot be made
     * @throws IllegalStateException if the match has begun, or is already being recorded
     */
    public LocalMatch record(Path file) throws IOException {
        requireUnrecorded();
        return record(MatchWriter.Target.of(file).open());
    }

    /**
     * Records the match in a stream, which is closed at the end, and returns this.
     *
     * @throws IllegalStateException if the match has begun, or is already being recorded
     */
    public LocalMatch record(OutputStream stream) {
        requireUnrecorded();
        recording = new MatchWriter(stream, referee.terms());
        return this;
    }

    /**
     * Plays one tick, and returns each of its events as predicted and then as confirmed.
     *
     * @param inputs one for each slot. A slot whose input is null or left off has no player in this tick.
     * @throws IllegalArgumentException if the rules do not allow an input. Nothing has changed then.
     * @throws IllegalStateException if the match has ended. If the rules threw, their exception is the cause.
     */
    public List<Event> step(int[]... inputs) {
        if (ending != null) {
            throw new IllegalStateException(
                    "the match is over: " + ending, ending.cause().orElse(null));
        }
        row = row.followedBy(referee.terms(), inputs).timingOut(timingOut);
        timingOut = 0;
        int tick = Math.toIntExact(world().tick());
        List<Payload> payloads = new ArrayList<>(Collections.nCopies(joinData.length, Payload.NONE));
        for (int slot : InputRow.slotsOf(row.present())) {
            payloads.set(slot, new Payload(joinData[slot], commands.get(slot).take(tick)));
        }
        row = row.carrying(payloads);
        digest = digest.then(row.toBytes());
        World world = referee.world();
        Played played = referee.play(row);
        if (recording != null) recording.tick(row, played, world.hash(), world::snapshot);
        Conclusion conclusion = Conclusion.byRules(tick, played);
        if (conclusion != null) {
            ending = new Ending(conclusion);
            close();
        }
        events.played(tick, played.events());
        events.confirm(tick);
        return events.take();
    }

    /**
     * Makes it a {@linkplain Inputs#timedOut timeout} if the next {@link #step} leaves this slot's player out.
     *
     * @throws IllegalArgumentException if the match has no such slot
     */
    public void timeOut(int slot) {
        timingOut |= 1 << checkSlot(slot);
    }

    /**
     * Sets the {@linkplain Inputs#joinData data} that a slot's player joins with from now on: up to 1,024 bytes.
     *
     * @throws IllegalArgumentException if the match has no such slot, or the data is too long
     */
    public void joinData(int slot, byte[] data) {
        joinData[checkSlot(slot)] = Payload.checkJoinData(data).clone();
    }

    /**
     * Gives a command of a slot's player, with the limits of {@link Session#command}.
     *
     * @throws IllegalArgumentException if the match has no such slot, or the command is empty or too long
     * @throws IllegalStateException if too many are waiting
     */
    public void command(int slot, byte[] command) {
        commands.get(checkSlot(slot)).add(command);
    }

    /** Returns the world, to read between ticks. If the rules threw, it is as they left it. */
    public World world() {
        return referee.world();
    }

    /** Returns the SHA-256 of the match and its inputs so far, in hex, as a {@link MatchVerdict} has it. */
    public String digest() {
        return digest.hex();
    }

    /** Returns how the match ended, if it has. */
    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    /** Returns why the recording stopped early, such as a full disk. The match goes on without it. */
    public Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recording == null ? null : recording.failure());
    }

    /** Ends the match, unless the rules have, and finishes the recording. Closing again does nothing. */
    @Override
    public void close() {
        if (ending == null) ending = new Ending(Conclusion.closed(world().tick()));
        if (recording != null) recording.close();
    }

    private int checkSlot(int slot) {
        return Checks.range("slot", slot, 0, referee.terms().slots() - 1);
    }

    private void requireUnrecorded() {
        if (recording != null || ending != null || world().tick() > 0) {
            throw new IllegalStateException("a match has one recording, which starts before its first tick");
        }
    }
}
