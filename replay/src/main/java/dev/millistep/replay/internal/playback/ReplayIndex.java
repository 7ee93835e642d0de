package dev.millistep.replay.internal.playback;

import dev.millistep.replay.Limits;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.ReplayInfo;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ShapeLibrary;
import dev.millistep.replay.internal.reading.Game;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.ReplayReader;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one pass over a replay finds without simulating: its header, its length, and where play can start. */
public final class ReplayIndex implements ReplayInfo {
    /** The place of a match's start, which its rules make and no chunk holds. */
    static final int NO_CHUNK = -1;

    /**
     * A place where play can start.
     *
     * @param chunk how many chunks come before its keyframe or snapshot, or {@link #NO_CHUNK}
     */
    record Entry(long tick, long chunk) {}

    private final Header header;
    private final @Nullable Game game;

    /** By the first tick that each leads to. A keyframe may follow some of its tick's calls, so it leads to the next. */
    private final TreeMap<Long, Entry> entries = new TreeMap<>();

    private ShapeLibrary shapes = new ShapeLibrary();
    private long lastTick;
    private long lastChunkOfSetup;
    private @Nullable PlaybackException fault;

    private ReplayIndex(ReplayReader reader) {
        header = reader.header;
        game = reader.game;
        if (header.isOfInputs()) entries.put(0L, new Entry(0, NO_CHUNK));
        try {
            scan(reader);
        } catch (ReplayException failure) {
            boolean goodUpToThere = failure.status() == Status.UNFINISHED || failure.status() == Status.DAMAGED;
            if (!goodUpToThere || entries.isEmpty()) throw failure;
            fault = explain("the replay ends at tick " + lastTick, failure);
        }
    }

    /** Reads a replay as far as it is good, or throws {@link PlaybackException}. With null for {@code games}, it needs no rules. */
    public static ReplayIndex read(ReplaySource source, Limits limits, @Nullable Games games) {
        try {
            return new ReplayIndex(TickReader.open(source, limits, games));
        } catch (ReplayException failure) {
            throw explain("the replay cannot be opened", failure);
        }
    }

    static PlaybackException explain(String outcome, ReplayException cause) {
        return new PlaybackException(cause.status(), outcome + ": " + cause.getMessage());
    }

    private void scan(ReplayReader reader) {
        long worldTick = 0;
        long count = 0;
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next(), count++) {
            if (chunk.type == Chunk.RECORDS) {
                if (lastTick == 0) lastChunkOfSetup = count;
                lastTick += chunk.tick - worldTick;
            } else if (chunk.type == Chunk.KEYFRAME) {
                entries.put(lastTick + 1, new Entry(lastTick, count));
            } else {
                if (count == 0) entries.clear();
                lastTick = count == 0 ? chunk.tick : lastTick + 1;
                entries.put(lastTick, new Entry(lastTick, count));
            }
            worldTick = chunk.tick;
            shapes = chunk.shapes.library();
        }
    }

    /** The last entry from which a tick of the replay can be reached. */
    Entry entryFor(long tick) {
        return Objects.requireNonNull(entries.floorEntry(tick)).getValue();
    }

    /** The last chunk that can hold calls from before the first step of a new world. */
    long lastChunkOfSetup() {
        return lastChunkOfSetup;
    }

    /** All the shapes that the replay holds. */
    ShapeLibrary shapes() {
        return shapes;
    }

    public Header header() {
        return header;
    }

    /** The match, which has seen all of the inputs, if there were rules for it. */
    public @Nullable Game game() {
        return game;
    }

    @Override
    public long firstTick() {
        return entries.firstKey();
    }

    @Override
    public long lastTick() {
        return lastTick;
    }

    @Override
    public int tickRate() {
        return header.tickRate();
    }

    @Override
    public int physicsRevision() {
        return header.physicsRevision();
    }

    @Override
    public Optional<String> rulesName() {
        return header.isOfInputs() ? Optional.of(header.rulesName()) : Optional.empty();
    }

    @Override
    public Optional<String> rulesVersion() {
        return header.isOfInputs() ? Optional.of(header.rulesVersion()) : Optional.empty();
    }

    @Override
    public Map<String, String> metadata() {
        return header.metadata();
    }

    @Override
    public Optional<PlaybackException> fault() {
        return Optional.ofNullable(fault);
    }
}
