package example.sumo;

import dev.millistep.World;
import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.Event;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.LossyTransport;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.UdpTransport;
import java.awt.GraphicsEnvironment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plays sumo against bots, or against other machines. */
@Command(
        name = "sumo",
        sortOptions = false,
        description = "Shove the others off the platform. Without --listen or --server, they are bots on this machine.",
        footer = {
            "",
            "Two players on one machine:",
            "  sumo --slot 0 --listen 127.0.0.1:7000 --peers 127.0.0.1:7000,127.0.0.1:7001",
            "  sumo --slot 1 --listen 127.0.0.1:7001 --peers 127.0.0.1:7000,127.0.0.1:7001",
            "",
            "The same through 'millistep serve':",
            "  sumo --slot 0 --server 127.0.0.1:7700",
            "  sumo --slot 1 --server 127.0.0.1:7700"
        })
public final class Main implements Callable<Integer> {
    @Option(names = "--listen", paramLabel = "HOST:PORT", description = "Plays over UDP. Port 0 picks a free one.")
    private @Nullable String listen;

    @Option(
            names = "--peers",
            paramLabel = "LIST",
            description = "Every slot's HOST:PORT, with commas (default: asks).")
    private @Nullable String peers;

    @Option(names = "--server", paramLabel = "HOST:PORT", description = "Plays through a match server.")
    private @Nullable String server;

    @Option(names = "--ticket", paramLabel = "FILE", description = "Has the ticket for a server with a secret.")
    private @Nullable Path ticket;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Loses some datagrams, in each direction.")
    private int lossPercent;

    @Option(names = "--slot", paramLabel = "N", description = "Your slot (default: 0).")
    private int slot;

    @Option(
            names = "--players",
            paramLabel = "N",
            description =
                    "How many start; further peers may join late (default: all peers, 2 with a server, or 4 with bots).")
    private @Nullable Integer players;

    @Option(names = "--match", paramLabel = "ID", description = "The match's id, which also seeds it.")
    private String id = "friendly";

    @Option(names = "--seconds", paramLabel = "N", description = "How long it lasts (default: 60).")
    private int seconds = 60;

    @Option(names = "--record", paramLabel = "FILE", description = "Records a replay.")
    private @Nullable Path record;

