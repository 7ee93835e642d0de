package dev.millistep.gdx;

import static dev.millistep.BodyDef.body;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.millistep.Collider;
import dev.millistep.Shape;
import dev.millistep.World;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShapeModelsTest {
    /** Until it is drawn, a mesh asks OpenGL only for the names of its buffers. */
    @BeforeAll
    static void standInForOpenGl() {
        GdxNativesLoader.load();
        Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                GL20.class.getClassLoader(), new Class<?>[] {GL20.class}, (proxy, method, args) -> 1);
    }

    @ParameterizedTest
    @MethodSource("dev.millistep.gdx.PlacementTest#shapes")
    void aModelLiesOnItsShapeAndFillsItsOutline(Shape shape) {
        World world = World.builder().gravity(0, 0, 0).build();
        world.staticBody(body().collider(Collider.of(shape)));

        List<Vector3> corners = corners(shape);

        for (Vector3 at : corners) {
            assertThat(world.overlapping(Shape.ball(10), (int) (at.x * 1000), (int) (at.y * 1000), (int) (at.z * 1000)))
                    .as("corner %s", at)
                    .hasSize(1);
        }
        float[] ends = Wireframe.of(shape);
        for (int i = 0; i < ends.length; i += 3) {
            Vector3 end = new Vector3(ends[i], ends[i + 1], ends[i + 2]);
            assertThat(corners.stream().mapToDouble(end::dst).min().orElseThrow())
                    .isLessThan(0.15);
        }
    }

    @Test
    void aSurfacePastSixteenBitIndicesKeepsBothSidesOfEveryTriangle() {
        List<Vector3> corners = corners(Shape.heightfield(1000, 129, new int[129 * 129]));

        double area = 0;
        for (int i = 0; i < corners.size(); i += 3) {
            Vector3 first = corners.get(i);
            area += corners.get(i + 1)
                            .cpy()
                            .sub(first)
                            .crs(corners.get(i + 2).cpy().sub(first))
                            .len()
                    / 2;
        }
        assertThat(Math.round(area)).isEqualTo(2 * 128 * 128);
        assertThat(corners.stream().distinct().count()).isEqualTo(129 * 129);
    }

    /** Returns three corners for each triangle. */
    private static List<Vector3> corners(Shape shape) {
        List<Vector3> corners = new ArrayList<>();
        for (Mesh mesh : ShapeModels.of(shape).meshes) {
            int stride = mesh.getVertexSize() / Float.BYTES;
            float[] vertices = mesh.getVertices(new float[stride * mesh.getNumVertices()]);
            short[] indices = new short[mesh.getNumIndices()];
            mesh.getIndices(indices);
            for (short index : indices) {
                int at = stride * Short.toUnsignedInt(index);
                corners.add(new Vector3(vertices[at], vertices[at + 1], vertices[at + 2]));
            }
        }
        return corners;
    }
}
