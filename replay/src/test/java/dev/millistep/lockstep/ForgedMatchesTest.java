package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millistep.World;
import dev.millistep.lockstep.Recordings.Recording;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.recording.MatchHeader;
import dev.millistep.lockstep.internal.recording.MatchWriter;
import dev.millistep.lockstep.internal.recording.TickRecord;
import dev.millistep.lockstep.internal.rules.InputRow;
import dev.millistep.lockstep.internal.rules.Played;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.replay.Forger;
import dev.millistep.replay.Limits;
import dev.millistep.replay.Recorder;
import dev.millistep.replay.Replays;
import dev.millistep.replay.Status;
import dev.millistep.replay.internal.format.Header;
import dev.millistep.replay.internal.writing.InputWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Every forgery here has right checksums and, unless it says otherwise, the hashes of the world that it shows. */
class ForgedMatchesTest {
    private static final Match MATCH = Brawl.match(2, 40);
    private static final Recording HONEST = Recordings.of(new Brawl(), MATCH);
    private static final MatchVerifier SERVER = MatchVerifier.of(Brawl::new);
    private static final MatchVerifier EXPECTING = SERVER.expectingDigest(HONEST.digest());

    private static MatchVerdict verify(MatchVerifier verifier, byte[] replay) {
        return verifier.verify(new ByteArrayInputStream(replay));
    }

    private static void assertRefused(MatchVerifier verifier, byte[] replay, Status status, String reason) {
        MatchVerdict verdict = verify(verifier, replay);
        assertThat(verdict.replay().status()).as("%s", verdict).isEqualTo(status);
        assertThat(verdict.replay().message()).contains(reason);
        assertThat(verdict.result()).isEmpty();
    }

    /** Plays the honest inputs through a modified program, which may change each row and each claim. */
    private static byte[] forge(
            int ticks, BiFunction<Integer, InputRow, InputRow> rows, BiFunction<Integer, Played, Played> claims) {
        Referee referee = Referee.start(new Brawl(), MATCH);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchWriter writer = new MatchWriter(bytes, referee.terms());
        InputRow row = InputRow.empty(2);
        for (int tick = 0; tick < ticks; tick++) {
            row = rows.apply(
                    tick,
                    row.followedBy(List.of(InputRow.boxed(Brawl.bot(0, tick)), InputRow.boxed(Brawl.bot(1, tick)))));
            Played played = claims.apply(tick, referee.play(row));
            writer.tick(row, played, referee.world().hash(), referee.world()::snapshot);
        }
        writer.close();
        return bytes.toByteArray();
    }

    private static byte[] withRow(int at, UnaryOperator<InputRow> change) {
        return forge(40, (tick, row) -> tick == at ? change.apply(row) : row, (tick, played) -> played);
    }

    private static byte[] withClaim(int ticks, int at, Played claim) {
        return forge(ticks, (tick, row) -> row, (tick, played) -> tick == at ? claim : played);
    }

    private static UnaryOperator<InputRow> secondInput(Integer... values) {
        return row -> new InputRow(row.before(), List.of(row.values().get(0), List.of(values)), 0);
    }

    @Test
    void aVerifierKeepsItsLimitsAndItsDemandsThroughEachOther() {
        Limits tight = Limits.defaults().withMaxTicks(10);
        assertRefused(SERVER.withLimits(tight).allowingUnfinished(), HONEST.bytes(), Status.OVER_LIMIT, "10 ticks");
        MatchVerifier other = SERVER.expectingDigest("0".repeat(64)).withLimits(Limits.none());
        assertRefused(other, HONEST.bytes(), Status.MISMATCH, "digest");
    }

    @Test
    void anHonestReplayGivesItsResultDigestAndState() {
        assertThat(withRow(0, row -> row)).as("the forger's tool, unused").isEqualTo(HONEST.bytes());
        MatchVerdict verdict = verify(EXPECTING, HONEST.bytes());
        assertThat(verdict.match()).contains(MATCH);
        assertThat(verdict.result())
                .contains(verdict.replay().world().orElseThrow().state().getInt("drops") + " drops");
        assertThat(verdict.replay().world().orElseThrow().hash()).isEqualTo(HONEST.hash());
    }

    @Test
    void otherInputsAreAnotherMatchThatOnlyTheDigestGivesAway() {
        byte[] forged = withRow(10, secondInput(1, 2, 1));
        assertThat(verify(SERVER, forged).verified()).isTrue();
        assertRefused(EXPECTING, forged, Status.MISMATCH, "its digest is");
    }

