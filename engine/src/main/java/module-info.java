/** A 3D rigid-body physics engine in which every number is an integer. Start at {@link dev.millistep.World}. */
@SuppressWarnings("module") // The replay module is built after this one.
module dev.millistep.engine {
    requires static org.jspecify;

    exports dev.millistep;
    exports dev.millistep.internal.bytes to
            dev.millistep.replay;
    exports dev.millistep.internal.control to
            dev.millistep.replay;
    exports dev.millistep.internal.portable to
            dev.millistep.replay;
    exports dev.millistep.internal.spi to
            dev.millistep.replay;
}
