package dev.millistep.internal.linkage;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/**
 * Keeps light links from buzzing under a heavy load. A pull on an arm swings it back into line like a spring, whose
 * stiffness is the pull over the arm's length. Rows do not see that spring, so once it is too quick for a substep it
 * gains energy. Past that load, rows across the arm make it stable, and under it there are none. The idea is from
 * Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody dynamics".
 */
final class Steadier {
    private static final long NEVER = Long.MAX_VALUE;

    private final Gauge gauge;

    private final Vec3 along = new Vec3();
    private final Vec3 across = new Vec3();

    Steadier(Gauge gauge) {
        this.gauge = gauge;
    }

    /** The impulse that one end's arm bears without damping. The gauge must have measured the link. */
    long safeLoad(Link link, boolean endA) {
        JointEnd end = endA ? link.joint.a : link.joint.b;
        JointEnd other = endA ? link.joint.b : link.joint.a;
        // A body's only anchor cannot swing when it is held in the world.
        if (!end.body.isDynamic()
                || (end.jointCount == 1 && !other.body.isDynamic() && link.joint.fitting.type != Joints.DISTANCE)) {
            return NEVER;
        }
        long length = along.set(endA ? gauge.armA : gauge.armB).normalize();
        long leverage = end.body.inertia.leverage(along, length, end.body.principalAxes(), across);
        if (leverage == 0) {
            return NEVER;
        }
        long once = Wide.quotient(length, leverage, Scales.UNIT_BITS);
        return safeLoad(end, Wide.quotient(once, leverage, Scales.UNIT_BITS));
    }

    /** The same for a distance joint's own length, which swings both bodies. */
    long safeLoadOfLine(Link link) {
        if (link.joint.fitting.type != Joints.DISTANCE) {
            return NEVER;
        }
        return Math.min(safeLoad(link.joint.a, lineLength()), safeLoad(link.joint.b, lineLength()));
    }

    /** Half the load at which a substep is too long, shared between the body's joints. */
    private static long safeLoad(JointEnd end, long length) {
        return end.body.isDynamic() ? Wide.product(end.body.mass, length, -1) / end.jointCount : NEVER;
    }

    private long lineLength() {
        return Math.max(Scales.POSITION_UNIT, gauge.travel(Freedom.SHIFT, 0));
    }

    /** Gives a link the rows that an impulse calls for. A heavy end gets them too, or its wobble would shake the
     * chain. The gauge must have measured it.
     */
    void addRows(Link link, long load) {
        long excess = load - Math.min(link.safeLoadA, link.safeLoadB);
        if (excess > 0 && link.safeLoadA != NEVER) {
            dampArm(link, true, rootWeight(excess, gauge.armA.length()));
        }
        if (excess > 0 && link.safeLoadB != NEVER) {
            dampArm(link, false, rootWeight(excess, gauge.armB.length()));
        }
        if (load > link.safeLoadOfLine) {
            along.set(gauge.frame.z);
            long rootWeight = rootWeight(load - link.safeLoadOfLine, lineLength());
            for (int i = 0; i < 2; i++) {
                addRow(link, gauge.aimAlong(across(i)), rootWeight).swing.set(along, across, lineLength(), rootWeight);
            }
        }
    }

    /** Adds rows that resist the swing of one end's arm. The gauge must have measured the link. */
    void dampArm(Link link, boolean endA, long rootWeight) {
        long length = along.set(endA ? gauge.armA : gauge.armB).normalize();
        if (!endA) {
            // A row's rate is A's motion less B's.
            along.negate();
        }
        for (int i = 0; i < 2 && length != 0; i++) {
            addRow(link, gauge.aimSwing(across(i), endA), rootWeight).swing.set(along, across, length, rootWeight);
        }
    }

    private Vec3 across(int index) {
        return index == 0 ? across.setPerpendicular(along) : across.setCross(along, across);
    }

    /** A weight of half the stiffness is just stable. Four times it also stills a chain before its next swing shakes it again. */
    private static long rootWeight(long excess, long length) {
        return Wide.quotient(2 * Wide.root(excess), Wide.root(length + 1), Wide.ROOT_BITS);
    }

    private static Row addRow(Link link, Aim aim, long rootWeight) {
        Row row = link.addRow(0);
        row.aim(aim.fractions(link.a.body, link.b.body), Math.max(1, rootWeight), link.a, link.b);
        row.grips = true;
        return row;
    }
}
