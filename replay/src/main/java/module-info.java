/** Replays, lockstep and rollback sessions, and a match server. The command line is here too, and is not exported. */
module dev.millistep.replay {
    requires transitive dev.millistep.engine;
    requires static org.jspecify;

    // Only a server and its lobby need this.
    requires static com.auth0.jwt;

    // Only a server that takes browsers needs this.
    requires static org.java_websocket;

    // Only the command line needs these.
    requires static com.fasterxml.jackson.databind;
    requires static info.picocli;
    requires static io.prometheus.metrics.core;
    requires static io.prometheus.metrics.exporter.httpserver;
    requires static io.prometheus.metrics.model;
    requires static jdk.httpserver;
    requires static me.tongfei.progressbar;

    exports dev.millistep.lockstep;
    exports dev.millistep.render;
    exports dev.millistep.replay;
    exports dev.millistep.selftest;
    exports dev.millistep.server;

    opens dev.millistep.cli to
            info.picocli;

    uses dev.millistep.lockstep.Rules;
}
