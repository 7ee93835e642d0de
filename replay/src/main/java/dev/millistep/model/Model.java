package dev.millistep.model;

import dev.millistep.Level;
import dev.millistep.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The objects of a model file, in their places. Every method throws {@link ModelException} with the file's name in it. */
public final class Model {
    /** The length units in one of a file's, unless told otherwise: a metre is 1000. */
    public static final int DEFAULT_SCALE = 1000;

    public static final int MAX_SCALE = 1_000_000;

    /** What one mesh may have. */
    static final int MAX_TRIANGLES = 2_000_000;

    /** What one level may have. */
    private static final int MAX_OBJECTS = 262_144;

    /** Mostly for the textures in a .glb, which are read and passed over. */
    private static final long MAX_BYTES = 1 << 30;

    private final Path file;
    private final List<ModelObject> objects;

    private Model(Path file, List<ModelObject> objects) {
        this.file = file;
        this.objects = objects;
    }

    /**
     * Reads a .glb, .gltf or .obj file.
     *
     * @param otherFolders where its data files may be, besides its own folder and those within that
     */
    public static Model read(Path file, List<Path> otherFolders) throws IOException {
        if (!Files.exists(file)) throw new NoSuchFileException(file.toString());
        try {
            if (!Files.isRegularFile(file)) throw ModelException.wrong("it is not a plain file");
            checkSize(Files.size(file));
            String name = String.valueOf(file.getFileName());
            List<ModelObject> objects = switch (name.substring(stemOf(file).length())
                    .toLowerCase(Locale.ROOT)) {
                case ".obj" -> ObjModel.read(file, stemOf(file));
                case ".glb", ".gltf" -> GltfModel.read(Files.readAllBytes(file), new LinkedFiles(file, otherFolders));
                default ->
                    throw ModelException.wrong("only .glb, .gltf and .obj files are read; export it as one of those");
            };
            checkObjects(objects.size());
            if (objects.isEmpty()) throw ModelException.wrong("it has no faces");
            return new Model(file, objects);
        } catch (ModelException wrong) {
            throw wrong.in(file.toString());
        }
    }

    /** Returns a file's name without its ending. */
    public static String stemOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** Returns the names of its objects, each once. */
    public List<String> names() {
        return objects.stream().map(ModelObject::name).distinct().toList();
    }

    /** Returns the model with only the objects whose names pass a test. */
    public Model only(Predicate<String> wanted) {
        return new Model(
                file, objects.stream().filter(each -> wanted.test(each.name())).toList());
    }

    /** Returns all of it as one mesh or one hull, about the model's origin. {@code scale} is the length units in one of its own. */
    public Shape shape(boolean hull, int scale) {
        return naming(() -> new LevelBaker(scale, hull, true).merged(objects));
    }

    /**
     * Returns it as a level.
     *
     * @param apart whether each object is a part in its own place, and not all of them one
     * @param fillsHollows whether a hull may be made of something that is clearly not convex
     */
    public Level level(boolean hull, boolean apart, int scale, boolean fillsHollows) {
        LevelBaker baker = new LevelBaker(scale, hull, fillsHollows);
        return naming(() ->
                Level.of(apart ? baker.parts(objects) : List.of(new Level.Part(stemOf(file), baker.merged(objects)))));
    }

    private <T> T naming(Supplier<T> work) {
        try {
            return work.get();
        } catch (ModelException wrong) {
            throw wrong.in(file.toString());
        }
    }

    static void checkSize(long bytes) {
        if (bytes > MAX_BYTES) throw ModelException.overLimit("it is over 1 GiB; export it without its textures");
    }

    static void checkObjects(long count) {
        if (count > MAX_OBJECTS) throw ModelException.overLimit("it has over " + MAX_OBJECTS + " objects");
    }

    static void checkTriangles(long count) {
        if (count > MAX_TRIANGLES) {
            throw ModelException.overLimit("it has over " + MAX_TRIANGLES + " triangles; simplify it, or split it");
        }
    }
}
