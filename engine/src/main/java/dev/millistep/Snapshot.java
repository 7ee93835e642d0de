package dev.millistep;

import dev.millistep.internal.revisions.Migration;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Image;
import dev.millistep.internal.state.State;
import java.util.List;

/**
 * Everything in a world at one moment: its options, bodies, queued commands, events, fields and random generator. Any
 * number of threads may read or restore one, as long as none is filling it again.
 */
public final class Snapshot {
    private static final long DEFAULT_MAX_MEMORY = 1L << 30;

    final Image image = new Image();
    int entityCount;
    int rowCount;

    private long tick;
    private long hash;
    private int physicsRevision;

    /**
     * Makes an empty snapshot for {@link World#snapshot(Snapshot)} to fill. Until then, using it throws
     * {@link ContractException}.
     */
    public Snapshot() {}

    /**
     * Reads what {@link #toBytes()} wrote, in this process or another. The bytes need not be trusted.
     *
     * @throws SnapshotException if they are damaged or too new, or the snapshot would take over 1 GiB of memory
     */
    public static Snapshot fromBytes(byte[] bytes) {
        return fromBytes(bytes, DEFAULT_MAX_MEMORY);
    }

    /**
     * Reads what {@link #toBytes()} wrote, with a limit on the memory that the snapshot may take. A world that
     * restores it takes about as much again.
     *
     * @throws SnapshotException if the bytes are damaged or too new, or need over {@code maxMemory} bytes
     */
    public static Snapshot fromBytes(byte[] bytes, long maxMemory) {
        Snapshot snapshot = new Snapshot();
        snapshot.fill(SnapshotFormat.read(bytes, maxMemory));
        return snapshot;
    }

    /** Returns canonical bytes: equal worlds give equal bytes, on any machine and whatever their history. */
    public byte[] toBytes() {
        requireFilled("toBytes");
        State copy = new State();
        copy.restore(image);
        return SnapshotFormat.write(copy);
    }

    /** Returns the world's {@link World#tick()}. */
    public long tick() {
        requireFilled("tick");
        return tick;
    }

    /** Returns the world's {@link World#hash()}. */
    public long hash() {
        requireFilled("hash");
        return hash;
    }

    /** Returns the world's {@link World#physicsRevision()}. */
    public int physicsRevision() {
        requireFilled("physicsRevision");
        return physicsRevision;
    }

    /**
     * Returns the same moment under a later physics revision, and leaves this snapshot as it is. Every read is the same,
     * and so are queued commands, what sleeps, what touches and what is in a sensor, so no event is repeated. The hash
     * differs, and so does the future.
     *
     * @param revision from this snapshot's own up to {@link World#newestPhysicsRevision()}
     * @throws ContractException if the snapshot is empty, or the revision is out of that range
     */
    public Snapshot withPhysicsRevision(int revision) {
        requireFilled("withPhysicsRevision");
        new Check().call("withPhysicsRevision", null).range("revision", revision, physicsRevision, Revisions.NEWEST);
        State copy = new State();
        copy.restore(image);
        if (physicsRevision < revision) {
            Migration.toRevision2(copy);
        }
        Snapshot moved = new Snapshot();
        moved.fill(copy);
        return moved;
    }

    /**
     * Names the first 100 values that differ from those of another snapshot, and none if the two are equal. The game's
     * own values come before the physics that follows from them.
     */
    public List<Difference> diff(Snapshot other) {
        return new SnapshotDiff(opened(), other.opened()).find();
    }

    @Override
    public String toString() {
        return image.isEmpty() ? "empty snapshot" : "snapshot of tick " + tick + ", hash " + Long.toHexString(hash);
    }

    void fill(State state) {
        hash = state.save(image);
        tick = state.globals.tick();
        physicsRevision = state.globals.get(Globals.ROW, Globals.REVISION);
        entityCount = state.entities.aliveCount();
        rowCount = state.rowCount();
    }

    void requireFilled(String call) {
        if (image.isEmpty()) {
            throw new ContractException(call, "", "snapshot", "the snapshot is empty. Fill it with World.snapshot.");
        }
    }

    /** Returns a private copy of its tables, to read and not to step. */
    private Internals opened() {
        requireFilled("diff");
        Internals copy = new Internals();
        copy.state.restore(image);
        return copy;
    }
}
