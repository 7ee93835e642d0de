package dev.millistep.selftest;

import dev.millistep.World;
import dev.millistep.replay.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the golden replays that are built into this jar. If all of them verify, this device gives the same bits as every
 * other.
 *
 * <pre>{@code
 * for (SelfTest test : SelfTest.all()) {
 *     Verdict verdict = test.run();
 *     if (!verdict.verified()) log(test + ": " + verdict.message());
 * }
 * }</pre>
 */
public final class SelfTest {
    private final Golden golden;
    private final int revision;

    private SelfTest(Golden golden, int revision) {
        this.golden = golden;
        this.revision = revision;
    }

    /** Returns those of every physics revision, the oldest first. */
    public static List<SelfTest> all() {
        List<SelfTest> tests = new ArrayList<>();
        for (int revision = 1; revision <= World.newestPhysicsRevision(); revision++) {
            for (Golden golden : Golden.of(revision)) tests.add(new SelfTest(golden, revision));
        }
        return List.copyOf(tests);
    }

    /** Returns the physics revision whose bits it pins. */
    public int physicsRevision() {
        return revision;
    }

    /** Returns one word, such as "joints". */
    public String name() {
        return golden.toString();
    }

    /** Says what it is there for. */
    public String covers() {
        return golden.covers();
    }

    /**
     * Simulates it on the calling thread, which should not be the one that draws.
     *
     * @throws UncheckedIOException if the build has left out the jar's resources
     */
    public Verdict run() {
        return run(World.builder());
    }

    /** The same as {@link #run()}, with the workers of this builder. The replay decides the world's other options. */
    public Verdict run(World.Builder host) {
        try {
            return golden.verify(revision, host::build);
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }

    @Override
    public String toString() {
        return name() + " of physics revision " + revision;
    }
}
