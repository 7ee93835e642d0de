package dev.millistep.server.internal;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.agreement.Frame;
import dev.millistep.lockstep.internal.agreement.Turn;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.replay.Limits;
import dev.millistep.server.MatchReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays one match through the server's rules, off the network's thread, so that rules that stall or throw touch no other
 * match. The room hands it rows and takes its checks, and never waits for it.
 */
final class Judge {
    private final Supplier<? extends Rules> rules;
    private final Match match;
    private final RoomServices services;
    private final Limits limits;
    private final List<MatchReport.Departure> departures;
    private final @Nullable MatchFiles files;

    private final Queue<InputRow> rows = new ConcurrentLinkedQueue<>();
    private final Queue<Long> checks = new ConcurrentLinkedQueue<>();
    private final AtomicReference<byte @Nullable []> parcel = new AtomicReference<>();
    /** Counts the calls for work since its task last found none, so that one task runs at a time. */
    private final AtomicInteger calls = new AtomicInteger();

    private volatile boolean wantsParcel;
    private volatile @Nullable Thread inRules;
    private volatile @Nullable Terms terms;
    private volatile @Nullable Conclusion ending;
    private volatile boolean stopped;
    private volatile long memoryBytes;

    private @Nullable Referee referee;
    private InputRow lastRow;
    private long hash;

    // A thread that ends a stalled match reads these too, under the lock.
    private @Nullable Digest digest;
    private int ticks;
    private boolean concluded;

    /** The room goes on adding to the departures, so they must be safe for threads. */
    Judge(Supplier<? extends Rules> rules, Match match, RoomServices services, List<MatchReport.Departure> departures) {
        this.rules = rules;
        this.match = match;
        this.services = services;
        this.limits = services.options().limits();
        this.departures = departures;
        Path folder = services.options().folder();
        this.files = folder == null ? null : new MatchFiles(folder, match.id());
        this.lastRow = InputRow.empty(match.slots());
    }

    /** Sets the match up, or plays what is waiting. */
    void wake() {
        if (calls.getAndIncrement() == 0) services.forRules().execute(this::work);
    }

    void add(InputRow row) {
        rows.add(row);
        wake();
    }

    /** Returns the check of the next tick, if that has been played. The last comes only once the result is stored. */
    @Nullable
    Long pollCheck() {
        return checks.poll();
    }

    void askForParcel() {
        wantsParcel = true;
        wake();
    }

    byte @Nullable [] pollParcel() {
        return parcel.getAndSet(null);
    }

    /** Returns the terms of the server's own rules, once the match is set up. */
    @Nullable
    Terms terms() {
        return terms;
    }

    /** Returns how it ended the match. Every check has been given by then. */
    @Nullable
    Conclusion ending() {
        return ending;
    }

    long memoryBytes() {
        return memoryBytes;
    }

    boolean inRules() {
        return inRules != null;
    }

    /** Ends the match from outside, unless it has ended, and stores what was played. */
    void stop(Conclusion cause) {
        stopped = true;
        Thread thread = inRules;
        if (thread != null) interrupt(thread);
        services.forReports().execute(() -> conclude(cause, null));
    }

    private void work() {
        for (int seen = calls.get(); seen > 0; seen = calls.addAndGet(-seen)) {
            try {
                if (referee == null && !stopped) referee = setUp();
                if (referee != null) playWaiting(referee);
            } catch (Throwable failure) {
                String cause = referee == null ? "could not set the match up: " : "could not go on: ";
                conclude(Conclusion.of(Reason.ABORTED, 0, "the server's rules " + cause + failure), null);
            }
        }
    }

    private @Nullable Referee setUp() {
        if (files != null && files.exist()) {
            conclude(Conclusion.of(Reason.REFUSED, 0, Room.PLAYED), null);
            return null;
        }
        Referee started = lend(() -> {
            Rules own = rules.get();
            World world = Referee.newWorld(own, World.newestPhysicsRevision());
            WorldControl control = WorldControl.of(world);
            control.limitMemory(limits.maxMemory());
            control.limitEntities((int) Math.min(limits.maxEntities(), Integer.MAX_VALUE));
            control.limitWork(limits.maxWork());
            return Referee.start(own, world, match);
        });
        hash = started.world().hash();
        memoryBytes = WorldControl.of(started.world()).memory();
        terms = started.terms();
        return started;
    }

    private void playWaiting(Referee playing) {
        WorldControl control = WorldControl.of(playing.world());
        for (InputRow row; !stopped && (row = rows.poll()) != null; ) {
            long left = limits.maxWork() - control.work();
            control.limitWork(control.work() + Math.min(left, limits.maxTickWork()));
            InputRow next = row;
            Played played = lend(() -> playing.play(next));
            // A session takes back a tick in which the rules threw, so its check has the hash from before.
            if (played.thrown() == null) hash = playing.world().hash();
            memoryBytes = control.memory();
            record(playing, row, played);
        }
        if (wantsParcel && !stopped) {
            wantsParcel = false;
            Snapshot snapshot = playing.world().snapshot();
            parcel.set(
                    new Parcel(Turn.served(lastRow), Played.QUIET.fate(), digest(playing), snapshot).toBytes(playing));
        }
    }

    private synchronized Digest digest(Referee playing) {
        return digest == null ? playing.terms().firstDigest() : digest;
    }

    private synchronized void record(Referee playing, InputRow row, Played played) {
        if (stopped) return;
        lastRow = row;
        digest = digest(playing).then(row.toBytes());
        if (files != null) files.tick(playing.terms(), row, played, hash, playing.world()::snapshot);
        long check = Frame.check(digest, Turn.served(row), hash, played);
        Conclusion byRules = Conclusion.byRules(ticks++, played);
        if (byRules == null) {
            checks.add(check);
        } else {
            conclude(byRules, check);
        }
    }

    private synchronized void conclude(Conclusion cause, @Nullable Long lastCheck) {
        if (concluded) return;
        concluded = true;
        stopped = true;
        MatchSummary summary = MatchSummary.of(match, cause, ticks, digest, departures);
        if (files != null && ticks > 0) summary = files.finish(summary);
        if (lastCheck != null) checks.add(lastCheck);
        ending = cause;
        if (ticks > 0 || cause.reason() == Reason.ABORTED) services.report(summary);
    }

    private <T> T lend(Supplier<T> toRules) {
        inRules = Thread.currentThread();
        try {
            return toRules.get();
        } finally {
            synchronized (calls) {
                inRules = null;
                if (stopped) Thread.interrupted();
            }
        }
    }

    /** The lock keeps an interrupt from reaching a thread that has gone on to another match. */
    private void interrupt(Thread thread) {
        synchronized (calls) {
            if (thread.equals(inRules)) thread.interrupt();
        }
    }
}
