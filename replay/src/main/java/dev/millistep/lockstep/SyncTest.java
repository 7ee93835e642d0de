package dev.millistep.lockstep;

import dev.millistep.Difference;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.RandomPlayers;
import dev.millistep.lockstep.internal.rules.Referee;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds game state that lives outside the world, on one machine. After every tick it rolls back, plays the last ticks
 * again, and compares worlds, events and results. Once a second it also plays them as a late joiner would, with new
 * rules and from a snapshot's bytes.
 */
public final class SyncTest {
    /** How many ticks are rolled back by default: a session's default window. */
    public static final int DEFAULT_DEPTH = 8;

    /** The most ticks that can be rolled back. */
    public static final int MAX_DEPTH = Timeline.MAX_LEAD;

    /** The rules played a tick differently the second time, or threw. */
    public static final class Failure extends AssertionError {
        private static final long serialVersionUID = 1;

        private final transient Ending ending;

        private Failure(Ending ending) {
            super(ending.toString(), ending.cause().orElse(null));
            this.ending = ending;
        }

        /** Returns the tick and what differed, with the first play on the left, or what was thrown. */
        public Ending ending() {
            return ending;
        }
    }

    private record Step(Snapshot before, InputRow row, Played played, Snapshot after) {}

    private SyncTest() {}

    /**
     * Tests with random inputs from the match's seed, at the default depth. The spare slots fill along the way, a player
     * leaves and comes back, and join data and commands are random bytes. See {@link #run(Supplier, Match, int, int, Function)}.
     */
    public static int run(Supplier<? extends Rules> rules, Match match, int ticks) {
        return run(rules, match, ticks, DEFAULT_DEPTH);
    }

    /** Tests with random inputs, at a depth of 1 to 128 ticks. */
    public static int run(Supplier<? extends Rules> rules, Match match, int ticks, int depth) {
        return run(rules, match, ticks, depth, new RandomPlayers(rules.get().inputs(), match, ticks));
    }

    /**
     * Tests with the game's own bots, which reach more of it than random inputs do.
     *
     * @param rules makes a new instance at each call
     * @param ticks how many to play, at least 1
     * @param depth how many to roll back after each, 1 to 128
     * @param bots reads the world, and gives the next tick's inputs as {@link LocalMatch#step} takes them. If it is a {@link
     *     Bots}, it gives join data and commands too.
     * @return the ticks played, which are fewer if the rules ended the match
     * @throws Failure if the rules fail the test
     * @throws IllegalArgumentException if an argument or an input is out of range
     */
    public static int run(
            Supplier<? extends Rules> rules, Match match, int ticks, int depth, Function<World, int[][]> bots) {
        Checks.range("ticks", ticks, 1, Checks.MAX_TICK);
        Checks.range("depth", depth, 1, MAX_DEPTH);
        Referee referee = Referee.start(rules.get(), match);
        World world = referee.world();
        ArrayDeque<Step> recent = new ArrayDeque<>();
        InputRow row = InputRow.empty(match.slots());
        Snapshot before = world.snapshot();
        for (int tick = 0; tick < ticks; tick++) {
            row = row.followedBy(referee.terms(), bots.apply(world));
            if (bots instanceof Bots talking) row = row.carrying(payloads(talking, world, row));
            Played played = referee.play(row);
            Conclusion ending = Conclusion.byRules(tick, played);
            if (ending != null && played.thrown() != null) throw new Failure(new Ending(ending));
            recent.add(new Step(before, row, played, world.snapshot()));
            before = recent.getLast().after();
            if (recent.size() > depth) recent.remove();

            Snapshot start = recent.getFirst().before();
            playAgain(referee, start, recent, "after a rollback");
            if (tick % referee.terms().tickRate() == 0 || tick == ticks - 1 || ending != null) {
                Snapshot sent = Snapshot.fromBytes(start.toBytes());
                playAgain(Referee.start(rules.get(), match), sent, recent, "for a late joiner");
            }
            if (ending != null) return tick + 1;
        }
        return ticks;
    }

    private static List<Payload> payloads(Bots bots, World world, InputRow row) {
        List<Payload> payloads =
                new ArrayList<>(Collections.nCopies(row.values().size(), Payload.NONE));
        for (int slot : InputRow.slotsOf(row.present())) {
            byte[] joinData = row.status(slot) == Inputs.Status.JOINED
                    ? bots.joinData(slot).clone()
                    : new byte[0];
            List<byte[]> commands = new ArrayList<>();
            for (byte[] command : bots.commands(world, slot)) commands.add(command.clone());
            payloads.set(slot, new Payload(joinData, commands));
        }
        return payloads;
    }

    private static void playAgain(Referee referee, Snapshot start, Iterable<Step> steps, String when) {
        World world = referee.world();
        world.restore(start);
        for (Step first : steps) {
            long tick = world.tick();
            Played again = referee.play(first.row());
            if (again.thrown() != null) throw parted(tick, "the rules threw " + again.thrown(), when, List.of());
            if (world.hash() != first.after().hash()) {
                List<Difference> differences = first.after().diff(world.snapshot());
                Difference lead = differences.get(0);
                String what = lead.subject() + ": " + lead.field() + " was " + contrast(lead.left(), lead.right());
                throw parted(tick, what, when, differences);
            }
            if (!again.fate().equals(first.played().fate())) {
                throw parted(tick, "the rules gave " + contrast(first.played().fate(), again.fate()), when, List.of());
            }
            if (!again.events().equals(first.played().events())) {
                String what = "the events were " + contrast(first.played().events(), again.events());
                throw parted(tick, what, when, List.of());
            }
        }
    }

    private static String contrast(Object first, Object second) {
        return first + " at first and " + second;
    }

    private static Failure parted(long tick, String what, String when, List<Difference> differences) {
        Conclusion desync = Conclusion.of(Ending.Reason.DESYNC, tick, what + " " + when);
        return new Failure(new Ending(desync.withEvidence(differences, null)));
    }
}
