package dev.millistep.cli;

import dev.millistep.World;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.format.ReplayFiles;
import dev.millistep.replay.internal.playback.Comparison;
import dev.millistep.replay.internal.playback.Parting;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.scene.SceneRun;
import dev.millistep.viewer.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Finds where two replays or scenes part, for the page that shows both. */
record Overlay(TickRange range, Limits limits, Games games) {
    Page.Comparison compare(Path a, Path b) throws IOException {
        List<Path> recordings = new ArrayList<>();
        AtomicLong agreed = new AtomicLong(-1);
        // Past the page's last tick a scene was not played, and it does not matter how a replay ends.
        Page.Comparison sameOnPage =
                new Page.Comparison(null, "they do not part up to tick " + range.last(), List.of());
        try {
            Path first = asReplay(a, recordings);
            Path second = asReplay(b, recordings);
            Parting parting =
                    Comparison.find(first, second, limits, games, agreed::set).orElse(null);
            if (parting == null) {
                boolean sceneWasCut = agreed.get() == range.last() && !recordings.isEmpty();
                return sceneWasCut ? sameOnPage : new Page.Comparison(null, "they never part", List.of());
            }
            return parting.cause() == Parting.Cause.LENGTH && agreed.get() >= range.last()
                    ? sameOnPage
                    : inWords(parting);
        } catch (ReplayException reportedWhenReached) {
            if (agreed.get() >= range.last()) return sameOnPage;
            return new Page.Comparison(null, "they do not part, as far as both can be read", List.of());
        } finally {
            for (Path recording : recordings) Files.deleteIfExists(recording);
        }
    }

    /** A scene is compared by way of its recording. */
    private Path asReplay(Path file, List<Path> recordings) throws IOException {
        if (Footage.isReplay(file)) return file;
        Scene scene = SceneReader.read(file);
        Path recording = Files.createTempFile("millistep", ReplayFiles.SUFFIX);
        recordings.add(recording);
        World world = scene.newWorld();
        try (Recorder recorder = Recorder.builder().overwrite(true).start(world, recording)) {
            SceneRun run = scene.start(world);
            recorder.flush();
            while (world.tick() < range.lastOf(scene)) run.advance();
        }
        return recording;
    }

    private Page.Comparison inWords(Parting parting) {
        String summary = DiffCommand.headline(parting) + " (" + parting.left() + " against " + parting.right() + ")";
        if (parting.differencesTick() > parting.tick()) {
            summary += "; the next keyframe, at tick " + parting.differencesTick() + ", shows how";
        }
        if (parting.tick() < range.first() || parting.tick() > range.last()) {
            summary += "; that is outside this page's ticks";
        }
        return new Page.Comparison(parting.tick(), summary, parting.differences());
    }
}
