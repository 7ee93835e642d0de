package dev.millistep.replay.internal.playback;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.Replay;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.reading.Games;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Plays a replay in one world. A seek starts from the latest of three places that lies before its goal: where the world
 * is, a snapshot in the {@link RewindBuffer}, or a keyframe in the file.
 */
public final class SeekableReplay implements Replay {
    private final ReplaySource source;
    private final ReplayIndex index;
    private final Limits limits;
    private final TickReader reader;
    private final RewindBuffer recent;

    /** Null until a world is needed, so that opening simulates nothing. */
    private @Nullable RecordPlayer player;

    /** The world as a match's rules set it up, which the file does not hold. */
    private @Nullable Snapshot afterSetup;

    private long tick;

    /** False at first, and if a failure left the world between ticks. */
    private boolean worldIsAtTick;

    private boolean closed;

    private SeekableReplay(ReplaySource source, ReplayIndex index, Limits limits) {
        this.source = source;
        this.index = index;
        this.limits = limits;
        reader = new TickReader(source, index.shapes(), limits);
        recent = new RewindBuffer(limits.maxMemory() / 4);
        tick = index.firstTick();
    }

    /** Takes the source over, or closes it and throws {@link PlaybackException}. */
    public static SeekableReplay open(ReplaySource source, Limits limits, Games games) {
        try {
            return new SeekableReplay(source, ReplayIndex.read(source, limits, games), limits);
        } catch (RuntimeException failure) {
            source.close();
            throw failure;
        }
    }

    @Override
    public ReplayIndex info() {
        return index;
    }

    @Override
    public World world() {
        if (!worldIsAtTick) seek(tick);
        return Objects.requireNonNull(player).world();
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public boolean step() {
        if (tick == index.lastTick()) return false;
        seek(tick + 1);
        return true;
    }

    @Override
    public void seek(long wanted) {
        if (closed) throw new IllegalStateException("the replay is closed");
        long goal = Math.max(index.firstTick(), Math.min(wanted, index.lastTick()));
        if (worldIsAtTick && goal == tick) return;
        long before = tick;
        try {
            moveTo(goal);
        } catch (PlaybackException failure) {
            try {
                if (goal != before) moveTo(before);
            } catch (PlaybackException again) {
                failure.addSuppressed(again);
            }
            tick = before;
            throw failure;
        }
    }

    private void moveTo(long goal) {
        RecordPlayer playing =
                player != null ? player : new RecordPlayer(World.builder().build(), limits, Long.MAX_VALUE, () -> {});
        try {
            if (player == null) begin(playing);
            playing.reclaim();
            long workBefore = playing.work();
            startBefore(goal, playing);
            while (tick < goal) {
                playNext(playing);
                Limit.WORK.check(playing.work() - workBefore, limits);
            }
            worldIsAtTick = true;
        } catch (RuntimeException | AssertionError failure) {
            worldIsAtTick = false;
            recent.clear();
            throw ReplayIndex.explain("the replay cannot be played to tick " + goal, playing.explain(failure));
        } finally {
            // The caller's own queries must not count against the limits.
            playing.release();
        }
    }

    /** Makes the world, and gives it to the rules if there are any. */
    private void begin(RecordPlayer playing) {
        ReplayIndex.Entry first = index.entryFor(index.firstTick());
        Chunk opening = reader.moveTo(first);
        playing.start(opening, index.game());
        if (opening == null) afterSetup = playing.world().snapshot();
        enter(first, playing);
        player = playing;
        worldIsAtTick = true;
    }

    private void startBefore(long goal, RecordPlayer playing) {
        if (worldIsAtTick && goal == tick) return;
        ReplayIndex.Entry entry = index.entryFor(goal);
        if (!recent.startsBefore(goal) || entry.tick() > recent.end()) {
            Chunk chunk = reader.moveTo(entry);
            playing.restore(chunk == null ? Objects.requireNonNull(afterSetup) : chunk.snapshot(limits));
            enter(entry, playing);
            return;
        }
        RewindBuffer.Span span = recent.before(goal);
        if (goal < tick || span.tick > tick) {
            playing.restore(span.snapshot);
            tick = span.tick;
        }
    }

    /** Goes on from an entry that the world has just taken. Tick 0 of a new world includes the calls that fill it. */
    private void enter(ReplayIndex.Entry entry, RecordPlayer playing) {
        tick = entry.tick();
        boolean isNewWorld = tick == 0 && entry.chunk() == 0 && index.game() == null;
        if (isNewWorld) playing.play(new Records(reader.setup(index.lastChunkOfSetup())));
        recent.clear();
        recent.startSpan(tick, playing.world(), playing.memory());
    }

    private void playNext(RecordPlayer playing) {
        if (tick == recent.end()) {
            if (recent.wantsSpan()) recent.startSpan(tick, playing.world(), playing.memory());
            recent.add(reader.nextTick());
        }
        playing.play(new Records(recent.recordsOf(tick + 1)));
        tick++;
    }

    @Override
    public void close() {
        closed = true;
        recent.clear();
        source.close();
    }
}
