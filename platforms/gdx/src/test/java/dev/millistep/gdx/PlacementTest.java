package dev.millistep.gdx;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Pose;
import dev.millistep.Quaternion;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.render.WorldView;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The engine's own queries say whether what is drawn lies where the physics has it. */
class PlacementTest {
    static List<Shape> shapes() {
        return List.of(
                Shape.box(3000, 500, 1200),
                Shape.ball(700),
                Shape.capsule(300, 900),
                Shape.cylinder(800, 200),
                Shape.segment(100, 900, -300, -700, -800, 500, 250),
                Shape.segment(0, 900, 0, 0, -100, 0, 100),
                Shape.hull(0, 0, 0, 2000, 0, 0, 0, 900, 0, 0, 0, 500),
                Shape.mesh(new int[] {0, 0, 0, 2000, 0, 0, 0, 900, 0, 0, 0, 500}, new int[] {0, 1, 2, 0, 1, 3}),
                Shape.heightfield(1000, 2, new int[] {0, 300, -200, 700}));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everyPointOfAnOutlineIsOnItsCollider(Shape shape) {
        for (Collider collider : List.of(
                Collider.of(shape).facing(250 + 500_000 * 3600, -400, 1100),
                Collider.of(shape).facing(new Quaternion(3, -1, 4, 2)))) {
            World world = World.builder().gravity(0, 0, 0).build();
            world.kinematicBody(
                    body().at(5000, -2000, 9000).facing(700, 300, -500).collider(collider.at(400, 1500, -900)));
            WorldView view = WorldView.of(world);
            view.update(0, 1000);
            Matrix4 onBody = Poses.toMatrix(collider, new Matrix4());
            Matrix4 inWorld = Poses.toMatrix(view.bodies().get(0), new Matrix4());

            float[] ends = Wireframe.of(shape);
            assertThat(ends).isNotEmpty();
            for (int i = 0; i < ends.length; i += 3) {
                Vector3 at = new Vector3(ends[i], ends[i + 1], ends[i + 2])
                        .mul(onBody)
                        .mul(inWorld)
                        .scl(1000);
                assertThat(world.overlapping(Shape.ball(10), Math.round(at.x), Math.round(at.y), Math.round(at.z)))
                        .as("point %s", at)
                        .hasSize(1);
            }
        }
    }

    @Test
    void outlinesReachAsFarAsTheirShapes() {
        assertThat(size(Shape.box(3000, 500, 1200)).dst(3, 0.5f, 1.2f)).isLessThan(0.001f);
        assertThat(size(Shape.capsule(300, 900)).dst(0.6f, 2.4f, 0.6f)).isLessThan(0.001f);
        assertThat(size(Shape.cylinder(800, 200)).dst(1.6f, 0.4f, 1.6f)).isLessThan(0.001f);
        assertThat(size(Shape.segment(0, 0, 0, 2000, 0, 0, 100)).dst(2.2f, 0.2f, 0.2f))
                .isLessThan(0.001f);
        assertThat(Wireframe.of(Shape.hull(0, 0, 0, 2000, 0, 0, 0, 900, 0, 0, 0, 500)))
                .hasSize(6 * 6);
    }

    @Test
    void aQuarterTurnOfYawFacesMinusZ() {
        World world = World.builder().gravity(0, 0, 0).build();
        Entity ball =
                world.dynamicBody(body().at(1000, 2000, 3000).facing(900, 0, 0).collider(Collider.ball(100)));

        Vector3 nose = new Vector3(1, 0, 0).mul(Poses.toMatrix(ball.pose(1000, new Pose()), new Matrix4()));

        assertThat(nose.dst(1, 2, 2)).isLessThan(0.001f);
    }

    private static Vector3 size(Shape shape) {
        float[] ends = Wireframe.of(shape);
        BoundingBox bounds = new BoundingBox().inf();
        for (int i = 0; i < ends.length; i += 3) bounds.ext(ends[i], ends[i + 1], ends[i + 2]);
        return bounds.getDimensions(new Vector3());
    }
}
