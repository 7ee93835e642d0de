package dev.millistep.internal.walking;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.math.Scales;

/** The tuned numbers of characters, each with its reason. A change to any of them is a new physics revision. */
final class Walking {
    /** A character regains its pace at this many halves of its gravity, which bounds the force with which it pushes. */
    static final int TRACTION_HALVES = 3;

    /** Under less gravity than this, in contract units, it has the traction of this much. */
    static final int LEAST_GRAVITY = 10_000;

    /** A command that raises its vy by more than this throws it. Less may be the rounding of a read that was handed back. */
    static final long THROWN_BY_COMMAND = Scales.velocity(50);

    /** No slope turns its pace into a faster rise than the pace itself. Rising this much faster, it has been hit. */
    static final long THROWN_BY_HIT = Scales.velocity(1000);

    /** Leaving what it touches faster than this, it is bouncing off or rising past, and has not landed. */
    static final long PARTING_SPEED = Scales.velocity(500);

    /** Heights are compared to within this, so that a step of exactly the limit counts and one a unit higher does not. */
    static final long HEIGHT_TOLERANCE = LENGTH_UNIT / 2;

    /** A lifted foot clears what it steps on by this much. */
    static final long CLEARANCE = LENGTH_UNIT;

    /** A cast stops this near. */
    static final long CAST_GAP = LENGTH_UNIT / 20;

    /** A cast passes what it would only graze this deep, such as the seam in a wall that it leans on. */
    static final long GRAZE = 3 * LENGTH_UNIT / 2;

    /** It gets at least this far on to a step, or its way down would only graze the edge. */
    static final long LEAST_PURCHASE = 4 * GRAZE;

    /** Where a change of slope takes less than its move over this, that is not worth a cast. */
    static final int SLIGHT_SHORTFALL_DIVISOR = 8;

    /** A normal with less y than this is a wall's. */
    static final long UPRIGHT = ONE / 16;

    /** The most steps, slopes and walls that one tick's move deals with. */
    static final int MOST_TURNS = 8;

    private Walking() {}
}
