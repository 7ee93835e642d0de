package dev.millistep.lockstep.internal.recording;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.rules.RulesFault;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.reading.Driver;
import dev.millistep.replay.internal.reading.Game;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The match in one replay. It checks that the ticks hang together, and plays them through the rules. */
public final class RecordedMatch implements Game {
    private final Supplier<? extends Rules> supplier;
    private final Terms terms;
    private final boolean opensLate;
    private Digest digest;
    private int left;
    private int timedOut;
    private @Nullable TickRecord last;
    private Consumer<Played> listener = played -> {};

    RecordedMatch(Supplier<? extends Rules> supplier, int physicsRevision, int tickRate, MatchHeader header) {
        this.supplier = supplier;
        this.terms = askRules(() -> Terms.of(supplier.get(), physicsRevision, tickRate, header.match()));
        Digest opening = header.opening();
        this.opensLate = opening != null;
        this.digest = opening == null ? terms.firstDigest() : opening;
    }

    Terms terms() {
        return terms;
    }

    public Match match() {
        return terms.match();
    }

    /** Tells a listener what the rules do in each tick, in the worlds that begin or resume from now on. */
    public void listen(Consumer<Played> newListener) {
        listener = newListener;
    }

    /** Returns the digest of the ticks read so far. */
    public synchronized String digest() {
        return digest.hex();
    }

    /** Returns the result that the last tick read claims. Only playing that tick proves it. */
    public synchronized @Nullable String result() {
        return last == null ? null : last.fate().result();
    }

    /** Returns the slots whose players said goodbye in the ticks read so far. */
    public synchronized List<Integer> left() {
        return InputRow.slotsOf(left);
    }

    /** Returns the slots whose players were dropped with no goodbye in the ticks read so far. */
    public synchronized List<Integer> timedOut() {
        return InputRow.slotsOf(timedOut);
    }

    @Override
    public synchronized void read(byte[] inputs, int from, int to) {
        TickRecord next = TickRecord.read(terms, inputs, from, to);
        if (last != null && last.fate().ends()) throw mismatch("it goes on after the rules ended the match");
        boolean follows = last == null
                ? opensLate || next.row().before() == 0
                : next.row().before() == last.row().present();
        if (!follows) throw mismatch("a player's status does not follow from the tick before");
        digest = digest.then(next.row().toBytes());
        left |= next.row().gone() & ~next.row().timedOut();
        timedOut |= next.row().timedOut();
        last = next;
    }

    @Override
    public Driver begin(Consumer<World> guard) {
        // Such a file could otherwise end with any digest that it liked.
        if (opensLate) throw mismatch("it takes over the digest of earlier ticks, and has no snapshot of them");
        Rules rules = askRules(supplier);
        World world = newWorld(rules);
        guard.accept(world);
        return new RulesDriver(askRules(() -> Referee.start(rules, world, terms.match())), listener);
    }

    /** Sets the match up first, as a late joiner does, for rules that keep what the setup worked out. */
    @Override
    public Driver resume(World world) {
        Rules rules = askRules(supplier);
        // Only another world's snapshot keeps the handles that the setup is about to make.
        Snapshot resumed = World.from(world.snapshot()).snapshot();
        world.restore(newWorld(rules).snapshot());
        Referee referee = askRules(() -> Referee.start(rules, world, terms.match()));
        world.restore(resumed);
        return new RulesDriver(referee, listener);
    }

    @Override
    public String describe(byte[] inputs, int from, int to) {
        return TickRecord.read(terms, inputs, from, to).toString();
    }

    private World newWorld(Rules rules) {
        World world = askRules(() -> Referee.newWorld(rules, terms.physicsRevision()));
        if (world.physicsRevision() != terms.physicsRevision()) {
            throw mismatch("it has physics revision " + terms.physicsRevision() + ", and the rules pin "
                    + world.physicsRevision());
        }
        if (world.tickRate() != terms.tickRate()) {
            throw mismatch("it has " + terms.tickRate() + " ticks a second, and the rules have " + world.tickRate());
        }
        return world;
    }

    private static <T> T askRules(Supplier<? extends T> call) {
        try {
            return call.get();
        } catch (Throwable thrown) {
            throw threw(RulesFault.of(thrown));
        }
    }

    private static ReplayException threw(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        String place = "";
        for (int i = frames.length - 1; i >= 0; i--) {
            if (!frames[i].getClassName().matches("(java|jdk|dev\\.millistep)\\..*")) place = " at " + frames[i];
        }
        return new ReplayException(Status.RULES_THREW, thrown + place);
    }

    private static ReplayException mismatch(String reason) {
        return new ReplayException(Status.MISMATCH, reason);
    }

    private record RulesDriver(Referee referee, Consumer<Played> listener) implements Driver {
        @Override
        public World world() {
            return referee.world();
        }

        @Override
        public void play(byte[] inputs, int from, int to) {
            TickRecord claimed = TickRecord.read(referee.terms(), inputs, from, to);
            Played played = referee.play(claimed.row());
            if (played.thrown() != null) throw threw(played.thrown());
            if (!played.fate().equals(claimed.fate())) {
                throw mismatch("the replay has " + claimed.fate() + " and the rules give " + played.fate());
            }
            listener.accept(played);
        }
    }
}
