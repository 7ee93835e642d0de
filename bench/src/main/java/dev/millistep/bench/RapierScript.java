package dev.millistep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;

/**
 * Rapier's SIMD WebAssembly build, through a Node.js script of the caller's. {@code node SCRIPT time SCENE ITERATIONS} must
 * print one JSON object with {@code msPerTick}, {@code farthestMove} and {@code belowFloor}.
 */
record RapierScript(Path script) {
    static final String LABEL = "Rapier SIMD";

    /** The cheapest setting found that passes the {@link Gate}. */
    private static final String ITERATIONS = "6";

    Timing time(StandardScene scene, double scale) throws IOException, InterruptedException {
        Path file = Files.createTempFile(scene.label(), ".json");
        try {
            Files.write(file, scene.layout(scale).toJson());
            ProcessBuilder command = new ProcessBuilder("node", script.toString(), "time", file.toString(), ITERATIONS);
            command.environment().put("RAPIER", "simd");
            Process node =
                    command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            byte[] printed = node.getInputStream().readAllBytes();
            if (node.waitFor() != 0) throw new IOException(script + " ended with status " + node.exitValue());
            JsonNode result = new ObjectMapper().readTree(printed);
            Gate gate = new Gate(
                    result.required("farthestMove").asInt(),
                    result.required("belowFloor").asInt());
            return new Timing(LABEL, scene, result.required("msPerTick").asDouble(), OptionalDouble.empty(), gate);
        } finally {
            Files.delete(file);
        }
    }
}
