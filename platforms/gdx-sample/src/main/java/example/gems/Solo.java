package example.gems;

import dev.millistep.World;
import dev.millistep.gdx.TickClock;
import dev.millistep.lockstep.Ending;
import dev.millistep.lockstep.LocalMatch;

/** One player against the clock. */
final class Solo implements Mode {
    private final LocalMatch match;
    private final TickClock clock;
    private final Controls controls = new Controls();

    Solo(LocalMatch match) {
        this.match = match;
        clock = new TickClock(match.world().tickRate());
    }

    @Override
    public int update(long millis) {
        controls.poll();
        for (int due = clock.due(millis); due > 0 && match.ending().isEmpty(); due--) {
            Commentary.hear(match.step(controls.input()));
            controls.taken();
            if (match.ending().isPresent()) Commentary.conclude(status(), world(), match.digest());
        }
        return match.ending().isEmpty() ? clock.fraction() : 1000;
    }

    @Override
    public World world() {
        return match.world();
    }

    @Override
    public int slot() {
        return 0;
    }

    @Override
    public String status() {
        return match.ending().map(Ending::message).orElse("practice");
    }

    @Override
    public String keys() {
        return Controls.KEYS;
    }

    @Override
    public void close() {
        match.close();
        match.recordingFailure().ifPresent(Commentary::warn);
    }
}
