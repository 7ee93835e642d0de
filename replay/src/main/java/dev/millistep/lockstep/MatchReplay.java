package dev.millistep.lockstep;

import dev.millistep.World;
import dev.millistep.lockstep.internal.recording.MatchHeader;
import dev.millistep.lockstep.internal.recording.RecordedMatch;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.lockstep.internal.rules.Emitted;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.replay.Limits;
import dev.millistep.replay.PlaybackException;
import dev.millistep.replay.Replay;
import dev.millistep.replay.ReplayInfo;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.ReplayIndex;
import dev.millistep.replay.internal.playback.ReplaySource;
import dev.millistep.replay.internal.playback.SeekableReplay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A recorded match that plays through the game's rules, forwards or back. Opening one simulates nothing.
 *
 * <pre>{@code
 * try (MatchReplay replay = MatchReplay.open(file, Tag::new)) {
 *     while (replay.step()) {
 *         replay.events().forEach(this::playSound);
 *         draw(replay.world());
 *     }
 * }
 * }</pre>
 *
 * <p>The match, result and digest are what the file claims. A {@link MatchVerifier} proves them.
 */
public final class MatchReplay implements Replay {
    private final Replay replay;
    private final RecordedMatch recorded;
    private Played lastPlayed = Played.QUIET;
    private List<Event> events = Collections.emptyList();

    private MatchReplay(ReplaySource source, Supplier<? extends Rules> rules, Limits limits) {
        SeekableReplay opened = SeekableReplay.open(source, limits, new RuleBook(Collections.singletonList(rules)));
        if (!(opened.info().game() instanceof RecordedMatch match)) {
            opened.close();
            throw new PlaybackException(
                    Status.UNSUPPORTED, "the replay holds calls and no players' inputs; open it with Replays.open");
        }
        replay = opened;
        recorded = match;
        recorded.listen(played -> lastPlayed = played);
    }

    /**
     * Opens a match replay at its first tick, within {@link Limits#defaults()}. One that is cut short, damaged or still
     * being written opens as far as it is good: see {@link ReplayInfo#fault()}.
     *
     * @param rules makes a new instance at each call
     * @throws PlaybackException if the file cannot be read, is not a match replay, needs other rules or passes a limit
     */
    public static MatchReplay open(Path file, Supplier<? extends Rules> rules) {
        return open(file, rules, Limits.defaults());
    }

    /** The same as {@link #open(Path, Supplier)}, within other limits. {@link Limits#maxWork()} bounds each seek. */
    public static MatchReplay open(Path file, Supplier<? extends Rules> rules, Limits limits) {
        return new MatchReplay(ReplaySource.of(file), rules, limits);
    }

    /** The same as {@link #open(Path, Supplier, Limits)}, from a copy of these bytes. */
    public static MatchReplay open(byte[] replay, Supplier<? extends Rules> rules, Limits limits) {
        return new MatchReplay(ReplaySource.of(replay), rules, limits);
    }

    /**
     * Returns the match that a replay's header names, or nothing for a replay of calls. It needs no rules, so a menu can
     * list the replays of a game's other versions too.
     *
     * @throws PlaybackException if the header's match is malformed
     */
    public static Optional<Match> matchOf(ReplayInfo info) {
        try {
            return info.rulesName()
                    .map(name -> MatchHeader.of(((ReplayIndex) info).header()).match());
        } catch (ReplayException malformed) {
            throw new PlaybackException(malformed.status(), "the replay cannot be opened: " + malformed.getMessage());
        }
    }

    /** Returns the match. */
    public Match match() {
        return recorded.match();
    }

    /** Returns the result with which the recording ends, if the rules gave one. */
    public Optional<String> result() {
        return Optional.ofNullable(recorded.result());
    }

    /** Returns the SHA-256 of the match and all its recorded inputs, in hex. */
    public String digest() {
        return recorded.digest();
    }

    /**
     * Returns what the rules emitted in the tick that {@link #step()} last played, each once and as {@link
     * Event.Phase#CONFIRMED}. After a {@link #seek}, or a step that played nothing, there are none.
     */
    public List<Event> events() {
        return events;
    }

    @Override
    public ReplayInfo info() {
        return replay.info();
    }

    @Override
    public World world() {
        return replay.world();
    }

    @Override
    public long tick() {
        return replay.tick();
    }

    @Override
    public boolean step() {
        events = Collections.emptyList();
        long tick = replay.tick();
        if (!replay.step()) return false;
        List<Event> news = new ArrayList<>();
        for (Emitted emitted : lastPlayed.events()) news.add(new Event(Event.Phase.CONFIRMED, tick, emitted));
        events = Collections.unmodifiableList(news);
        return true;
    }

    @Override
    public void seek(long tick) {
        events = Collections.emptyList();
        replay.seek(tick);
    }

    @Override
    public void close() {
        replay.close();
    }
}
