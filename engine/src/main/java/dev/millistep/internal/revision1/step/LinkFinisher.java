package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.length;
import static dev.millistep.internal.revision1.solver.Tuning.NEAR_GAP;
import static dev.millistep.internal.revision1.solver.Tuning.PART_GAP;
import static dev.millistep.internal.revision1.solver.Tuning.TOUCH_GAP;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.revision1.solver.Contact;
import dev.millistep.internal.revision1.solver.ContactLoader;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/**
 * Brings a solid pair's row up to the end of the step, so that reads are current and the next step has its points. A
 * pair that has hardly moved keeps the points it has, as in Box3D's contact recycling.
 */
final class LinkFinisher {
    /** Points are kept until the pair has drifted by its inner radius over this, or by the limit. */
    private static final int DRIFT_DIVISOR = 64;

    /** A ball's normal turns as it moves, and this keeps that below what a read can show. */
    private static final int BALL_DRIFT_DIVISOR = 1024;

    private static final long MAX_DRIFT = length(6);

    private final Revision1Pairs pairs;
    private final Colliders colliders;
    private final PointFinder points;
    private final Contacts contacts;
    private final ContactLoader loader;

    LinkFinisher(State state, PointFinder points, Contacts contacts, ContactLoader loader) {
        this.contacts = contacts;
        pairs = state.revision1Pairs;
        colliders = state.colliders;
        this.points = points;
        this.loader = loader;
    }

    /** Returns whether the two have begun to touch. */
    boolean finish(Link link) {
        int pair = link.pair;
        if (link.solved) {
            Contact contact = contacts.get(link.contact);
            link.notePush(contact);
            loader.store(contact);
            if (!recycle(link)) {
                points.measure(link);
            }
        } else {
            long gap = link.gap();
            if (gap <= NEAR_GAP || pairs.get(pair, Revision1Pairs.POINT_COUNT) != 0 || pairs.isUnmeasured(pair)) {
                points.measure(link);
            } else {
                pairs.set(pair, Revision1Pairs.GAP, Fixed.saturate(gap));
            }
        }
        long limit = link.wasTouching || link.pushed ? PART_GAP : TOUCH_GAP;
        link.touching =
                pairs.get(pair, Revision1Pairs.POINT_COUNT) != 0 && pairs.get(pair, Revision1Pairs.GAP) <= limit;
        pairs.setBits(pair, Revision1Pairs.FLAGS, Revision1Pairs.TOUCHING, link.touching);
        return link.touching && !link.wasTouching;
    }

    /** The drift always grows, so that rounding cannot build up. */
    private boolean recycle(Link link) {
        long drift = pairs.get(link.pair, Revision1Pairs.DRIFT) + link.drift() + SUBSTEPS;
        if (drift > MAX_DRIFT
                || drift > driftLimit(pairs.get(link.pair, Revision1Pairs.A), pairs.get(link.pair, Revision1Pairs.B))
                || pairs.get(link.pair, Revision1Pairs.GAP) > NEAR_GAP) {
            return false;
        }
        pairs.set(link.pair, Revision1Pairs.DRIFT, (int) drift);
        return true;
    }

    private long driftLimit(int a, int b) {
        boolean ball =
                colliders.get(a, Colliders.SHAPE) == Solid.BALL || colliders.get(b, Colliders.SHAPE) == Solid.BALL;
        return colliders.innerRadius(a) / (ball ? BALL_DRIFT_DIVISOR : DRIFT_DIVISOR);
    }
}
