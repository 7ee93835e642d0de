package dev.millistep.bench;

import static dev.millistep.bench.StepTable.figure;
import static dev.millistep.bench.StepTable.heading;
import static dev.millistep.bench.StepTable.row;

import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.StageListener;
import dev.millistep.scene.SceneRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where one scene's time goes. The engine names the stages, so this runs in the caller's process and not under JMH. */
final class StageTimes implements StageListener {
    private static final String BETWEEN_STEPS = "";
    private static final double WARM_UP_SCALE = 0.2;

    private final Map<String, Double> nanos = new LinkedHashMap<>();
    private final int ticks;
    private String stage = BETWEEN_STEPS;
    private long stageStart;

    private StageTimes(int ticks) {
        this.ticks = ticks;
    }

    private static StageTimes play(Layout layout) {
        StageTimes times = new StageTimes(layout.ticks());
        SceneRun run = MillistepSimulator.sceneOf(layout).start();
        WorldControl.of(run.world()).observeStages(times);
        for (int tick = 0; tick < layout.ticks(); tick++) {
            run.advance();
            times.begin(BETWEEN_STEPS);
        }
        times.nanos.remove(BETWEEN_STEPS);
        return times;
    }

    @Override
    public void begin(String next) {
        long now = System.nanoTime();
        nanos.merge(stage, (double) (now - stageStart), Double::sum);
        stage = next;
        stageStart = now;
    }

    static String markdown(List<StandardScene> scenes, double scale) {
        List<String> titles = new ArrayList<>(List.of("ms a tick, by stage"));
        for (StandardScene scene : scenes) {
            titles.add(scene.label());
            play(scene.layout(scale * WARM_UP_SCALE));
        }
        List<StageTimes> runs =
                scenes.stream().map(scene -> play(scene.layout(scale))).toList();
        StringBuilder table = new StringBuilder(heading(titles));
        for (String stage : runs.stream()
                .flatMap(run -> run.nanos.keySet().stream())
                .distinct()
                .toList()) {
            List<String> cells = new ArrayList<>(List.of(stage));
            runs.forEach(run -> cells.add(figure(run.nanos.getOrDefault(stage, 0.0) / 1e6 / run.ticks)));
            table.append(row(cells));
        }
        return table.toString();
    }
}
