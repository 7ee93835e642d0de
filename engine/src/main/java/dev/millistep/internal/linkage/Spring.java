package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Wide;

/**
 * A damped spring, as the weight and bias of a row. It acts on a mean of its last, present and next stretch, as in Newmark's method,
 * which is stable and loses no energy. With p radians of its cycle in a substep, that is a weight of mass * p * (p + 8 * damping
 * ratio) / 4.
 */
final class Spring {
    long rootWeight;

    /** The share of the weight that comes from stiffness rather than damping. */
    private long share;

    /** Takes the frequency and damping ratio in contract units, and the root of the mass that they are for. */
    void tune(int frequency, int dampingRatio, long rootMass) {
        long phase = Trig.timesPi(2L * frequency * Scales.ONE) / (1000L * Scales.SUBSTEPS_PER_SECOND);
        long damped = phase + 8 * Scales.ONE * dampingRatio / 1000;
        share = Fixed.mulDiv(phase, Scales.ONE, damped);
        long root = Wide.product(Wide.root(phase), Wide.root(damped), 2 * Wide.ROOT_BITS);
        rootWeight = Math.max(1, Wide.product(rootMass, root, UNIT_BITS + 1));
    }

    /** Sets the bias of a row that has its bounds. */
    void prepare(Row row, long stretch, long rate, Pass pass) {
        if (pass.isAside()) {
            row.pin(0);
        } else if (pass == Pass.PUSH) {
            row.bias = Fixed.mulShift(4 * stretch - rate, share, UNIT_BITS);
        } else {
            // Its push is real, so the pass after the move takes none of it back.
            row.bias = -rate;
            if (!row.grips) row.pin(row.impulse);
        }
    }
}
