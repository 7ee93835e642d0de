package dev.millistep.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import example.Skittles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Makes games' jars and replays, for the tests and for .ci/spark. */
final class Uploads {
    private Uploads() {}

    /** Arguments: a folder, and how many matches of a minute to record beside the bad files. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        jar(folder.resolve("1/game.jar"), Skittles.class);
        jar(folder.resolve("2/game.jar"), Skittles.Second.class);
        Path uploads = Files.createDirectories(folder.resolve("uploads"));
        bad(uploads);
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            record(uploads.resolve(i + ".msr"), i % 2 == 0 ? new Skittles() : new Skittles.Second(), 60, 1800);
        }
    }

    static String jar(Path file, Class<? extends Rules> rules) throws IOException {
        Files.createDirectories(file.getParent());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            for (Class<?> type : List.of(Skittles.class, Skittles.Second.class)) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream in = type.getResourceAsStream("/" + name)) {
                    in.transferTo(jar);
                }
            }
            jar.putNextEntry(new JarEntry("META-INF/services/" + Rules.class.getName()));
            jar.write(rules.getName().getBytes(UTF_8));
        }
        return file.toString();
    }

    /** Records a match that is named after its file, for some ticks or to its end. */
    static LocalMatch record(Path file, Rules rules, int seconds, int ticks) throws IOException {
        Files.createDirectories(file.getParent());
        String id = file.getFileName().toString();
        Random random = new Random(id.hashCode());
        int[][] inputs = new int[2][2];
        try (LocalMatch match = new LocalMatch(rules, Match.of(id, 1, 2).withSettings(new byte[] {(byte) seconds}))) {
            match.record(file);
            for (int tick = 0; tick < ticks && match.ending().isEmpty(); tick++) {
                if (tick % 5 == 0) inputs[random.nextInt(2)][random.nextInt(2)] = random.nextInt(3) - 1;
                match.step(inputs);
            }
            return match;
        }
    }

    static void bad(Path folder) throws IOException {
        record(folder.resolve("cheat.msr"), new Skittles.Cheat(), 1, 30);
        record(folder.resolve("quit.msr"), new Skittles(), 1, 20);
        Path cut = folder.resolve("cut.msr");
        record(cut, new Skittles(), 1, 30);
        byte[] whole = Files.readAllBytes(cut);
        Files.write(cut, Arrays.copyOf(whole, whole.length - 10));
        whole[whole.length / 2] ^= 1;
        Files.write(folder.resolve("flipped.msr"), whole);
        Files.writeString(folder.resolve("text.msr"), "this is no replay at all");
        Files.createFile(folder.resolve("empty.msr"));
    }
}
