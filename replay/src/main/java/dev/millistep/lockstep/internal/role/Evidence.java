package dev.millistep.lockstep.internal.role;

import dev.millistep.Difference;
import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.PeerLink;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.replay.internal.format.DesyncSide;
import dev.millistep.replay.internal.format.SnapshotFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says how this peer's first unconfirmed tick differs from another's, and saves both in a folder and in the recording. */
final class Evidence {
    private final Peer peer;
    private final int tick;
    private final Parcel ours;
    private final Map<Integer, Parcel> sides = new LinkedHashMap<>();

    Evidence(Peer peer) {
        this.peer = peer;
        this.tick = peer.timeline().confirmed();
        this.ours = Parcel.of(peer.timeline().frame(tick));
        sides.put(peer.slot(), ours);
    }

    /** For a follower or a server's client. The others have moved on from the tick, so only its own side is to be had. */
    Conclusion alone(String cause) {
        return save(Reason.DESYNC, cause, List.of());
    }

    Conclusion without(PeerLink other, String why) {
        return save(Reason.DESYNC, "this peer differs from " + other + ", whose evidence " + why, List.of());
    }

    Conclusion against(PeerLink other, Parcel theirs) {
        sides.put(other.slot, theirs);
        InputRow here = ours.turn().row();
        InputRow there = theirs.turn().row();
        for (int slot = 0; slot < peer.terms().slots(); slot++) {
            if (here.describe(slot).equals(there.describe(slot))) continue;
            String values = contrast(here.describe(slot), there.describe(slot), other);
            return save(Reason.INPUTS_DIFFER, "the input of slot " + slot + " is " + values, List.of());
        }
        if (!ours.turn().roster().equals(theirs.turn().roster())) {
            return save(Reason.INPUTS_DIFFER, other + " got other votes on who may join", List.of());
        }
        List<Difference> differences = ours.snapshot().diff(theirs.snapshot());
        String cause = "this peer differs from " + other + ", whose evidence does not show how";
        if (!ours.fate().equals(theirs.fate())) {
            cause = "the rules gave " + contrast(ours.fate(), theirs.fate(), other);
            Throwable thrown = peer.timeline().frame(tick).played().thrown();
            if (thrown != null) cause += ": " + thrown;
        } else if (!differences.isEmpty()) {
            cause = describe(differences.get(0), other);
        }
        return save(Reason.DESYNC, cause, differences);
    }

    private static String describe(Difference difference, PeerLink other) {
        String values = contrast(difference.left(), difference.right(), other);
        return difference.subject() + ": " + difference.field() + " is " + values;
    }

    private static String contrast(Object here, Object there, PeerLink other) {
        return here + " here and " + there + " at " + other;
    }

    /** Adds the sides that it has to the recording, this peer's first. */
    void record() {
        sides.forEach((slot, side) -> peer.ledger()
                .desync(new DesyncSide(
                        Credentials.role(slot),
                        side.turn().row().toString(),
                        side.fate().toString(),
                        side.snapshot())));
    }

    private Conclusion save(Reason reason, String cause, List<Difference> differences) {
        record();
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(peer.evidence()), "desync-" + tick + "-");
            for (Map.Entry<Integer, Parcel> side : sides.entrySet()) {
                Files.write(
                        folder.resolve(name(side.getKey()) + SnapshotFiles.SUFFIX),
                        side.getValue().snapshot().toBytes());
            }
            Files.write(
                    folder.resolve("before" + SnapshotFiles.SUFFIX),
                    peer.timeline().base().after().toBytes());
            Files.write(folder.resolve("report.txt"), report(reason, cause, differences));
            return Conclusion.of(reason, tick, cause).withEvidence(differences, folder);
        } catch (IOException failure) {
            return Conclusion.of(reason, tick, cause + "; the evidence could not be saved: " + failure)
                    .withEvidence(differences, null);
        }
    }

    private List<String> report(Reason reason, String cause, List<Difference> differences) {
        Terms terms = peer.terms();
        List<String> lines = new ArrayList<>();
        lines.add(reason + " at tick " + tick + ", as " + Credentials.role(peer.slot()) + " saw it: " + cause);
        lines.add("Rules " + terms.name() + " " + terms.version() + ", physics revision " + terms.physicsRevision());
        lines.add("Match " + terms.match());
        sides.forEach(
                (slot, side) -> lines.add(name(slot) + " had " + side.turn().row() + "; " + side.fate()));
        for (Difference difference : differences) lines.add(difference.toString());
        return lines;
    }

    private static String name(int slot) {
        return slot == PeerLink.SPECTATOR ? "spectator" : "slot" + slot;
    }
}
