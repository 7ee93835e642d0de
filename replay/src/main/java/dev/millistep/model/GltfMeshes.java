package dev.millistep.model;

import static dev.millistep.model.GltfDocument.item;
import static dev.millistep.model.GltfDocument.orNone;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Mesh;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.model.ElementType;
import de.javagl.jgltf.model.GltfConstants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a glTF mesh into triangles, in the pose in which the file leaves it. Its points and lines are passed over. */
final class GltfMeshes {
    private final GltfAccessors accessors;

    GltfMeshes(GltfAccessors accessors) {
        this.accessors = accessors;
    }

    /** Counts a mesh's triangles without reading its data. */
    long triangles(Mesh mesh) {
        long total = 0;
        for (MeshPrimitive primitive : orNone(mesh.getPrimitives())) total += triangles(primitive);
        return total;
    }

    private int triangles(@Nullable MeshPrimitive primitive) {
        if (primitive == null || attribute(primitive, "POSITION") == null) return 0;
        Integer indices = primitive.getIndices();
        int corners = accessors.count(indices != null ? indices : attribute(primitive, "POSITION"));
        return switch (modeOf(primitive)) {
            case GltfConstants.GL_TRIANGLES -> corners / 3;
            case GltfConstants.GL_TRIANGLE_STRIP, GltfConstants.GL_TRIANGLE_FAN -> Math.max(0, corners - 2);
            default -> 0;
        };
    }

    /**
     * Reads a mesh.
     *
     * @param weights of its morph targets
     * @param bones for a skinned mesh, the map from its own space to the model's for each joint; otherwise empty
     */
    List<TriangleSoup> read(Mesh mesh, List<Float> weights, List<Affine> bones) {
        List<TriangleSoup> surfaces = new ArrayList<>();
        for (MeshPrimitive primitive : orNone(mesh.getPrimitives())) {
            if (triangles(primitive) == 0) continue;
            Integer positions = attribute(primitive, "POSITION");
            Map<String, Object> extensions = requireNonNullElse(primitive.getExtensions(), Map.of());
            if (extensions.containsKey(GltfDocument.DRACO) && !accessors.hasData(positions)) {
                throw GltfDocument.unsupported(GltfDocument.DRACO);
            }
            double[] points = morphed(primitive, accessors.read(positions, ElementType.VEC3), weights);
            if (!bones.isEmpty()) points = skinned(primitive, points, bones);
            surfaces.add(new TriangleSoup(points, corners(primitive, points.length / 3)));
        }
        return surfaces;
    }

    private int[] corners(MeshPrimitive primitive, int pointCount) {
        double[] indices =
                primitive.getIndices() == null ? null : accessors.read(primitive.getIndices(), ElementType.SCALAR);
        int mode = modeOf(primitive);
        int[] corners = new int[3 * triangles(primitive)];
        Arrays.setAll(corners, i -> {
            boolean isHub = mode == GltfConstants.GL_TRIANGLE_FAN && i % 3 == 0;
            int place = mode == GltfConstants.GL_TRIANGLES ? i : isHub ? 0 : i / 3 + i % 3;
            double index = indices == null ? place : indices[place];
            if (index >= 0 && index < pointCount) return (int) index;
            throw ModelException.wrong("a triangle uses point " + (long) index + ", and the mesh has " + pointCount);
        });
        return corners;
    }

    private double[] morphed(MeshPrimitive primitive, double[] rest, List<Float> weights) {
        double[] points = rest;
        List<Map<String, Integer>> targets = orNone(primitive.getTargets());
        for (int i = 0; i < Math.min(weights.size(), targets.size()); i++) {
            double weight = requireNonNullElse(weights.get(i), 0f);
            Integer target = item(targets, i, "morph target").get("POSITION");
            if (weight == 0 || target == null) continue;
            double[] before = points;
            double[] moves = perPoint(target, ElementType.VEC3, rest);
            points = new double[rest.length];
            Arrays.setAll(points, k -> before[k] + weight * moves[k]);
        }
        return points;
    }

    private double[] skinned(MeshPrimitive primitive, double[] rest, List<Affine> bones) {
        if (attribute(primitive, "JOINTS_0") == null) throw ModelException.wrong("it has a skin and no JOINTS_0");
        double[] points = new double[rest.length];
        for (int set = 0; attribute(primitive, "JOINTS_" + set) != null; set++) {
            double[] joints = perPoint(attribute(primitive, "JOINTS_" + set), ElementType.VEC4, rest);
            double[] weights = perPoint(attribute(primitive, "WEIGHTS_" + set), ElementType.VEC4, rest);
            for (int i = 0; i < joints.length; i++) {
                if (weights[i] == 0) continue;
                Affine bone = item(bones, (int) joints[i], "joint");
                int point = i / 4 * 3;
                for (int axis = 0; axis < 3; axis++) points[point + axis] += weights[i] * bone.apply(rest, point, axis);
            }
        }
        return points;
    }

    /** Reads an accessor that must have an element for each of the points. */
    private double[] perPoint(@Nullable Integer accessor, ElementType type, double[] points) {
        if (accessors.count(accessor) != points.length / 3) {
            throw ModelException.wrong("accessor " + accessor + " does not have one element for each point");
        }
        accessors.charge(points.length);
        return accessors.read(accessor, type);
    }

    private static @Nullable Integer attribute(MeshPrimitive primitive, String name) {
        return primitive.getAttributes() == null
                ? null
                : primitive.getAttributes().get(name);
    }

    private static int modeOf(MeshPrimitive primitive) {
        return requireNonNullElse(primitive.getMode(), GltfConstants.GL_TRIANGLES);
    }
}
