package dev.millistep.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millistep.Facing;
import dev.millistep.Hits;
import dev.millistep.QueryFilter;
import dev.millistep.RayHits;
import dev.millistep.Shape;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The script lines that ask a question, and their answers as the trace shows them. */
final class QueryVerbs {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String RAY = "ox oy oz dx dy dz maxDist";
    private static final String POINT = "x y z";

    private interface Query {
        JsonNode ask(World world, int[] args, QueryFilter filter);
    }

    private final ScriptReader script;
    private final NameCheck bodyNames;

    QueryVerbs(ScriptReader script, NameCheck bodyNames) {
        this.script = script;
        this.bodyNames = bodyNames;
    }

    void addAll() {
        script.verb("hasRoom", List.of("body", "shape", "args", "add", "as"), line -> {
            SceneNode body = bodyNames.use(line.get("body"));
            Shape shape = SceneBodyReader.shape(line.get("shape"));
            Arguments args = new Arguments(line, false, "collider", "x", "y", "z");
            SceneNode as = answerName(line);
            return (run, elapsed) -> {
                int[] a = args.at(elapsed);
                run.answer(
                        as, JSON.booleanNode(run.world().hasRoom(run.bodies.get(body), a[0], shape, a[1], a[2], a[3])));
            };
        });
        add(
                "rayHit",
                RAY,
                false,
                line -> (g, a, filter) ->
                        first(g.rayHit(a[0], a[1], a[2], a[3], a[4], a[5], a[6], filter, new RayHits())));
        add(
                "rayHits",
                RAY,
                false,
                line -> (g, a, filter) ->
                        all(g.rayHits(a[0], a[1], a[2], a[3], a[4], a[5], a[6], filter, new RayHits())));
        add(
                "containing",
                POINT,
                false,
                line -> (g, a, filter) -> all(g.containing(a[0], a[1], a[2], filter, new Hits())));
        add("overlapping", POINT, true, line -> {
            Shape shape = SceneBodyReader.shape(line.get("shape"));
            Facing facing = facing(line);
            return (g, a, filter) -> all(g.overlapping(shape, facing, a[0], a[1], a[2], filter, new Hits()));
        });
        add("shapeHit", RAY, true, line -> {
            Shape shape = SceneBodyReader.shape(line.get("shape"));
            Facing facing = facing(line);
            return (g, a, filter) ->
                    first(g.shapeHit(shape, facing, a[0], a[1], a[2], a[3], a[4], a[5], a[6], filter, new RayHits()));
        });
    }

    private void add(String name, String argumentNames, boolean hasShape, Function<SceneNode, Query> read) {
        List<String> keys = new ArrayList<>(List.of("args", "add", "as", "ignore", "layers", "skipSensors"));
        if (hasShape) keys.addAll(List.of("shape", "facing"));
        script.verb(name, keys, line -> {
            Arguments args = new Arguments(line, false, argumentNames.split(" "));
            SceneNode as = answerName(line);
            SceneNode ignore = line.has("ignore") ? bodyNames.use(line.get("ignore")) : null;
            List<String> layers = line.has("layers") ? line.get("layers").asTexts() : null;
            boolean skipSensors =
                    line.has("skipSensors") && line.get("skipSensors").asBoolean();
            Query query = read.apply(line);
            return (run, elapsed) -> {
                QueryFilter filter = new QueryFilter().layers(layers).skipSensors(skipSensors);
                if (ignore != null) filter.ignore(run.bodies.get(ignore));
                run.answer(as, query.ask(run.world(), args.at(elapsed), filter));
            };
        });
    }

    private static SceneNode answerName(SceneNode line) {
        SceneNode as = line.get("as");
        if (!as.json().isTextual()) throw as.expected("a name for the answer");
        return as;
    }

    private static Facing facing(SceneNode line) {
        return line.has("facing") ? line.get("facing").asFacing() : Facing.ZERO;
    }

    private static JsonNode first(Hits hits) {
        return hits.isEmpty() ? JSON.nullNode() : hit(hits, 0);
    }

    private static JsonNode all(Hits hits) {
        ArrayNode list = JSON.arrayNode();
        for (int i = 0; i < hits.size(); i++) list.add(hit(hits, i));
        return list;
    }

    private static JsonNode hit(Hits hits, int i) {
        ObjectNode hit = JSON.objectNode()
                .put("entity", TraceWriter.nameOf(hits.entity(i)))
                .put("collider", hits.collider(i));
        if (hits instanceof RayHits ray) {
            if (ray.triangle(i) >= 0) hit.put("triangle", ray.triangle(i));
            hit.put("dist", ray.dist(i));
            hit.putArray("point").add(ray.pointX(i)).add(ray.pointY(i)).add(ray.pointZ(i));
            hit.putArray("normal").add(ray.normalX(i)).add(ray.normalY(i)).add(ray.normalZ(i));
        }
        return hit;
    }
}
