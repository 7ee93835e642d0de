package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.replay.internal.format.FileDraft;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.scene.SceneException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that one command writes. They replace the old ones only once all of them have been written. */
final class Outputs implements AutoCloseable {
    interface Writing {
        void run(Outputs outputs) throws IOException;
    }

    interface Filling {
        void run(OutputStream out) throws IOException;
    }

    private final boolean force;
    private final List<FileDraft> drafts = new ArrayList<>();

    private Outputs(boolean force) {
        this.force = force;
    }

    OutputStream open(Path file) throws IOException {
        FileDraft draft = OutputFile.mayReplace(file, force) ? FileDraft.replace(file) : FileDraft.create(file);
        drafts.add(draft);
        // Ctrl-C skips close.
        draft.beside().ifPresent(beside -> beside.toFile().deleteOnExit());
        return draft;
    }

    Writer openText(Path file) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(open(file), UTF_8));
    }

    /**
     * Runs what writes and closes the files, and then puts them in place. It also does so if the scene or replay breaks off,
     * since the ticks up to there are what shows why.
     */
    static void write(boolean force, Writing writing) throws IOException {
        try (Outputs outputs = new Outputs(force)) {
            try {
                writing.run(outputs);
            } catch (SceneException | ReplayException brokenOff) {
                // A file that failed as it was closed is among the suppressed.
                if (brokenOff.getSuppressed().length == 0) outputs.commit();
                throw brokenOff;
            }
            outputs.commit();
        }
    }

    /** Writes one file of which a part is of no use. A failure leaves an older file as it was, or else none. */
    static void writeWhole(Path file, boolean force, Filling filling) throws IOException {
        boolean isNew = Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
        write(force, outputs -> {
            OutputStream draft = outputs.open(file);
            try (OutputStream out = new BufferedOutputStream(draft)) {
                filling.run(out);
            } catch (IOException failure) {
                if (isNew) Files.deleteIfExists(file);
                throw failure;
            }
        });
    }

    private void commit() throws IOException {
        for (FileDraft draft : drafts) draft.commit();
    }

    @Override
    public void close() throws IOException {
        for (FileDraft draft : drafts) draft.discard();
    }
}
