package dev.millistep.scene;

import com.fasterxml.jackson.databind.node.POJONode;
import dev.millistep.ContractException;
import dev.millistep.Shape;
import dev.millistep.Vec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads shapes. A primitive's ranges are the engine's to check, when it makes the body. */
final class SceneShapeReader {
    private static final int DEFAULT_SCALE = 1000;

    private record Model(Path file, boolean hull, int scale) {}

    private final Path folder;
    private final Map<Model, Shape> models = new HashMap<>();

    /** Model files are looked for from {@code folder}. */
    SceneShapeReader(Path folder) {
        this.folder = folder;
    }

    Shape read(SceneNode node) {
        String type =
                node.get("type").oneOf("box", "ball", "capsule", "cylinder", "segment", "hull", "mesh", "heightfield");
        SceneNode r = node.get("r");
        return switch (type) {
            case "box" -> {
                Vec size = node.only("type", "size").get("size").asVec();
                yield Shape.box(size.x(), size.y(), size.z());
            }
            case "ball" -> Shape.ball(node.only("type", "r").get("r").asInt());
            case "segment" -> {
                Vec from = node.only("type", "from", "to", "r").get("from").asVec();
                Vec to = node.get("to").asVec();
                yield Shape.segment(
                        from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), node.has("r") ? r.asInt() : 0);
            }
            case "capsule", "cylinder" -> {
                int half = node.only("type", "r", "half").get("half").asInt();
                yield type.equals("capsule") ? Shape.capsule(r.asInt(), half) : Shape.cylinder(r.asInt(), half);
            }
            default -> geometry(node, type);
        };
    }

    private Shape geometry(SceneNode node, String type) {
        try {
            if (type.equals("heightfield")) {
                NumberTable heights = table(node.only("type", "cell", "heights").get("heights"));
                return Shape.heightfield(node.get("cell").asInt(), heights.width, heights.numbers);
            }
            boolean hull = type.equals("hull");
            node.only(
                    hull
                            ? List.of("type", "points", "file", "scale")
                            : List.of("type", "points", "triangles", "file", "scale"));
            if (node.has("file")) return model(node, hull);
            if (node.has("scale")) throw node.get("scale").error("is only for a shape from a file");
            int[] points = table(node.get("points")).numbers;
            return hull ? Shape.hull(points) : Shape.mesh(points, table(node.get("triangles")).numbers);
        } catch (ContractException refusal) {
            throw node.source().error(node.place(), refusal);
        }
    }

    private static NumberTable table(SceneNode node) {
        if (node.json() instanceof POJONode embedded && embedded.getPojo() instanceof NumberTable table) return table;
        throw node.expected("a list of lists of integers");
    }

    private Shape model(SceneNode node, boolean hull) {
        if (node.has("points") || node.has("triangles")) throw node.error("a shape has numbers or a file, not both");
        SceneNode name = node.get("file");
        int scale = node.has("scale") ? node.get("scale").asInt(1, 1_000_000) : DEFAULT_SCALE;
        try {
            Model model = new Model(folder.resolve(name.asText()), hull, scale);
            Shape shape = models.get(model);
            if (shape == null) {
                shape = imported(model.file, hull, scale);
                models.put(model, shape);
            }
            return shape;
        } catch (IOException | IllegalArgumentException failure) {
            throw name.error(name.shown() + " cannot be read: " + failure.getMessage());
        }
    }

    private static Shape imported(Path file, boolean hull, int scale) throws IOException {
        throw new IOException(
                "this build imports no models: " + file + (hull ? " as a hull" : "") + " at scale " + scale);
    }
}
