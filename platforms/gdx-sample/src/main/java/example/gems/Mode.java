package example.gems;

import dev.millistep.World;

/** What moves the world that the window shows: a match or a replay. */
interface Mode extends AutoCloseable {
    World world();

    /** Reads the keys and plays the ticks that are due. Returns the fraction of the tick to draw, from 0 to 1000. */
    int update(long millis);

    /** The slot that the camera follows. */
    int slot();

    String status();

    String keys();

    @Override
    void close();
}
