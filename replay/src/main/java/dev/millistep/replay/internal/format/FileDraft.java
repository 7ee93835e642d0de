package dev.millistep.replay.internal.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;

/**
 * A file that is being written. One that replaces another is written beside it, and takes its place and its permissions
 * only at {@link #commit}, so a write that fails costs nothing. Every error names the file, which the JDK's do not.
 */
public final class FileDraft extends OutputStream {
    private final Path name;
    private final Path target;
    private final Path written;
    private final OutputStream out;

    private FileDraft(Path name, Path target, Path written, OutputStream out) {
        this.name = name;
        this.target = target;
        this.written = written;
        this.out = out;
    }

    /** Makes a new file. The check for an existing one is atomic, so two writers cannot both get it. */
    public static FileDraft create(Path file) throws IOException {
        return new FileDraft(file, file, file, Files.newOutputStream(file, StandardOpenOption.CREATE_NEW));
    }

    /** Writes a file that may exist. A device, a pipe or an empty file has nothing to lose, and is written in place. */
    public static FileDraft replace(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) == 0) {
            return new FileDraft(file, file, file, Files.newOutputStream(file));
        }
        if (!Files.isWritable(file)) throw new AccessDeniedException(file.toString());
        // A link stays a link.
        Path target = file.toRealPath();
        Path draft = target.resolveSibling("millistep-" + UUID.randomUUID() + ".part");
        try {
            // Only a copy carries over the mode, the owner and an access list alike.
            Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
            return new FileDraft(file, target, draft, Files.newOutputStream(draft));
        } catch (IOException failure) {
            Files.deleteIfExists(draft);
            throw named(file, failure);
        }
    }

    /** Returns where the bytes are until {@link #commit}, if that is not the file itself. */
    public Optional<Path> beside() {
        return written.equals(target) ? Optional.empty() : Optional.of(written);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException failure) {
            throw named(name, failure);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            out.close();
        } catch (IOException failure) {
            throw named(name, failure);
        }
    }

    /** Closes it, and puts it in the place of the file that it replaces. */
    public void commit() throws IOException {
        close();
        if (!beside().isPresent()) return;
        try {
            // Otherwise a power cut could leave the new name on an empty file.
            try (FileChannel channel = FileChannel.open(written, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
            Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw named(name, failure);
        }
    }

    /** Closes it, and deletes what was written beside a file and not committed. */
    public void discard() throws IOException {
        try {
            close();
        } finally {
            if (beside().isPresent()) Files.deleteIfExists(written);
        }
    }

    private static IOException named(Path file, IOException failure) {
        IOException named = new FileSystemException(file.toString(), null, ReplayFiles.reason(failure));
        named.initCause(failure);
        return named;
    }
}
