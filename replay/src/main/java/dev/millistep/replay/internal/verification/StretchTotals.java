package dev.millistep.replay.internal.verification;

import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.Limit;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.reading.Game;
import dev.millistep.replay.internal.reading.ReplayReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the stretches of a replay in file order, whatever order they finish in. So a keyframe is believed only once the
 * stretch before it has reached it, and the verdict does not depend on the threads.
 */
final class StretchTotals {
    /** Why the state that a stretch starts from may be believed. */
    enum Start {
        /** It is an empty world, the rules' setup or a keyframe. */
        REACHED,
        /** It is a snapshot that the caller vouches for. */
        TRUSTED,
        /** Only the replay says so. */
        CLAIMED
    }

    /**
     * How one stretch went.
     *
     * @param goodTick the last tick without a fault, or -1
     * @param badTick the tick at which a mismatch shows
     * @param failure a {@link ReplayException}, or whatever else was thrown
     * @param world the final world, in the last stretch alone
     */
    record Stretch(
            long firstTick,
            Start start,
            long goodTick,
            long badTick,
            long work,
            @Nullable Throwable failure,
            @Nullable World world) {}

    private final Limits limits;
    private final Map<Long, Stretch> early = new HashMap<>();
    private @Nullable Header header;
    private @Nullable Game game;
    private long counted;
    private long work;
    private long firstTick;
    private long goodTick = -1;
    private int unproven;
    private long lastUnprovenTick;
    private long firstClaimedTick = -1;

    StretchTotals(Limits limits) {
        this.limits = limits;
    }

    void opened(ReplayReader reader) {
        header = reader.header;
        game = reader.game;
    }

    /** No less than what is left for any stretch that has not been counted. */
    long workLeft() {
        return limits.maxWork() - work;
    }

    /** How many stretches wait for an earlier one. */
    int waiting() {
        return early.size();
    }

    /**
     * Takes a stretch, and returns the verdict if it is now known.
     *
     * @throws IllegalStateException if the engine failed on a state that it reached itself
     */
    @Nullable
    Outcome add(long index, Stretch stretch) {
        early.put(index, stretch);
        for (Stretch next = early.remove(counted); next != null; next = early.remove(++counted)) {
            Outcome outcome = count(next);
            if (outcome != null) return outcome;
        }
        return null;
    }

    private @Nullable Outcome count(Stretch stretch) {
        if (stretch.work > workLeft()) {
            // How far into the stretch it got depends on when it started, so none of it counts.
            work = limits.maxWork();
            return failed(Limit.WORK.passed(limits), stretch);
        }
        if (counted == 0) firstTick = stretch.firstTick;
        work += stretch.work;
        if (stretch.goodTick >= 0) goodTick = stretch.goodTick;
        if (stretch.start == Start.CLAIMED && firstClaimedTick < 0) firstClaimedTick = stretch.firstTick;
        if (stretch.start != Start.REACHED) {
            unproven++;
            lastUnprovenTick = stretch.firstTick;
        }
        if (stretch.failure != null) return failed(explain(stretch.failure), stretch);
        if (stretch.world == null) return null;
        if (firstClaimedTick >= 0) return refuseClaim();
        String message = "verified, ticks " + firstTick + " to " + goodTick + caveat();
        Optional<World> world = Optional.of(stretch.world);
        return new Outcome(Status.VERIFIED, message, goodTick, world, unproven, List.of(), work, header, game, null);
    }

    private Outcome refuseClaim() {
        String advice = game != null
                ? "Prove it by the whole match's replay with --against (in Java, verifyAgainst), or take it on trust with --allow-snapshot (in Java, allowingSnapshot)"
                : "Start recording before anything is put in the world and restore only within the recorder's rollbackWindow, or vouch for the snapshot with --trust-snapshot FILE or --allow-snapshot (in Java, Trust)";
        String message =
                "refused: it relies on a snapshot that nothing proves, of tick " + firstClaimedTick + ". " + advice;
        return new Outcome(
                Status.MISMATCH,
                message,
                firstClaimedTick,
                Optional.empty(),
                unproven,
                List.of(),
                work,
                header,
                game,
                null);
    }

    private ReplayException explain(Throwable failure) {
        if (failure instanceof ReplayException known) return known;
        if (failure instanceof OutOfMemoryError) {
            return new ReplayException(Status.OVER_LIMIT, "the JVM's heap is too small for these limits");
        }
        if (unproven == 0) throw new IllegalStateException("the simulation failed after tick " + goodTick, failure);
        return ReplayException.damaged("it holds a snapshot of a world that cannot be simulated (" + failure + ")");
    }

    private Outcome failed(ReplayException failure, Stretch stretch) {
        Status status = failure.status();
        boolean namesTick = status == Status.MISMATCH || status == Status.RULES_THREW;
        long tick = namesTick ? stretch.badTick : goodTick;
        String lead = switch (status) {
            case MISMATCH -> "differs at tick " + tick;
            case RULES_THREW -> "the rules threw before tick " + tick;
            case UNFINISHED -> "unfinished";
            case UNSUPPORTED -> "unsupported";
            case OVER_LIMIT -> "over a limit";
            case UNREADABLE -> "unreadable";
            case DAMAGED, VERIFIED -> "damaged";
        };
        String message = lead + ": " + failure.getMessage();
        if (!namesTick && goodTick >= 0) message += "; it is good up to tick " + goodTick + caveat();
        Optional<World> world = status == Status.UNFINISHED && firstClaimedTick < 0
                ? Optional.ofNullable(stretch.world)
                : Optional.empty();
        return new Outcome(
                status, message, tick, world, unproven, failure.differences(), work, header, game, failure.limit());
    }

    private String caveat() {
        if (unproven == 0) return "";
        String which = unproven == 1 ? "its snapshot of tick " : unproven + " of its snapshots, the last of tick ";
        return ", but nothing proves " + which + lastUnprovenTick;
    }
}
