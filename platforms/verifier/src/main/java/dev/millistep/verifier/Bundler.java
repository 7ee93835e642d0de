package dev.millistep.verifier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.viewer.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Runs in the build, and puts all of the page in one file, which so works from a disk and needs no network. */
public final class Bundler {
    private Bundler() {}

    /** Takes the module's folder. */
    public static void main(String[] args) throws IOException {
        Path page = Path.of(args[0], "src/main/page");
        Path target = Path.of(args[0], "target");
        String worker = Files.readString(target.resolve("wasm/classes.wasm-runtime.js")) + ";\n"
                + Files.readString(page.resolve("worker.js"));
        String parts = part("worker", worker.getBytes(UTF_8))
                + part("wasm", Files.readAllBytes(target.resolve("wasm/classes.wasm")))
                + part("viewer", Page.withoutData().getBytes(UTF_8))
                + "<script type=\"module\">" + Files.readString(page.resolve("page.js")) + "</script>";
        Files.writeString(
                target.resolve("verifier.html"),
                Files.readString(page.resolve("index.html")).replace("<!-- parts -->", parts));
    }

    private static String part(String id, byte[] bytes) {
        return "<script id=\"" + id + "\" type=\"text/plain\">"
                + Base64.getEncoder().encodeToString(bytes) + "</script>\n";
    }
}
