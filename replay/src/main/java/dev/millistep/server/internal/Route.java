package dev.millistep.server.internal;

import dev.millistep.lockstep.Transport;
import java.nio.ByteBuffer;

/** The way back to a datagram's sender, over whichever transport it came. */
record Route<A>(Transport<A> transport, A address, ServerCounters counters) {
    void send(ByteBuffer datagram) {
        counters.datagramsSent.incrementAndGet();
        transport.send(address, datagram);
    }

    boolean leadsTo(Object itsTransport, Object itsAddress) {
        return address.equals(itsAddress) && transport.equals(itsTransport);
    }
}
