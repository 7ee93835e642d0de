package dev.millistep.cli;

import dev.millistep.Level;
import dev.millistep.Shape;
import dev.millistep.model.Extents;
import dev.millistep.model.Model;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bake",
        sortOptions = false,
        abbreviateSynopsis = true,
        description =
                "Turns a model into a level file, which holds only integers and which a game loads with Level.read.",
        footer = {
            "",
            "Examples:",
            "  millistep bake arena.glb --skip 'grass*'",
            "  millistep bake chair.obj --as hulls --scale 10 -o src/main/resources/chair.msl"
        })
final class BakeCommand implements Callable<Integer> {
    private static final String SUFFIX = ".msl";
    private static final int NAMES_SHOWN = 12;

    enum Form {
        MESH,
        MESHES,
        HULL,
        HULLS
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A .glb, .gltf or .obj file.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "LEVEL",
            description = "The level file (default: MODEL's name with .msl, in this folder).")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replaces the level file if it exists.")
    private boolean force;

    @Option(
            names = "--as",
            paramLabel = "FORM",
            description =
                    "mesh (the default) or hull makes one part of it all; meshes or hulls makes one of each object.")
    private Form form = Form.MESH;

    @Option(
            names = "--scale",
            paramLabel = "UNITS",
            description = "The length units in one of the model's, 1 to 1000000 (default: 1000).")
    private int scale = Model.DEFAULT_SCALE;

    @Option(names = "--only", paramLabel = "NAME", description = "Takes only these objects. * stands for any text.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "NAME", description = "Leaves these objects out. * stands for any text.")
    private List<String> skip = new ArrayList<>();

    @Option(names = "--allow-concave", description = "Makes a hull even of an object whose hollows it fills in.")
    private boolean allowConcave;

    @Option(
            names = "--allow-folder",
            paramLabel = "FOLDER",
            description = "Lets a .gltf read its data from this folder too, and not only from its own.")
    private List<Path> folders = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        CommandFailure.within("--scale", scale, 1, Model.MAX_SCALE);
        Path target = output == null ? Path.of(Model.stemOf(file) + SUFFIX) : output;
        if (target.equals(OutputFile.STANDARD_OUTPUT)) throw CommandFailure.usage("--output needs the name of a file");
        OutputFile.check(target, force, List.of(file));

        boolean hull = form == Form.HULL || form == Form.HULLS;
        boolean apart = form == Form.MESHES || form == Form.HULLS;
        Level level = chosen(Model.read(file, folders)).level(hull, apart, scale, allowConcave);
        byte[] bytes = level.toBytes();
        Outputs.writeWhole(target, force, out -> out.write(bytes));
        report(level, target, bytes.length);
        return ExitStatus.OK;
    }

    private Model chosen(Model model) {
        Predicate<String> wanted = only.isEmpty() ? name -> true : matching("--only", only, model.names());
        Model chosen =
                model.only(wanted.and(matching("--skip", skip, model.names()).negate()));
        if (chosen.names().isEmpty()) throw CommandFailure.usage("--skip leaves nothing of " + file);
        return chosen;
    }

    /** A pattern that matches nothing is a mistake, which would leave a wall in or a floor out. */
    private Predicate<String> matching(String flag, List<String> patterns, List<String> names) {
        for (String pattern : patterns) {
            if (names.stream().anyMatch(name -> matches(pattern, name))) continue;
            String known = String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())));
            throw CommandFailure.usage(flag + " " + pattern + " matches no object of " + file + "; it has " + known
                    + (names.size() > NAMES_SHOWN ? " and more" : ""));
        }
        return name -> patterns.stream().anyMatch(pattern -> matches(pattern, name));
    }

    private static boolean matches(String pattern, String name) {
        return name.matches("(?s)" + Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
    }

    /** The sizes show at once if the scale is wrong. */
    private void report(Level level, Path target, int bytes) {
        PrintWriter out = spec.commandLine().getOut();
        List<Level.Part> parts = level.parts();
        out.println(Terminal.safe(String.format(
                Locale.ROOT,
                "wrote %s: %s, %s, %,d bytes",
                target,
                counted(parts.size(), "part"),
                counted(level.shapes().size(), "shape"),
                bytes)));
        for (Level.Part part : parts.subList(0, Math.min(NAMES_SHOWN, parts.size()))) {
            String detail = part.shape().type() == Shape.Type.HULL
                    ? "a hull of " + counted(part.shape().points().length / 3, "corner")
                    : "a mesh of " + counted(part.shape().triangles().length / 3, "triangle");
            String size = Extents.of(part.shape()).mapToObj(Integer::toString).collect(Collectors.joining(" by "));
            out.println(Terminal.safe("  " + part.name() + ": " + detail + ", " + size));
        }
        if (parts.size() > NAMES_SHOWN) out.println("  and " + (parts.size() - NAMES_SHOWN) + " more");
    }

    private static String counted(int count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }
}
