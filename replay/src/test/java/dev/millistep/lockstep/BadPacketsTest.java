package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Packet.Hello;
import dev.millistep.lockstep.Party.Guest;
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
        return inner -> new Transport<>() {
            @Override
            public void send(String to, ByteBuffer datagram) {
                edit.accept(datagram);
                inner.send(
                        to,
                        datagram.putInt(0, Envelope.checksum(datagram.position(4)))
                                .rewind());
            }

            @Override
            public String receive(ByteBuffer into) {
                return inner.receive(into);
            }
        };
    }

    private void assertBothRefuse(String reason) {
        party.finish().assertEnded(Reason.REFUSED, 0, 1);
        assertThat(party.get(0).ending().message()).isEqualTo("slot 1 (p1) " + reason);
        assertThat(party.get(0).tick()).isZero();
    }

    @Test
    void junkIsDroppedAndCountedByKind() {
        party.start().run(20);
        ByteBuffer notice = new Envelope(party.match).seal(new Packet.Dropped(5));
        Transport<String> friend = party.network.endpoint("p1");
        party.network.endpoint("stranger").send("p0", notice.duplicate());
        for (int i = 0; i < 2; i++) {
            friend.send("p0", new Envelope(Match.of("other", 7, 2)).seal(new Packet.Dropped(5)));
        }
        for (int length = 0; length < notice.limit(); length++) friend.send("p0", notice.slice(0, length));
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
                .containsExactly(1L, 2L, 9L * notice.limit(), 0L);
    }

    @Test
    void anInputOutOfRangeNeverReachesTheRules() {
        Party three = new Party(new SimulatedNetwork(1).delay(40), Brawl.match(3, 100));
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
        party.wiring = Tap.of(party, (to, packet) -> {
            if (!(packet instanceof Hello hello)) return packet;
            Identity is = hello.identity();
            return new Hello(true, 1, 0, new Identity(is.name(), is.version(), 99, is.match(), is.ranges()));
        });
        party.start().until(() -> party.get(0).session.ending().isPresent());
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
        party.wiring = resealing(datagram -> datagram.put(Envelope.LENGTH - 1, (byte) 2));
        party.start().until(() -> party.get(0).session.ending().isPresent());
        assertThat(party.get(0).ending().toString()).startsWith("REFUSED").contains("version 1 of the protocol");
    }

    /** Wrong bytes with a right checksum get past the envelope, as those of a peer with a bug would. */
    @Test
    void garbledPacketsFromPeersEndInAnEndingAndNeverInAnException(@TempDir Path folder) {
        long malformed = 0;
        for (int seed = 0; seed < Integer.getInteger("garbled", 12); seed++) {
            Random random = new Random(seed);
            Party garbled = new Party(
                    new SimulatedNetwork(seed).delay(30), Brawl.match(2, 260).withSlots(3));
            garbled.rules = Brawl.Bodiless::new;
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
