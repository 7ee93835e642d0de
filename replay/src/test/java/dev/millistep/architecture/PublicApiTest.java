package dev.millistep.architecture;

import static java.util.stream.Collectors.joining;

import dev.millistep.World;
import dev.millistep.replay.Replays;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Lists all that the two modules export. Each line stands alone, so that a diff shows what broke. */
class PublicApiTest {
    private static final int SHOWN_MODIFIERS =
            Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    @Test
    void theApiIsAsListed() throws Exception {
        List<String> lines = new ArrayList<>();
        for (Class<?> inModule : List.of(World.class, Replays.class)) {
            ModuleReference module = moduleOf(inModule);
            lines.add("module " + module.descriptor().name());
            for (Class<?> type : exportedTypes(module)) {
                lines.add(declaration(type));
                Stream.of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                        .<Member>flatMap(Arrays::stream)
                        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                        .map(member -> "  " + shorten(type.getName() + "." + declaration(member)))
                        .sorted()
                        .forEach(lines::add);
            }
        }
        Listing.assertCommitted("api.txt", lines);
    }

    private static ModuleReference moduleOf(Class<?> type) throws URISyntaxException {
        Path jar =
                Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
        return ModuleFinder.of(jar).findAll().iterator().next();
    }

    private static List<Class<?>> exportedTypes(ModuleReference module) throws IOException, ClassNotFoundException {
        List<String> packages = module.descriptor().exports().stream()
                .filter(exports -> !exports.isQualified())
                .map(Exports::source)
                .toList();
        List<Class<?>> types = new ArrayList<>();
        try (ModuleReader reader = module.open()) {
            for (String file :
                    reader.list().filter(name -> name.endsWith(".class")).toList()) {
                String name = file.replaceFirst("\\.class$", "").replace('/', '.');
                if (packages.contains(name.replaceFirst("\\.[^.]*$", ""))) types.add(Class.forName(name));
            }
        }
        types.removeIf(type -> !isVisible(type));
        types.sort(Comparator.comparing(Class::getName));
        return types;
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers()) && (!type.isMemberClass() || isVisible(type.getDeclaringClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static String declaration(Class<?> type) {
        String kind = type.isInterface() ? "interface" : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
        Type[] supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(parent -> !parent.getTypeName().matches("java\\.lang\\.(Object|Record|Enum<.*)"))
                .toArray(Type[]::new);
        boolean plain = kind.equals("class");
        return (type.isSealed() ? "sealed " : "") + (plain ? modifiers(type.getModifiers()) : "") + kind + " "
                + type.getCanonicalName()
                + list("<", type.getTypeParameters(), Type::getTypeName, ">")
                + shorten(list(": ", supertypes, Type::getTypeName, ""));
    }

    private static String declaration(Member member) {
        String modifiers = modifiers(member.getModifiers());
        if (member instanceof Field field) {
            return field.getName() + ": " + modifiers + name(field.getAnnotatedType()) + constant(field);
        }
        Executable call = (Executable) member;
        String parameters = list("", call.getAnnotatedParameterTypes(), PublicApiTest::name, "");
        if (call.isVarArgs()) parameters = parameters.replaceFirst("\\[]$", "...");
        return (call instanceof Method method
                        ? method.getName() + "(" + parameters + "): " + modifiers
                                + name(method.getAnnotatedReturnType())
                        : "new(" + parameters + ")")
                + list(" throws ", call.getGenericExceptionTypes(), Type::getTypeName, "");
    }

    /** A constant's value is compiled into its users. */
    private static String constant(Field field) {
        try {
            return field.getType().isPrimitive() ? " = " + field.get(null) : "";
        } catch (IllegalAccessException notPublic) {
            throw new AssertionError(notPublic);
        }
    }

    private static String modifiers(int all) {
        return (Modifier.toString(all & SHOWN_MODIFIERS) + " ").stripLeading();
    }

    private static String name(AnnotatedType type) {
        return (type.isAnnotationPresent(Nullable.class) ? "@Nullable " : "")
                + type.getType().getTypeName();
    }

    private static <T> String list(String before, T[] items, Function<T, String> name, String after) {
        return items.length == 0 ? "" : Arrays.stream(items).map(name).collect(joining(", ", before, after));
    }

    /** Drops the names of packages, except those that are not API: their types should stand out. */
    private static String shorten(String text) {
        return text.replaceAll(
                        "\\b(java(\\.[a-z]+)+|dev\\.millistep(\\.replay|\\.lockstep|\\.render)?)\\.(?=[A-Z])", "")
                .replace('$', '.');
    }
}
