package dev.millistep.cli;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.millistep.Difference;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints named values (numbers, text, and lists and maps of them), for scripts or for people. */
final class FactPrinter {
    private FactPrinter() {}

    /** Jackson takes a moment to load, which plain text need not wait for. */
    private static final class Json {
        /** Escapes keep a name from acting on a terminal, and read back as the same name. */
        static final ObjectMapper MAPPER = new JsonMapper(
                new JsonFactoryBuilder().highestNonEscapedChar('~').build());
    }

    static String json(Object facts) {
        try {
            return Json.MAPPER.writeValueAsString(facts);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException("plain values always have a form in JSON", impossible);
        }
    }

    /** Prints what was found in a file: as one line of JSON, or as a message with a line for each value. */
    static void report(
            PrintWriter out, boolean asJson, Path file, int status, String message, Map<String, Object> facts) {
        if (asJson) {
            Map<String, Object> all = new LinkedHashMap<>();
            all.put("file", file.toString());
            all.put("status", status);
            all.put("message", message);
            all.putAll(facts);
            out.println(json(all));
        } else {
            out.println(Terminal.safe(file + ": " + message));
            print(out, facts, "  ");
        }
    }

    private static void print(PrintWriter out, Map<?, ?> facts, String indent) {
        facts.forEach((name, value) -> {
            if (!(value instanceof Map<?, ?> inner)) {
                String shown = value instanceof int[] || value instanceof List ? json(value) : String.valueOf(value);
                out.println(indent + Terminal.safe(name + ": " + shown));
            } else if (!inner.isEmpty()) {
                out.println(indent + Terminal.safe(name) + ":");
                print(out, inner, indent + "  ");
            }
        });
    }

    /** Differences as facts, with a name for each of their two sides. */
    static List<Map<String, Object>> of(List<Difference> differences, String left, String right) {
        return differences.stream()
                .map(difference -> {
                    Map<String, Object> facts = new LinkedHashMap<>();
                    facts.put("entity", difference.entityId());
                    facts.put("subject", difference.subject());
                    facts.put("field", difference.field());
                    facts.put(left, difference.left());
                    facts.put(right, difference.right());
                    return facts;
                })
                .toList();
    }
}
