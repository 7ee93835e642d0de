package dev.millistep.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millistep.Entity;
import dev.millistep.World;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CharacterScenesTest {
    private static Scene scene(int format, String heroKeys, String script) {
        return Scenes.read("""
                {meta: {gravity: [0, -40000, 0], format: %d}, ticks: 40, bodies: [
                  {type: 'static', at: [0, -500, 0], colliders: [{shape: {type: 'box', size: [90000, 1000, 9000]}}]},
                  {type: 'static', at: [2000, 1500, 0], colliders: [{shape: {type: 'box', size: [1000, 1000, 9000]}}]},
                  {name: 'hero', type: 'dynamic', at: [0, 800, 0], lockRotations: true, %s,
                   colliders: [{shape: {type: 'capsule', r: 300, half: 500}}]}],
                 script: [%s]}""".formatted(format, heroKeys, script));
    }

    @Test
    void aScriptWalksCrouchesAsksForRoomAndChangesABody() throws IOException {
        List<JsonNode> trace = Scenes.trace(scene(2, "character: {stepHeight: 350, maxSlope: 450}", """
                {tick: 0, do: 'setShape', body: 'hero', shape: {type: 'ball', r: 300}, args: [0, 0, -500, 0]},
                {tick: 0, until: 29, do: 'walk', body: 'hero', args: [3000, 0]},
                {tick: 0, until: 30, do: 'hasRoom', body: 'hero', shape: {type: 'capsule', r: 300, half: 500},
                 args: [0, 0, 0, 0], as: 'room'},
                {tick: 32, do: 'jump', body: 'hero', args: [6000]},
                {tick: 33, do: 'setCharacter', body: 'hero', args: [null]},
                {tick: 35, do: 'setType', body: 'hero', args: ['static']}"""));
        assertThat(List.of(5, 20, 30))
                .map(tick -> trace.get(tick).at("/queries/room").booleanValue())
                .containsExactly(true, false, true);
        assertThat(trace.get(40).at("/bodies/hero/x").asInt()).isEqualTo(3000);
        assertThat(trace.get(40).at("/bodies/hero/y").asInt()).isBetween(1198, 1200);
    }

    @Test
    void inFormatOneTheLaterKeysAreFieldsAsTheyAlwaysWere() {
        World world = scene(1, "character: 'knight', rollingResistance: 7000, charactr: 1", "")
                .start()
                .world();
        Entity hero = world.named("hero");
        assertThat(hero.fields().getString("character")).isEqualTo("knight");
        assertThat(hero.fields().getInt("rollingResistance")).isEqualTo(7000);
        assertThat(hero.definition().character()).isNull();
        assertThatExceptionOfType(SceneException.class)
                .isThrownBy(() -> scene(1, "character: {stepHeight: 350, maxSlope: 450}", ""))
                .withMessageContainingAll("character", "\"format\": 2");
        assertThatExceptionOfType(SceneException.class)
                .isThrownBy(() -> scene(2, "charactr: 1", ""))
                .withMessageContaining("did you mean");
    }
}
