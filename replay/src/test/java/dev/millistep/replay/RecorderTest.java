package dev.millistep.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.ContractException;
import dev.millistep.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    @TempDir
    Path folder;

    /** Takes so many bytes, and then fails in the middle of a write. */
    private static final class SmallDisk extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        final int capacity;
        boolean closed;

        SmallDisk(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public void write(int b) throws IOException {
            if (kept.size() == capacity) throw new IOException("No space left on device");
            kept.write(b);
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    @Test
    void oneLineRecordsAndOneVerifies() throws IOException {
        Path file = folder.resolve("match.msr");
        World world = Yard.empty();
        try (Recorder recorder = Recorder.start(world, file)) {
            Yard.playTo(Yard.setUp(world), 90);
            world.state().set("winner", "hero");
        }
        Verdict verdict = Replays.verify(file);
        assertThat(verdict.message()).isEqualTo("verified, ticks 0 to 90");
        assertThat(verdict.verified()).isTrue();
        assertThat(verdict.unprovenSnapshots()).isZero();
        assertThat(verdict.world().orElseThrow().snapshot().toBytes())
                .isEqualTo(world.snapshot().toBytes());
    }

    @Test
    void recordingChangesNothingInTheGame() {
        assertThat(Yard.verify(Yard.replay(70)).world().orElseThrow().hash())
                .isEqualTo(Yard.at(70).hash());
    }

    @Test
    void aRecordingOfNothingVerifies() {
        assertThat(Yard.verify(Yard.record(Yard.empty(), Recorder.builder(), world -> {})))
                .hasToString("verified, ticks 0 to 0");
    }

    @Test
    void aRecordingThatStartsInARunningWorldSaysThatNothingProvesItsStart() {
        World running = Yard.at(33);
        running.applyImpulse(Yard.hero(running), 0, 5000, 0);
        Trust trust = Trust.of(running.snapshot());
        Verdict verdict = Yard.verify(Yard.record(running, Recorder.builder(), world -> Yard.playTo(world, 60)), trust);
        assertThat(verdict).hasToString("verified, ticks 33 to 60, but nothing proves its snapshot of tick 33");
        assertThat(verdict.unprovenSnapshots()).isEqualTo(1);
        assertThat(verdict.world().orElseThrow().hash()).isEqualTo(running.hash());
    }

    @Test
    void bodiesOrStateFromBeforeTheRecordingAreUnprovenEvenAtTickZero() {
        World scored = Yard.empty();
        scored.state().set("score", 1000);
        for (World world : new World[] {Yard.at(0), scored}) {
            assertThat(Yard.verify(Yard.record(world, Recorder.builder(), World::step))
                            .unprovenSnapshots())
                    .isEqualTo(1);
        }
    }

    @Test
    void aCallThatTheWorldRefusedIsNotRecorded() {
        byte[] replay = Yard.replayWith(
                9,
                world -> assertThatThrownBy(() -> world.teleport(Yard.hero(world), 600_000, 0, 0))
                        .isInstanceOf(ContractException.class));
        assertThat(replay).isEqualTo(Yard.replay(100));
    }

    @Test
    void anExistingFileIsReplacedOnlyWhenAsked() throws IOException {
        Path file = Files.writeString(folder.resolve("old.msr"), "precious".repeat(1000));
        World world = Yard.empty();
        assertThatThrownBy(() -> Recorder.start(world, file)).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> Recorder.builder()
                        .overwrite(true)
                        .metadata("map", "x".repeat(1 << 20))
                        .start(world, file))
                .hasMessageContaining("metadata");
        assertThatThrownBy(() -> Recorder.builder()
                        .overwrite(true)
                        .metadata("map", "\ud800")
                        .start(world, file))
                .hasMessageContaining("surrogate");
        assertThat(file).hasContent("precious".repeat(1000));

        Recorder.builder().overwrite(true).start(world, file).close();
        assertThat(Replays.verify(file).verified()).isTrue();
    }

    @Test
    void aFileThatIsOverwrittenStaysUntilTheRecordingIsWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("old.msr"), "precious");
        World world = Yard.empty();
        try (Recorder recorder = Recorder.builder().overwrite(true).start(world, file)) {
            Yard.playTo(Yard.setUp(world), 50);
            recorder.flush();
            assertThat(file).hasContent("precious");
        }
        assertThat(Replays.verify(file)).hasToString("verified, ticks 0 to 50");
        assertThat(folder.toFile().list()).containsExactly("old.msr");
    }

    @Test
    void aStreamThatFailsWithAnUncheckedExceptionStopsTheRecordingAndNotTheGame() throws IOException {
        World world = Yard.empty();
        Recorder recorder = Recorder.builder().start(world, new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (size() > 2000) throw new IllegalStateException("quota");
            }
        });
        Yard.playTo(Yard.setUp(world), 300);
        assertThat(recorder.failure().orElseThrow()).hasMessageContaining("quota");
        assertThatThrownBy(recorder::close).isInstanceOf(IOException.class);
    }

    @Test
    void metadataComesBackInAnyScript() {
        byte[] replay =
                Yard.record(Recorder.builder().metadata("карта", "砂漠 🏜").metadata("", ""), World::step);
        assertThat(Yard.verify(replay).metadata()).isEqualTo(Map.of("карта", "砂漠 🏜", "", ""));
    }

    @Test
    void optionsOutOfRangeAreRefused() {
        assertThatThrownBy(() -> Recorder.builder().keyframeInterval(0)).hasMessageContaining("keyframeInterval is 0");
        assertThatThrownBy(() -> Recorder.builder().rollbackWindow(121)).hasMessageContaining("from 0 to 120");
        assertThatThrownBy(() -> Limits.defaults().withMaxTicks(0)).hasMessageContaining("maxTicks is 0");
    }

    @Test
    void aProcessKilledAtAnyTickLosesAboutASecondAtMost() throws IOException {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        World world = Yard.empty();
        try (Recorder recorder = Recorder.builder().keyframeInterval(45).start(world, disk)) {
            Yard.setUp(world);
            while (world.tick() < 100) {
                Yard.tick(world);
                Verdict verdict = Yard.verify(disk.toByteArray());
                assertThat(verdict.status()).isEqualTo(Status.UNFINISHED);
                assertThat(verdict.tick()).isBetween(world.tick() - 31, world.tick());
                assertThat(verdict.message()).endsWith("it is good up to tick " + verdict.tick());
                assertThat(verdict.world().orElseThrow().tick()).isEqualTo(verdict.tick());
            }
            recorder.flush();
            assertThat(Yard.verify(disk.toByteArray()).world().orElseThrow().hash())
                    .isEqualTo(world.hash());
        }
    }

    @Test
    void aFullDiskStopsTheRecordingAndNotTheGame() throws IOException {
        SmallDisk disk = new SmallDisk(2000);
        World world = Yard.empty();
        Recorder recorder = Recorder.builder().start(world, disk);
        Yard.setUp(world);
        while (recorder.failure().isEmpty()) Yard.tick(world);
        long filledAt = world.tick();
        Yard.playTo(world, filledAt + 50);
        recorder.flush();

        assertThat(world.hash()).isEqualTo(Yard.at(filledAt + 50).hash());
        assertThatThrownBy(recorder::close).hasMessage("No space left on device");
        assertThat(disk.closed).isTrue();
        recorder.close();
        Verdict verdict = Yard.verify(disk.kept.toByteArray());
        assertThat(verdict.status()).isEqualTo(Status.UNFINISHED);
        assertThat(verdict.tick()).isBetween(filledAt - 32, filledAt);
    }

    @Test
    void aDiskThatIsFullFromTheStartIsReportedAtOnce() {
        SmallDisk disk = new SmallDisk(10);
        assertThatThrownBy(() -> Recorder.builder().start(Yard.empty(), disk)).isInstanceOf(IOException.class);
        assertThat(disk.closed).isTrue();
    }

    @Test
    void nothingIsWrittenAfterClosing() throws IOException {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        World world = Yard.at(0);
        Recorder recorder = Recorder.builder().start(world, disk);
        recorder.close();
        Yard.playTo(world, 50);
        recorder.flush();
        recorder.close();
        assertThat(Yard.verify(disk.toByteArray(), Trust.any())).asString().startsWith("verified, ticks 0 to 0");
    }

    @Test
    void callsWithoutAnyStepAreNotHeldWithoutBound() throws IOException {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        World world = Yard.empty();
        Random random = new Random(1);
        try (Recorder recorder = Recorder.builder().start(world, disk)) {
            for (int i = 0; i < 32; i++) {
                world.state().set("noise", random.ints(65_536).toArray());
            }
            // 8 MiB that cannot be packed, of which 2 may be held.
            assertThat(disk.size()).isGreaterThan(6 << 20);
        }
        assertThat(Yard.verify(disk.toByteArray()).world().orElseThrow().hash()).isEqualTo(world.hash());
    }
}
