package dev.millistep;

import dev.millistep.SnapshotException.Reason;
import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.diff.SnapshotDiff;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.revisions.Migration;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.snapshot.MissingShapeException;
import dev.millistep.internal.snapshot.SavedState;
import dev.millistep.internal.snapshot.SnapshotFormat;
import dev.millistep.internal.snapshot.TooNewException;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.state.Geometries;
import dev.millistep.internal.state.State;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Everything in a world at one moment: its options, bodies, queued commands, events, fields and random generator. Any
 * number of threads may read or restore one, as long as none is filling it again.
 */
public final class Snapshot {
    private static final long DEFAULT_MAX_MEMORY = 1L << 30;

    /** {@code Keyframe} reads this by name, so that no public member has to lead to it. */
    final SavedState saved = new SavedState();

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
        return fromBytes(bytes, maxMemory, Collections.emptyList());
    }

    /**
     * Reads what {@link #toBytes(Collection)} wrote, taking the shapes that were left out from {@code known}. The shapes that
     * the snapshot uses count towards the {@code maxMemory} bytes.
     *
     * @throws SnapshotException if the bytes are damaged or too new, need over {@code maxMemory} bytes, or leave out a shape
     *     that is not known
     */
    public static Snapshot fromBytes(byte[] bytes, long maxMemory, Collection<Shape> known) {
        if (!SnapshotFormat.hasSignature(bytes)) {
            throw new SnapshotException(Reason.DAMAGED, "These bytes are not a Millistep snapshot.");
        }
        try {
            return of(World.load(bytes, maxMemory, byId(known)::get));
        } catch (MissingShapeException e) {
            throw new SnapshotException(
                    Reason.MISSING_SHAPE,
                    "The snapshot leaves out the shape " + Names.printable(e.id)
                            + ": it is cut short, or needs a level that" + " was not supplied.");
        } catch (TooNewException e) {
            throw new SnapshotException(Reason.UNSUPPORTED, e.problem());
        } catch (MalformedException e) {
            throw new SnapshotException(Reason.DAMAGED, "The snapshot is damaged: " + e.problem() + ".");
        } catch (ContractException e) {
            throw new SnapshotException(Reason.DAMAGED, "The snapshot breaks the contract: " + e.getMessage());
        } catch (LimitException e) {
            throw new SnapshotException(
                    Reason.TOO_LARGE, "The snapshot needs more than " + maxMemory + " bytes of memory.");
        }
    }

    /** Returns canonical bytes: equal worlds give equal bytes, on any machine and whatever their history. */
    public byte[] toBytes() {
        return toBytes(Collections.emptyList());
    }

    /**
     * Returns the same bytes with only the ids of some hulls, meshes and heightfields, for a reader that has those already:
     * see {@link #fromBytes(byte[], long, Collection)}.
     */
    public byte[] toBytes(Collection<Shape> leftOut) {
        Map<String, Geometry> known = byId(leftOut);
        return SnapshotFormat.write(filled("toBytes").copy(), geometry -> !known.containsKey(geometry.id));
    }

    private static Map<String, Geometry> byId(Collection<Shape> shapes) {
        Map<String, Geometry> byId = new TreeMap<>();
        for (Shape shape : shapes) {
            if (shape.geometry != null) {
                byId.put(shape.id(), shape.geometry);
            }
        }
        return byId;
    }

    /** Returns the world's {@link World#shapes()}. A snapshot shares them with the world, and copies none. */
    public List<Shape> shapes() {
        return Shape.listOf(Geometries.allIn(filled("shapes").image));
    }

    /** Returns the world's {@link World#tick()}. */
    public long tick() {
        return filled("tick").tick;
    }

    /** Returns the world's {@link World#hash()}. */
    public long hash() {
        return filled("hash").hash;
    }

    /** Returns the world's {@link World#physicsRevision()}. */
    public int physicsRevision() {
        return filled("physicsRevision").physicsRevision;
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
        int own = filled("withPhysicsRevision").physicsRevision;
        ContractException.newCheck()
                .call("withPhysicsRevision", null)
                .range("revision", revision, own, Revisions.NEWEST);
        State copy = saved.copy();
        if (own < revision) {
            Migration.toRevision2(copy);
            new BodyFactory(copy).reweighAll();
        }
        return of(copy);
    }

    /**
     * Names the first 100 values that differ from those of another snapshot, and none if the two are equal. The game's
     * own values come before the physics that follows from them.
     */
    public List<Difference> diff(Snapshot other) {
        SnapshotDiff diff = new SnapshotDiff(World.open(filled("diff")), World.open(other.filled("diff")));
        return diff.find().stream().map(Difference::of).collect(Lists.unmodifiable());
    }

    @Override
    public String toString() {
        return saved.image.isEmpty()
                ? "empty snapshot"
                : "snapshot of tick " + saved.tick + ", hash " + Long.toHexString(saved.hash);
    }

    private SavedState filled(String call) {
        if (saved.image.isEmpty()) {
            throw SavedState.refuseEmpty(ContractException.newCheck(), call);
        }
        return saved;
    }

    private static Snapshot of(State state) {
        Snapshot snapshot = new Snapshot();
        snapshot.saved.fill(state);
        return snapshot;
    }
}
