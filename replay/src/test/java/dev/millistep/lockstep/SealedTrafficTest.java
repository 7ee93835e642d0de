package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.Party.Guest;
import dev.millistep.lockstep.internal.wire.Envelope;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class SealedTrafficTest {
    private static final byte[] KEY = "sixteen bytes ok".getBytes(UTF_8);

    private final Party party = new Party(new SimulatedNetwork(1).delay(40), Brawl.match(2, 100));

    /** Counts the datagrams that show an input of 50, -50, 1, which is 100, 99, 2 in zigzag. */
    private int datagramsThatShowAnInput() {
        List<String> sent = new ArrayList<>();
        party.bot = (slot, tick) -> new int[] {50, -50, 1};
        party.wiring = inner -> new Tap(inner, party.clear, (to, datagram) -> {
            sent.add(HexFormat.of().formatHex(datagram.array(), 0, datagram.limit()));
            return datagram;
        });
        party.start().finish().assertFinishedAlike(0, 1);
        return (int)
                sent.stream().filter(hex -> hex.contains("6463020008646302")).count();
    }

    @Test
    void inputsCannotBeReadOnTheWay() {
        assertThat(datagramsThatShowAnInput()).isZero();
    }

    @Test
    void aTransportThatIsSealedIsNotSealedTwice() {
        party.inTheClear();
        assertThat(datagramsThatShowAnInput()).isGreaterThan(100);
    }

    @Test
    void aKeySealsAnyTransport() {
        party.inTheClear().options = builder -> builder.key(KEY);
        assertThat(datagramsThatShowAnInput()).isZero();
    }

    @Test
    void peersThatDisagreeOnWhetherTheTransportIsSealedAreRefused() {
        party.add(0);
        party.inTheClear().start().finish().assertEnded(Reason.REFUSED, 0, 1);
        assertThat(party.get(0).ending().message()).contains("says that its transport is sealed");
    }

    /** One of these changes would turn a report into a goodbye. */
    @Test
    void noChangeToADatagramGetsThroughEvenWithARightChecksum() {
        List<ByteBuffer> changed = new ArrayList<>();
        party.wiring = inner -> new Tap(inner, false, (to, datagram) -> {
            if (party.frames != 30 || !to.equals("p0")) return datagram;
            for (int bit = 8 * Envelope.LENGTH; bit < 8 * datagram.limit(); bit++) {
                ByteBuffer copy = ByteBuffer.allocate(datagram.limit()).put(datagram.duplicate());
                changed.add(Tap.withChecksum(copy.put(bit / 8, (byte) (copy.get(bit / 8) ^ 1 << bit % 8))));
                inner.send(to, changed.get(changed.size() - 1));
            }
            return null;
        });
        party.start().finish().assertFinishedAlike(0, 1);
        assertThat(party.get(0).tickOf("left", 1)).isEqualTo(Long.MAX_VALUE);
        assertThat(party.get(0).session.stats().malformed()).isPositive().isEqualTo(changed.size());
    }

    @Test
    void repeatsOfItsLastDatagramDoNotKeepASilentPlayerAlive() {
        ByteBuffer last = ByteBuffer.allocate(Transport.MAX_DATAGRAM);
        party.wiring = inner -> new Tap(inner, false, (to, datagram) -> {
            if (to.equals("p0")) last.clear().put(datagram.duplicate()).flip();
            return datagram;
        });
        party.start().run(30).get(1).paused = true;
        for (int frame = 0; frame < 330; frame++) {
            party.run(1).network.endpoint("p1").send("p0", last.duplicate());
        }
        party.assertEnded(Reason.NO_MAJORITY, 0);
    }

    @Test
    void aSessionWithoutTheKeyNeitherGetsInNorSpoilsTheMatch() {
        party.options = builder -> builder.key(KEY);
        party.add(0);
        party.options = builder -> {};
        Guest keyless = party.add(1);
        party.until(() -> keyless.session.ending().isPresent());
        assertThat(keyless.ending().toString()).startsWith("REFUSED").endsWith("has a key, and this peer has none");
        assertThat(party.get(0).session.running()).isFalse();
        party.options = builder -> builder.key(KEY);
        party.add(1);
        party.finish().assertFinishedAlike(0, 2);
    }

    @Test
    void withAKeyAStreamOfForgedHellosCannotRefuseOrHoldUpTheStart() {
        party.options = builder -> builder.key(KEY);
        party.wiring = inner -> new Tap(inner, false, (to, datagram) -> {
            for (int i = 0; i < 10 && Tap.isHello(datagram, party.match); i++) {
                // Another version, or a wrong HMAC.
                int at = i % 2 == 0 ? Envelope.LENGTH - 1 : datagram.limit() - 1;
                ByteBuffer forged = ByteBuffer.allocate(datagram.limit()).put(datagram.duplicate());
                inner.send(to, Tap.withChecksum(forged.put(at, (byte) ~forged.get(at))));
            }
            return datagram;
        });
        party.start().finish().assertFinishedAlike(0, 1);
    }

    @Test
    void peersWithDifferentKeysNeverStartAndSayWhy() {
        party.options = builder -> builder.key(KEY);
        party.add(0);
        party.options = builder -> builder.key(new byte[16]);
        party.start().finish().assertEnded(Reason.TIMED_OUT, 0, 1);
        assertThat(party.get(0).ending().message()).endsWith("slot 1 (p1) does not have this peer's key");
    }

    @Test
    void aKeyThatIsTooShortIsRefused() {
        party.options = builder -> builder.key(new byte[15]);
        assertThatIllegalArgumentException().isThrownBy(party::start).withMessageContaining("16 to 64");
    }
}
