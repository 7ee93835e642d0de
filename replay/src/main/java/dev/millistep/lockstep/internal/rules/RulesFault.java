package dev.millistep.lockstep.internal.rules;

import dev.millistep.internal.spi.LimitException;

/** Tells what is the rules' own fault from what only passed through them. */
public final class RulesFault {
    private RulesFault() {}

    /**
     * Returns whatever the rules threw, an {@link Error} too, as Kotlin's unfinished functions throw. A verifier's limit
     * and a full heap say nothing about the rules, and are thrown on.
     */
    public static Throwable of(Throwable thrown) {
        if (thrown instanceof LimitException limit) throw limit;
        if (thrown instanceof OutOfMemoryError heap) throw heap;
        return thrown;
    }
}
