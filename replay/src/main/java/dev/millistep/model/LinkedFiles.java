package dev.millistep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Opens the files that a model names. A model may come from a stranger, and whatever it reads ends up in a level that is
 * shipped, so only plain files in its own folder, or in one that the user allowed, are opened.
 */
final class LinkedFiles {
    private final Path home;
    private final List<Path> allowed = new ArrayList<>();
    private long bytesRead;

    LinkedFiles(Path model, List<Path> otherFolders) throws IOException {
        home = model.toAbsolutePath().resolveSibling(".").toRealPath();
        allowed.add(home);
        for (Path folder : otherFolders) allowed.add(folder.toRealPath());
    }

    /** Returns up to {@code length} bytes of the file at a relative address. */
    byte[] read(String uri, int length) {
        if (uri.matches("(?s)([A-Za-z][\\w+.-]*:|[/\\\\]{2}).*")) {
            throw ModelException.wrong("its data is at " + uri + ", and only a path beside the model is followed");
        }
        bytesRead += length;
        Model.checkSize(bytesRead);
        try {
            // The name is checked before the file system is asked, and again once links have been followed.
            Path file =
                    inside(inside(home.resolve(decode(uri)).normalize(), uri).toRealPath(), uri);
            if (!Files.isRegularFile(file)) throw ModelException.wrong("its data, " + uri + ", is not a plain file");
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(length);
            }
        } catch (NoSuchFileException | InvalidPathException missing) {
            throw ModelException.wrong(
                    "its data, " + uri + ", is missing; keep that file with the model, or export a .glb");
        } catch (IOException failure) {
            throw ModelException.wrong("its data, " + uri + ", cannot be read: " + failure);
        }
    }

    private Path inside(Path file, String uri) {
        if (allowed.stream().anyMatch(file::startsWith)) return file;
        throw ModelException.wrong(
                "its data, " + uri + ", is outside the model's folder; move it in, or allow its folder with"
                        + " millistep bake --allow-folder");
    }

    /** Some exporters leave spaces, percent signs and Windows' backslashes as they are. */
    private static String decode(String uri) {
        String escaped = uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return URLDecoder.decode(escaped, UTF_8).replace('\\', '/');
    }
}
