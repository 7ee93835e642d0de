package dev.millistep.cli;

import com.sun.net.httpserver.HttpExchange;
import dev.millistep.server.MatchServer;
import dev.millistep.server.ServerStats;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.LongSupplier;

/** A match server's health check and its metrics for Prometheus, over HTTP. */
final class ServerMonitor implements AutoCloseable {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final HTTPServer http;

    ServerMonitor(MatchServer server, InetSocketAddress address) throws IOException {
        ServerStats stats = server.stats();
        gauge("matches", "Matches held.", stats::matches);
        gauge("sessions", "Players and spectators in them.", stats::sessions);
        gauge("memory_bytes", "Memory that they hold.", stats::memoryBytes);
        gauge("runaway_threads", "Threads still in the rules of a match that was given up.", stats::runawayThreads);
        counter("matches_ended", "Matches that have ended.", stats::matchesEnded);
        counter("matches_aborted", "Matches ended for a stall, a limit or a shutdown.", stats::matchesAborted);
        counter("store_failures", "Matches whose replay or result was not stored.", stats::storeFailures);
        counter("ticks", "Ticks of all matches.", stats::ticks);
        counter("filled_inputs", "Inputs filled in for late players.", stats::filledInputs);
        counter("refusals", "Sessions turned away.", stats::refusals);
        counter("datagrams_received", "Datagrams that have come.", stats::datagramsReceived);
        counter("datagrams_sent", "Datagrams sent.", stats::datagramsSent);
        counter("datagrams_dropped", "Datagrams that were damaged, forged or over a rate.", stats::datagramsDropped);
        try {
            http = HTTPServer.builder()
                    .inetAddress(address.getAddress())
                    .port(address.getPort())
                    .registry(registry)
                    .registerHealthHandler(false)
                    .defaultHandler(exchange -> answerHealth(exchange, server))
                    .buildAndStart();
        } catch (IOException failure) {
            throw new IOException("cannot listen on " + address + ": " + failure.getMessage(), failure);
        }
    }

    int port() {
        return http.getPort();
    }

    @Override
    public void close() {
        http.close();
    }

    private static void answerHealth(HttpExchange exchange, MatchServer server) throws IOException {
        try (exchange) {
            boolean known = exchange.getRequestURI().getPath().equals("/health");
            exchange.sendResponseHeaders(known ? (server.healthy() ? 200 : 503) : 404, -1);
        }
    }

    private void gauge(String name, String help, LongSupplier value) {
        GaugeWithCallback.builder()
                .name("millistep_" + name)
                .help(help)
                .callback(sample -> sample.call((double) value.getAsLong()))
                .register(registry);
    }

    private void counter(String name, String help, LongSupplier value) {
        CounterWithCallback.builder()
                .name("millistep_" + name)
                .help(help)
                .callback(sample -> sample.call((double) value.getAsLong()))
                .register(registry);
    }
}
