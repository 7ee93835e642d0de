package dev.millistep.replay.internal.reading;

import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.format.ReplayException;

/** The rules that the operator has supplied, for replays of inputs. */
@FunctionalInterface
public interface Games {
    /** No rules at all. */
    Games NONE = header -> {
        throw new ReplayException(
                Status.UNSUPPORTED,
                "it holds players' inputs, which need the rules " + header.rulesName() + " " + header.rulesVersion());
    };

    /**
     * Finds the rules that a header names, and reads its match.
     *
     * @throws ReplayException if there are no such rules, or the match is malformed
     */
    Game open(Header header);
}
