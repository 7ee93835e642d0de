package dev.millistep.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.utils.MeshPartBuilder;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.graphics.g3d.utils.shapebuilders.BoxShapeBuilder;
import com.badlogic.gdx.graphics.g3d.utils.shapebuilders.CapsuleShapeBuilder;
import com.badlogic.gdx.graphics.g3d.utils.shapebuilders.CylinderShapeBuilder;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import dev.millistep.Shape;

/** Makes models of the engine's shapes, to draw a game before it has any art. */
public final class ShapeModels {
    private static final int SIDES = 24;

    /** With two sides each, these fill half of what a mesh's 16-bit indices reach, as a {@link ModelBuilder} asks. */
    private static final int TRIANGLES_PER_PART = 5000;

    /** So that a segment with no radius shows. */
    private static final float LEAST_RADIUS = 0.01f;

    private ShapeModels() {}

    /** Returns a model with normals and one empty material. Call it on the thread that renders, and dispose of the model. */
    public static Model of(Shape shape) {
        ModelBuilder model = new ModelBuilder();
        Material material = new Material();
        float radius = Math.max(LEAST_RADIUS, shape.r() / Poses.SCALE);
        model.begin();
        switch (shape.type()) {
            case BOX -> {
                Vector3 size = Poses.toVector(shape.size(), new Vector3());
                BoxShapeBuilder.build(part(model, material), size.x, size.y, size.z);
            }
            case CYLINDER ->
                CylinderShapeBuilder.build(
                        part(model, material), 2 * radius, 2 * shape.half() / Poses.SCALE, 2 * radius, SIDES);
            case BALL, CAPSULE, SEGMENT -> {
                Matrix4 frame = new Matrix4();
                float half = Capsules.half(shape, frame);
                MeshPartBuilder part = part(model, material);
                part.setVertexTransform(frame);
                CapsuleShapeBuilder.build(part, radius, 2 * (half + radius), SIDES);
            }
            case HULL, MESH, HEIGHTFIELD -> triangles(model, material, shape);
        }
        return model.end();
    }

    /** A surface is solid from both sides, and may be wound either way, so both are drawn. */
    private static void triangles(ModelBuilder model, Material material, Shape shape) {
        int[] points = shape.points();
        int[] triangles = shape.triangles();
        for (int start = 0; start < triangles.length; start += 3 * TRIANGLES_PER_PART) {
            MeshPartBuilder part = part(model, material);
            for (int i = start; i < Math.min(triangles.length, start + 3 * TRIANGLES_PER_PART); i += 3) {
                Vector3 a = point(points, triangles[i]);
                Vector3 b = point(points, triangles[i + 1]);
                Vector3 c = point(points, triangles[i + 2]);
                face(part, a, b, c);
                if (shape.type() != Shape.Type.HULL) face(part, a, c, b);
            }
        }
    }

    private static void face(MeshPartBuilder part, Vector3 a, Vector3 b, Vector3 c) {
        Vector3 normal = b.cpy().sub(a).crs(c.cpy().sub(a)).nor();
        part.triangle(
                part.vertex(a, normal, null, null),
                part.vertex(b, normal, null, null),
                part.vertex(c, normal, null, null));
    }

    private static Vector3 point(int[] points, int index) {
        return new Vector3(points[3 * index], points[3 * index + 1], points[3 * index + 2]).scl(1 / Poses.SCALE);
    }

    private static MeshPartBuilder part(ModelBuilder model, Material material) {
        return model.part("shape", GL20.GL_TRIANGLES, Usage.Position | Usage.Normal, material);
    }
}
