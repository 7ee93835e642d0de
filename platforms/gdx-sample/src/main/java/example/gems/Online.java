package example.gems;

import dev.millistep.World;
import dev.millistep.gdx.TickClock;
import dev.millistep.lockstep.Session;

/** One of two players over the network. */
final class Online implements Mode {
    private final Session<?> session;
    private final int slot;
    private final TickClock clock;
    private final Controls controls = new Controls();
    private boolean concluded;

    Online(Session<?> session, int slot) {
        this.session = session;
        this.slot = slot;
        clock = new TickClock(session.world().tickRate());
    }

    @Override
    public int update(long millis) {
        controls.poll();
        for (int due = clock.due(millis); due > 0 && session.ending().isEmpty(); due--) {
            Commentary.hear(session.advance(millis, controls.input()));
            if (session.tookInput()) controls.taken();
        }
        if (session.ending().isPresent() && !concluded) {
            concluded = true;
            System.out.println("network: " + session.stats());
            Commentary.conclude(status(), world(), session.digest());
        }
        return session.tickFraction(millis);
    }

    @Override
    public World world() {
        return session.world();
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public String status() {
        if (session.ending().isPresent()) return session.ending().get().message();
        if (!session.running()) return "waiting for the other player";
        Session.Stats stats = session.stats();
        return "ping " + stats.ping(1 - slot).orElse(0) + " ms, " + stats.rollbacks() + " rollbacks";
    }

    @Override
    public String keys() {
        return Controls.KEYS;
    }

    @Override
    public void close() {
        session.close();
        session.recordingFailure().ifPresent(Commentary::warn);
    }
}
