package dev.millistep.replay;

import dev.millistep.World;

/**
 * An open replay that plays in one world, forwards or back: for kill-cams, ghosts and a replay menu. One thread at a time
 * may use it. Only Millistep implements this interface, which may gain methods.
 *
 * <pre>{@code
 * try (Replay replay = Replays.open(file)) {
 *     while (replay.step()) draw(replay.world());
 * }
 * }</pre>
 *
 * <p>Each tick that is simulated is held against its recorded hash, but snapshots and keyframes are believed. So playing
 * proves nothing: {@link Replays#verify(java.nio.file.Path)} does. Ticks that the game rolled back are left out.
 */
public interface Replay extends AutoCloseable {
    /** Returns what the file says of itself. It simulates nothing. */
    ReplayInfo info();

    /**
     * Returns the world at {@link #tick()}, to read and not to change. It is the same object all along. A seek may end
     * the handles of entities and joints, so look them up again after one.
     *
     * @throws PlaybackException if the world of the first tick cannot be made
     */
    World world();

    /**
     * Returns the place in the replay, from {@link ReplayInfo#firstTick()} to {@link ReplayInfo#lastTick()}. It is the
     * world's own tick, unless the game restored a snapshot from beyond its rollback window: that counts as one tick on.
     */
    long tick();

    /**
     * Plays the next tick, or returns false at the end.
     *
     * @throws PlaybackException if that tick is not as recorded or passes a limit. The replay stays where it was.
     */
    boolean step();

    /**
     * Goes to any tick, earlier or later. One outside the replay stands for the nearer end.
     *
     * @throws PlaybackException if a tick on the way is not as recorded or passes a limit. The replay stays where it was.
     */
    void seek(long tick);

    /** Closes the file. The world stays as it is, and becomes the caller's to change. Closing again does nothing. */
    @Override
    void close();
}
