package dev.millistep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.rules.ScopedRules;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game whose classes are not on the test's class path must verify just as it played. */
class RulesLoadingTest {
    private static final String GAME = """
            import dev.millistep.*;
            import dev.millistep.lockstep.*;
            import java.util.*;
            public class Game implements Rules {
                public static class Crate implements Runnable { public void run() {} }
                final long parts = ServiceLoader.load(Runnable.class).stream().count();
                public String name() { return "game"; }
                public String version() { return "1"; }
                public List<InputRange> inputs() { return List.of(new InputRange("x", 0, 1)); }
                public void setup(World world, Match match) { world.state().set("parts", parts); }
                public void tick(World world, Inputs inputs) {
                    ClassLoader context = Thread.currentThread().getContextClassLoader();
                    inputs.end(parts + " " + ServiceLoader.load(Runnable.class).stream().count()
                            + " " + com.fasterxml.jackson.core.JsonFactory.whose()
                            + " " + (context.getResource("picocli/CommandLine.class") != null)
                            + " " + java.util.random.RandomGenerator.of("L64X128MixRandom").isDeprecated());
                }
            }""";
    private static final String OWN_JACKSON = """
            package com.fasterxml.jackson.core;
            public class JsonFactory { public static String whose() { return "own"; } }""";
    private static final String RESULT = "1 1 own false false";

    @TempDir
    static Path folder;

    private static String classPath;
    private static Path replay;

    @BeforeAll
    static void buildAndPlayTheGame() throws IOException {
        Path classes = Files.createDirectories(folder.resolve("classes/META-INF/services"))
                .getParent()
                .getParent();
        Path library = Files.createDirectories(folder.resolve("library"));
        tool("javac", "-proc:none", "-d", library, Files.writeString(folder.resolve("JsonFactory.java"), OWN_JACKSON));
        tool(
                "javac",
                "-proc:none",
                "-cp",
                library + File.pathSeparator + System.getProperty("java.class.path"),
                "-d",
                classes,
                Files.writeString(folder.resolve("Game.java"), GAME));
        Files.writeString(classes.resolve("META-INF/services/java.lang.Runnable"), "Game$Crate");
        Path lib = Files.createDirectories(folder.resolve("lib"));
        tool("jar", "cf", lib.resolve("jackson.jar"), "-C", library, ".");
        classPath = classes + File.pathSeparator + lib + File.separator + "*";
        replay = record(folder.resolve("played.msr"));
    }

    /** Records what the game does in a JVM that has only its own class path. */
    private static Path record(Path file) throws IOException {
        Rules twin = new Rules() {
            @Override
            public String name() {
                return "game";
            }

            @Override
            public String version() {
                return "1";
            }

            @Override
            public List<InputRange> inputs() {
                return List.of(new InputRange("x", 0, 1));
            }

            @Override
            public void setup(World world, Match match) {
                world.state().set("parts", 1L);
            }

            @Override
            public void tick(World world, Inputs inputs) {
                inputs.end(RESULT);
            }
        };
        try (LocalMatch match = new LocalMatch(twin, Match.of("m", 1, 1)).record(file)) {
            match.step(new int[1]);
        }
        return file;
    }

    private static void tool(String name, Object... args) {
        String[] words = Stream.of(args).map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    @Test
    void rulesSeeTheirOwnServicesAndLibrariesAndNoneOfOurs() throws IOException {
        Path declared = Files.createDirectories(folder.resolve("declared/META-INF/services"));
        Files.writeString(declared.resolve(Rules.class.getName()), "Game");
        String plain = String.join(
                File.pathSeparator,
                folder.resolve("declared").toString(),
                folder.resolve("classes").toString(),
                folder.resolve("lib/jackson.jar").toString());
        Cli verified = Cli.run("verify", "--rules", plain, replay);
        assertThat(verified.out()).contains("verified", "result: " + RESULT);
        assertThat(verified.status()).isZero();
    }

    @Test
    void aClassMayBeNamedAndAStarStandsForTheJarsOfAFolder() {
        assertThat(Cli.run("verify", "--rules", classPath, "--rules-class", "Game", replay)
                        .out())
                .contains("result: " + RESULT);
        assertThat(Cli.run("synctest", "--rules", classPath, "--rules-class", "Game")
                        .status())
                .isZero();
    }

    @Test
    void aClassThatIsNoUseIsNamedWithTheCause() {
        assertThat(Cli.run("verify", "--rules", classPath, replay).err())
                .contains("declares no rules", "--rules-class");
        assertThat(Cli.run("verify", "--rules", classPath, "--rules-class", "Gmae", replay)
                        .err())
                .contains("has no class Gmae");
        assertThat(Cli.run("verify", "--rules", classPath, "--rules-class", "Game$Crate", replay)
                        .err())
                .contains("does not implement Rules");
        assertThat(Cli.run("verify", "--rules-class", "Game", replay).err()).contains("needs --rules");
    }

    @Test
    void aVerifierInJavaAlsoRunsRulesInTheirOwnContext() throws Exception {
        URL[] urls = {
            folder.resolve("classes").toUri().toURL(),
            folder.resolve("library").toUri().toURL()
        };
        try (URLClassLoader loader = new GameClassLoader(urls)) {
            Class<? extends Rules> game = loader.loadClass("Game").asSubclass(Rules.class);
            MatchVerifier verifier = MatchVerifier.of(() -> {
                try {
                    return game.getConstructor().newInstance();
                } catch (ReflectiveOperationException impossible) {
                    throw new AssertionError(impossible);
                }
            });
            assertThat(verifier.verify(replay).result()).contains(RESULT);
        }
    }

    @Test
    void noMethodOfTheRulesIsLeftOutOfThatContext() {
        assertThat(ScopedRules.class.getDeclaredMethods())
                .extracting(Method::getName)
                .contains(
                        Stream.of(Rules.class.getMethods()).map(Method::getName).toArray(String[]::new));
    }
}