    @Test
    void theDigestCoversEveryPartOfTheMatchAndWhoWasThere() {
        List<Match> others = List.of(
                Match.of("other", 7, 2).withSettings(MATCH.settings()),
                Match.of("brawl", 8, 2).withSettings(MATCH.settings()),
                Match.of("brawl", 7, 1).withSlots(2).withSettings(MATCH.settings()),
                MATCH.withSlots(3),
                Brawl.match(2, 39));
        for (Match other : others) {
            assertRefused(EXPECTING, Recordings.of(new Brawl(), other).bytes(), Status.MISMATCH, "its digest is");
        }
        assertRefused(EXPECTING, Recordings.of(new Brawl(), MATCH, 40, 20).bytes(), Status.MISMATCH, "its digest is");
        MatchVerifier both =
                MatchVerifier.of(List.of(Brawl::new, Brawl.Second::new)).expectingDigest(HONEST.digest());
        assertRefused(both, Recordings.of(new Brawl.Second(), MATCH).bytes(), Status.MISMATCH, "its digest is");
    }

    @Test
    void anInputOutOfRange() {
        assertRefused(SERVER, withRow(10, secondInput(5000, 0, 0)), Status.MISMATCH, "input x is 5000");
    }

    @Test
    void aPlayerThatJoinsWithoutHavingLeft() {
        byte[] forged = withRow(10, row -> new InputRow(0b01, row.values(), 0));
        MatchVerdict verdict = verify(SERVER, forged);
        assertThat(verdict.replay().status()).isEqualTo(Status.MISMATCH);
        assertThat(verdict.replay().message()).contains("status does not follow");
    }

    @Test
    void aTimeoutOfAPlayerThatStays() {
        assertRefused(
                SERVER,
                withRow(10, row -> new InputRow(row.before(), row.values(), 0b10)),
                Status.DAMAGED,
                "times out without going");
    }

    @Test
    void aBetterResult() {
        Played claim = new Played(List.of(), "I win", null);
        assertRefused(SERVER, withClaim(40, 39, claim), Status.MISMATCH, "has the result \"I win\" and the rules give");
        assertRefused(SERVER, withClaim(20, 19, claim), Status.MISMATCH, "and the rules give no result");
    }

    @Test
    void aResultLeftOutOrBlamedOnACrash() {
        assertRefused(SERVER.allowingUnfinished(), withClaim(40, 39, Played.QUIET), Status.MISMATCH, "has no result");
        Played crash = new Played(List.of(), null, new IllegalStateException());
        assertRefused(SERVER.allowingUnfinished(), withClaim(20, 19, crash), Status.MISMATCH, "has an exception");
    }

    @Test
    void playAfterTheEnd() {
        assertRefused(SERVER.allowingUnfinished(), withClaim(45, -1, Played.QUIET), Status.MISMATCH, "goes on after");
    }

    @Test
    void aMatchCutShortWhileAhead() {
        byte[] cut = Recordings.of(new Brawl(), MATCH, 25, -1).bytes();
        assertRefused(SERVER, cut, Status.UNFINISHED, "stops at tick 25 with no result");
        assertThat(verify(SERVER.allowingUnfinished(), cut).verified()).isTrue();
        assertRefused(EXPECTING.allowingUnfinished(), cut, Status.MISMATCH, "its digest is");
    }

