package dev.millistep.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Snapshot;
import dev.millistep.World;
import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.MatchVerdict;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.lockstep.Recordings;
import dev.millistep.lockstep.Rules;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Trust;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.Yard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplaysGuideTest {
    private static void play(World world) {
        Yard.playTo(Yard.setUp(world), 30);
        world.state().set("score", 12);
    }

    @Test
    void aRecordedGameVerifies(@TempDir Path folder) throws IOException {
        World world = Yard.empty();
        Path file = folder.resolve("match.msr");
        try (Recorder recorder = Recorder.start(world, file)) {
            play(world);
        }
        Verdict verdict = Replays.verify(file);
        assertThat(verdict.message()).isEqualTo("verified, ticks 0 to 30");
    }

    @Test
    void aRecordingOfASavedGameVerifiesWithTrustInIt(@TempDir Path folder) throws IOException {
        Snapshot savedGame = Yard.at(10).snapshot();
        Path file = Files.write(
                folder.resolve("later.msr"), Yard.record(World.from(savedGame), Recorder.builder(), Yard::tick));

        Verdict verdict = Replays.verify(file, Limits.defaults(), Trust.of(savedGame));

        assertThat(verdict.verified()).isTrue();
    }

    @Test
    void aServerReadsTheResultOfAnUpload() throws Exception {
        Recordings.Recording played = Recordings.of(new Brawl(), Brawl.match(2, 30));
        InputStream upload = new ByteArrayInputStream(played.bytes());
        String agreedDigest = played.digest();
        Supplier<Rules> rules = Brawl::new;
        Executor pool = ForkJoinPool.commonPool();
        Map<String, String> results = new HashMap<>();

        Limits limits = Limits.defaults().withMaxSize(10 << 20).withMaxMemory(80 << 20);
        CompletableFuture<MatchVerdict> running = MatchVerifier.of(rules)
                .withLimits(limits)
                .expectingDigest(agreedDigest)
                .verifyAsync(upload, pool);
        MatchVerdict verdict = running.orTimeout(60, TimeUnit.SECONDS).get();
        if (verdict.verified()) {
            results.put(verdict.match().orElseThrow().id(), verdict.result().orElseThrow());
        }

        assertThat(results).containsExactly(Map.entry("brawl", played.result()));
    }
}
