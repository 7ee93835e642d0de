package dev.millistep.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.replay.internal.format.Format;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The page without its data: markup, style, and every script as a {@code data:} address in an import map. */
final class Code {
    private static final String THREE = "/META-INF/resources/webjars/three/0.181.1/";

    /** The modules that come from three.js, by the names that import them. */
    private static final Map<String, String> LIBRARY = Map.of(
            "three", THREE + "build/three.module.min.js",
            "three.core.min.js", THREE + "build/three.core.min.js",
            "three/addons/controls/OrbitControls.js", THREE + "examples/jsm/controls/OrbitControls.js");

    /** A module at a {@code data:} address has no folder, so {@code ./name} becomes {@code name}. */
    private static final Pattern RELATIVE_IMPORT = Pattern.compile("from ?\"\\./([\\w.]+)\"");

    private Code() {}

    static String page() throws IOException {
        StringJoiner imports = new StringJoiner(",\n", "{\"imports\": {\n", "}}");
        modules().forEach((name, source) -> imports.add("\"" + name + "\": \"" + dataAddress(source) + "\""));
        String importMap = imports.toString();
        String head = """
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
                style-src 'unsafe-inline'; script-src data: 'sha256-%s'">
                <script src="%s"></script>
                <style>%s</style>
                """;
        // It is most of a small page, so it comes after the markup that says that the page is loading.
        String code = """
                <!-- This page includes three.js, under this licence:
                %s-->
                <script type="importmap">%s</script>
                <script type="module" src="data:text/javascript,import'main.js'"></script>
                """;
        return read("index.html")
                .replace(
                        "<!-- head -->",
                        head.formatted(sha256(importMap), dataAddress(read("whole.js")), read("style.css")))
                .replace("<!-- code -->", code.formatted(read(THREE + "LICENSE"), importMap));
    }

    private static String dataAddress(String script) {
        return "data:text/javascript;base64," + base64(script.getBytes(UTF_8));
    }

    private static Map<String, String> modules() throws IOException {
        Map<String, String> modules = new TreeMap<>();
        Deque<String> wanted = new ArrayDeque<>(List.of("main.js"));
        wanted.addAll(LIBRARY.keySet());
        while (!wanted.isEmpty()) {
            String name = wanted.remove();
            if (modules.containsKey(name)) continue;
            String source = RELATIVE_IMPORT
                    .matcher(read(LIBRARY.getOrDefault(name, name)))
                    .replaceAll(found -> {
                        wanted.add(found.group(1));
                        return "from \"$1\"";
                    });
            // This names the module in stack traces, in place of its whole text.
            modules.put(name, source + "\n//# sourceURL=" + name);
        }
        return modules;
    }

    private static String read(String resource) throws IOException {
        try (InputStream in = Code.class.getResourceAsStream(resource)) {
            if (in == null) throw new IllegalStateException(resource + " is not on the class path");
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String sha256(String text) {
        return base64(Format.sha256().digest(text.getBytes(UTF_8)));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
