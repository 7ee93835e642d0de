package dev.millistep.cli;

import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.replay.internal.reading.Games;
import dev.millistep.replay.internal.reading.Summary;
import dev.millistep.scene.Scene;
import dev.millistep.scene.SceneReader;
import dev.millistep.viewer.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "view",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Writes a replay or a scene as one web page that works offline.",
            "Given two, it overlays them, and the page opens where they part."
        },
        footer = {
            "",
            "Examples:",
            "  millistep view examples/platformer.json",
            "  millistep view host.msr guest.msr --from 900 --to 1200 -o desync.html"
        })
final class ViewCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "FILE",
            description = "A replay, a scene or a snapshot, or two; or the folder of a desync's evidence.")
    private List<Path> files;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PAGE",
            description = "The page (default: FILE's name with .html, in this folder).")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replaces the page if it exists.")
    private boolean force;

    @Mixin
    private TickRange range;

    @Option(
            names = "--max-page",
            paramLabel = "BYTES",
            converter = LimitOptions.ByteCount.class,
            description = "The largest page, 2M to 400M (default: 25M).")
    private long maxPage = PageWriter.USUAL_BYTES;

    @Mixin
    private RulesOption rules;

    @Mixin
    private LimitOptions limits;

    /** Writes the page of a whole replay of calls, in place of any file that is there. */
    static void writePage(Path replay, Path page) throws IOException {
        PageWriter writer = new PageWriter(new TickRange(), PageWriter.USUAL_BYTES, null);
        try (Footage footage = new Footage.OfReplay(Playback.open(replay, Limits.defaults(), Games.NONE));
                Progress hidden = new Progress(new PrintWriter(Writer.nullWriter()), "", 0, false)) {
            writer.add(replay, titles(List.of(replay)).get(0), footage, hidden);
        }
        writer.write(page);
    }

    @Override
    public Integer call() throws IOException {
        range.check();
        files = EvidenceFolders.expand(files);
        if (maxPage < PageWriter.LEAST_BYTES || maxPage > PageWriter.MOST_BYTES) {
            throw CommandFailure.usage("--max-page is " + maxPage + " bytes, and must be from 2M to 400M");
        }
        Path page = pageFile();
        Page.Comparison comparison = files.size() == 2
                ? new Overlay(range, limits.limits(), rules.games()).compare(files.get(0), files.get(1))
                : null;
        PageWriter writer = new PageWriter(range, maxPage, comparison);
        List<String> titles = titles(files);
        for (int i = 0; i < files.size(); i++) add(files.get(i), titles.get(i), writer);
        String ticks = writer.write(page);

        PrintWriter out = spec.commandLine().getOut();
        out.println(Terminal.safe(
                String.format(Locale.ROOT, "wrote %s: %s, %.1f MB", page, ticks, Files.size(page) / 1e6)));
        if (comparison != null) out.println(Terminal.safe(comparison.summary()));
        int status = ExitStatus.OK;
        for (ReplayException fault : writer.faults()) {
            status = Math.max(status, Main.report(fault, spec.commandLine().getErr()));
        }
        return status;
    }

    /** Names each file with only as many of its folders as tell the two apart, since a page gets passed around. */
    private static List<String> titles(List<Path> files) {
        List<Path> paths =
                files.stream().map(file -> file.toAbsolutePath().normalize()).toList();
        if (paths.size() == 2 && paths.get(0).equals(paths.get(1))) {
            return List.of(lastNames(paths.get(0), 1) + " (first)", lastNames(paths.get(1), 1) + " (second)");
        }
        for (int count = 1; ; count++) {
            List<String> titles = new ArrayList<>();
            for (Path path : paths) titles.add(lastNames(path, count));
            if (Set.copyOf(titles).size() == titles.size()) return titles;
        }
    }

    private static String lastNames(Path path, int count) {
        int all = path.getNameCount();
        return (count > all ? path : path.subpath(all - count, all)).toString();
    }

    /** Finds out before simulating whether the page can be written. */
    private Path pageFile() throws IOException {
        String stems = files.stream()
                .map(file -> String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""))
                .collect(Collectors.joining("-vs-"));
        Path page = output == null ? Path.of(stems + ".html") : output;
        for (Path file : files) {
            if (!Files.exists(file)) throw new NoSuchFileException(file.toString());
            if (files.size() == 2 && !Files.isRegularFile(file)) {
                throw CommandFailure.usage(file + ": an overlay reads it twice, so it must be a plain file");
            }
        }
        if (page.equals(OutputFile.STANDARD_OUTPUT)) throw CommandFailure.usage("--output needs the name of a file");
        OutputFile.check(page, force, files);
        return page;
    }

    private void add(Path file, String title, PageWriter writer) throws IOException {
        boolean shown = Progress.onTerminal() && Files.isRegularFile(file);
        try (Footage footage = open(file);
                Progress progress = new Progress(
                        spec.commandLine().getErr(), "simulating", shown ? ticks(file, footage) : 0, shown)) {
            writer.add(file, title, footage, progress);
        }
    }

    private Footage open(Path file) throws IOException {
        if (!Footage.isReplay(file)) {
            Scene scene = SceneReader.read(file);
            return new Footage.OfScene(scene.start(), range.lastOf(scene));
        }
        try {
            return new Footage.OfReplay(Playback.open(file, limits.limits(), rules.games()));
        } catch (ReplayException failure) {
            throw failure.between(file + ": ", "");
        }
    }

    private long ticks(Path file, Footage footage) {
        try {
            long end = footage instanceof Footage.OfScene scene
                    ? scene.last()
                    : Summary.of(file, limits.limits()).lastTick();
            return Math.min(end, range.last()) - Math.max(range.first(), footage.tick()) + 1;
        } catch (ReplayException reportedWhenReached) {
            return 0;
        }
    }
}
