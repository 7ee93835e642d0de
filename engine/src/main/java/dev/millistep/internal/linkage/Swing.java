package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import java.util.List;

/**
 * What one of a {@link Steadier}'s rows resists: the turning of an arm about an axis across it. Only its difference from the
 * island's common swing is dragged, which stills a chain's vibration and leaves its pendulum's energy alone.
 */
final class Swing {
    /** The heaviest swing counts for so many bits in the mean. */
    private static final int SHARE_BITS = 12;

    final Vec3 axis = new Vec3();

    /** The row's rate if its arm swung with the rest. */
    long commonRate;

    /** The arm as a position, and the root of the row's weight about the axis. */
    private long length;

    private long rootInertia;
    private long spin;

    void set(Vec3 along, Vec3 across, long newLength, long rootWeight) {
        axis.setCross(along, across);
        length = Math.max(1, newLength);
        rootInertia = Wide.product(rootWeight, length, SPIN_BITS);
        commonRate = 0;
    }

    Swing measure(long rate) {
        spin = Fixed.clamp(Wide.quotient(rate, length, SPIN_BITS), MAX_SPIN);
        return this;
    }

    /** Gives each swing the weighted mean of them all. Weighted so, dragging towards it can only take energy. */
    static void share(List<Swing> swings, Vec3 mean) {
        long largest = 0;
        for (int i = 0; i < swings.size(); i++) {
            largest |= swings.get(i).rootInertia;
        }
        long total = 0;
        mean.clear();
        for (int i = 0; i < swings.size(); i++) {
            Swing swing = swings.get(i);
            long root = Fixed.scaleByPowerOfTwo(swing.rootInertia, SHARE_BITS / 2 - Wide.bits(largest));
            long part = swing.spin * root * root;
            mean.set(
                    mean.x + Wide.term(part, swing.axis.x, UNIT_BITS),
                    mean.y + Wide.term(part, swing.axis.y, UNIT_BITS),
                    mean.z + Wide.term(part, swing.axis.z, UNIT_BITS));
            total += root * root;
        }
        // Each arm has two rows.
        total = Math.max(1, total / 2);
        mean.set(mean.x / total, mean.y / total, mean.z / total);
        for (int i = 0; i < swings.size(); i++) {
            Swing swing = swings.get(i);
            swing.commonRate = Wide.product(Wide.along(mean, swing.axis), swing.length, SPIN_BITS);
        }
    }
}
