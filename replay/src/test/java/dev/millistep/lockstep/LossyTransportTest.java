package dev.millistep.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LossyTransportTest {
    private final SimulatedNetwork perfect = new SimulatedNetwork(1);
    private final Transport<String> far = perfect.endpoint("far");
    private long now;
    private final LossyTransport<String> near = LossyTransport.around(perfect.endpoint("near"), 1, () -> now);

    private static void send(Transport<String> from, String to, int count) {
        ByteBuffer reused = ByteBuffer.allocate(4);
        for (int i = 0; i < count; i++) from.send(to, reused.clear().putInt(i).flip());
    }

    private static List<Integer> drain(Transport<String> transport) {
        List<Integer> numbers = new ArrayList<>();
        ByteBuffer into = ByteBuffer.allocate(8);
        while (transport.receive(into.clear()) != null) numbers.add(into.flip().getInt());
        return numbers;
    }

    @Test
    void itDelaysBothDirectionsAndKeepsTheirOrder() {
        near.delay(50);
        send(near, "far", 3);
        send(far, "near", 2);
        for (now = 0; now < 50; now += 7) {
            assertThat(List.of(drain(near), drain(far))).allMatch(List::isEmpty);
        }
        now = 50;
        assertThat(drain(near)).containsExactly(0, 1);
        assertThat(drain(far)).containsExactly(0, 1, 2);
    }

    /** The bounds are four standard deviations of a binomial count. */
    @Test
    void itLosesAndRepeatsItsShareInEachDirection() {
        near.loss(20);
        send(near, "far", 2000);
        send(far, "near", 2000);
        assertThat(drain(far)).hasSizeBetween(1528, 1672).doesNotHaveDuplicates();
        assertThat(drain(near)).hasSizeBetween(1528, 1672).doesNotHaveDuplicates();
        near.loss(0).duplication(20);
        send(near, "far", 2000);
        assertThat(drain(far)).hasSizeBetween(2328, 2472);
    }

    @Test
    void jitterReordersAndLosesNothing() {
        near.jitter(40);
        send(near, "far", 100);
        now = 40;
        drain(near);
        List<Integer> arrived = drain(far);
        assertThat(arrived).hasSize(100).isNotEqualTo(arrived.stream().sorted().toList());
    }

    @Test
    void aFlushSendsWhatIsStillDelayedAndAFullQueueLosesTheRest() {
        near.delay(60_000);
        send(near, "far", 5000);
        near.flush();
        assertThat(drain(far)).hasSize(4096);
        assertThatIllegalArgumentException().isThrownBy(() -> near.loss(101)).withMessageContaining("loss");
    }

    @Test
    void aMatchOverUdpRollsBackAndAgrees() throws IOException {
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        Match match = Brawl.match(2, 120);
        try (UdpTransport udp = UdpTransport.bind(loopback);
                UdpTransport other = UdpTransport.bind(loopback)) {
            Transport<InetSocketAddress> bad = LossyTransport.around(udp, 1, () -> now)
                    .delay(120)
                    .jitter(20)
                    .loss(10);
            Session<InetSocketAddress> a = Session.builder(new Brawl(), match, bad)
                    .peer(1, other.address())
                    .play(0);
            Session<InetSocketAddress> b = Session.builder(new Brawl(), match, other)
                    .peer(0, udp.address())
                    .play(1);
            for (; a.ending().isEmpty() || b.ending().isEmpty(); now += 33) {
                a.advance(now, Brawl.bot(0, now / 33));
                b.advance(now, Brawl.bot(1, now / 33));
            }
            assertThat(a.ending().orElseThrow().result()).isPresent();
            assertThat(a.digest()).isEqualTo(b.digest());
            assertThat(a.stats().ping(1).orElseThrow()).isGreaterThanOrEqualTo(240);
            assertThat(b.stats().rollbacks()).isPositive();
        }
    }
}
