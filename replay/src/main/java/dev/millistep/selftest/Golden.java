package dev.millistep.selftest;

import dev.millistep.World;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.verification.Verification;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A replay that pins the bits of physics revision 1. The files are for good: a later revision adds its own. */
public enum Golden {
    SHAPES("every pair of shapes"),
    STACKS("stacks, seams, platforms and sleep"),
    JOINTS("every kind of joint"),
    PLANE("a 2D world"),
    FAST("fast bodies, bounces and sensors"),
    CHANGES("every call, spawning and rollback"),
    EXTREMES("the ends of the contract's ranges"),
    CROWD("enough bodies for workers to share"),
    MATCH("a match that uses reads, queries and maths");

    private final String covers;

    Golden(String covers) {
        this.covers = covers;
    }

    /** Says what it is there for. */
    public String covers() {
        return covers;
    }

    /** Simulates it on the calling thread, in worlds that may have workers or listeners. */
    public Verdict verify(Supplier<World> worlds) throws IOException {
        try (InputStream in = open()) {
            return Verification.verify(in, Limits.none(), new RuleBook(List.of(Survey::new)), worlds);
        }
    }

    InputStream open() throws IOException {
        InputStream in = Golden.class.getResourceAsStream(resource());
        if (in == null) throw new FileNotFoundException("this build lacks its golden replay " + resource());
        return in;
    }

    /** Its path from this package. */
    String resource() {
        return "revision-1/" + this + ReplayFiles.SUFFIX;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
