package dev.millistep.lockstep.internal.role;

import dev.millistep.lockstep.Ending.Reason;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.joining.Download;
import dev.millistep.lockstep.internal.joining.Parcel;
import dev.millistep.lockstep.internal.joining.Upload;
import dev.millistep.lockstep.internal.peer.Clock;
import dev.millistep.lockstep.internal.peer.Peer;
import dev.millistep.lockstep.internal.peer.ServerLink;
import dev.millistep.lockstep.internal.peer.ServerTime;
import dev.millistep.lockstep.internal.rollback.ServedTurns;
import dev.millistep.lockstep.internal.rollback.Timeline;
import dev.millistep.lockstep.internal.rules.Conclusion;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.wire.Packet;
import dev.millistep.lockstep.internal.wire.Packet.Fetch;
import dev.millistep.lockstep.internal.wire.Packet.Piece;
import dev.millistep.lockstep.internal.wire.Packet.Run;
import dev.millistep.lockstep.internal.wire.PacketCodec;
import dev.millistep.lockstep.internal.wire.ServedPacket.Dismissal;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import dev.millistep.lockstep.internal.wire.ServedPacket.Leave;
import dev.millistep.lockstep.internal.wire.ServedPacket.Offer;
import dev.millistep.lockstep.internal.wire.ServedPacket.Update;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A player or spectator in a match that a server runs. The server closes each tick's row of inputs, and says which check
 * counts for it. A tick is confirmed when playing that row gives that check.
 */
public final class Client implements Role {
    private static final int ENTER_MILLIS = 100;
    /** Nobody answers a last word, so it is said several times. The server's timeout covers the rest. */
    private static final int LAST_WORDS = 4;

    private final Peer peer;
    private final Clock clock;
    private final Timeline timeline;
    private final ServerLink<?> link;
    private final ServerTime time;
    private final long session = new SecureRandom().nextLong();

    /** The checks that count, from the first unconfirmed tick on. */
    private final ArrayDeque<Long> agreed = new ArrayDeque<>();

    private @Nullable Update latest;
    private @Nullable Dismissal dismissal;
    private @Nullable Download download;
    private @Nullable ClientStepper stepper;
    private long enterAgainAt;
    private long progressAt;

    /** The snapshot that the server fetches for a joiner, if it has no world of its own. */
    private @Nullable Upload upload;

    private long fetchedAt;

    public Client(Peer peer, ServerLink<?> link, ServerTime time) {
        this.peer = peer;
        this.clock = peer.clock();
        this.timeline = peer.timeline();
        this.link = link;
        this.time = time;
    }

    @Override
    public boolean running() {
        return stepper != null;
    }

    @Override
    public boolean tookInput() {
        return stepper != null && stepper.tookInput();
    }

    @Override
    public int awaited() {
        return latest == null ? 0 : latest.awaited() & ~peer.bit();
    }

    @Override
    public Role advance(List<Integer> input) {
        link.receive(this::receive);
        Conclusion ending = stepper == null ? open() : null;
        if (stepper != null && latest != null) {
            stepper.frame(input, latest.closed());
            // The last word may come just behind the tick that ends the match.
            if (dismissal != null) stepper.playUpTo(nextAgreed(), Timeline.MAX_LEAD);
            ending = confirm(stepper.turns());
        }
        if (ending == null) ending = failure();
        if (ending != null) {
            say(new Leave(ending.reason()));
            return Farewell.atOnce(peer, ending, null);
        }
        send();
        return this;
    }

    @Override
    public void leave() {
        say(new Leave(Reason.CLOSED));
    }

    private void receive(Packet packet) {
        if (packet instanceof Update update) {
            time.heard(update.beat(), update.closed() > 0, clock.reading());
            if (latest == null || update.closed() >= latest.closed()) latest = update;
            if (stepper != null) take(update, stepper);
        } else if (packet instanceof Dismissal last) {
            dismissal = last;
        } else if (packet instanceof Piece piece && download != null) {
            download.receive(piece);
        } else if (packet instanceof Fetch fetch && stepper != null) {
            serve(fetch);
        }
    }

    private void take(Update update, ClientStepper playing) {
        ServedTurns turns = playing.turns();
        playing.acknowledge(update.nextOrder());
        try {
            for (byte[] row; turns.hasRoom() && (row = update.rows().at(turns.next())) != null; ) {
                turns.close(WireReader.whole(ByteBuffer.wrap(row), peer.terms()::readRow));
            }
        } catch (IllegalArgumentException malformed) {
            peer.counters().malformed++;
        }
        for (Long check; nextAgreed() < turns.next() && (check = update.agreed().at(nextAgreed())) != null; ) {
            agreed.add(check);
        }
    }

