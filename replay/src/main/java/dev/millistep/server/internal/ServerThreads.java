package dev.millistep.server.internal;

import dev.millistep.lockstep.UdpTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The sockets and threads of a server that runs by itself: one for the network, and others as rules and reports need them. */
public final class ServerThreads {
    /** How long the network's thread sleeps at most, and so how late a tick's deadline can be noticed. */
    private static final int WAIT_MILLIS = 2;

    /** The most datagrams between two looks at the clock, so that a flood cannot stop it. */
    private static final int BATCH = 128;

    private static final int UNRESPONSIVE_MILLIS = 2000;
    private static final int REPORT_WAIT_SECONDS = 30;

    private final UdpTransport udp;
    private final @Nullable WebSocketPort web;
    /** A pool of a fixed size would fill up with rules that never return. This has at most a thread for each match. */
    private final ExecutorService rules = Executors.newCachedThreadPool(task -> daemon(task, "millistep-rules"));

    private final ExecutorService reports = Executors.newCachedThreadPool(task -> daemon(task, "millistep-reports"));
    private @Nullable Thread network;
    private volatile long ranAt = millis();
    private volatile boolean stopping;

    public ServerThreads(UdpTransport udp, @Nullable WebSocketPort web) {
        this.udp = udp;
        this.web = web;
    }

    public Executor forRules() {
        return rules;
    }

    public Executor forReports() {
        return reports;
    }

    public InetSocketAddress address() {
        return udp.address();
    }

    public Optional<InetSocketAddress> webSocketAddress() {
        return web == null ? Optional.empty() : Optional.of(web.address());
    }

    public synchronized void start(Hub hub) {
        network = new Thread(() -> serve(hub), "millistep-server");
        network.start();
    }

    public boolean responsive() {
        return millis() - ranAt < UNRESPONSIVE_MILLIS;
    }

    /** Stops, once the reports that were begun are out. It does not wait for rules. */
    public synchronized void close() {
        stopping = true;
        rules.shutdown();
        reports.shutdown();
        try {
            if (network != null) network.join();
            reports.awaitTermination(REPORT_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve(Hub hub) {
        try (udp;
                web) {
            while (!stopping) {
                ranAt = millis();
                if (runSafely(hub)) udp.awaitDatagram(WAIT_MILLIS);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Every match depends on this thread, so nothing that one datagram sets off may end it. */
    private boolean runSafely(Hub hub) {
        try {
            if (web == null) return hub.run(udp, ranAt, BATCH);
            web.sweep(ranAt);
            boolean readAll = hub.run(web, ranAt, BATCH);
            return hub.run(udp, ranAt, BATCH) && readAll;
        } catch (RuntimeException | OutOfMemoryError failure) {
            RoomServices.complain(failure);
            return true;
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
