package dev.millistep.cli;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the files and folders on a command line into files. */
final class ReplayFinder {
    private ReplayFinder() {}

    /** Whatever cannot be read stays in the list, so that it is reported in its turn and never passed over. */
    static List<Path> expand(List<Path> paths, String... suffixes) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            List<Path> inside = Files.isDirectory(path) ? search(path, suffixes) : List.of();
            files.addAll(inside.isEmpty() ? List.of(path) : inside);
        }
        return files;
    }

    private static List<Path> search(Path folder, String... suffixes) throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                // A pipe or a device could block for ever.
                boolean named = Stream.of(suffixes).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
                if (named && !attributes.isOther()) found.add(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (!(failure instanceof FileSystemLoopException)) found.add(file);
                return FileVisitResult.CONTINUE;
            }
        });
        Collections.sort(found);
        return found;
    }
}
