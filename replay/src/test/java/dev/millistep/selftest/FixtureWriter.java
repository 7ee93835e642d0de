package dev.millistep.selftest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Shape;
import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.Match;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.Scenes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Writes the golden replays and the fixtures that are missing. It never replaces one. */
public final class FixtureWriter {
    static final Path GOLDENS = Path.of("src/main/resources/dev/millistep/selftest");
    static final Path SCENE = Path.of("src/test/resources/fixtures/scene-format-1.json");

    /** How many steps lead from the saved snapshot to the later one. */
    static final int STEPS_TO_LATER = 30;

    private FixtureWriter() {}

    /** The argument is the folder of the replay module. */
    public static void main(String[] args) throws Exception {
        if (args.length != 1 || !Files.exists(Path.of(args[0]).resolve(SCENE))) {
            throw new IllegalArgumentException("give the folder of the replay module");
        }
        Path module = Path.of(args[0]);
        for (int revision : revisions().toArray()) writeAll(module, revision);
    }

    static IntStream revisions() {
        return IntStream.rangeClosed(1, World.newestPhysicsRevision());
    }

    static Path traceFile(int revision) {
        return fixture(revision, "scene.jsonl");
    }

    static Path savedFile(int revision) {
        return fixture(revision, "saved.snapshot");
    }

    static Path laterFile(int revision) {
        return fixture(revision, "later.snapshot");
    }

    private static Path fixture(int revision, String name) {
        return SCENE.resolveSibling("revision-" + revision).resolve(name);
    }

    private static void writeAll(Path module, int revision) throws Exception {
        for (Golden golden : Golden.of(revision)) {
            write(module.resolve(GOLDENS).resolve(golden.resource(revision)), () -> record(golden, revision));
        }
        write(
                module.resolve(traceFile(revision)),
                () -> trace(module.resolve(SCENE), revision).getBytes(UTF_8));
        write(
                module.resolve(savedFile(revision)),
                () -> eventfulMoment(revision).snapshot().toBytes());
        write(
                module.resolve(laterFile(revision)),
                () -> later(eventfulMoment(revision).snapshot()).toBytes());
    }

    static void write(Path file, Callable<byte[]> content) throws Exception {
        if (Files.exists(file)) {
            System.out.println("kept  " + file + ", since a fixture is never replaced");
            return;
        }
        Files.createDirectories(file.getParent());
        Files.write(file, content.call(), StandardOpenOption.CREATE_NEW);
        System.out.println("wrote " + file);
    }

    static byte[] record(Golden golden, int revision) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        switch (golden) {
            case SHAPES -> new ShapesScript(revision).record(out);
            case STACKS -> new StacksScript(revision).record(out);
            case JOINTS -> new JointsScript(revision).record(out);
            case PLANE -> new PlaneScript(revision).record(out);
            case FAST -> new FastScript(revision).record(out);
            case CHANGES -> new ChangesScript(revision).record(out);
            case EXTREMES -> new ExtremesScript(revision).record(out);
            case CROWD -> new CrowdScript(revision).record(out);
            case MATCH -> recordMatch(revision, out);
            case LANES -> new LanesScript(revision).record(out);
            case LEVELS -> new LevelsScript(revision).record(out);
            case GAMEPLAY -> new GameplayScript(revision, 60).record(out);
            case RATE20 -> new GameplayScript(revision, 20).record(out);
            case RATE120 -> new GameplayScript(revision, 120).record(out);
            case SERVED -> new ServedMatch(revision).record(out);
        }
        return out.toByteArray();
    }

    /** One player stays, one leaves and one joins late. */
    private static void recordMatch(int revision, OutputStream out) {
        Match terms = Match.of("golden", 2026, 2).withSlots(3).withSettings(new byte[] {1, -2, 3});
        try (LocalMatch match = new LocalMatch(new Survey(revision), terms).record(out)) {
            for (int tick = 0; tick < Survey.TICKS; tick++) {
                match.step(
                        new int[] {50 * tick - 1500, 4000},
                        tick < 40 ? new int[] {900, 100 * tick} : null,
                        tick >= 20 ? new int[] {-1800, 2500} : null);
            }
        }
    }

    /** The scene pins revision 1 and is itself a fixture, so the pin is changed in a copy. */
    static String trace(Path file, int revision) throws IOException {
        String pin = "physicsRevision: ";
        String scene = Files.readString(file);
        if (!scene.contains(pin + 1)) throw new IllegalStateException(file + " does not pin revision 1");
        Path copy = Files.createTempFile("scene", ".json");
        try {
            Files.writeString(copy, scene.replace(pin + 1, pin + revision));
            return Scenes.traceText(SceneReader.read(copy));
        } finally {
            Files.delete(copy);
        }
    }

    /** A world between two calls, with every kind of event to be read and commands in its queue. */
    private static World eventfulMoment(int revision) {
        ChangesScript script = new ChangesScript(revision);
        World g = script.g;
        script.setUp();
        while (g.contacts().isEmpty()
                || g.sensorEvents().isEmpty()
                || g.leftBounds().isEmpty()) {
            if (g.tick() == 300) throw new IllegalStateException("no tick has every kind of event");
            script.tick();
        }
        script.calls();
        g.overlapping(Shape.box(4000, 2000, 2000), 0, 1500, 3000).stream()
                .filter(body -> "shot".equals(body.kind()))
                .forEach(g::destroy);
        if (revision > 1) {
            g.dynamicBody(BodyDef.body()
                    .at(0, 2000, 3000)
                    .lockRotations(true)
                    .character(300, 450)
                    .collider(Collider.capsule(300, 200)));
            g.staticBody(
                    BodyDef.body().at(0, -300, 0).collider(Collider.heightfield(1000, 2, new int[] {0, 40, 90, 0})));
        }
        return g;
    }

    static Snapshot later(Snapshot saved) {
        World world = World.from(saved);
        for (int i = 0; i < STEPS_TO_LATER; i++) world.step();
        return world.snapshot();
    }
}