    @Test
    void modifiedRulesUnderTheRealName() {
        Rules cheat = new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                if (world.tick() == 20) world.state().set("drops", 1000);
                super.tick(world, inputs);
            }
        };
        Recording forged = Recordings.of(cheat, MATCH);
        assertThat(forged.digest()).isEqualTo(HONEST.digest());
        assertRefused(EXPECTING, forged.bytes(), Status.MISMATCH, "tick 21");
    }

    @Test
    void aReplayOfCallsWhichThePhysicsAloneWouldPass() throws IOException {
        World world = World.builder().build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Recorder recorder = Recorder.builder().start(world, bytes);
        world.state().set("drops", 1000);
        world.step();
        recorder.close();
        assertThat(Replays.verify(new ByteArrayInputStream(bytes.toByteArray()), Limits.defaults())
                        .verified())
                .isTrue();
        assertRefused(
                SERVER.allowingUnfinished().allowingSnapshot(), bytes.toByteArray(), Status.MISMATCH, "holds calls");
    }

    @Test
    void aCallSlippedInAmongTheInputs() {
        Forger forger = Forger.of(HONEST.bytes()).edit(entry -> {
            if (entry.tick == 5) entry.tag = Forger.STEP;
        });
        assertThat(verify(SERVER, forger.toBytes()).replay().status()).isEqualTo(Status.DAMAGED);
    }

    @Test
    void anOpeningSnapshotThatHasAlreadyWon() {
        Referee referee = Referee.start(new Brawl(), MATCH);
        referee.world().state().set("drops", 1000);
        referee.world().state().set("length", 1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchWriter writer = new MatchWriter(bytes, referee.terms());
        writer.openAt(referee.world().snapshot(), referee.terms().firstDigest());
        writer.tick(
                InputRow.empty(2),
                referee.play(InputRow.empty(2)),
                referee.world().hash(),
                referee.world()::snapshot);
        writer.close();
        assertRefused(SERVER, bytes.toByteArray(), Status.MISMATCH, "a snapshot that nothing proves");
        assertThat(verify(SERVER.allowingSnapshot(), bytes.toByteArray()).result())
                .contains("1000 drops");
    }

    @Test
    void aBorrowedDigestWithNoSnapshot() throws IOException {
        Digest borrowed = WireReader.whole(ByteBuffer.wrap(HexFormat.of().parseHex(HONEST.digest())), Digest::read);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] match = new MatchHeader(Brawl.match(2, 1), borrowed).toBytes();
        new InputWriter(bytes, Header.ofInputs(1, "brawl", "1", match, Map.of())).close();
        assertRefused(EXPECTING.allowingUnfinished(), bytes.toByteArray(), Status.MISMATCH, "takes over the digest");
    }

    @Test
    void aKeyframeWithABetterScore() {
        Referee referee = Referee.start(new Brawl.Bodiless(), Brawl.match(2, 4000));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchWriter writer = new MatchWriter(bytes, referee.terms());
        World world = referee.world();
        for (int tick = 0; tick < 4000; tick++) {
            writer.tick(InputRow.empty(2), referee.play(InputRow.empty(2)), world.hash(), () -> {
                if (world.tick() >= 600) world.state().set("drops", 1000);
                return world.snapshot();
            });
        }
        writer.close();
        MatchVerifier verifier = MatchVerifier.of(Brawl.Bodiless::new);
        assertRefused(verifier, bytes.toByteArray(), Status.MISMATCH, "does not reach its keyframe");

        Recording honest = Recordings.of(new Brawl.Bodiless(), Brawl.match(2, 4000));
        assertThat(Forger.of(honest.bytes()).parts('K')).isNotEmpty();
        MatchVerdict inParallel = verifier.verifyAsync(
                        new ByteArrayInputStream(honest.bytes()), ForkJoinPool.commonPool())
                .join();
        assertThat(inParallel.digest()).contains(honest.digest());
    }

    @Test
    void rulesThatTheFileNamesAreNotLoaded() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] match = new MatchHeader(MATCH, null).toBytes();
        new InputWriter(bytes, Header.ofInputs(1, Brawl.class.getName(), "1", match, Map.of())).close();
        assertRefused(SERVER, bytes.toByteArray(), Status.UNSUPPORTED, "those given are [brawl 1]");
    }

    @Test
    void everyChangeOfOneByteOfAHeaderOrATickIsRefused() {
        Recording brief = Recordings.of(new Brawl.Bodiless(), Brawl.match(2, 3));
        MatchVerifier verifier = MatchVerifier.of(Brawl.Bodiless::new).expectingDigest(brief.digest());
        assertThat(verify(verifier, Forger.of(brief.bytes()).toBytes()).verified())
                .isTrue();
        Forger forger = Forger.of(brief.bytes());
        for (Forger.Part part : forger.parts) {
            for (int bit = 0; bit < 8 * part.content.length; bit++) {
                part.content[bit / 8] ^= (byte) (1 << bit % 8);
                assertThat(verify(verifier, forger.toBytes()).verified())
                        .as("bit %d of %s", bit, part.type)
                        .isFalse();
                part.content[bit / 8] ^= (byte) (1 << bit % 8);
            }
        }
    }

    @Test
    void aTickWithBytesLeftOverIsDamage() {
        byte[] record = new TickRecord(InputRow.empty(2), Played.QUIET.fate()).toBytes();
        Forger forger = Forger.of(HONEST.bytes()).edit(entry -> {
            if (entry.tick == 0) {
                entry.body = ByteBuffer.allocate(record.length + 1).put(record).array();
            }
        });
        assertRefused(SERVER, forger.toBytes(), Status.DAMAGED, "left over");
    }

    @Test
    void aServersOwnMistakesAreErrors() {
        assertThatIllegalArgumentException().isThrownBy(() -> SERVER.expectingDigest("abc"));
        assertThatIllegalArgumentException().isThrownBy(() -> MatchVerifier.of(List.of(Brawl::new, Brawl::new)));
    }
}
