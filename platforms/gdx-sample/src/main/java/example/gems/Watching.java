package example.gems;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.millistep.World;
import dev.millistep.gdx.TickClock;
import dev.millistep.lockstep.MatchReplay;
import dev.millistep.replay.PlaybackException;
import org.jspecify.annotations.Nullable;

/** Plays a replay. */
final class Watching implements Mode {
    private static final int SEEK_SECONDS = 5;

    private final MatchReplay replay;
    private final TickClock clock;
    private int slot;
    private boolean paused;
    private boolean ended;
    private @Nullable String fault;

    Watching(MatchReplay replay) {
        this.replay = replay;
        clock = new TickClock(replay.world().tickRate());
    }

    @Override
    public int update(long millis) {
        if (Gdx.input.isKeyJustPressed(Keys.SPACE)) paused = !paused;
        if (Gdx.input.isKeyJustPressed(Keys.TAB)) {
            slot = (slot + 1) % replay.match().slots();
        }
        try {
            if (Gdx.input.isKeyJustPressed(Keys.LEFT)) seek(-SEEK_SECONDS);
            if (Gdx.input.isKeyJustPressed(Keys.RIGHT)) seek(SEEK_SECONDS);
            for (int due = clock.due(millis); due > 0 && moving(); due--) {
                ended = !replay.step();
                if (ended) Commentary.conclude(status(), world(), replay.digest());
            }
        } catch (PlaybackException failure) {
            fault = failure.getMessage();
        }
        return moving() ? clock.fraction() : 1000;
    }

    private boolean moving() {
        return !paused && !ended && fault == null;
    }

    private void seek(int seconds) {
        ended = false;
        fault = null;
        replay.seek(replay.tick() + (long) seconds * world().tickRate());
    }

    @Override
    public World world() {
        return replay.world();
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public String status() {
        if (fault != null) return fault;
        if (ended) return replay.result().orElse("the replay stops here");
        return paused ? "replay, paused" : "replay";
    }

    @Override
    public String keys() {
        return "Space: pause    left, right: seek    Tab: other player";
    }

    @Override
    public void close() {
        replay.close();
    }
}
