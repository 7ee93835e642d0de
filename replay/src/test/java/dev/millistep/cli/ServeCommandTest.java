package dev.millistep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Brawl;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.UdpTransport;
import dev.millistep.server.Tickets;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ServeCommandTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";
    private static final String ANY_PORT = "127.0.0.1:0";

    @TempDir
    Path folder;

    private static int portIn(String line) {
        return Integer.parseInt(line.replaceAll(".* port ", ""));
    }

    private static HttpURLConnection get(int port, String path) throws IOException {
        return (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
    }

    @Test
    void itRefereesAnswersItsMonitorAndLetsAMatchFinishAfterSigterm() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "\uFEFF" + SECRET + "\r\n");
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Rules.class.getName()), Brawl.class.getName());
        List<String> command = Cli.java();
        command.addAll(List.of("serve", "--listen", ANY_PORT, "--http", ANY_PORT, "--secret-file", secret.toString()));
        command.addAll(List.of("--rules", folder.toString(), "--drain-seconds", "60", "--timeout-seconds", "60"));
        Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
        try (BufferedReader err = process.errorReader();
                UdpTransport udp = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0))) {
            int http = portIn(err.readLine());
            InetSocketAddress server = new InetSocketAddress("127.0.0.1", portIn(err.readLine()));
            assertThat(List.of(
                            get(http, "/health").getResponseCode(),
                            get(http, "/x").getResponseCode()))
                    .containsExactly(200, 404);
            Match match = Brawl.match(1, 60);
            String ticket = Tickets.of(SECRET.getBytes(UTF_8), "brawl", "1")
                    .player(match, 0, Instant.now().plusSeconds(600));
            Session<InetSocketAddress> session = Session.builder(new Brawl(), match, udp)
                    .server(server, ticket)
                    .timeout(60_000)
                    .play(0);
            boolean signalled = false;
            for (; session.ending().isEmpty(); Thread.sleep(33)) {
                session.advance(System.nanoTime() / 1_000_000, 0, 0, 1);
                if (signalled || session.confirmedTick() == 0) continue;
                assertThat(get(http, "/metrics").getInputStream())
                        .asString(UTF_8)
                        .contains("millistep_matches 1.0", "millistep_matches_ended_total 0.0");
                signalled = process.toHandle().destroy();
                assertThat(err.readLine()).isEqualTo("stopping; matches running: 1");
                assertThat(get(http, "/health").getResponseCode()).isEqualTo(503);
            }
            assertThat(session.ending().orElseThrow().reason()).isEqualTo(Reason.FINISHED);
            assertThat(process.waitFor()).isZero();
            assertThat(process.inputReader().readLine())
                    .contains(session.digest())
                    .isEqualTo(Files.readString(folder.resolve("matches/brawl.json"))
                            .strip());
        } finally {
            process.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--listen, 0.0.0.0:0, loopback only",
        "--listen, 7700, must be like",
        "--listen, 127.0.0.1:70000, must be like",
        "--listen, 127.0.0.1, must be like",
        "--store, replays, --store needs --rules",
        "--timeout-seconds, 0, from 1 to 600"
    })
    void wrongOptionsAreRefusedBeforeItListens(String flag, String value, String complaint) {
        Cli refused = flag.equals("--listen")
                ? Cli.run("serve", flag, value)
                : Cli.run("serve", "--listen", ANY_PORT, flag, value);
        assertThat(refused.status()).isEqualTo(ExitStatus.USAGE);
        assertThat(refused.err()).contains(complaint);
    }

    @Test
    void aSecretThatIsShortOrNotTextIsRefusedAndNotShown() throws IOException {
        for (byte[] content :
                List.of("hunter2".getBytes(UTF_8), ("hunter2\n" + SECRET).getBytes(UTF_8), new byte[64])) {
            Cli refused = Cli.run(
                    "serve", "--listen", ANY_PORT, "--secret-file", Files.write(folder.resolve("secret"), content));
            assertThat(refused.status()).isEqualTo(ExitStatus.USAGE);
            assertThat(refused.err()).contains("one line of 32 to 1024").doesNotContain("hunter2");
        }
    }
}
