package dev.millistep.model;

import static dev.millistep.model.GltfDocument.item;
import static dev.millistep.model.GltfDocument.orNone;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Mesh;
import de.javagl.jgltf.impl.v2.Node;
import de.javagl.jgltf.impl.v2.Skin;
import de.javagl.jgltf.model.ElementType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks the nodes of a glTF file's scene, and places each mesh and each instance of one. */
final class GltfModel {
    private static final double[] NO_MOVE = {0, 0, 0};
    private static final double[] NO_TURN = {0, 0, 0, 1};
    private static final double[] NO_SCALE = {1, 1, 1};

    /** The nodes that agree in this have the same triangles. */
    private record Posed(
            int mesh, List<Float> weights, @Nullable Integer skin) {}

    private final GlTF gltf;
    private final GltfAccessors accessors;
    private final GltfMeshes meshes;

    /** From each node's space to the model's, parents first. */
    private final Map<Integer, Affine> placements = new LinkedHashMap<>();

    private final Map<Integer, Long> triangles = new HashMap<>();
    private final Map<Posed, List<TriangleSoup>> surfaces = new HashMap<>();
    private final List<ModelObject> objects = new ArrayList<>();

    private GltfModel(GltfDocument document, LinkedFiles files) {
        gltf = document.gltf();
        accessors = new GltfAccessors(document, files);
        meshes = new GltfMeshes(accessors);
    }

    static List<ModelObject> read(byte[] bytes, LinkedFiles files) {
        GltfModel model = new GltfModel(GltfDocument.read(bytes), files);
        model.placeNodes();
        model.placements.forEach((index, placement) -> {
            try {
                model.addObjects(index, placement);
            } catch (ModelException wrong) {
                throw wrong.in(model.nameOf(index));
            }
        });
        return model.objects;
    }

    /** Depth first and without recursion, since a file can nest as deeply as it likes. */
    private void placeNodes() {
        Deque<Map.Entry<Integer, Affine>> waiting = new ArrayDeque<>();
        push(roots(), Affine.IDENTITY, waiting);
        while (!waiting.isEmpty()) {
            Map.Entry<Integer, Affine> next = waiting.pop();
            int index = next.getKey();
            try {
                if (placements.containsKey(index)) {
                    throw ModelException.wrong("it has two parents, or is its own ancestor");
                }
                Affine placement = next.getValue().after(localTransform(node(index)));
                placements.put(index, placement);
                push(orNone(node(index).getChildren()), placement, waiting);
            } catch (ModelException wrong) {
                throw wrong.in(nameOf(index));
            }
        }
    }

    private void push(List<Integer> nodes, Affine parent, Deque<Map.Entry<Integer, Affine>> waiting) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            item(gltf.getNodes(), nodes.get(i), "node");
            waiting.push(Map.entry(nodes.get(i), parent));
        }
    }

    /** Those of the default scene, or in a file with no scenes, every node that has no parent. */
    private List<Integer> roots() {
        if (gltf.getScenes() != null) {
            return orNone(item(gltf.getScenes(), requireNonNullElse(gltf.getScene(), 0), "scene")
                    .getNodes());
        }
        int count = orNone(gltf.getNodes()).size();
        Set<Integer> roots =
                new LinkedHashSet<>(IntStream.range(0, count).boxed().toList());
        for (int i = 0; i < count; i++) orNone(node(i).getChildren()).forEach(roots::remove);
        return List.copyOf(roots);
    }

    private static Affine localTransform(Node node) {
        if (node.getMatrix() != null) return Affine.ofMatrix(widen(node.getMatrix(), NO_MOVE), 0);
        return Affine.of(
                widen(node.getTranslation(), NO_MOVE),
                widen(node.getRotation(), NO_TURN),
                widen(node.getScale(), NO_SCALE));
    }

    private static double[] widen(float @Nullable [] numbers, double[] otherwise) {
        return numbers == null
                ? otherwise
                : IntStream.range(0, numbers.length)
                        .mapToDouble(i -> numbers[i])
                        .toArray();
    }

    private void addObjects(int index, Affine placement) {
        Node node = node(index);
        if (node.getMesh() == null) return;
        Mesh mesh = item(gltf.getMeshes(), node.getMesh(), "mesh");
        long count = triangles.computeIfAbsent(node.getMesh(), unused -> meshes.triangles(mesh));
        if (count == 0) return;
        List<Float> weights = orNone(node.getWeights() != null ? node.getWeights() : mesh.getWeights());
        Posed posed = new Posed(node.getMesh(), weights, node.getSkin());
        Supplier<List<TriangleSoup>> reader =
                () -> surfaces.computeIfAbsent(posed, unused -> meshes.read(mesh, weights, bones(posed.skin())));
        // Its joints place a skinned mesh, and its own node does not.
        Affine base = node.getSkin() == null ? placement : Affine.IDENTITY;
        for (Affine instance : instances(node)) {
            objects.add(new ModelObject(nameOf(index), base.after(instance), count, reader));
        }
    }

    private List<Affine> instances(Node node) {
        Object extension =
                node.getExtensions() == null ? null : node.getExtensions().get(GltfDocument.INSTANCING);
        if (!(extension instanceof Map<?, ?> keys && keys.get("attributes") instanceof Map<?, ?> attributes)) {
            Model.checkObjects(objects.size() + 1L);
            return List.of(Affine.IDENTITY);
        }
        int count = 0;
        for (Object accessor : attributes.values()) count = accessors.count(accessor instanceof Integer i ? i : null);
        Model.checkObjects((long) objects.size() + count);
        List<Affine> instances = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            instances.add(Affine.of(
                    element(attributes.get("TRANSLATION"), i, NO_MOVE),
                    element(attributes.get("ROTATION"), i, NO_TURN),
                    element(attributes.get("SCALE"), i, NO_SCALE)));
        }
        return instances;
    }

    private double[] element(@Nullable Object accessor, int index, double[] otherwise) {
        if (!(accessor instanceof Integer number)) return otherwise;
        int width = otherwise.length;
        if (index >= accessors.count(number)) throw ModelException.wrong("its instances' attributes differ in length");
        double[] all = accessors.read(number, width == 4 ? ElementType.VEC4 : ElementType.VEC3);
        return Arrays.copyOfRange(all, width * index, width * (index + 1));
    }

    private List<Affine> bones(@Nullable Integer skinIndex) {
        if (skinIndex == null) return List.of();
        Skin skin = item(gltf.getSkins(), skinIndex, "skin");
        Integer inverses = skin.getInverseBindMatrices();
        List<Affine> bones = new ArrayList<>();
        accessors.charge(16L * orNone(skin.getJoints()).size());
        for (Integer joint : orNone(skin.getJoints())) {
            Affine placement = placements.get(joint);
            if (placement == null || (inverses != null && bones.size() >= accessors.count(inverses))) {
                throw ModelException.wrong("its skin's joint " + joint + " is not in the scene, or has no matrix");
            }
            Affine unbind = inverses == null
                    ? Affine.IDENTITY
                    : Affine.ofMatrix(accessors.read(inverses, ElementType.MAT4), 16 * bones.size());
            bones.add(placement.after(unbind));
        }
        return bones;
    }

    private Node node(int index) {
        return item(gltf.getNodes(), index, "node");
    }

    private String nameOf(int index) {
        String name = node(index).getName();
        return name == null || name.isBlank() ? "node " + index : name;
    }
}
