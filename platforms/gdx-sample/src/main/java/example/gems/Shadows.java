package example.gems;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import dev.millistep.Entity;
import dev.millistep.QueryFilter;
import dev.millistep.RayHit;
import dev.millistep.RayHits;
import dev.millistep.World;
import dev.millistep.gdx.Poses;
import dev.millistep.render.BodyView;
import dev.millistep.render.WorldView;

/** A dark disc under each player and gem shows how high it is. A query changes nothing, so a renderer may make one. */
final class Shadows implements Disposable {
    private final ShapeRenderer discs = new ShapeRenderer();
    private final QueryFilter solid = new QueryFilter().skipSensors(true);
    private final RayHits hits = new RayHits();
    private final Matrix4 transform = new Matrix4();
    private final Vector3 point = new Vector3();
    private final Vector3 normal = new Vector3();

    void draw(World world, WorldView view, Camera camera) {
        Gdx.gl.glEnable(GL20.GL_BLEND);
        Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
        Gdx.gl.glEnable(GL20.GL_DEPTH_TEST);
        discs.setProjectionMatrix(camera.combined);
        discs.begin(ShapeRenderer.ShapeType.Filled);
        discs.setColor(0, 0, 0, 0.35f);
        for (BodyView body : view.bodies()) {
            boolean player = body.owner() != Entity.NO_OWNER;
            if (!player && !"gem".equals(body.kind())) continue;
            solid.ignore(body.entity());
            RayHit ground = world.rayHit((int) body.x(), (int) body.y(), (int) body.z(), 0, -1, 0, 10_000, solid, hits)
                    .first();
            if (ground == null) continue;
            Poses.toVector(ground.normal(), normal);
            Poses.toVector(ground.point(), point).mulAdd(normal, 0.02f);
            discs.setTransformMatrix(
                    transform.setToRotation(Vector3.Z, normal.nor()).trn(point));
            discs.circle(0, 0, player ? 0.5f : 0.3f, 16);
        }
        discs.end();
        Gdx.gl.glDisable(GL20.GL_DEPTH_TEST);
        Gdx.gl.glDisable(GL20.GL_BLEND);
    }

    @Override
    public void dispose() {
        discs.dispose();
    }
}
