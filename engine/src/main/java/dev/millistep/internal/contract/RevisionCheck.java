package dev.millistep.internal.contract;

import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Traits;

/** Refuses the features that a world of physics revision 1 lacks. */
public final class RevisionCheck {
    private RevisionCheck() {}

    /** The refusal reads "{@code argument} is {@code feature}, which needs...". */
    public static void requireRevision2(Globals globals, Check check, String argument, String feature) {
        if (!Traits.of(globals).extended()) {
            throw check.refuse(
                    argument,
                    argument + " is " + feature + ", which needs physics revision 2, and this world has revision 1.");
        }
    }
}
