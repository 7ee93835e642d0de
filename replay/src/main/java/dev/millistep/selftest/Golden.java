package dev.millistep.selftest;

import dev.millistep.World;
import dev.millistep.internal.portable.Lists;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.verification.Verification;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A game that pins bits, with a replay for each physics revision. The files are for good: a later revision adds its own. */
enum Golden {
    SHAPES("every pair of shapes"),
    STACKS("stacks, seams, platforms and sleep"),
    JOINTS("every kind of joint"),
    PLANE("a 2D world"),
    FAST("fast bodies, bounces and sensors"),
    CHANGES("every call, spawning and rollback"),
    EXTREMES("the ends of the contract's ranges"),
    CROWD("enough bodies for workers to share"),
    MATCH("a match that uses reads, queries and maths"),
    LANES("contacts in vector lanes, towers and coasting", 2),
    LEVELS("hulls, meshes, heightfields and quaternions", 2),
    GAMEPLAY("characters, surfaces, a car and a ragdoll at 60 ticks a second", 2),
    RATE20("the same at 20 ticks a second", 2),
    RATE120("the same at 120 ticks a second", 2),
    SERVED("a match that a server refereed, with reads and queries of a level", 2);

    private final String covers;
    private final int firstRevision;

    Golden(String covers) {
        this(covers, 1);
    }

    Golden(String covers, int firstRevision) {
        this.covers = covers;
        this.firstRevision = firstRevision;
    }

    /** Returns those that have a replay of this physics revision. */
    static List<Golden> of(int revision) {
        return Arrays.stream(values())
                .filter(golden -> golden.firstRevision <= revision)
                .collect(Lists.unmodifiable());
    }

    /** Says what it is there for. */
    String covers() {
        return covers;
    }

    /** Simulates its replay of a revision on the calling thread, in worlds that may have workers or listeners. */
    Verdict verify(int revision, Supplier<World> worlds) throws IOException {
        try (InputStream in = open(revision)) {
            RuleBook rules = new RuleBook(List.of(() -> new Survey(revision), () -> new Outing(revision)));
            return Verification.verify(in, Limits.none(), rules, worlds);
        }
    }

    InputStream open(int revision) throws IOException {
        // A shrinker may move this class to another package, and leaves the files where they are.
        InputStream in = Golden.class.getResourceAsStream("/dev/millistep/selftest/" + resource(revision));
        if (in == null) throw new FileNotFoundException("this build lacks its golden replay " + resource(revision));
        return in;
    }

    /** Its path from this package. */
    String resource(int revision) {
        return "revision-" + revision + "/" + this + ReplayFiles.SUFFIX;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
