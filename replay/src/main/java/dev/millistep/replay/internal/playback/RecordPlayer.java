package dev.millistep.replay.internal.playback;

import dev.millistep.ContractException;
import dev.millistep.Difference;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.spi.MalformedCallException;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ShapeLibrary;
import dev.millistep.replay.internal.portable.Hex;
import dev.millistep.replay.internal.reading.Driver;
import dev.millistep.replay.internal.reading.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plays records in one world, within the limits, and holds the world against what they claim. */
public final class RecordPlayer {
    /** The state before a rollback's records, and the most memory that its snapshot has held. */
    private static final class Saved {
        final Snapshot snapshot = new Snapshot();
        long memory;
    }

    private final Limits limits;
    private final long workAllowed;
    private final Runnable stopIfUnwanted;

    /** By depth. */
    private final List<Saved> saved = new ArrayList<>();

    private long savedMemory;
    private long workAllowedThisTick;
    private World world;
    private WorldControl control;
    private @Nullable Driver driver;
    private boolean checksHashes = true;

    private long goodTick = -1;
    private long tickInHand;

    /** Snapshots are restored into {@code blank}. {@code stopIfUnwanted} runs before each record, and throws to stop. */
    public RecordPlayer(World blank, Limits limits, long workAllowed, Runnable stopIfUnwanted) {
        world = blank;
        control = WorldControl.of(blank);
        this.limits = limits;
        this.workAllowed = workAllowed;
        this.stopIfUnwanted = stopIfUnwanted;
    }

    /** Starts from a keyframe or snapshot, or without one from the game's own setup. */
    public void start(@Nullable Chunk from, @Nullable Game game) {
        try {
            if (from == null) {
                driver = Objects.requireNonNull(game).begin(this::guard);
            } else {
                tickInHand = from.tick;
                guard(world);
                useShapes(from.shapes.whole());
                world.restore(from.snapshot(limits));
                if (game != null) driver = game.resume(world);
            }
        } catch (LimitException passed) {
            throw whichLimit();
        }
        Limit.ENTITIES.check(world.entityCount(), limits);
        goodTick = world.tick();
        allowAnotherTick();
    }

    /** Says which of the replay's shapes calls may name. */
    public void useShapes(ShapeLibrary.Shelf shapes) {
        control.lendShapes(shapes::find);
    }

    /** Goes on from a snapshot, in the same world and under the same rules. */
    void restore(Snapshot snapshot) {
        tickInHand = snapshot.tick();
        try {
            allowAnotherTick();
            world.restore(snapshot);
        } catch (LimitException passed) {
            throw whichLimit();
        }
        Limit.ENTITIES.check(world.entityCount(), limits);
        goodTick = world.tick();
        allowAnotherTick();
    }

    /** Takes the world back after {@link #release}, and limits it again. */
    void reclaim() {
        guard(world);
    }

    /** Says at which tick playing failed. Any failure but a {@link ReplayException} comes from a forged world. */
    ReplayException explain(Throwable failure) {
        if (!(failure instanceof ReplayException known)) {
            return ReplayException.damaged("it cannot be simulated after tick " + goodTick + " (" + failure + ")");
        }
        boolean namesTick = known.status() == Status.MISMATCH || known.status() == Status.RULES_THREW;
        return namesTick ? known.between("at tick " + tickInHand + ", ", "") : known;
    }

    private void guard(World guarded) {
        world = guarded;
        control = WorldControl.of(guarded);
        control.limitMemory(limits.maxMemory());
        allowAnotherTick();
    }

    private void allowAnotherTick() {
        long done = control.work();
        workAllowedThisTick = done + Math.min(limits.maxTickWork(), workAllowed - done);
        control.limitWork(workAllowedThisTick);
    }

    private ReplayException whichLimit() {
        if (control.work() > workAllowed) return Limit.WORK.passed(limits);
        return (control.work() > workAllowedThisTick ? Limit.TICK_WORK : Limit.MEMORY).passed(limits);
    }

    void checkHashes(boolean on) {
        checksHashes = on;
    }

