package dev.millistep.replay.internal.playback;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.portable.Lists;
import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.DesyncSide;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.format.SnapshotFiles;
import dev.millistep.replay.internal.format.ValueWriter;
import dev.millistep.replay.internal.reading.Game;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.ReplayReader;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a replay frame by frame. A frame is the world at the start, after a step, or after the restore of a whole
 * snapshot. Ticks that were rolled back are left out.
 *
 * <p>Moving on only reads. {@link #world()} simulates, from the last keyframe if that is nearer, so it believes keyframes
 * and proves nothing. Every method throws {@link ReplayException} when it meets a fault.
 */
public final class Playback implements AutoCloseable {
    /** Past this many bytes, waiting records are simulated, so that a file without keyframes fits in memory. */
    private static final int MAX_BACKLOG = 4 << 20;

    private enum Met {
        FRAME,
        KEYFRAME,
        END
    }

    private final InputStream in;
    private final ReplayReader reader;
    private final Limits limits;
    private Records records = new Records(new byte[0]);

    /** Whether the present record, or chunk, has been looked at and is still to be taken. */
    private boolean recordHeld;

    private @Nullable Chunk chunkHeld;

    /** The world is the player's, or else the base's, with the backlog still to be played. */
    private @Nullable RecordPlayer player;

    private @Nullable Chunk base;
    private final ValueWriter backlog = new ValueWriter();
    private boolean backlogHasSteps;
    private long earlierWork;
    private boolean checksHashes = true;

    private final List<Chunk> desync = new ArrayList<>();
    private final ValueWriter calls = new ValueWriter();
    private long tick;
    private boolean stepped;
    private long claimedHash;
    private @Nullable Chunk keyframe;
    private @Nullable Chunk keyframeOfLastFrame;

    private Playback(InputStream in, Limits limits, Games games) {
        this.in = in;
        this.limits = limits;
        reader = new ReplayReader(in, limits, games);
        reader.optional = chunk -> {
            if (chunk.type == Chunk.DESYNC && desync.size() < 2) desync.add(chunk);
        };
        Chunk first = reader.next();
        if (first != null && first.type == Chunk.SNAPSHOT) {
            rebase(first);
        } else {
            chunkHeld = first;
        }
    }

    /** Opens a replay or a snapshot at its first frame. At tick 0 that includes the calls that set the world up. */
    public static Playback open(Path file, Limits limits, Games games) {
        return open(file, limits, games, true);
    }

    static Playback open(Path file, Limits limits, Games games, boolean setUp) {
        InputStream in = SnapshotFiles.isSnapshot(file) ? SnapshotFiles.asReplay(file, limits) : ReplayFiles.open(file);
        try {
            Playback playback = new Playback(in, limits, games);
            if (setUp && playback.tick == 0) playback.takeSetup();
            return playback;
        } catch (RuntimeException failure) {
            ReplayFiles.close(in);
            throw failure;
        }
    }

    private void takeSetup() {
        while (nextRecord()) {
            if (records.tag == Records.CALL) {
                postpone();
            } else if (records.tag != Records.ROLLBACK) {
                recordHeld = true;
                return;
            }
        }
    }

    /** Plays on where the simulation differs from the recorded hashes. */
    public void tolerateMismatch() {
        checksHashes = false;
    }

    public Header header() {
        return reader.header;
    }

    public long tick() {
        return tick;
    }

    /** Whether every frame has been read, even if the end of the file then failed its checks. */
    public boolean reachedEnd() {
        return reader.reachedEnd();
    }

    /** Moves to the next frame, or returns false at the end of the replay. */
    public boolean next() {
        calls.clear();
        keyframeOfLastFrame = null;
        Met met = advance();
        for (; met == Met.KEYFRAME; met = advance()) {
            if (calls.size() == 0) keyframeOfLastFrame = keyframe;
            // A world that has kept up stays, and with it the caller's entities.
            if (keyframe != null && (player == null || backlogHasSteps)) rebase(keyframe);
        }
        return met == Met.FRAME;
    }

    /** Moves forward to the first frame whose tick is at least this one, or returns false if there is none. */
    public boolean seek(long wanted) {
        while (tick < wanted) {
            if (!next()) return false;
        }
        return true;
    }

    private Met advance() {
        while (nextRecord()) {
            if (records.tag == Records.ROLLBACK) continue;
            postpone();
            if (records.tag == Records.CALL || records.tag == Records.INPUTS) {
                Chunk.checkSize(calls.size(), limits);
                records.copyTo(calls);
            }
            if (records.endsTick()) {
                tick++;
                stepped = true;
                claimedHash = records.hash;
                return Met.FRAME;
            }
        }
        Chunk chunk = chunkHeld;
        chunkHeld = null;
        if (chunk == null) return Met.END;
        if (chunk.type == Chunk.KEYFRAME) {
            keyframe = chunk;
            return Met.KEYFRAME;
        }
        rebase(chunk);
        stepped = false;
        return Met.FRAME;
    }

    /** Moves to the next record. If there is none, what follows is in {@link #chunkHeld}. */
    private boolean nextRecord() {
        if (recordHeld) {
            recordHeld = false;
            return true;
        }
        while (!records.next()) {
            if (chunkHeld == null) chunkHeld = reader.next();
            if (chunkHeld == null || chunkHeld.type != Chunk.RECORDS) return false;
            records = new Records(chunkHeld.content);
            chunkHeld = null;
        }
        return true;
    }

    private void postpone() {
        if (backlog.size() > MAX_BACKLOG) world();
        records.copyTo(backlog);
        backlogHasSteps |= records.endsTick();
    }

    private void rebase(Chunk snapshot) {
        if (player != null) earlierWork += player.work();
        player = null;
        base = snapshot;
        tick = snapshot.tick;
        backlog.clear();
        backlogHasSteps = false;
    }

    /** Returns the world of this frame, to be read and not changed. Another frame's may be another object. */
    public World world() {
        RecordPlayer playing = player == null
                ? new RecordPlayer(World.builder().build(), limits, limits.maxWork() - earlierWork, () -> {})
                : player;
        try {
            if (player == null) playing.start(base, reader.game);
            player = playing;
            playing.checkHashes(checksHashes);
            playing.play(new Records(backlog));
            return playing.world();
        } catch (RuntimeException | AssertionError failure) {
            throw playing.explain(failure);
        } finally {
            backlog.clear();
            backlogHasSteps = false;
        }
    }

    /** The records of the calls or inputs since the last frame. */
    Records calls() {
        return new Records(calls);
    }

    /** Whether a step led to this frame, and not a restore. */
    boolean stepped() {
        return stepped;
    }

    /** The hash that the recorder had at this frame. */
    public long claimedHash() {
        return stepped ? claimedHash : world().hash();
    }

    /** The keyframe of the frame before this one, if it has one. */
    @Nullable
    Chunk keyframeOfLastFrame() {
        return keyframeOfLastFrame;
    }

    /** Moves to the next keyframe and returns it, with {@link #world()} still the simulation's own; or returns null. */
    @Nullable
    Snapshot nextKeyframe() {
        Met met;
        do {
            calls.clear();
            met = advance();
        } while (met == Met.FRAME && stepped);
        return met == Met.KEYFRAME && keyframe != null ? keyframe.snapshot(limits) : null;
    }

    /** At the end: the recorder's side of the desync that ended its match and then the other's, as far as it has them. */
    List<DesyncSide> desync() {
        return desync.stream().map(chunk -> DesyncSide.read(chunk, limits)).collect(Lists.unmodifiable());
    }

    @Nullable
    Game game() {
        return reader.game;
    }

    @Override
    public void close() {
        ReplayFiles.close(in);
    }
}
