package dev.millistep.server.internal;

import dev.millistep.lockstep.UdpTransport;
import java.io.IOException;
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

    /** A thread of rules or reports. It is a daemon, since rules may never return. */
    private static final class Worker extends Thread {
        Worker(Runnable task, String name) {
            super(task, name);
            setDaemon(true);
        }
    }

    private final UdpTransport udp;
    private final @Nullable WebSocketPort web;
    /** A pool of a fixed size would fill up with rules that never return. This has at most a thread for each match. */
    private final ExecutorService rules = Executors.newCachedThreadPool(task -> new Worker(task, "millistep-rules"));

    private final ExecutorService reports =
            Executors.newCachedThreadPool(task -> new Worker(task, "millistep-reports"));
    private volatile @Nullable Thread network;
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

    public void start(Hub hub) {
        Thread thread = new Thread(() -> serve(hub), "millistep-server");
        network = thread;
        thread.start();
    }

    public boolean responsive() {
        return millis() - ranAt < UNRESPONSIVE_MILLIS;
    }

    /** Stops, once the reports that were begun are out. It does not wait for rules, and a listener does not wait for itself. */
    public void close() {
        stopping = true;
        Thread thread = network;
        try {
            if (thread != null && !(Thread.currentThread() instanceof Worker)) thread.join();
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
            rules.shutdown();
            reports.shutdown();
            reports.awaitTermination(REPORT_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (IOException | InterruptedException failure) {
            RoomServices.complain(failure);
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

    static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
