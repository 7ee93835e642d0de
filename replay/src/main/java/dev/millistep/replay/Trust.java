package dev.millistep.replay;

import dev.millistep.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The snapshots that a caller vouches for. A replay that starts from a snapshot, or restores one whole, can put anything
 * in it, so it verifies only if that snapshot is one of these. Instances are immutable.
 */
public final class Trust {
    private static final Trust NONE = new Trust(List.of(), false);
    private static final Trust ANY = new Trust(List.of(), true);

    private final List<byte[]> snapshots;
    private final boolean any;

    private Trust(List<byte[]> snapshots, boolean any) {
        this.snapshots = snapshots;
        this.any = any;
    }

    /** Returns trust in no snapshot: the replay must reach every state from an empty world. */
    public static Trust none() {
        return NONE;
    }

    /** Returns trust in just these snapshots, as they are now, such as the level that the server handed out. */
    public static Trust of(Snapshot... snapshots) {
        List<byte[]> saved = new ArrayList<>();
        for (Snapshot snapshot : snapshots) {
            saved.add(snapshot.toBytes());
            // A replay keeps shapes apart, and its snapshots have only their ids.
            if (!snapshot.shapes().isEmpty()) saved.add(snapshot.toBytes(snapshot.shapes()));
        }
        return new Trust(saved, false);
    }

    /** Returns trust in every snapshot, for files that you made yourself. */
    public static Trust any() {
        return ANY;
    }

    /** Returns whether it vouches for the snapshot that has these {@linkplain Snapshot#toBytes() bytes}. */
    public boolean covers(byte[] snapshotBytes) {
        return any || snapshots.stream().anyMatch(saved -> Arrays.equals(saved, snapshotBytes));
    }
}
