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

/** Finds where two replays or scenes part, for the page that shows both. */
record Overlay(TickRange range, Limits limits, Games games) {
    Page.Comparison compare(Path a, Path b) throws IOException {
        List<Path> recordings = new ArrayList<>();
        try {
            Path first = asReplay(a, recordings);
            Path second = asReplay(b, recordings);
            return Comparison.find(first, second, limits, games)
                    .map(this::inWords)
                    .orElse(new Page.Comparison(null, "they never part", List.of()));
        } catch (ReplayException reportedWhenReached) {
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