    private int nextAgreed() {
        return timeline.confirmed() + agreed.size();
    }

    /** Starts from tick 0 or from a snapshot, as soon as it can. Returns an ending if it never will. */
    private @Nullable Conclusion open() {
        if (latest == null || latest.closed() == 0) {
            // The server decides how long to wait for the others.
            progressAt = clock.now();
            return null;
        }
        if (!latest.fromStart()) {
            if (download == null) download = new Download(link::send, Fetch.LATEST, Parcel.MAX_BYTES);
            try {
                Parcel parcel = download.parcel(timeline.referee());
                if (parcel == null) return null;
                timeline.openAt(parcel.opening());
            } catch (IllegalArgumentException unusable) {
                return peer.ending(
                        Reason.REFUSED, "the snapshot from " + link + " is no use: " + unusable.getMessage());
            }
        }
        download = null;
        stepper = new ClientStepper(peer, time);
        take(latest, stepper);
        progressAt = clock.now();
        return null;
    }

    private @Nullable Conclusion confirm(ServedTurns turns) {
        // The server dismisses a session at the first check that differs, so it has agreed to all those before.
        int vouched = dismissal != null && dismissal.reason() == Reason.DESYNC ? dismissal.tick() : 0;
        while (timeline.confirmed() < timeline.settled() && (!agreed.isEmpty() || timeline.confirmed() < vouched)) {
            Long check = agreed.poll();
            if (check != null && check != timeline.frame(timeline.confirmed()).check()) {
                return new Evidence(peer).alone("the world here differs from the one that " + link + " confirmed");
            }
            Conclusion ending = timeline.confirm();
            turns.forgetBefore(timeline.confirmed());
            progressAt = clock.now();
            if (ending != null) return ending;
        }
        return null;
    }

    private @Nullable Conclusion failure() {
        if (dismissal != null) {
            boolean hasEvidence = dismissal.reason() == Reason.DESYNC && timeline.confirmed() < timeline.settled();
            return hasEvidence
                    ? new Evidence(peer).alone(dismissal.message())
                    : peer.ending(dismissal.reason(), dismissal.message());
        }
        if (link.refusal() != null) return peer.ending(Reason.REFUSED, link + " says: " + link.refusal());
        if (clock.since(link.heardAt()) > clock.timeout()) {
            return peer.ending(
                    Reason.TIMED_OUT, link + " has not answered for " + clock.timeout() + " ms" + link.doubt());
        }
        if (clock.since(progressAt) <= clock.patience()) return null;
        String cause = stepper == null ? "the snapshot did not arrive" : "no tick was confirmed";
        return peer.ending(Reason.TIMED_OUT, cause + " in " + clock.patience() + " ms");
    }

    private void send() {
        if (!link.answered()) {
            if (clock.now() < enterAgainAt) return;
            enterAgainAt = clock.now() + ENTER_MILLIS;
            Payload joining = new Payload(peer.outbox().joinData, List.of());
            link.send(new Enter(session, latest != null, peer.slot(), peer.terms(), joining));
            return;
        }
        int from = Math.max(timeline.confirmed(), latest == null ? 0 : latest.nextCheck());
        List<Long> checks = new ArrayList<>();
        for (int tick = from; tick < timeline.settled() && checks.size() < PacketCodec.MAX_CHECKS; tick++) {
            checks.add(timeline.frame(tick).check());
        }
        link.send(new Offer(
                clock.reading(),
                stepper == null ? -1 : stepper.turns().next(),
                nextAgreed(),
                peer.outbox().unwanted,
                stepper == null ? new Run<>(0, List.of()) : stepper.orders(),
                new Run<>(from, checks),
                stepper == null ? new Run<>(0, List.of()) : stepper.inputs()));
        // A wish is for the player who is there now, and not for the slot's next one.
        peer.outbox().unwanted &= timeline.base().turn().row().present();
        if (download != null) download.ask(clock.now());
        if (clock.since(fetchedAt) > clock.timeout()) upload = null;
    }

    private void serve(Fetch fetch) {
        if (upload == null || upload.subject() != fetch.subject()) {
            // A new subject asks for a new snapshot. Packing is costly, so a late repeat of an old one does not.
            if (upload != null && fetch.subject() < upload.subject()) return;
            upload = new Upload(fetch.subject(), Parcel.of(timeline.base()).toBytes(timeline.referee()));
        }
        fetchedAt = clock.now();
        for (int index : fetch.pieces()) link.send(upload.piece(index));
    }

    private void say(Leave lastWord) {
        for (int i = 0; i < LAST_WORDS; i++) link.send(lastWord);
    }
}
