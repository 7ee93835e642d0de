package dev.millistep.scene;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millistep.World;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Hulls, meshes, heightfields and quaternions in scene files. */
class SceneShapesTest {
    @Test
    void aScriptTurnsAMeshByAQuaternionAndCastsAHullAtIt() throws IOException {
        String gate = """
                {type: 'kinematic', name: 'gate', facing: [0, 0, 1, 1], points: [1, 2], colliders: [{facing: [0, 0, -5, 5], shape:
                {type: 'mesh', points: [[0, 0, 0], [0, 0, 9000], [9000, 0, 0]], triangles: [[0, 0, 0], [0, 1, 2]]}}]}""";
        String script = """
                {tick: 0, until: 1, do: 'shapeHit', as: 'hit', args: [900, 5000, 900, 0, -1, 0, 9000], facing: [1, 0, 0, 0],
                 shape: {type: 'hull', points: [[0, 0, 0], [100, 0, 0], [0, 300, 0], [0, 0, 100]]}},
                {tick: 0, do: 'setFacing', body: 'gate', args: [0, 0, 1, -1]}""";
        List<JsonNode> trace = Scenes.trace(Scenes.read(Scenes.inSpace(gate, "", script)));
        assertThat(trace.get(0).at("/queries/hit/dist").asInt()).isEqualTo(4700);
        assertThat(trace.get(0).at("/queries/hit/triangle").asInt()).isEqualTo(1);
        assertThat(trace.get(1).at("/bodies/gate/roll").asInt()).isEqualTo(-900);
        assertThat(trace.get(1).at("/queries/hit").isNull()).isTrue();
    }

    @Test
    void aHeightfieldMayHaveMoreNumbersThanAnyOtherValue() {
        String row = "[" + "0,".repeat(1024) + "7],";
        String land = "{type: 'static', colliders: [{shape: {type: 'heightfield', cell: 10, heights: ["
                + row.repeat(1025) + "]}}]}";
        World world = Scenes.read(Scenes.inSpace(land, "", "")).start().world();
        assertThat(world.rayHit(10_240, 100, 10_240, 0, -1, 0, 200).dist()).isEqualTo(93);
    }
}
