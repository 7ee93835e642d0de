package dev.millistep.gdx;

import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Contact;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.render.BodyView;
import dev.millistep.render.WorldView;
import java.util.HashMap;
import java.util.Map;

/**
 * Draws what the physics sees as lines: colliders, joints and the last tick's new contacts. Static bodies are grey, kinematic
 * ones blue, awake ones green and sleeping ones dark green. Sensors are yellow, joints cyan and contacts red. What is switched
 * off is left out. Make and use it on the thread that renders.
 */
public final class DebugDrawer implements Disposable {
    /** The length of a contact's normal and of the cross at an anchor. */
    private static final float MARK = 0.3f;

    private final ShapeRenderer lines = new ShapeRenderer();
    private final Matrix4 body = new Matrix4();
    private final Matrix4 offset = new Matrix4();
    private final Matrix4 placed = new Matrix4();
    private final Vector3 from = new Vector3();
    private final Vector3 to = new Vector3();

    // An outline is kept only while its shape is drawn.
    private Map<Shape, float[]> outlines = new HashMap<>();
    private Map<Shape, float[]> lastOutlines = new HashMap<>();

    /** Makes one, which needs libGDX's graphics to have started. */
    public DebugDrawer() {}

    /** Draws a world, with its bodies where its view has them. Call it outside any batch's {@code begin} and {@code end}. */
    public void draw(World world, WorldView view, Camera camera) {
        lines.setProjectionMatrix(camera.combined);
        lines.begin(ShapeRenderer.ShapeType.Line);
        for (BodyView each : view.bodies()) draw(each);
        lines.setColor(Color.CYAN);
        for (Joint joint : world.joints()) {
            cross(Poses.toVector(joint.anchorA(), from));
            cross(Poses.toVector(joint.anchorB(), to));
            lines.line(from, to);
        }
        lines.setColor(Color.RED);
        for (Contact contact : world.contacts()) {
            Poses.toVector(contact.point(), from);
            lines.line(from, Poses.toVector(contact.normal(), to).scl(MARK).add(from));
        }
        lines.end();

        Map<Shape, float[]> spare = lastOutlines;
        spare.clear();
        lastOutlines = outlines;
        outlines = spare;
    }

    private void draw(BodyView view) {
        Entity entity = view.entity();
        if (!entity.enabled()) return;
        Poses.toMatrix(view, body);
        for (Collider collider : entity.definition().colliders()) {
            if (!collider.enabled()) continue;
            lines.setColor(collider.sensor() ? Color.YELLOW : colour(entity));
            placed.set(body).mul(Poses.toMatrix(collider, offset));
            float[] ends = outlines.computeIfAbsent(collider.shape(), this::outline);
            for (int i = 0; i < ends.length; i += 6) {
                from.set(ends[i], ends[i + 1], ends[i + 2]).mul(placed);
                lines.line(from, to.set(ends[i + 3], ends[i + 4], ends[i + 5]).mul(placed));
            }
        }
    }

    private float[] outline(Shape shape) {
        float[] known = lastOutlines.get(shape);
        return known == null ? Wireframe.of(shape) : known;
    }

    private static Color colour(Entity entity) {
        if (entity.type() == BodyType.STATIC) return Color.LIGHT_GRAY;
        if (entity.type() == BodyType.KINEMATIC) return Color.SKY;
        return entity.sleeping() ? Color.FOREST : Color.GREEN;
    }

    private void cross(Vector3 at) {
        float arm = MARK / 2;
        lines.line(at.x - arm, at.y, at.z, at.x + arm, at.y, at.z);
        lines.line(at.x, at.y - arm, at.z, at.x, at.y + arm, at.z);
        lines.line(at.x, at.y, at.z - arm, at.x, at.y, at.z + arm);
    }

    @Override
    public void dispose() {
        lines.dispose();
    }
}
