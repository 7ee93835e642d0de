package dev.millistep.server.internal;

import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.Limits;
import dev.millistep.server.MatchReport;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a server was built with. Times are in milliseconds.
 *
 * @param office null if it has no secret
 * @param rules null if it only relays
 */
public record ServerOptions(
        @Nullable TicketOffice office,
        @Nullable RuleBook rules,
        @Nullable Path folder,
        int timeout,
        int startWait,
        int maxMatches,
        long maxMemoryBytes,
        Limits limits,
        Consumer<MatchReport> listener) {}
