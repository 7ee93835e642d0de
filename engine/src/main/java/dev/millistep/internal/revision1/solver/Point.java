package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import org.jspecify.annotations.Nullable;

/** The row of one contact point, along the normal. */
final class Point extends Row {
    @Nullable
    Point next;

    /** The share of a change of speed here that comes from the centres rather than the spins. */
    int linearShare;

    /** The gap now, and what it would be had neither body moved in this step. */
    int gap;

    int startGap;

    /** How far it is from where friction acts, as a share of the twist's lever. */
    int twistShare;

    /** The impulse with which the present bounce began. */
    long earlierImpulse;

    /** What the present bounce has given it for good. */
    long bounceImpulse;

    void setGap(long length) {
        gap = (int) length == length ? (int) length : Fixed.saturate(length);
    }

    /** The least speed that keeps the gap from closing past zero in a substep. */
    long closingLimit() {
        return -((long) (gap & ~(gap >> 31)) << Scales.LENGTH_SHIFT);
    }

    /** As much of a wanted change as leaves the impulse pushing, and fits in one pass. */
    long changeTo(long wanted) {
        long after = impulse + wanted;
        return withinOnePass((after & ~(after >> 63)) - impulse);
    }

    /** The impulse as the change that it makes to the relative velocity of the centres. */
    long load() {
        return Shares.ofWide(impulse, linearShare);
    }
}
