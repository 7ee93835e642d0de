package example.sumo;

import dev.millistep.World;
import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Session;
import dev.millistep.teavm.WebSocketTransport;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Performance;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.html.HTMLButtonElement;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLInputElement;

/** Plays one of two slots of sumo in a browser's tab. */
public final class Tab {
    private static final HTMLDocument PAGE = HTMLDocument.current();
    private static final double FRAME_MILLIS = 1000.0 / World.TICKS_PER_SECOND;

    private final Set<String> keys = new HashSet<>();
    private final int slot = Integer.parseInt(field("slot").getValue());
    private final Ring ring = new Ring((HTMLCanvasElement) PAGE.getElementById("ring"), slot);
    private final WebSocketTransport transport;
    private final Session<String> session;
    private final @Nullable Bot bot;
    private double due = Performance.now();

    private Tab() throws IOException {
        String id = field("match").getValue();
        String server = field("server").getValue().trim();
        String ticket = field("ticket").getValue().trim();
        Match match = Match.of(id, id.hashCode(), 2)
                .withSettings(Sumo.settings(Integer.parseInt(field("seconds").getValue())));
        transport = new WebSocketTransport(server);
        Session.Builder<String> builder = Session.builder(new Sumo(), match, transport);
        session = (ticket.isEmpty() ? builder.server(server) : builder.server(server, ticket)).play(slot);
        bot = field("bot").isChecked() ? new Bot(slot, match.seed()) : null;
        PAGE.addEventListener("keydown", (KeyboardEvent event) -> keys.add(event.getCode()));
        PAGE.addEventListener("keyup", (KeyboardEvent event) -> keys.remove(event.getCode()));
    }

    public static void main(String[] args) {
        PAGE.getElementById("lobby").addEventListener("submit", event -> {
            event.preventDefault();
            try {
                new Tab().frame();
                PAGE.getElementById("lobby").setHidden(true);
            } catch (IOException | IllegalArgumentException wrong) {
                say(String.valueOf(wrong.getMessage()));
            }
        });
        ((HTMLButtonElement) PAGE.getElementById("play")).setDisabled(false);
    }

    private void frame() {
        session.advance((long) Performance.now(), bot == null ? input() : bot.input(session.world()));
        Ending ending = session.ending().orElse(null);
        if (ending != null) {
            session.close();
            transport.close();
            say(ending + "\ndigest: " + session.digest());
            return;
        }
        if (session.running()) {
            ring.draw(session.world());
            say("points " + Arrays.toString(session.world().state().getInts("points")));
        } else {
            say("waiting for the other player");
        }
        // It makes up for up to four late frames.
        due = Math.max(due + FRAME_MILLIS, Performance.now() - 4 * FRAME_MILLIS);
        Window.setTimeout(this::frame, Math.max(0, due - Performance.now()));
    }

    private int[] input() {
        int x = down("ArrowRight") - down("ArrowLeft");
        int z = down("ArrowDown") - down("ArrowUp");
        return new int[] {x * Sumo.FULL_STICK, z * Sumo.FULL_STICK, down("Space")};
    }

    private int down(String key) {
        return keys.contains(key) ? 1 : 0;
    }

    private static HTMLInputElement field(String id) {
        return (HTMLInputElement) PAGE.getElementById(id);
    }

    private static void say(String text) {
        PAGE.getElementById("status").setTextContent(text);
    }
}
