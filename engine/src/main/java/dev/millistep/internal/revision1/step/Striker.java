package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.solver.Contact;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Follows one link along its bodies' planned moves. A hit leaves the pair with the points of that moment. */
final class Striker {
    private final Revision1Pairs pairs;
    private final Gauge gauge;
    private final PointFinder points;
    private final Vec3 normal = new Vec3();

    Striker(State state, Gauge gauge, PointFinder points) {
        pairs = state.revision1Pairs;
        this.gauge = gauge;
        this.points = points;
    }

    /** For a watched link. Returns whether it hits; a miss only renews the plane. */
    boolean sweep(Link link) {
        if (!gauge.sweep(link, Tuning.HIT_GAP)) {
            points.setApart(link, gauge.normal(), gauge.gap);
            return false;
        }
        return describeHit(link);
    }

    /**
     * A contact's rows are straight lines, and a body that turns fast moves on a curve. Where the difference could take
     * one thin thing through another, the pair is measured along the way. Returns whether it gets too deep.
     */
    boolean sinksOnCurve(Link link, Contact contact) {
        long looks = Math.min(Tuning.CURVE_LOOKS, 4 * link.curvature() / contact.thickness());
        long deepest = Math.min(-contact.thickness() / 2, contact.leastGap() - contact.thickness() / 16);
        for (int look = 1; look <= looks; look++) {
            if (gauge.measure(link, ONE * look / looks, 0) < deepest) {
                // A normal that has flipped belongs to a move that the present rows forbid already.
                return gauge.normal().along(link.normal(normal)) > ONE / 2;
            }
        }
        return false;
    }

    private boolean startsInFront(Link link) {
        normal.set(link.a.stepX, link.a.stepY, link.a.stepZ);
        long travel = Fixed.mulUnit(normal.along(gauge.normal()), gauge.fraction);
        return gauge.gap + gauge.a.extent(gauge.normal()) - travel > 0;
    }

    /** Finds the points of the gauge's last measure, and returns whether there are any. */
    boolean describeHit(Link link) {
        link.hitFraction = (int) gauge.fraction;
        link.glancing = link.b.isStill() && !startsInFront(link);
        pairs.clearPoints(link.pair);
        points.describe(link, link.stepBound() + link.nextWobble());
        return pairs.get(link.pair, Revision1Pairs.POINT_COUNT) != 0;
    }
}
