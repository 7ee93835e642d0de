package dev.millistep.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.UdpTransport;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the guide's classes as they stand on the page, and runs them. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class NetworkingGuideTest {
    private static final String LOOPBACK = "127.0.0.1";

    /** A class in the guide's own package hides Swing's, so that its game draws without a display. */
    private static final String WINDOW = """
            public class JFrame extends javax.swing.JPanel {
                static final int EXIT_ON_CLOSE = 3;
                JFrame(String title) { super(new java.awt.BorderLayout()); }
                void setTitle(String title) { System.out.println(title); System.exit(0); }
                void setDefaultCloseOperation(int operation) {}
                void addWindowListener(java.awt.event.WindowListener listener) {}
                public void repaint() {
                    if (getComponentCount() == 0) return;
                    doLayout();
                    paint(new java.awt.image.BufferedImage(500, 540, 1).getGraphics());
                }
            }""";

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void compile() throws IOException {
        List<String> classes = new ArrayList<>();
        for (Snippet snippet : Snippet.all()) {
            if (snippet.isOfNetworkingGuide()) classes.add(snippet.text());
        }
        assertThat(classes).map(NetworkingGuideTest::className).containsExactly("Marbles", "Trial", "Play");
        compile(classes);
        classes.add(WINDOW);
        compile(classes);
    }

    private void compile(List<String> classes) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath(), "-d", folder.toString()));
        for (String source : classes) {
            arguments.add(Files.writeString(folder.resolve(className(source) + ".java"), source)
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : started) process.destroyForcibly().waitFor();
    }

    @Test
    void theTrialPrintsWhatItsCommentSays() throws IOException, InterruptedException {
        start("Trial").waitFor();
        String promised = find("println.*// (.+)", Files.readString(folder.resolve("Trial.java")));
        assertThat(folder.resolve("output")).content().contains(promised);
    }

    @Test
    void theWindowWinsOverUdpAgainstAPlayerWhoRollsOff() throws Exception {
        InetSocketAddress theirs;
        try (UdpTransport udp = UdpTransport.bind(new InetSocketAddress(LOOPBACK, 0));
                URLClassLoader guide = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            try (UdpTransport free = UdpTransport.bind(new InetSocketAddress(LOOPBACK, 0))) {
                theirs = free.address();
            }
            Process window = start(
                    "Play",
                    0,
                    LOOPBACK,
                    theirs.getPort(),
                    LOOPBACK,
                    udp.address().getPort());
            Rules marbles = (Rules) guide.loadClass("Marbles").getConstructor().newInstance();
            Session<InetSocketAddress> session = Session.builder(marbles, Match.of("first", 1, 2), udp)
                    .peer(0, theirs)
                    .play(1);
            while (!window.waitFor(33, TimeUnit.MILLISECONDS)) session.advance(System.nanoTime() / 1_000_000, 0, 1);
        }
        assertThat(folder.resolve("output")).content().contains("slot 0 wins").doesNotContain("Exception");
    }

    private Process start(Object... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-Djava.awt.headless=true", "-cp", classPath()));
        for (Object argument : arguments) command.add(argument.toString());
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        started.add(process);
        return process;
    }

    private String classPath() {
        return folder + File.pathSeparator + System.getProperty("java.class.path");
    }

    private static String className(String source) {
        return find("public class (\\w+)", source);
    }

    private static String find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
