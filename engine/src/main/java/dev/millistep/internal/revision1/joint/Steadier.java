package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Joints;

/**
 * Keeps light links from buzzing under a heavy load. A pull on an arm swings it back into line like a spring, whose
 * stiffness is the pull over the arm's length. Rows do not see that spring, so once it is too quick for a substep it
 * gains energy. Past that load, damping rows across the arm make it stable, and under it there are none. The idea is from
 * Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody dynamics".
 */
final class Steadier {
    private static final long NEVER = Long.MAX_VALUE;

    private final Gauge gauge;
    private final Vec3 none = new Vec3();
    private final Vec3 along = new Vec3();
    private final Vec3 across = new Vec3();

    Steadier(Gauge gauge) {
        this.gauge = gauge;
    }

    /** The impulse that one end's arm bears without damping. The gauge must have measured the link. */
    long safeLoad(Link link, boolean endA) {
        Member end = endA ? link.a : link.b;
        Member other = endA ? link.b : link.a;
        // A body's only anchor cannot swing when it is held in the world.
        if (end.jointCount == 1 && !other.isDynamic() && link.fitting.type != Joints.DISTANCE) {
            return NEVER;
        }
        long length = along.set(endA ? gauge.armA : gauge.armB).normalize();
        long leverage = end.leverage(along, length, across);
        if (leverage == 0) {
            return NEVER;
        }
        long once = Wide.quotient(length, leverage, Scales.UNIT_BITS);
        return safeLoad(end, Wide.quotient(once, leverage, Scales.UNIT_BITS));
    }

    /** The same for a distance joint's own length, which swings both bodies. */
    long safeLoadOfLine(Link link) {
        if (link.fitting.type != Joints.DISTANCE) {
            return NEVER;
        }
        return Math.min(safeLoad(link.a, lineLength()), safeLoad(link.b, lineLength()));
    }

    /** Half the load at which a substep is too long, shared between the body's joints. */
    private static long safeLoad(Member end, long length) {
        return end.isDynamic() ? Wide.product(end.mover.mass, length, -1) / end.jointCount : NEVER;
    }

    private long lineLength() {
        return Math.max(Scales.POSITION_UNIT, gauge.travel(0));
    }

    /** Gives a link the rows that an impulse calls for. The gauge must have measured it. */
    void addRows(Link link, long load) {
        if (load > link.safeLoadA) {
            dampArm(link, true, rootWeight(load - link.safeLoadA, gauge.armA.length()));
        }
        if (load > link.safeLoadB) {
            dampArm(link, false, rootWeight(load - link.safeLoadB, gauge.armB.length()));
        }
        if (load > link.safeLoadOfLine) {
            along.set(gauge.frame.z);
            long rootWeight = rootWeight(load - link.safeLoadOfLine, lineLength());
            for (int i = 0; i < 2; i++) {
                Row row = link.addRow(0);
                gauge.aimAlong(across(i), row);
                finish(row, rootWeight, link);
            }
        }
    }

    /** Adds rows that resist the swing of one end's arm. The gauge must have measured the link. */
    void dampArm(Link link, boolean endA, long rootWeight) {
        along.set(endA ? gauge.armA : gauge.armB).normalize();
        for (int i = 0; i < 2 && !along.isZero(); i++) {
            Row row = link.addRow(0);
            row.aimAcrossArms(across(i), endA ? gauge.armA : none, endA ? none : gauge.armB);
            finish(row, rootWeight, link);
        }
    }

    private Vec3 across(int index) {
        return index == 0 ? across.setPerpendicular(along) : across.setCross(along, across);
    }

    /** A weight of half the stiffness is just enough. */
    private static long rootWeight(long excess, long length) {
        return Wide.quotient(Wide.root(excess), Wide.root(2 * length + 1), Wide.ROOT_BITS);
    }

    private static void finish(Row row, long rootWeight, Link link) {
        row.weigh(rootWeight, link.a, link.b);
        row.grips = true;
    }
}
