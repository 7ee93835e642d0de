package dev.millistep.replay.internal.playback;

import dev.millistep.Difference;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.portable.Ranges;
import dev.millistep.internal.spi.MalformedCallException;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Chunk;
import dev.millistep.replay.internal.format.DesyncSide;
import dev.millistep.replay.internal.format.Records;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Parting.Cause;
import dev.millistep.replay.internal.portable.Hex;
import dev.millistep.replay.internal.reading.Game;
import dev.millistep.replay.internal.reading.Games;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds where two replays part, from the first tick that both have. It reads their calls and hashes side by side, and
 * simulates only from the keyframes before the place that it finds.
 */
public final class Comparison {
    /** One of the two. Its failures name its file. */
    private record Side(Path file, Playback playback) implements AutoCloseable {
        static Side open(Path file, Limits limits, Games games) {
            Playback playback = naming(file, () -> Playback.open(file, limits, games, false));
            playback.tolerateMismatch();
            return new Side(file, playback);
        }

        private static <T> T naming(Path file, Supplier<T> action) {
            try {
                return action.get();
            } catch (ReplayException failure) {
                throw failure.between(file + ": ", "");
            }
        }

        <T> T get(Function<Playback, T> read) {
            return naming(file, () -> read.apply(playback));
        }

        /** The simulated state, or null if its calls or rules lead to none. */
        @Nullable
        Snapshot state() {
            try {
                return get(Playback::world).snapshot();
            } catch (ReplayException failure) {
                if (failure.status() == Status.MISMATCH || failure.status() == Status.RULES_THREW) return null;
                throw failure;
            }
        }

        @Override
        public void close() {
            playback.close();
        }
    }

    private final Side a;
    private final Side b;
    private final Limits limits;
    private final LongConsumer agreed;
    private long agreedTick = -1;

    private Comparison(Side a, Side b, Limits limits, LongConsumer agreed) {
        this.a = a;
        this.b = b;
        this.limits = limits;
        this.agreed = agreed;
    }

    /** Returns where they part, or nothing if they do not. Throws {@link ReplayException} if one breaks off first. */
    public static Optional<Parting> find(Path first, Path second, Limits limits, Games games) {
        return find(first, second, limits, games, tick -> {});
    }

    /** The same, telling {@code agreed} of each tick that is the same in both. */
    public static Optional<Parting> find(Path first, Path second, Limits limits, Games games, LongConsumer agreed) {
        try (Side a = Side.open(first, limits, games);
                Side b = Side.open(second, limits, games)) {
            Comparison comparison = new Comparison(a, b, limits, agreed);
            try {
                return Optional.ofNullable(comparison.compare());
            } catch (ReplayException failure) {
                if (comparison.agreedTick < 0) throw failure;
                throw failure.between("", "; the two agree up to tick " + comparison.agreedTick);
            }
        }
    }

    private @Nullable Parting compare() {
        long firstOfA = a.playback.tick();
        long firstOfB = b.playback.tick();
        long start = Math.max(firstOfA, firstOfB);
        if (!a.get(p -> p.seek(start))) return lengths(start, ends(a), "starts at tick " + firstOfB);
        if (!b.get(p -> p.seek(start))) return lengths(start, "starts at tick " + firstOfA, ends(b));

        Parting atStart = compareStates();
        if (atStart != null) {
            // A recording may start between two calls of a tick, so the first step decides.
            boolean goOn = a.get(Playback::next) && b.get(Playback::next);
            if (!goOn || claimsDiffer()) return atStart;
        }
        while (true) {
            agreedTick = a.playback.tick();
            agreed.accept(agreedTick);
            boolean moreOfA = a.get(Playback::next);
            boolean moreOfB = b.get(Playback::next);
            Parting parting = compareKeyframes();
            if (parting == null && moreOfA != moreOfB) parting = compareOutvoted(moreOfA);
            if (parting == null && moreOfA != moreOfB) {
                parting = lengths(agreedTick + 1, moreOfA ? "goes on" : ends(a), moreOfB ? "goes on" : ends(b));
            }
            if (parting == null) parting = compareCalls();
            if (parting == null) parting = moreOfA ? compareStates() : compareDesyncs();
            if (parting != null || !moreOfA) return parting;
        }
    }

    private static String ends(Side side) {
        return "ends at tick " + side.playback.tick();
    }

    private static Parting lengths(long tick, String left, String right) {
        return new Parting(tick, Cause.LENGTH, left, right, List.of(), tick);
    }

    /** Holds the side of a peer that ended in a desync against the match that went on without it, if their worlds differ. */
    private @Nullable Parting compareOutvoted(boolean aGoesOn) {
        List<DesyncSide> sides = (aGoesOn ? b : a).get(Playback::desync);
        if (sides.isEmpty()) return null;
        Snapshot own = sides.get(0).after();
        Snapshot others = (aGoesOn ? a : b).get(playback -> playback.world().snapshot());
        List<Difference> differences = aGoesOn ? others.diff(own) : own.diff(others);
        if (differences.isEmpty()) return null;
        String ended = describe(sides.get(0));
        long tick = agreedTick + 1;
        return new Parting(
                tick, Cause.STATE, aGoesOn ? "goes on" : ended, aGoesOn ? ended : "goes on", differences, tick);
    }

