package dev.millistep.cli;

import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.viewer.Page;
import dev.millistep.viewer.Take;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a page from a range of ticks of one {@link Footage}, or of two. */
final class PageWriter {
    /** The page's own code takes over half of this. */
    static final long LEAST_BYTES = 2 << 20;

    /** What most bug trackers and mail servers take. */
    static final long USUAL_BYTES = 25 << 20;

    /** A browser's strings end at 512 MiB, and the data is one. */
    static final long MOST_BYTES = 400 << 20;

    private final Page page = new Page();
    private final List<Take> takes = new ArrayList<>();
    private final List<ReplayException> faults = new ArrayList<>();
    private final TickRange range;
    private final long maxBytes;
    private final long room;
    private final Page.@Nullable Comparison comparison;

    PageWriter(TickRange range, long maxBytes, Page.@Nullable Comparison comparison) throws IOException {
        this.range = range;
        this.maxBytes = maxBytes;
        this.comparison = comparison;
        room = page.roomForEach(comparison == null ? 1 : 2, maxBytes);
    }

    /** Captures the range. If a replay breaks off within it, what came before is kept, and the fault is noted. */
    void add(Path file, String title, Footage footage, Progress progress) {
        Take take = new Take(title, room);
        try {
            ReplayException fault = capture(file, footage, take, progress);
            if (fault != null) faults.add(fault.between(file + ": ", ""));
            take.end(fault == null ? null : title + ": " + fault.getMessage());
        } catch (Take.TooLarge tooLarge) {
            if (take.geometrySize() > room / 2 && tooLarge.ticksThatFit() == 0) {
                throw new CommandFailure(
                        ExitStatus.OVER_LIMIT,
                        "its hulls, meshes and heightfields leave no room in a page of " + maxBytes
                                + " bytes; raise --max-page");
            }
            throw askForRange(take.first(), tooLarge.ticksThatFit());
        }
        takes.add(take);
    }

    private @Nullable ReplayException capture(Path file, Footage footage, Take take, Progress progress) {
        try {
            if (footage.tick() > range.last()) throw TickRange.missedBy(file, "starts", footage.tick());
            while (footage.tick() < range.first()) {
                if (!footage.next()) throw TickRange.missedBy(file, "ends", footage.tick());
            }
            do {
                take.add(footage.world());
                progress.add(1);
            } while (take.last() < range.last() && footage.next());
            return footage.doubt();
        } catch (ReplayException fault) {
            if (take.isEmpty()) throw fault.between(file + ": ", "");
            String extent = footage.reachedEnd() ? "has all of its ticks" : "ends at tick " + take.last();
            return fault.between("", "; the page " + extent);
        }
    }

    private CommandFailure askForRange(long first, long ticksThatFit) {
        Long parting = comparison == null ? null : comparison.tick();
        long ticks = Math.max(1, ticksThatFit);
        long start = parting == null ? first : Math.max(first, parting - ticks / 2);
        return new CommandFailure(
                ExitStatus.OVER_LIMIT,
                "that is too much for a page of " + maxBytes + " bytes; choose a tick range, such as --from " + start
                        + " --to " + (start + ticks - 1) + ", or raise --max-page");
    }

    /** What was wrong with the replays that were added. */
    List<ReplayException> faults() {
        return faults;
    }

    /** Writes the page, and returns the range of ticks in words. A failure leaves an older file as it was. */
    String write(Path file) throws IOException {
        Outputs.writeWhole(file, true, out -> page.write(takes, comparison, out));
        long first = takes.stream().mapToLong(Take::first).min().orElseThrow();
        return "ticks " + first + " to "
                + takes.stream().mapToLong(Take::last).max().orElseThrow();
    }
}
