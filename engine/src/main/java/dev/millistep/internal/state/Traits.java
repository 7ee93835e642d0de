package dev.millistep.internal.state;

/**
 * What a physics revision decides outside its step.
 *
 * @param slenderness no radius of gyration is less than a body's reach over this, which bounds what a row can do to a spin
 * @param extended it has all that came with revision 2: the later shapes, joints, surfaces and commands, bodies that change
 *     type, round bodies that roll past the cap on spin, and joints that follow the poses that have been commanded
 */
public record Traits(int slenderness, boolean extended) {
    private static final Traits[] BY_REVISION = {new Traits(256, false), new Traits(8192, true)};

    public static Traits ofRevision(int revision) {
        return BY_REVISION[revision - 1];
    }

    public static Traits of(Globals globals) {
        return ofRevision(globals.get(Globals.ROW, Globals.REVISION));
    }
}
