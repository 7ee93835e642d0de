package dev.millistep.bench;

import dev.millistep.Vec;
import java.util.List;
import java.util.function.IntSupplier;

/** A {@link Layout} loaded into one engine. */
interface Simulator extends AutoCloseable {
    /** Runs one tick's script and steps by 1/30 s. */
    void advance();

    /** Returns where the body with this index in the layout is, in Millistep's units. */
    Vec position(int body);

    /** Returns a job, good for one use, that finds each ray's first hit and counts the rays that have one. */
    IntSupplier prepare(List<SightLine> rays);

    @Override
    void close();
}
