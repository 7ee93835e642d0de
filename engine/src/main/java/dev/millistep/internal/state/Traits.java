package dev.millistep.internal.state;

/**
 * What a physics revision decides outside its step.
 *
 * @param slenderness no radius of gyration is less than a body's reach over this, which bounds what a row can do to a spin
 * @param rollsFreely a body of one round collider may pass the cap on spin, in order to roll
 * @param jointsFollowPoses a new joint sees the poses that have been commanded, and turning a body turns what is welded to it
 * @param changesBodies a body's type and shapes can change, so a joint may be left with no dynamic end
 */
public record Traits(int slenderness, boolean rollsFreely, boolean jointsFollowPoses, boolean changesBodies) {
    private static final Traits[] BY_REVISION = {
        new Traits(256, false, false, false), new Traits(8192, true, true, true)
    };

    /** Whether it has wheels, servos, limits on ball joints and local anchors, which came with the joints that follow poses. */
    public boolean articulates() {
        return jointsFollowPoses;
    }

    public static Traits ofRevision(int revision) {
        return BY_REVISION[revision - 1];
    }

    public static Traits of(State state) {
        return ofRevision(state.globals.get(Globals.ROW, Globals.REVISION));
    }
}