    /** Goes on, at the end of both, to the tick that their match could not confirm. */
    private @Nullable Parting compareDesyncs() {
        List<DesyncSide> ofA = a.get(Playback::desync);
        List<DesyncSide> ofB = b.get(Playback::desync);
        if (ofA.isEmpty() && ofB.isEmpty()) return null;
        long tick = agreedTick + 1;
        if (!ofA.isEmpty() && !ofB.isEmpty()) {
            DesyncSide left = ofA.get(0);
            DesyncSide right = ofB.get(0);
            List<Difference> differences = left.after().diff(right.after());
            if (!left.inputs().equals(right.inputs())) {
                return new Parting(tick, Cause.CALLS, left.inputs(), right.inputs(), differences, tick);
            }
            if (!differences.isEmpty() || !left.outcome().equals(right.outcome())) {
                return new Parting(tick, Cause.STATE, describe(left), describe(right), differences, tick);
            }
        }
        List<DesyncSide> sides = ofB.size() > ofA.size() ? ofB : ofA;
        DesyncSide own = sides.get(0);
        if (sides.size() == 1) {
            return new Parting(
                    tick,
                    Cause.DESYNC,
                    describeWithInputs(own),
                    "another peer, whose side was not recorded",
                    List.of(),
                    tick);
        }
        DesyncSide other = sides.get(1);
        return new Parting(
                tick,
                Cause.DESYNC,
                describeWithInputs(own),
                describeWithInputs(other),
                own.after().diff(other.after()),
                tick);
    }

    private static String describe(DesyncSide side) {
        return side.peer() + " ended in a desync, with hash "
                + Hex.of(side.after().hash()) + " and " + side.outcome();
    }

    private static String describeWithInputs(DesyncSide side) {
        return describe(side) + ", from " + side.inputs();
    }

    private @Nullable Parting compareKeyframes() {
        Chunk left = a.playback.keyframeOfLastFrame();
        Chunk right = b.playback.keyframeOfLastFrame();
        if (left == null || right == null || Arrays.equals(left.content, right.content)) return null;
        List<Difference> differences = a.get(p -> left.snapshot(limits)).diff(b.get(p -> right.snapshot(limits)));
        return new Parting(left.tick, Cause.STATE, "a keyframe", "another keyframe", differences, left.tick);
    }

    private @Nullable Parting compareCalls() {
        // Inputs cannot be held against calls, but their hashes can.
        if (a.playback.header().isOfInputs() != b.playback.header().isOfInputs()) return null;
        Records left = a.playback.calls();
        Records right = b.playback.calls();
        boolean hasLeft;
        boolean hasRight;
        do {
            hasLeft = left.next();
            hasRight = right.next();
        } while (hasLeft
                && hasRight
                && left.to - left.from == right.to - right.from
                && Ranges.equal(left.bytes, left.from, right.bytes, right.from, left.to - left.from));
        if (!hasLeft && !hasRight) return null;

        Snapshot ofA = a.state();
        Snapshot ofB = b.state();
        return new Parting(
                agreedTick + 1,
                Cause.CALLS,
                hasLeft ? describe(a, left) : afterCalls(a),
                hasRight ? describe(b, right) : afterCalls(b),
                ofA == null || ofB == null ? List.of() : ofA.diff(ofB),
                a.playback.tick());
    }

    private String afterCalls(Side side) {
        boolean restored = !side.playback.stepped() && side.playback.tick() != agreedTick;
        return restored ? "a restore of tick " + side.playback.tick() : "no further call";
    }

    private static String describe(Side side, Records call) {
        Game game = side.playback.game();
        if (game != null) return side.get(p -> game.describe(call.bytes, call.from, call.to));
        World world = side.get(Playback::world);
        StringBuilder words = new StringBuilder();
        try {
            WorldControl.of(world).describe(call.bytes, call.from, call.to, words);
        } catch (MalformedCallException malformed) {
            return "a malformed call";
        }
        return words.toString();
    }

    private boolean claimsDiffer() {
        return a.playback.tick() != b.playback.tick()
                || !a.get(Playback::claimedHash).equals(b.get(Playback::claimedHash));
    }

    private @Nullable Parting compareStates() {
        if (!claimsDiffer()) return null;
        long tick = agreedTick < 0 ? a.playback.tick() : agreedTick + 1;
        long claimOfA = a.get(Playback::claimedHash);
        long claimOfB = b.get(Playback::claimedHash);
        Snapshot ofA = a.state();
        Snapshot ofB = b.state();
        String left = describeClaim(claimOfA, ofA);
        String right = describeClaim(claimOfB, ofB);
        if (ofA == null || ofB == null) return new Parting(tick, Cause.STATE, left, right, List.of(), tick);
        if (ofA.hash() != ofB.hash()) return new Parting(tick, Cause.STATE, left, right, ofA.diff(ofB), ofA.tick());

        // Here both give one state, so a recorder's machine went astray. Only its next keyframe shows how.
        boolean firstStrayed = claimOfA != ofA.hash();
        Playback strayed = (firstStrayed ? a : b).playback;
        try {
            Snapshot recorded = strayed.nextKeyframe();
            if (recorded != null) {
                Snapshot simulated = strayed.world().snapshot();
                List<Difference> differences = firstStrayed ? recorded.diff(simulated) : simulated.diff(recorded);
                return new Parting(tick, Cause.STATE, left, right, differences, recorded.tick());
            }
        } catch (ReplayException ignored) {
            // The tick is known, even if the file breaks off before it tells more.
        }
        return new Parting(tick, Cause.STATE, left, right, List.of(), tick);
    }

    private static String describeClaim(long claimed, @Nullable Snapshot simulated) {
        boolean holds = simulated != null && simulated.hash() == claimed;
        return "hash " + Hex.of(claimed) + (holds ? "" : ", which simulating it here does not give");
    }
}
