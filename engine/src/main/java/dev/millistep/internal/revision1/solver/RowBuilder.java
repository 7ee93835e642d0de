package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.SHARE_BITS;
import static dev.millistep.internal.math.Scales.WHOLE_SHARE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/** What a push in one direction does to both bodies of a contact, until it is written to a row. */
final class RowBuilder {
    private final Lever ofA = new Lever();
    private final Lever ofB = new Lever();
    private boolean withA;
    private boolean withB;

    /** Takes the arms of the bodies that the row turns. The direction is in shares. */
    void aim(ContactRows c, boolean turnsA, Vec3 armA, boolean turnsB, Vec3 armB, long x, long y, long z) {
        withA = turnsA;
        withB = turnsB;
        if (turnsA) {
            ofA.aim(armA, x, y, z);
            c.a.inertia.respond(ofA);
        }
        if (turnsB) {
            ofB.aim(armB, x, y, z);
            c.b.inertia.respond(ofB);
        }
    }

    void aimTwist(ContactRows c, long lever, boolean turnsB) {
        withA = true;
        withB = turnsB;
        ofA.setAlong(lever, c.nx, c.ny, c.nz);
        c.a.inertia.respond(ofA);
        if (turnsB) {
            ofB.setAlong(lever, c.nx, c.ny, c.nz);
            c.b.inertia.respond(ofB);
        }
    }

    /** The speed that this push gives along a row through the spins, as a share of what it gives the centres. */
    long effectOn(RowBuilder row, ContactRows c) {
        long effect = withA ? ofA.effectOn(row.ofA) : 0;
        if (c.shareB == 0) {
            return effect;
        }
        return effect + Shares.ofWide((withB ? ofB.effectOn(row.ofB) : 0) - effect, c.shareB);
    }

    void fill(Row row, ContactRows c, long linearShare) {
        long shareB = Shares.of(linearShare, c.shareB);
        if (withA) {
            row.setA(ofA, linearShare - shareB);
        }
        if (withB) {
            row.setB(ofB, shareB);
        }
    }

    /** Takes the whole speed that a push gives along its row, as a share of what it gives the centres. */
    static int linearShare(long inverseShare) {
        return (int) ((WHOLE_SHARE * WHOLE_SHARE) / inverseShare);
    }

    /** The impulse that gives the centres a stored load. */
    static long impulseFor(long load, long inverseShare) {
        long impulse = Math.multiplyHigh(load << 24, inverseShare << (Long.SIZE - 24 - SHARE_BITS));
        return Fixed.max(-Tuning.MAX_WARM_IMPULSE, Fixed.min(Tuning.MAX_WARM_IMPULSE, impulse));
    }
}
