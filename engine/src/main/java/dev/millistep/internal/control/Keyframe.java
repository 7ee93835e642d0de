package dev.millistep.internal.control;

import dev.millistep.Snapshot;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.DeltaWriter;
import dev.millistep.internal.snapshot.SavedState;
import dev.millistep.internal.snapshot.SnapshotFormat;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Pages;
import dev.millistep.internal.state.SavedRows;
import dev.millistep.internal.state.State;
import java.lang.reflect.Field;

/**
 * A world's saved bytes, without its geometry, in a form from which the next keyframe costs only what has changed. It is
 * immutable.
 */
public final class Keyframe {
    /** Read by reflection, for the reason that {@link WorldControl} gives. */
    private static final Field SAVED = findSaved();

    private final SavedRows rows;
    private final byte[] head;
    private final byte[] tail;

    /** Makes one of nothing, from which to make the first. */
    public Keyframe() {
        rows = new SavedRows();
        head = new byte[0];
        tail = head;
    }

    private Keyframe(SavedRows rows, int revision, long hash) {
        this.rows = rows;
        head = SnapshotFormat.writeHead(revision, new ByteWriter()).toArray();
        tail = new ByteWriter().unsigned(hash).toArray();
    }

    private static Field findSaved() {
        try {
            Field saved = Snapshot.class.getDeclaredField("saved");
            saved.setAccessible(true);
            return saved;
        } catch (NoSuchFieldException stripped) {
            throw new IllegalStateException("the field Snapshot.saved was removed or renamed in this build", stripped);
        }
    }

    private static Pages pagesOf(Snapshot snapshot) {
        try {
            return Pages.of(((SavedState) SAVED.get(snapshot)).image);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Snapshot.saved was made accessible, and is not", impossible);
        }
    }

    /** Returns the keyframe of a world as it stands. */
    public Keyframe next(WorldControl world) {
        State state = world.state;
        return new Keyframe(rows.at(Pages.of(state)), state.globals.get(Globals.ROW, Globals.REVISION), state.hash());
    }

    /** Returns the keyframe of a snapshot. */
    public Keyframe next(Snapshot snapshot) {
        int revision = snapshot.physicsRevision();
        return new Keyframe(rows.at(pagesOf(snapshot)), revision, snapshot.hash());
    }

    /** Returns about how many static bodies have been made or changed since this keyframe. */
    public int staticBodiesChanged(WorldControl world) {
        return rows.staticBodiesChanged(Pages.of(world.state));
    }

    /** Returns the same for a snapshot. */
    public int staticBodiesChanged(Snapshot snapshot) {
        return rows.staticBodiesChanged(pagesOf(snapshot));
    }

    /** Returns what {@link WorldControl#save} would have. */
    public byte[] toBytes() {
        ByteWriter out = new ByteWriter().raw(head, 0, head.length);
        rows.write(out);
        return out.raw(tail, 0, tail.length).toArray();
    }

    /** Returns those bytes as changes to an earlier keyframe's. */
    public DeltaWriter changesSince(Keyframe base) {
        DeltaWriter out = new DeltaWriter();
        out.add(head);
        rows.writeChanges(base.rows, base.head.length, out);
        out.add(tail);
        return out;
    }
}
