package dev.millistep.fuzz;

import dev.millistep.Level;
import dev.millistep.model.Model;
import dev.millistep.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Any bytes are an OBJ model that bakes to a level which can be read back, or get a {@link ModelException}. */
public final class ObjFuzzer {
    private ObjFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        bake("fuzzed.obj", input);
    }

    /** The model has a folder to itself, so there is no other file that it may name. */
    static void bake(String name, byte[] bytes) throws IOException {
        Path folder = Files.createTempDirectory("fuzzed");
        Path file = Files.write(folder.resolve(name), bytes);
        try {
            Model model = Model.read(file, List.of());
            for (int form = 0; form < 4; form++) {
                Level level = model.level(form >= 2, form % 2 == 1, Model.DEFAULT_SCALE, form < 3);
                if (!Level.fromBytes(level.toBytes()).equals(level)) throw new AssertionError("a level changed");
            }
        } catch (ModelException expected) {
            // Refused in words.
        } finally {
            Files.delete(file);
            Files.delete(folder);
        }
    }
}
