package dev.millistep.cli;

import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.rules.RulesFault;
import dev.millistep.lockstep.internal.rules.ScopedRules;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds a game's rules on the class paths that the operator gives. */
@Command
public final class RulesLoader {
    @Option(
            names = "--rules-class",
            paramLabel = "NAME",
            description = "Takes this class from --rules, in place of those that META-INF/services names.")
    private List<String> classNames = new ArrayList<>();

    public boolean namesClasses() {
        return !classNames.isEmpty();
    }

    /**
     * Returns the rules on some class paths. Each path has a class loader of its own, so that two versions of one class can
     * stand side by side. It stays open, since the rules load classes as they run.
     */
    public List<Supplier<Rules>> load(List<String> classPaths) {
        List<Supplier<Rules>> all = new ArrayList<>();
        List<String> missing = new ArrayList<>(classNames);
        for (String classPath : classPaths) {
            ClassLoader loader = new GameClassLoader(urls(classPath));
            List<String> here =
                    classNames.stream().filter(name -> has(loader, name)).toList();
            missing.removeAll(here);
            List<Supplier<Rules>> found = load(classPath, loader, here);
            if (found.isEmpty()) throw noRules(classPath);
            all.addAll(found);
        }
        if (!missing.isEmpty()) throw CommandFailure.usage("--rules has no class " + missing.get(0));
        return all;
    }

    private List<Supplier<Rules>> load(String classPath, ClassLoader loader, List<String> names) {
        try {
            List<Supplier<Rules>> found = new ArrayList<>();
            if (namesClasses()) {
                for (String name : names) found.add(constructorOf(Class.forName(name, false, loader)));
            } else {
                ServiceLoader.load(Rules.class, loader).stream()
                        .forEach(provider -> found.add(constructorOf(provider.type())));
            }
            found.replaceAll(supplier -> ScopedRules.of(supplier, loader));
            for (Supplier<Rules> supplier : found) {
                // Rules that cannot even say who they are should show here, and not as a fault in some replay.
                Rules rules = supplier.get();
                Checks.name("the rules' name", rules.name());
                Checks.name("the rules' version", rules.version());
            }
            return found;
        } catch (CommandFailure explained) {
            throw explained;
        } catch (Throwable unusable) {
            String cause = unusable.getCause() == null ? "" : ": " + unusable.getCause();
            throw CommandFailure.usage(
                    "the rules in " + classPath + " cannot be loaded: " + RulesFault.of(unusable) + cause);
        }
    }

    private CommandFailure noRules(String classPath) {
        if (namesClasses()) return CommandFailure.usage(classPath + " has no class " + String.join(" or ", classNames));
        return CommandFailure.usage(classPath
                + " declares no rules; it must be a jar or folder that names their class in META-INF/services/"
                + Rules.class.getName() + ", unless --rules-class does");
    }

    private static boolean has(ClassLoader loader, String className) {
        return loader.getResource(className.replace('.', '/') + ".class") != null;
    }

    private static Supplier<Rules> constructorOf(Class<?> type) {
        if (!Rules.class.isAssignableFrom(type)) {
            throw CommandFailure.usage(type.getName() + " does not implement Rules");
        }
        return () -> {
            try {
                return type.asSubclass(Rules.class).getConstructor().newInstance();
            } catch (InvocationTargetException thrown) {
                throw new IllegalStateException("the constructor of " + type.getName() + " threw", thrown.getCause());
            } catch (ReflectiveOperationException unusable) {
                throw CommandFailure.usage(
                        type.getName() + " must be public, with a public constructor without parameters");
            }
        };
    }

    private static URL[] urls(String classPath) {
        List<URL> urls = new ArrayList<>();
        try {
            for (String entry : classPath.split(Pattern.quote(File.pathSeparator), -1)) {
                for (Path path : expand(entry)) urls.add(path.toUri().toURL());
            }
        } catch (IOException failure) {
            throw new CommandFailure(ExitStatus.IO, CommandFailure.describe(failure));
        }
        return urls.toArray(URL[]::new);
    }

    /** As for {@code java -cp}, a {@code *} in place of a file's name stands for the jars of that folder. */
    private static List<Path> expand(String entry) throws IOException {
        if (entry.isEmpty()) throw CommandFailure.usage("--rules has an empty path");
        if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
            try (Stream<Path> files = Files.list(Path.of(entry.substring(0, entry.length() - 1)))) {
                return files.filter(file -> file.toString().matches("(?s).*\\.(jar|JAR)"))
                        .sorted()
                        .toList();
            }
        }
        if (!Files.exists(Path.of(entry))) throw new NoSuchFileException(entry);
        return List.of(Path.of(entry));
    }
}
