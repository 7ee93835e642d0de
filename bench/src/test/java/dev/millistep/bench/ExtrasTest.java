package dev.millistep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneRun;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that each benchmark measures what its name says. No time is checked. */
class ExtrasTest {
    @ParameterizedTest
    @EnumSource
    void aSceneKnowsItsLength(StandardScene scene) {
        assertThat(scene.ticks()).isEqualTo(scene.layout(0.01).ticks());
    }

    @Test
    void atSixtyTicksASceneLastsAsManySeconds() {
        Scene scene = MillistepSimulator.sceneOf(StandardScene.PILE.layout(0.01).atSixtyTicks());
        assertThat(scene.start().world().tickRate()).isEqualTo(60);
        assertThat(scene.ticks()).isEqualTo(600);
    }

    @Test
    void theLaneChecksumRepeatsAndTellsEveryJobFromTheOthers() {
        List<Long> checksums = Stream.of(LaneBenchmark.Job.values())
                .map(LaneBenchmark::checksumOf)
                .toList();
        assertThat(checksums).doesNotHaveDuplicates().doesNotContain(0L);
        assertThat(Stream.of(LaneBenchmark.Job.values()).map(LaneBenchmark::checksumOf))
                .isEqualTo(checksums);
    }

    @Test
    void theBouncingBallLeavesTheCubesAsleep() {
        IdleBenchmark idle = new IdleBenchmark();
        idle.cubes = 100;
        idle.dynamic = true;
        idle.ball = true;
        idle.build();
        for (int tick = 0; tick < 100; tick++) {
            idle.step();
            assertThat(idle.world.entities()).filteredOn(e -> e.sleeping()).hasSize(100);
        }
    }

    @Test
    void theStageTableHasARowForEachStageThatTheEngineNames() {
        SceneRun run =
                MillistepSimulator.sceneOf(StandardScene.FIELD.layout(0.01)).start();
        World world = run.world();
        Set<String> stages = new LinkedHashSet<>();
        WorldControl.of(world).observeStages(stages::add);
        run.advance();
        assertThat(StageTimes.markdown(List.of(StandardScene.FIELD), 0.01)
                        .lines()
                        .skip(2))
                .map(line -> line.substring(2, line.indexOf(" | ")))
                .containsExactlyElementsOf(stages);
    }
}
