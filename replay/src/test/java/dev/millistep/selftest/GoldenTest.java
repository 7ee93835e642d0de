package dev.millistep.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.MatchVerdict;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** If one of these fails, the change alters released bits. It needs a new physics revision, and not new goldens. */
class GoldenTest {
    static Stream<Arguments> goldens() {
        return FixtureWriter.revisions()
                .boxed()
                .flatMap(revision -> Golden.of(revision).stream().map(golden -> Arguments.of(golden, revision)));
    }

    @ParameterizedTest
    @MethodSource("goldens")
    void itVerifiesFromNothing(Golden golden, int revision) throws IOException {
        Verdict verdict = golden.verify(revision, World.builder()::build);
        assertThat(verdict.verified()).as(verdict.message()).isTrue();
        assertThat(verdict.unprovenSnapshots()).isZero();
        assertThat(verdict.world()).map(World::physicsRevision).contains(revision);
    }

    /** The tick in which a server puts an input is its own choice, which a later release may make otherwise. */
    static Stream<Arguments> scripted() {
        return goldens().filter(arguments -> arguments.get()[0] != Golden.SERVED);
    }

    @Test
    void aMatchThatIsServedNowVerifiesToo() throws IOException {
        byte[] replay = FixtureWriter.record(Golden.SERVED, 2);
        MatchVerdict verdict = MatchVerifier.of(() -> new Outing(2)).verify(new ByteArrayInputStream(replay));
        assertThat(verdict.result()).as(verdict.toString()).contains("walked");
        assertThat(verdict.timedOut()).containsExactly(1);
    }

    @ParameterizedTest
    @MethodSource("scripted")
    void theSameCallsAreStillWrittenAsTheSameRecords(Golden golden, int revision) throws IOException {
        try (InputStream in = golden.open(revision)) {
            assertThat(records(FixtureWriter.record(golden, revision)))
                    .isNotEmpty()
                    .isEqualTo(records(in.readAllBytes()));
        }
    }

    /** Follows docs/replay-format.md. How records are packed and split into chunks is a writer's own choice. */
    private static byte[] records(byte[] replay) throws IOException {
        ByteArrayOutputStream records = new ByteArrayOutputStream();
        ByteBuffer file = ByteBuffer.wrap(replay).order(ByteOrder.LITTLE_ENDIAN);
        for (int chunk = 20; chunk < replay.length; chunk += 25 + file.getInt(chunk + 13)) {
            int packedSize = file.getInt(chunk + 13);
            if (replay[chunk] != 'R') continue;
            if (packedSize == file.getInt(chunk + 9)) {
                records.write(replay, chunk + 21, packedSize);
            } else {
                try (InflaterOutputStream unpacking = new InflaterOutputStream(records, new Inflater(true))) {
                    unpacking.write(replay, chunk + 21, packedSize);
                }
            }
        }
        return records.toByteArray();
    }
}
