package dev.millistep.replay.internal.verification;

import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.portable.Streams;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Reads an upload on another thread, so that the thread that waits for its bytes can stop waiting. Many streams heed
 * neither an interrupt nor a close, and a stalled one would otherwise hold a thread of the caller's pool for good.
 */
final class CancellableInput extends InputStream {
    /** Its threads end after a minute without work. */
    private static final ExecutorService READERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "millistep-upload");
        thread.setDaemon(true);
        return thread;
    });

    private final InputStream in;
    private final CompletableFuture<?> wanted;
    private volatile Future<Integer> reading = CompletableFuture.completedFuture(0);

    private CancellableInput(InputStream in, CompletableFuture<?> wanted) {
        this.in = in;
        this.wanted = wanted;
    }

    /** Returns a stream whose reads throw {@link CancellationException} once {@code wanted} is done. */
    static InputStream of(InputStream in, CompletableFuture<?> wanted) {
        CancellableInput input = new CancellableInput(in, wanted);
        Verification.whenDone(wanted, () -> input.reading.cancel(true));
        // Each read changes threads twice, and most chunks are small.
        return new BufferedInputStream(input);
    }

    @Override
    public int read() throws IOException {
        byte[] one = Streams.readUpTo(this, 1);
        return one.length == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (wanted.isDone()) throw new CancellationException();
        Future<Integer> read = READERS.submit(() -> in.read(into, offset, length));
        reading = read;
        // It may have become done just before it could see this read.
        if (wanted.isDone()) read.cancel(true);
        try {
            return read.get();
        } catch (ExecutionException failed) {
            throw ReplayFiles.asIo(Objects.requireNonNullElse(failed.getCause(), failed));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            wanted.cancel(false);
            throw new CancellationException();
        }
    }
}
