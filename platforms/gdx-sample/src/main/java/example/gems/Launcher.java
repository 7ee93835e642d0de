package example.gems;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.LossyTransport;
import dev.millistep.lockstep.MatchReplay;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.UdpTransport;
import dev.millistep.replay.PlaybackException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Starts Gems on a desktop. */
@Command(
        name = "gems",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Take more gems than the other player. With no options, you practise alone.",
        footer = {
            "",
            "Two players on one machine:",
            "  gems --slot 0 --listen 127.0.0.1:7000 --peer 127.0.0.1:7001",
            "  gems --slot 1 --listen 127.0.0.1:7001 --peer 127.0.0.1:7000"
        })
public final class Launcher implements Callable<Integer> {
    static final class Network {
        @Option(names = "--slot", required = true, paramLabel = "N", description = "0 is red, and 1 is blue.")
        int slot;

        @Option(names = "--listen", required = true, paramLabel = "HOST:PORT", description = "Your UDP address.")
        InetSocketAddress listen;

        @Option(names = "--peer", required = true, paramLabel = "HOST:PORT", description = "The other player's.")
        InetSocketAddress peer;

        @Option(names = "--delay", paramLabel = "MILLIS", description = "Delays datagrams, in each direction.")
        int delay;

        @Option(names = "--loss", paramLabel = "PERCENT", description = "Loses some, in each direction.")
        int loss;
    }

    @ArgGroup(exclusive = false)
    private @Nullable Network network;

    @Option(names = "--seconds", paramLabel = "N", description = "How long it lasts, for both (default: 60).")
    private int seconds = 60;

    @Option(names = "--record", paramLabel = "FILE", description = "Records a replay.")
    private @Nullable Path record;

    @Option(names = "--watch", paramLabel = "FILE", description = "Plays a replay.")
    private @Nullable Path watch;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Launcher())
                .registerConverter(InetSocketAddress.class, Launcher::address)
                .execute(args));
    }

    @Override
    public Integer call() {
        try {
            if (seconds < 1 || seconds > Gems.MAX_SECONDS) {
                throw new IllegalArgumentException("--seconds must be 1 to " + Gems.MAX_SECONDS);
            }
            if (watch != null && (network != null || record != null)) {
                throw new IllegalArgumentException("--watch goes with no other option");
            }
            if (watch != null) {
                show(new Watching(MatchReplay.open(watch, Gems::new)));
            } else if (network != null) {
                play(network);
            } else {
                LocalMatch match = new LocalMatch(new Gems(), Gems.match(1, seconds));
                show(new Solo(record == null ? match : match.record(record)));
            }
            return 0;
        } catch (IOException | IllegalArgumentException | PlaybackException | GdxRuntimeException failure) {
            String note = failure instanceof FileAlreadyExistsException ? " already exists" : "";
            if (failure instanceof NoSuchFileException) note = ": no such folder";
            System.err.println("gems: " + failure.getMessage() + note);
            return 2;
        }
    }

    private void play(Network link) throws IOException {
        if (link.slot != 0 && link.slot != 1) throw new IllegalArgumentException("--slot must be 0 or 1");
        try (UdpTransport udp = UdpTransport.bind(link.listen)) {
            LossyTransport<InetSocketAddress> far =
                    LossyTransport.around(udp).delay(link.delay).loss(link.loss);
            Session.Builder<InetSocketAddress> session = Session.builder(new Gems(), Gems.match(2, seconds), far)
                    .peer(1 - link.slot, link.peer)
                    .timeout(30_000);
            if (record != null) session.record(record);
            show(new Online(session.play(link.slot), link.slot));
            far.flush();
        }
    }

    /** Returns when the window has closed. */
    private static void show(Mode mode) {
        try (mode) {
            Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
            window.setTitle("Gems");
            window.setWindowedMode(960, 540);
            window.setBackBufferConfig(8, 8, 8, 0, 24, 0, 0);
            // Where there is no vertical sync, this keeps it from taking a whole core.
            window.setForegroundFPS(Math.max(60, Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate + 1));
            window.disableAudio(true);
            Game game = new Game() {
                @Override
                public void create() {
                    setScreen(new GemsScreen(mode));
                    System.out.println("the window is open");
                }

                @Override
                public void dispose() {
                    getScreen().dispose();
                }
            };
            new Lwjgl3Application(game, window);
        }
    }

    private static InetSocketAddress address(String text) {
        URI uri = URI.create("udp://" + text.strip());
        if (uri.getPort() < 0) throw new TypeConversionException("'" + text + "' is not HOST:PORT");
        InetSocketAddress address = new InetSocketAddress(uri.getHost(), uri.getPort());
        if (address.isUnresolved()) throw new TypeConversionException("no host is named " + uri.getHost());
        return address;
    }
}
