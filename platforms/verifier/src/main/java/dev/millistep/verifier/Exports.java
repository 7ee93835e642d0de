package dev.millistep.verifier;

import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.internal.recording.Demands;
import dev.millistep.lockstep.internal.recording.RecordedMatch;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Trust;
import dev.millistep.replay.Verdict;
import dev.millistep.replay.internal.format.ReplayException;
import dev.millistep.replay.internal.playback.Playback;
import dev.millistep.replay.internal.portable.Hex;
import dev.millistep.replay.internal.verification.Outcome;
import dev.millistep.replay.internal.verification.Verification;
import dev.millistep.selftest.SelfTest;
import dev.millistep.viewer.Page;
import dev.millistep.viewer.Take;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;

/** What {@code worker.js} calls. The rules that it knows are those on the class path when it is compiled. */
public final class Exports {
    /** It is in TeaVM's file system, which is only memory. */
    private static final Path REPLAY = Paths.get("/replay.msr");

    /** The page is held several times over on its way to the viewer. */
    private static final long MAX_PAGE_BYTES = 100 << 20;

    private Exports() {}

    /** Returns the largest file, in bytes, that is worth reading. */
    @JSExport
    public static double maxSize() {
        return (double) Limits.defaults().maxSize();
    }

    /** Takes the replay to verify and watch. */
    @JSExport
    public static void load(Int8Array bytes) throws IOException {
        Files.write(REPLAY, bytes.copyToJavaArray());
    }

    /** Judges it as {@code millistep verify} does, except that it takes a replay of either kind. */
    @JSExport
    public static JSObject verify() {
        Outcome outcome = new Demands(null, true, false)
                .judge(Verification.verify(REPLAY, Limits.defaults(), rules(), Trust.none()));
        RecordedMatch match = outcome.verified() && outcome.game() instanceof RecordedMatch proven ? proven : null;
        return findings(
                outcome.status().name(),
                outcome.message(),
                outcome.world().map(world -> Hex.of(world.hash())).orElse(null),
                match == null ? null : match.result(),
                match == null ? null : match.digest());
    }

    /** Returns the viewer's page for as much of it as can be played, or null if that is nothing. */
    @JSExport
    public static @Nullable Int8Array watch(String title, String viewer) throws IOException {
        Page page = new Page(viewer);
        Take take = new Take(title, Long.MAX_VALUE);
        long room = page.roomForEach(1, MAX_PAGE_BYTES);
        String warning = null;
        try (Playback playback = Playback.open(REPLAY, Limits.defaults(), rules())) {
            playback.tolerateMismatch();
            do {
                take.add(playback.world());
                if (warning == null && playback.world().hash() != playback.claimedHash()) {
                    warning = "At tick " + playback.tick()
                            + " the simulation differs from the recording. This shows the simulation.";
                }
                if (take.packedSize() > room) {
                    warning =
                            "Only the ticks up to " + take.last() + " fit here. 'millistep view --from' shows others.";
                    break;
                }
            } while (playback.next());
        } catch (ReplayException fault) {
            if (take.isEmpty()) return null;
            warning = fault.getMessage();
        }
        take.end(warning);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        page.write(List.of(take), null, out);
        return Int8Array.copyFromJavaArray(out.toByteArray());
    }

    /** Returns how many golden replays there are. */
    @JSExport
    public static int selfTests() {
        return SelfTest.all().size();
    }

    /** Runs one of them. */
    @JSExport
    public static JSObject selfTest(int index) {
        SelfTest test = SelfTest.all().get(index);
        Verdict verdict = test.run();
        return findings(verdict.status().name(), test + ": " + verdict.message(), null, null, null);
    }

    /** Rules keep nothing in fields, and one thread plays them, so an instance may serve again. */
    private static RuleBook rules() {
        List<Supplier<Rules>> all = new ArrayList<>();
        for (Rules rules : ServiceLoader.load(Rules.class)) all.add(() -> rules);
        return new RuleBook(all);
    }

    @JSBody(
            params = {"status", "message", "hash", "result", "digest"},
            script = "return {status: status, message: message, hash: hash, result: result, digest: digest};")
    private static native JSObject findings(
            String status, String message, @Nullable String hash, @Nullable String result, @Nullable String digest);
}
