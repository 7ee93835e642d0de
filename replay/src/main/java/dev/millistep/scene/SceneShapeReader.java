package dev.millistep.scene;

import com.fasterxml.jackson.databind.node.POJONode;
import dev.millistep.ContractException;
import dev.millistep.Level;
import dev.millistep.LevelException;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.model.Model;
import dev.millistep.model.ModelException;
import dev.millistep.scene.SceneException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads shapes. A primitive's ranges are the engine's to check, when it makes the body. */
final class SceneShapeReader {
    private record Import(Path file, boolean hull, int scale) {}

    private final Path folder;
    private final Map<Import, Shape> imported = new HashMap<>();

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
        int scale = node.has("scale") ? node.get("scale").asInt(1, Model.MAX_SCALE) : Model.DEFAULT_SCALE;
        try {
            Import wanted = new Import(folder.resolve(name.asText()), hull, scale);
            Shape shape = imported.get(wanted);
            if (shape == null) {
                shape = name.asText().endsWith(".msl")
                        ? baked(node, wanted)
                        : Model.read(wanted.file, List.of()).shape(hull, scale);
                imported.put(wanted, shape);
            }
            return shape;
        } catch (ModelException refused) {
            Reason reason = refused.isOverLimit() ? Reason.OVER_LIMIT : Reason.WRONG;
            throw node.source().error(name.place(), String.valueOf(refused.getMessage()), reason);
        } catch (NoSuchFileException missing) {
            throw name.error(
                    "there is no file " + missing.getFile() + "; a model's path starts from the scene's folder");
        } catch (IOException | InvalidPathException failure) {
            throw name.error(name.shown() + " cannot be read: " + failure);
        }
    }

    private static Shape baked(SceneNode node, Import wanted) throws IOException {
        SceneNode name = node.get("file");
        if (node.has("scale")) {
            throw node.get("scale").error("is not for a level file, which is in length units already");
        }
        try (InputStream in = Files.newInputStream(wanted.file)) {
            List<Level.Part> parts = Level.read(in).parts();
            Level.Part part = parts.get(0);
            boolean isPlain = parts.size() == 1 && part.equals(new Level.Part(part.name(), part.shape()));
            if (isPlain && part.shape().type() == (wanted.hull ? Shape.Type.HULL : Shape.Type.MESH)) {
                return part.shape();
            }
            String type = node.get("type").asText();
            throw name.error(name.shown() + " must hold one " + type + " and no more; bake it --as " + type);
        } catch (LevelException damaged) {
            throw name.error(name.shown() + " cannot be read: " + damaged.getMessage());
        }
    }
}
