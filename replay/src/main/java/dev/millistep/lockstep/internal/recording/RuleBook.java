package dev.millistep.lockstep.internal.recording;

import dev.millistep.lockstep.Rules;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.reading.Game;
import dev.millistep.replay.internal.reading.Games;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules that an operator trusts. A replay can choose among them by name and version, and do nothing more. */
public final class RuleBook implements Games {
    private record Edition(String name, String version) {
        @Override
        public String toString() {
            return name + " " + version;
        }
    }

    private final Map<Edition, Supplier<? extends Rules>> editions = new LinkedHashMap<>();

    /** Throws {@link IllegalArgumentException} if two have the same name and version. */
    public RuleBook(List<? extends Supplier<? extends Rules>> all) {
        for (Supplier<? extends Rules> supplier : all) {
            Rules rules = supplier.get();
            Edition edition = new Edition(rules.name(), rules.version());
            if (editions.put(edition, supplier) != null) {
                throw new IllegalArgumentException("the rules " + edition + " were given twice");
            }
        }
    }

    /** Returns the rules of a name and version, or null if they were not given. */
    public @Nullable Supplier<? extends Rules> find(String name, String version) {
        return editions.get(new Edition(name, version));
    }

    @Override
    public Game open(Header header) {
        Edition wanted = new Edition(header.rulesName(), header.rulesVersion());
        Supplier<? extends Rules> rules = editions.get(wanted);
        if (rules == null) {
            String known = editions.isEmpty() ? "none were given" : "those given are " + editions.keySet();
            throw new ReplayException(Status.UNSUPPORTED, "it needs the rules " + wanted + ", and " + known);
        }
        return new RecordedMatch(rules, header.physicsRevision(), header.tickRate(), MatchHeader.of(header));
    }
}