    public void play(Records records) {
        try {
            play(records, 0);
        } catch (LimitException passed) {
            throw whichLimit();
        }
    }

    private void play(Records records, int depth) {
        while (records.next()) {
            stopIfUnwanted.run();
            tickInHand = records.tag == Records.CHECK ? world.tick() : world.tick() + 1;
            switch (records.tag) {
                case Records.CALL -> call(records);
                case Records.STEP -> world.step();
                case Records.INPUTS -> Objects.requireNonNull(driver).play(records.bytes, records.from, records.to);
                case Records.ROLLBACK -> playAndUndo(records.inner(), depth);
                default -> checkHash(records.hash, depth);
            }
            Limit.ENTITIES.check(world.entityCount(), limits);
            if (records.endsTick()) {
                checkHash(records.hash, depth);
                if (depth == 0) goodTick = world.tick();
                allowAnotherTick();
            }
        }
    }

    private void call(Records record) {
        try {
            if (control.apply(record.bytes, record.from, record.to) != record.to) {
                throw ReplayException.damaged("a call has bytes left over");
            }
        } catch (MalformedCallException malformed) {
            throw ReplayException.damaged("a call is malformed: " + malformed.getMessage());
        } catch (ContractException refused) {
            // Only calls that succeeded are recorded.
            throw new ReplayException(
                    Status.MISMATCH,
                    "the world refuses a call made at tick " + world.tick() + ": " + refused.getMessage());
        }
    }

    private void playAndUndo(Records undone, int depth) {
        if (saved.size() == depth) saved.add(new Saved());
        Saved before = saved.get(depth);
        long growth = Math.max(0, control.memory() - before.memory);
        before.memory += growth;
        savedMemory += growth;
        Limit.MEMORY.check(savedMemory + control.memory(), limits);
        control.limitMemory(limits.maxMemory() - savedMemory);

        world.snapshot(before.snapshot);
        play(undone, depth + 1);
        world.restore(before.snapshot);
    }

    private void checkHash(long claimed, int depth) {
        if (!checksHashes || world.hash() == claimed) return;
        throw new ReplayException(
                Status.MISMATCH,
                "the replay has the hash " + Hex.of(claimed) + " and the simulation gives " + Hex.of(world.hash())
                        + (depth > 0 ? ", in ticks that were later rolled back" : ""));
    }

    /** Requires the world to be the keyframe, byte for byte: a hash of 64 bits could be made to collide. */
    public void mustReach(Chunk keyframe) {
        tickInHand = keyframe.tick;
        saved.clear();
        if (control.savesAs(keyframe.content)) return;
        List<Difference> differences = differencesFrom(keyframe);
        String reason = "the simulation does not reach its keyframe";
        if (!differences.isEmpty()) {
            Difference first = differences.get(0);
            reason += ", where " + first.subject() + " has " + first.field() + " " + first.right() + " in place of "
                    + first.left();
        }
        throw new ReplayException(Status.MISMATCH, reason, null, differences);
    }

    /** Comparing makes two copies of each side, so for a large world the tick is all that is told. */
    private List<Difference> differencesFrom(Chunk keyframe) {
        if (control.memory() > limits.maxMemory() / 4) return List.of();
        try {
            return world.snapshot().diff(keyframe.snapshot(limits.withMaxMemory(limits.maxMemory() / 2)));
        } catch (ReplayException | LimitException notComparable) {
            return List.of();
        }
    }

    World world() {
        return world;
    }

    /** Gives the world up, without its limits. */
    public World release() {
        control.limitWork(Long.MAX_VALUE);
        control.limitMemory(Long.MAX_VALUE);
        return world;
    }

    /** Whether the world is one that a builder makes, so that it holds nothing to take on trust. */
    public boolean isFresh() {
        return control.isFresh();
    }

    long memory() {
        return control.memory();
    }

    public long work() {
        return control.work();
    }

    /** The last tick that was played, and not undone, without a fault; or -1. */
    public long goodTick() {
        return goodTick;
    }

    /** The tick that the last record or keyframe was about. */
    public long tickInHand() {
        return tickInHand;
    }
}
