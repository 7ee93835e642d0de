package dev.millistep.replay.internal.format;

import dev.millistep.replay.Limits;
import dev.millistep.replay.Status;
import java.util.List;
import java.util.Locale;

/** Each of the {@link Limits}, so that a failure can say which was passed. */
public enum Limit {
    SIZE("it is larger than %,d bytes"),
    UNPACKED("it unpacks to more than %,d bytes"),
    TICKS("it has more than %,d ticks"),
    ENTITIES("it has more than %,d entities at once"),
    WORK("it takes more than %,d units of work"),
    TICK_WORK("one tick takes more than %,d units of work"),
    MEMORY("its world needs more than %,d bytes of memory");

    private final String complaint;

    Limit(String complaint) {
        this.complaint = complaint;
    }

    private long in(Limits limits) {
        return switch (this) {
            case SIZE -> limits.maxSize();
            case UNPACKED -> limits.maxUnpacked();
            case TICKS -> limits.maxTicks();
            case ENTITIES -> limits.maxEntities();
            case WORK -> limits.maxWork();
            case TICK_WORK -> limits.maxTickWork();
            case MEMORY -> limits.maxMemory();
        };
    }

    public void check(long value, Limits limits) {
        if (value > in(limits)) throw passed(limits);
    }

    public ReplayException passed(Limits limits) {
        String reason = String.format(Locale.ROOT, complaint, in(limits));
        if (this == MEMORY && in(limits) == Runtime.getRuntime().maxMemory() / 3) {
            reason += ", a third of this JVM's heap";
        }
        return new ReplayException(Status.OVER_LIMIT, reason, this, List.of());
    }
}
