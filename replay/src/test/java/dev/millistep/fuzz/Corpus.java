package dev.millistep.fuzz;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Yard;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The fuzzers' inputs: those kept in the test resources, and seeds that are made afresh, so that they follow the formats. */
public final class Corpus {
    private static final Path KEPT = Path.of("src/test/resources/fuzz");

    private Corpus() {}

    /** Writes the inputs of the fuzzer that the first argument names into the folder that the second does. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[1]));
        int count = 0;
        for (byte[] input : inputs(args[0])) Files.write(folder.resolve("seed-" + count++), input);
    }

    static List<byte[]> inputs(String fuzzer) throws IOException {
        List<byte[]> inputs = new ArrayList<>();
        for (Path file : kept(fuzzer)) inputs.add(Files.readAllBytes(file));
        inputs.addAll(
                switch (fuzzer) {
                    case "snapshot", "replay" -> ofSeedScenes(fuzzer);
                    case "match" -> MatchFuzzer.seeds();
                    case "level" -> LevelFuzzer.seeds();
                    case "gltf" -> GltfFuzzer.seeds();
                    case "packet" -> PacketFuzzer.seeds();
                    case "session" -> SessionFuzzer.seeds();
                    case "ticket" -> TicketFuzzer.seeds();
                    case "websocket" -> WebsocketFuzzer.seeds();
                    default -> List.of();
                });
        return inputs;
    }

    private static List<byte[]> ofSeedScenes(String fuzzer) throws IOException {
        List<byte[]> inputs = new ArrayList<>();
        for (Path file : kept("scene")) {
            if (!file.getFileName().toString().startsWith("seed-")) continue;
            Scene scene = SceneReader.read(file);
            if (fuzzer.equals("snapshot")) inputs.addAll(snapshots(scene));
            if (fuzzer.equals("replay")) inputs.addAll(List.of(replay(scene), ReplayFuzzer.loose(replay(scene))));
        }
        return inputs;
    }

    private static List<Path> kept(String fuzzer) throws IOException {
        if (!Files.isDirectory(KEPT.resolve(fuzzer))) return List.of();
        try (Stream<Path> files = Files.list(KEPT.resolve(fuzzer))) {
            return files.sorted().toList();
        }
    }

    /** Each is taken with the tick's commands still queued. */
    private static List<byte[]> snapshots(Scene scene) {
        List<byte[]> snapshots = new ArrayList<>();
        SceneRun run = scene.start();
        for (World world = run.world(); world.tick() < scene.ticks(); world.step()) {
            run.script();
            snapshots.add(world.snapshot().toBytes());
        }
        return snapshots;
    }

    private static byte[] replay(Scene scene) {
        Recorder.Builder options = Recorder.builder().metadata("made", "for fuzzing");
        return Yard.record(scene.newWorld(), options, world -> {
            SceneRun run = scene.start(world);
            Snapshot before = world.snapshot();
            world.state().set("guess", world.spawn());
            world.state().set("roll", (long) world.random().nextInt(6));
            world.step();
            world.restore(before);
            while (world.tick() < scene.ticks()) run.advance();
        });
    }
}
