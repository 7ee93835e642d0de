package dev.millistep.spark;

import dev.millistep.replay.internal.format.ReplayFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Turns Hadoop paths into files, each once. Whatever cannot be listed stays in the list, and so gets a row. Spark's own file
 * sources would pass over empty files and names that start with a dot or an underscore, and fail on a file that has gone.
 */
final class UploadFinder {
    private final Map<URI, StoredFile> found = new LinkedHashMap<>();

    private UploadFinder() {}

    static List<StoredFile> find(List<String> paths, Configuration hadoop) throws IOException {
        UploadFinder finder = new UploadFinder();
        for (String text : paths) {
            Path path = new Path(text);
            FileSystem files = StoredFile.fileSystem(path, hadoop);
            finder.expand(files, files.makeQualified(path));
        }
        return List.copyOf(finder.found.values());
    }

    private void expand(FileSystem files, Path path) {
        try {
            List<FileStatus> matches = matching(files, path);
            if (matches.isEmpty()) throw new FileNotFoundException("no such file");
            boolean any = false;
            for (FileStatus match : matches) {
                any |= match.isDirectory() ? search(files, match.getPath(), new HashSet<>()) : add(match);
            }
            if (!any) throw new FileNotFoundException("the folder has no *" + ReplayFiles.SUFFIX + " file");
        } catch (IOException failure) {
            add(path, failure);
        }
    }

    /** Hadoop's own {@code globStatus} throws if any name in a folder has a colon, as a time of day does. */
    private static List<FileStatus> matching(FileSystem files, Path pattern) throws IOException {
        if (pattern.isRoot() || files.exists(pattern)) return List.of(files.getFileStatus(pattern));
        GlobFilter filter = new GlobFilter(pattern.getName());
        List<FileStatus> matches = new ArrayList<>();
        for (FileStatus parent : matching(files, pattern.getParent())) {
            if (parent.isDirectory()) matches.addAll(List.of(files.listStatus(parent.getPath(), filter)));
        }
        return matches;
    }

    /** Returns whether anything in the folder gets a row. */
    private boolean search(FileSystem files, Path folder, Set<File> seen) {
        try {
            boolean any = false;
            if (files instanceof RawLocalFileSystem local) {
                // A link may lead back to a folder above it.
                if (!seen.add(local.pathToFile(folder).getCanonicalFile())) return false;
                any = addUnlisted(local.pathToFile(folder));
            }
            for (FileStatus entry : files.listStatus(folder)) {
                if (entry.isDirectory()) {
                    any |= search(files, entry.getPath(), seen);
                } else if (entry.getPath().getName().toLowerCase(Locale.ROOT).endsWith(ReplayFiles.SUFFIX)) {
                    any |= add(entry);
                }
            }
            return any;
        } catch (IOException failure) {
            return add(folder, failure);
        }
    }

    /** Hadoop silently leaves these out of a local folder. */
    private boolean addUnlisted(File folder) {
        boolean any = false;
        for (File lost : Objects.requireNonNullElse(folder.listFiles(file -> !file.exists()), new File[0])) {
            any |= add(new StoredFile(lost.toURI(), 0, "a broken link, or a name that needs LC_ALL=C.UTF-8"));
        }
        return any;
    }

    private boolean add(FileStatus file) {
        return add(new StoredFile(file.getPath().toUri(), file.getLen(), null));
    }

    private boolean add(Path path, IOException failure) {
        return add(
                new StoredFile(path.toUri(), 0, Objects.requireNonNullElse(failure.getMessage(), failure.toString())));
    }

    private boolean add(StoredFile upload) {
        found.putIfAbsent(upload.uri(), upload);
        return true;
    }
}
