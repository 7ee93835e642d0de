package dev.millistep.teavm.runtime;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The self-test's replays. TeaVM has no resources in WebAssembly. */
public final class GoldenFiles {
    private GoldenFiles() {}

    static @Nullable InputStream open(String name) {
        String text = text();
        int line = text.indexOf(name + ' ');
        if (line < 0) return null;
        String base64 = text.substring(line + name.length() + 1, text.indexOf('\n', line));
        return new ByteArrayInputStream(Base64.getDecoder().decode(base64));
    }

    /** Has a line for each file, with its name and its bytes. The plug-in writes this method. */
    private static native String text();
}
