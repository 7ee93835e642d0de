package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.rules.Referee;
import dev.millistep.lockstep.internal.wire.Connection;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.Envelope;
import dev.millistep.lockstep.internal.wire.Identity;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadPacketsTest {
    private final Party party = new Party(new SimulatedNetwork(1).delay(40), Brawl.match(2, 100));

    /** Changes what is inside each datagram, and makes its checksum right again. */
    private static UnaryOperator<Transport<String>> resealing(Consumer<ByteBuffer> edit) {
        return inner -> new Tap(inner, inner.sealed(), (to, datagram) -> {
            edit.accept(datagram);
            return Tap.withChecksum(datagram);
        });
    }

    private void assertBothRefuse(String reason) {
        party.finish().assertEnded(Reason.REFUSED, 0, 1);
        assertThat(party.get(0).ending().message()).isEqualTo("slot 1 (p1) " + reason);
        assertThat(party.get(0).tick()).isZero();
    }

    @Test
    void junkIsDroppedAndCountedByKind() {
        ByteBuffer notice = ByteBuffer.allocate(Transport.MAX_DATAGRAM);
        party.wiring =
                resealing(datagram -> notice.clear().put(datagram.duplicate()).flip());
        party.start().run(20);
        Transport<String> friend = party.network.endpoint("p1");
        party.network.endpoint("stranger").send("p0", notice.duplicate());
        ByteBuffer ofAnotherMatch =
                ByteBuffer.allocate(notice.limit()).put(notice.duplicate()).putLong(Integer.BYTES, 7);
        for (int i = 0; i < 2; i++) friend.send("p0", Tap.withChecksum(ofAnotherMatch));
        long length = notice.limit();
        for (int cut = 0; cut < length; cut++) friend.send("p0", notice.slice(0, cut));
        for (int bit = 0; bit < 8 * notice.limit(); bit++) {
            ByteBuffer flipped = ByteBuffer.allocate(notice.limit()).put(notice.duplicate());
            friend.send(
                    "p0",
                    flipped.put(bit / 8, (byte) (flipped.get(bit / 8) ^ (1 << bit % 8)))
                            .flip());
        }
        party.finish().assertFinishedAlike(0, 1);
        Session.Stats stats = party.get(0).session.stats();
        assertThat(List.of(stats.unknownAddress(), stats.otherMatch(), stats.malformed(), stats.outOfRange()))
                .containsExactly(1L, 2L, 9 * length, 0L);
    }

    @Test
    void anInputOutOfRangeNeverReachesTheRules() {
        Party three = new Party(new SimulatedNetwork(1).delay(40), Brawl.match(3, 100)).inTheClear();
        three.add(0);
        three.add(1);
        three.wiring = Tap.of(three, (to, packet) -> Tap.withInput(packet, 30, 101, 0, 0));
        three.start().finish().assertFinishedAlike(0, 1);
        assertThat(three.get(0).tickOf("left", 2)).isEqualTo(30);
        assertThat(three.get(0).session.stats().outOfRange()).isPositive();
    }

    @Test
    void otherRulesAreRefusedWithBothVersions() {
        party.add(0);
        party.rules = Brawl.Second::new;
        party.add(1);
        assertBothRefuse("has the rules brawl 2, and this peer has brawl 1");
    }

    @Test
    void anotherPhysicsRevisionIsRefused() {
        party.add(0);
        Transport<String> wire = party.network.endpoint("p1");
        Identity is = Identity.of(Referee.start(new Brawl(), party.match).terms());
        Identity newer = new Identity(is.name(), is.version(), 99, is.tickRate(), is.match(), is.ranges());
        Connection other = new Connection(
                new Credentials(party.match.id(), newer, 1, new byte[0], false),
                0,
                datagram -> wire.send("p0", datagram));
        ByteBuffer in = ByteBuffer.allocate(Transport.MAX_DATAGRAM);
        party.until(() -> {
            while (wire.receive(in.clear()) != null) other.receive(in.flip());
            other.endFrame(true);
            return party.get(0).session.ending().isPresent();
        });
        assertThat(party.get(0).ending().toString()).startsWith("REFUSED").contains("has physics revision 99");
    }

    @Test
    void otherSettingsAreRefused() {
        party.add(0);
        party.add("p1", 1, Brawl.match(2, 101));
        assertBothRefuse("has another seed, number of players or slots, or other settings");
    }

    @Test
    void twoPeersThatClaimOneSlotAreRefused() {
        party.add(0);
        party.options = builder -> builder.peer(1, "p0");
        party.add("p1", 0, party.match);
        assertBothRefuse("says that it is slot 0");
    }

    @Test
    void anotherVersionOfTheProtocolIsRefused() {
        party.add(0);
        party.wiring = resealing(datagram -> datagram.put(Envelope.LENGTH - 1, (byte) 1));
        party.start().until(() -> party.get(0).session.ending().isPresent());
        assertThat(party.get(0).ending().toString())
                .startsWith("REFUSED")
                .contains("speaks version 1 of the protocol, and this peer speaks 2");
    }

    /** Wrong bytes with a right checksum get past the envelope, as those of a peer with a bug would. */
    @Test
    void garbledPacketsFromPeersEndInAnEndingAndNeverInAnException(@TempDir Path folder) {
        long malformed = 0;
        for (int seed = 0; seed < Integer.getInteger("garbled", 12); seed++) {
            Random random = new Random(seed);
            Party garbled = new Party(
                    new SimulatedNetwork(seed).delay(30), Brawl.match(2, 260).withSlots(3));
            garbled.inTheClear().rules = Brawl.Bodiless::new;
            garbled.trusting = false;
            garbled.options = builder -> builder.timeout(1000).evidence(folder);
            int oneIn = 1 << random.nextInt(8);
            int from = random.nextInt(220);
            garbled.wiring = resealing(datagram -> {
                if (garbled.frames < from || random.nextInt(oneIn) != 0) return;
                int at = Envelope.LENGTH + random.nextInt(datagram.limit() - Envelope.LENGTH);
                datagram.put(at, (byte) (random.nextBoolean() ? random.nextInt(8) : random.nextInt()));
            });
            garbled.start().run(160).join(2);
            garbled.watch("fan");
            for (Guest guest : garbled.finish().guests) {
                malformed += guest.session.stats().malformed();
            }
        }
        assertThat(malformed).isPositive();
    }
}
