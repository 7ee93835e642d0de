package dev.millistep.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;

/** Stands in for {@link Json}, since TeaVM cannot compile Jackson. */
final class BrowserJson {
    private BrowserJson() {}

    static byte[] of(Object value) {
        return write(value, new StringBuilder()).toString().getBytes(UTF_8);
    }

    private static StringBuilder write(@Nullable Object value, StringBuilder out) {
        if (value instanceof String text) return out.append(quote(text));
        if (value == null || value instanceof Number || value instanceof Boolean) return out.append(value);
        String comma = "";
        if (value instanceof List<?> list) {
            out.append('[');
            for (Object each : list) {
                write(each, out.append(comma));
                comma = ",";
            }
            return out.append(']');
        }
        out.append('{');
        for (Map.Entry<?, ?> entry : (value instanceof Map<?, ?> map ? map : components((Record) value)).entrySet()) {
            if (entry.getValue() == null) continue;
            write(
                    entry.getValue(),
                    write(entry.getKey().toString(), out.append(comma)).append(':'));
            comma = ",";
        }
        return out.append('}');
    }

    private static Map<String, Object> components(Record record) {
        Map<String, Object> components = new LinkedHashMap<>();
        for (Field field : record.getClass().getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            try {
                field.setAccessible(true);
                components.put(field.getName(), field.get(record));
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return components;
    }

    @JSBody(params = "text", script = "return JSON.stringify(text);")
    private static native String quote(String text);
}
