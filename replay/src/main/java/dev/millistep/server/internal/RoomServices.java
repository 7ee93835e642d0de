package dev.millistep.server.internal;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.server.MatchReport;
import java.util.concurrent.Executor;

/** What a server lends to all of its rooms. */
record RoomServices(ServerOptions options, ServerCounters counters, Executor forRules, Executor forReports) {
    void refuse(Line line, String reason) {
        counters.refusals.incrementAndGet();
        line.dismiss(Reason.REFUSED, 0, reason);
    }

    /** Counts a match that has ended, and tells the listener. The network's thread must not call it. */
    void report(MatchReport report) {
        counters.matchesEnded.incrementAndGet();
        if (report.reason() == Reason.ABORTED) counters.matchesAborted.incrementAndGet();
        if (report.storeFailure().isPresent()) counters.storeFailures.incrementAndGet();
        try {
            options.listener().accept(report);
        } catch (RuntimeException thrown) {
            complain(thrown);
        }
    }

    /** Shows an exception as an uncaught one would be, and lets the thread go on. */
    static void complain(Throwable thrown) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }
}
