package dev.millistep.scene;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millistep.ContractException;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.scene.SceneException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads scene files. Bodies and script lines are converted one at a time, so no tree of the whole file is built. */
public final class SceneReader {
    private static final int MAX_BYTES = 64 << 20;

    /** Raised when a release gives bodies new keys, which would otherwise take over authors' fields. */
    private static final int FORMAT = 2;

    private static final List<String> KEYS = List.of("meta", "ticks", "bodies", "joints", "script", "$schema");

    private final SceneText source;
    private final JsonParser parser;
    private final Scene scene;
    private final NameCheck bodyNames = new NameCheck("body");
    private final NameCheck jointNames = new NameCheck("joint");

    private SceneReader(SceneText source, JsonParser parser) {
        this.source = source;
        this.parser = parser;
        scene = new Scene(source);
    }

    /**
     * Reads a scene file.
     *
     * @throws SceneException if it is not a scene, or is over a limit
     */
    public static Scene read(Path file) throws IOException {
        if (Files.isDirectory(file)) throw new FileSystemException(file.toString(), null, "is a folder, not a scene");
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in, file.resolveSibling(""));
        }
    }

    /**
     * Reads a scene from a stream, which it leaves open. Its model files are relative to the working folder.
     *
     * @param name what errors call it
     * @throws SceneException if it is not a scene, or is over a limit
     */
    public static Scene read(String name, InputStream in) throws IOException {
        return read(name, in, Path.of(""));
    }

    private static Scene read(String name, InputStream in, Path folder) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new SceneException(
                    Reason.OVER_LIMIT, name + ": a scene may be at most " + (MAX_BYTES >> 20) + " MiB");
        }
        SceneText source = new SceneText(name, bytes, folder);
        source.peek(Place.ROOT.key("meta")).ifPresent(meta -> {
            requireKnown(meta, "format", FORMAT);
            source.format = meta.json().path("format").asInt(1);
            requireKnown(meta, "physicsRevision", World.newestPhysicsRevision());
        });
        try (JsonParser parser = source.parser()) {
            try {
                return new SceneReader(source, parser).scene();
            } catch (JsonProcessingException syntax) {
                throw source.error(parser, syntax);
            }
        }
    }

    /** This comes first wherever meta stands, since the keys of a newer scene would look like mistakes. */
    private static void requireKnown(SceneNode meta, String key, int newest) {
        meta.ifHas(key, version -> {
            if (version.asInt(1, Integer.MAX_VALUE) > newest) {
                String problem = version.shown() + " needs a newer Millistep; this one has up to " + newest;
                throw meta.source().error(version.place(), problem, Reason.UNSUPPORTED);
            }
        });
    }

    private Scene scene() throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            String empty = parser.hasCurrentToken() ? "" : "the file is empty, and ";
            throw source.error(Place.ROOT, empty + "a scene is an object: { meta: ..., bodies: [...] }");
        }
        ScriptReader script = new ScriptReader(bodyNames, jointNames);
        while (parser.nextValue() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place place = Place.ROOT.key(key);
            switch (key) {
                case "$schema" -> source.read(parser, place).asText();
                case "meta" -> meta(source.read(parser, place));
                case "ticks" -> scene.ticks = source.read(parser, place).asInt(0, Integer.MAX_VALUE);
                case "bodies" -> each(place, this::body);
                case "joints" -> each(place, this::joint);
                case "script" -> each(place, node -> scene.script.add(script.line(node)));
                default -> throw source.error(place, "unknown key; " + Spelling.advice(key, KEYS));
            }
        }
        if (parser.nextToken() != null) throw source.error(parser, "there is more after the scene's closing }");
        bodyNames.check();
        jointNames.check();
        return scene;
    }

    private void each(Place list, Consumer<SceneNode> use) throws IOException {
        if (!parser.isExpectedStartArrayToken()) throw source.read(parser, list).expected("a list [ ... ]");
        for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            use.accept(source.read(parser, list.index(index)));
        }
    }

    private void body(SceneNode node) {
        SceneBody body = SceneBodyReader.body(node);
        bodyNames.declare(body.def().name());
        scene.bodies.add(body);
    }

    private void joint(SceneNode node) {
        SceneJoint joint = new SceneJoint(node, bodyNames);
        jointNames.declare(joint.name);
        scene.joints.add(joint);
    }

    private void meta(SceneNode meta) {
        meta.only("gravity", "layers", "plane", "bounds", "sleep", "tickRate", "maxPairs", "physicsRevision", "format");
        World.Builder options = scene.options;
        option(meta, "gravity", value -> value.vecTo(options::gravity));
        option(meta, "layers", value -> options.layers(value.asTexts().toArray(String[]::new)));
        option(meta, "plane", value -> options.plane(value.oneOf("xy").equals("xy")));
        option(meta, "sleep", value -> options.sleep(value.asBoolean()));
        option(meta, "tickRate", value -> options.tickRate(value.asInt()));
        option(meta, "maxPairs", value -> options.maxPairs(value.asInt()));
        option(meta, "physicsRevision", value -> options.physicsRevision(value.asInt()));
        option(meta, "bounds", value -> {
            Vec min = value.only("min", "max").get("min").asVec();
            Vec max = value.get("max").asVec();
            options.bounds(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
        });
    }

    private static void option(SceneNode meta, String key, Consumer<SceneNode> set) {
        try {
            meta.ifHas(key, set);
        } catch (ContractException refusal) {
            throw meta.get(key).error(refusal.problem());
        }
    }
}
