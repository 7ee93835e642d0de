/** Replays, and lockstep and rollback sessions. The command line is here too, and is not exported. */
module dev.millistep.replay {
    requires transitive dev.millistep.engine;
    requires static org.jspecify;

    // Only the command line needs these.
    requires static com.fasterxml.jackson.databind;
    requires static info.picocli;
    requires static me.tongfei.progressbar;

    exports dev.millistep.lockstep;
    exports dev.millistep.render;
    exports dev.millistep.replay;

    opens dev.millistep.cli to
            info.picocli;

    uses dev.millistep.lockstep.Rules;
}