    @Option(names = "--headless", description = "Opens no window, and lets a bot play your slot.")
    private boolean headless;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    private final Metronome metronome = new Metronome();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        try {
            if (seconds < 1 || seconds > 3600) throw new IllegalArgumentException("--seconds must be 1 to 3600");
            if (peers != null && listen == null) throw new IllegalArgumentException("--peers needs --listen");
            if (peers != null && server != null) throw new IllegalArgumentException("give --peers or --server");
            if (ticket != null && server == null) throw new IllegalArgumentException("--ticket needs --server");
            if (!headless && GraphicsEnvironment.isHeadless()) {
                throw new IllegalArgumentException("there is no display; --headless lets a bot play");
            }
            Ending.Reason reason = listen == null && server == null ? playBots() : playOnline();
            return reason == Ending.Reason.FINISHED || reason == Ending.Reason.CLOSED ? 0 : 1;
        } catch (IOException | IllegalArgumentException failure) {
            String note = failure instanceof FileAlreadyExistsException ? " already exists" : "";
            if (failure instanceof NoSuchFileException) note = " does not exist";
            System.err.println("sumo: " + failure.getMessage() + note);
            return 2;
        }
    }

    private Match match(int slots) {
        if (slot < 0 || slot >= slots) throw new IllegalArgumentException("--slot must be 0 to " + (slots - 1));
        return Match.of(id, id.hashCode(), players == null ? slots : players)
                .withSlots(slots)
                .withSettings(Sumo.settings(seconds));
    }

    private Ending.Reason playBots() throws IOException, InterruptedException {
        Match match = match(players == null ? 4 : players);
        List<Bot> bots = IntStream.range(0, match.slots())
                .mapToObj(i -> new Bot(i, match.seed()))
                .toList();
        LocalMatch local = new LocalMatch(new Sumo(), match);
        if (record != null) local.record(record);
        try (Window window = headless ? null : new Window(slot)) {
            while (local.ending().isEmpty() && (window == null || !window.closed())) {
                int[][] inputs =
                        bots.stream().map(bot -> bot.input(local.world())).toArray(int[][]::new);
                if (window != null) {
                    metronome.next();
                    inputs[slot] = window.input();
                    window.forgetTaps();
                }
                List<Event> events = local.step(inputs);
                if (window != null) window.draw(local.world(), events, "against bots");
            }
            local.close();
            local.recordingFailure().ifPresent(Main::warn);
            return conclude(local.ending().orElseThrow(), local.world(), local.digest(), window);
        }
    }

    private Ending.Reason playOnline() throws IOException, InterruptedException {
        try (UdpTransport udp = UdpTransport.bind(listen == null ? new InetSocketAddress(0) : address(listen))) {
            System.out.println("listening on port " + udp.address().getPort());
            List<InetSocketAddress> addresses = server != null
                    ? List.of()
                    : Stream.of((peers == null ? askForPeers() : peers).split(","))
                            .map(Main::address)
                            .toList();
            Match match = match(server == null ? addresses.size() : players == null ? 2 : players);
            Session.Builder<InetSocketAddress> builder = Session.builder(
                    new Sumo(), match, LossyTransport.around(udp).loss(lossPercent));
            for (int other = 0; other < addresses.size(); other++) builder.peer(other, addresses.get(other));
            if (server != null && ticket == null) builder.server(address(server));
            if (server != null && ticket != null) builder.server(address(server), Files.readString(ticket));
            if (record != null) builder.record(record);
            Session<InetSocketAddress> session = builder.play(slot);
            Bot bot = new Bot(slot, match.seed());
            try (Window window = headless ? null : new Window(slot)) {
                while (session.ending().isEmpty() && (window == null || !window.closed())) {
                    long millis = metronome.next();
                    int[] input = window == null ? bot.input(session.world()) : window.input();
                    List<Event> events = session.advance(millis, input);
                    if (window == null) continue;
                    if (session.tookInput()) window.forgetTaps();
                    window.draw(session.world(), events, status(session, match));
                }
                session.close();
                session.recordingFailure().ifPresent(Main::warn);
                System.out.println("network: " + session.stats());
                return conclude(session.ending().orElseThrow(), session.world(), session.digest(), window);
            }
        }
    }

    private static String status(Session<?> session, Match match) {
        if (!session.running()) return "waiting for the others";
        if (!session.waitingFor().isEmpty()) return "waiting for slots " + session.waitingFor();
        int ping = IntStream.range(0, match.slots())
                .flatMap(i -> session.stats().ping(i).stream())
                .max()
                .orElse(session.stats().serverPing().orElse(0));
        return "ping " + ping + " ms, " + session.stats().rollbacks() + " rollbacks";
    }

    private Ending.Reason conclude(Ending ending, World world, String digest, @Nullable Window window)
            throws InterruptedException {
        System.out.println(ending);
        System.out.println("hash: " + HexFormat.of().toHexDigits(world.hash()));
        System.out.println("digest: " + digest);
        while (window != null && !window.closed()) {
            window.draw(world, List.of(), ending.message());
            metronome.next();
        }
        return ending.reason();
    }

    private static void warn(IOException failure) {
        System.err.println("sumo: the recording stopped early: " + failure.getMessage());
    }

    private static String askForPeers() throws IOException {
        System.out.println("Every slot's HOST:PORT, with commas:");
        String line = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        if (line == null) throw new IOException("no addresses were given");
        return line;
    }

    private static InetSocketAddress address(String text) {
        Matcher parts = Pattern.compile("(.+):(\\d{1,5})").matcher(text.strip());
        if (!parts.matches()) throw new IllegalArgumentException("'" + text + "' is not HOST:PORT");
        return new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    }
}
