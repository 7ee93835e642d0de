package dev.millistep.cli;

import dev.millistep.replay.internal.format.SnapshotFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lets the folder that a desync leaves stand for the snapshots of its sides. */
final class EvidenceFolders {
    private static final String AGREED = "before" + SnapshotFiles.SUFFIX;
    private static final String REPORT = "report.txt";

    private EvidenceFolders() {}

    /** Returns the arguments if none is a folder. Otherwise returns two files that differ, or one if there are no such two. */
    static List<Path> expand(List<Path> arguments) throws IOException {
        if (arguments.stream().noneMatch(Files::isDirectory)) return arguments;
        List<Path> first = sides(arguments.get(0));
        List<Path> others = new ArrayList<>(sides(arguments.get(arguments.size() - 1)));
        others.addAll(first);
        for (Path other : others) {
            if (Files.mismatch(first.get(0), other) >= 0) return List.of(first.get(0), other);
        }
        return first.subList(0, 1);
    }

    /** For a desync whose snapshots do not show its cause, as when only the inputs differ. */
    static CommandFailure seeReport(Path side) {
        return new CommandFailure(
                ExitStatus.MISMATCH,
                "the evidence has no two sides whose worlds differ; " + side.resolveSibling(REPORT)
                        + " has the inputs and the cause");
    }

    private static List<Path> sides(Path path) throws IOException {
        if (!Files.isDirectory(path)) return List.of(path);
        try (Stream<Path> files = Files.list(path)) {
            List<Path> sides = files.filter(
                            file -> file.toString().endsWith(SnapshotFiles.SUFFIX) && !file.endsWith(AGREED))
                    .sorted()
                    .toList();
            if (sides.isEmpty() || !Files.exists(path.resolve(REPORT))) {
                throw CommandFailure.usage(path + " is a folder, and not the evidence of a desync");
            }
            return sides;
        }
    }
}
