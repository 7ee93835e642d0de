package dev.millistep.bench;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The engines' times on the scenes. The first engine is the one that the others are compared with. */
record StepTable(List<Timing> timings) {
    /** The scenes that every engine can load: they have no plane, joint or level. */
    private static final List<StandardScene> FIRST_FIVE =
            List.of(StandardScene.values()).subList(0, 5);

    /** Three significant digits. */
    static String figure(double value) {
        return new BigDecimal(String.format(Locale.ROOT, "%.2e", value)).toPlainString();
    }

    static String row(List<String> cells) {
        return cells.stream().collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    static String heading(List<String> cells) {
        return row(cells) + row(Collections.nCopies(cells.size(), "---"));
    }

    List<String> engines() {
        return timings.stream().map(Timing::engine).distinct().toList();
    }

    List<StandardScene> scenes() {
        return timings.stream().map(Timing::scene).distinct().sorted().toList();
    }

    Optional<Timing> find(String engine, StandardScene scene) {
        return timings.stream()
                .filter(each -> each.engine().equals(engine) && each.scene() == scene)
                .findFirst();
    }

    /** The first engine's time over this one's, if both ran the scene. */
    private Optional<Double> ratio(String engine, StandardScene scene) {
        return find(engines().get(0), scene)
                .flatMap(first -> find(engine, scene).map(other -> first.msPerTick() / other.msPerTick()));
    }

    private List<String> others() {
        return engines().subList(1, engines().size());
    }

    String markdown() {
        List<String> titles = new ArrayList<>(List.of("scene", "ms a tick", "slowest 1% ÷ the mean"));
        others().forEach(engine -> titles.add("÷ " + engine));
        StringBuilder table = new StringBuilder(heading(titles));
        for (StandardScene scene : scenes()) {
            find(engines().get(0), scene).ifPresent(first -> table.append(sceneRow(first)));
        }
        if (scenes().containsAll(FIRST_FIVE)) table.append(meanRow("geometric mean of the first five", FIRST_FIVE));
        return table.append(meanRow("geometric mean of all", scenes())).toString();
    }

    private String sceneRow(Timing first) {
        StandardScene scene = first.scene();
        List<String> cells =
                new ArrayList<>(List.of("`" + scene.label() + "`", figure(first.msPerTick()) + fault(first)));
        cells.add(first.slowTickMs().isPresent() ? figure(first.slowTickMs().getAsDouble() / first.msPerTick()) : "");
        for (String engine : others()) {
            cells.add(ratio(engine, scene).map(StepTable::figure).orElse("")
                    + find(engine, scene).map(StepTable::fault).orElse(""));
        }
        return row(cells);
    }

    private String meanRow(String label, List<StandardScene> scenes) {
        List<String> cells = new ArrayList<>(List.of(label, "", ""));
        for (String engine : others()) {
            OptionalDouble meanLog = scenes.stream()
                    .flatMap(scene -> ratio(engine, scene).stream())
                    .mapToDouble(Math::log)
                    .average();
            cells.add(meanLog.isPresent() ? figure(Math.exp(meanLog.getAsDouble())) : "");
        }
        return row(cells);
    }

    private static String fault(Timing timing) {
        Gate gate = timing.gate();
        if (gate.passes(timing.scene())) return "";
        String fault = gate.belowFloor() > 0 ? gate.belowFloor() + " below the floor" : "moved " + gate.farthestMove();
        return " (" + timing.engine() + " fails: " + fault + ")";
    }
}
