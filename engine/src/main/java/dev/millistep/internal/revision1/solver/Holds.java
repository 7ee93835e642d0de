package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import java.util.List;

/**
 * Shortens planned moves, leaving velocities alone. A contact that is about to bounce stops at the surface. Any other
 * stops short of the depth from which a body could be pushed out on the wrong side, however badly the solver fared.
 */
final class Holds {
    private static final int PASSES = 4;

    /** Less excess than this is rounding. */
    private static final long TOLERANCE = Scales.POSITION_UNIT / 64;

    private final Contacts all;
    private final Settler settler;
    private final Disturbances disturbances;

    Holds(Contacts all, Settler settler, Disturbances disturbances) {
        this.all = all;
        this.settler = settler;
        this.disturbances = disturbances;
    }

    /** Looks only at contacts that the settler has met: any other is shallow and slow. */
    void apply() {
        List<Contact> contacts = settler.involved;
        boolean changed = !contacts.isEmpty();
        for (int pass = 0; pass < PASSES && changed; pass++) {
            changed = false;
            for (int i = 0; i < contacts.size(); i++) {
                changed |= !isAgainstStatic(contacts.get(i)) && hold(contacts.get(i));
            }
            changed |= holdAgainstStatics(contacts);
        }
        for (int pass = 0; pass < PASSES && changed; pass++) {
            changed = holdAgainstStatics(contacts);
        }
        for (int i = 0; i < contacts.size() && changed; i++) {
            Contact c = contacts.get(i);
            if (isAgainstStatic(c) && excess(c) > ((long) c.thickness << LENGTH_SHIFT) / 16) {
                c.a.stop();
                disturbances.add(c.a);
            }
        }
    }

    private boolean holdAgainstStatics(List<Contact> contacts) {
        boolean changed = false;
        for (int i = 0; i < contacts.size(); i++) {
            changed |= isAgainstStatic(contacts.get(i)) && hold(contacts.get(i));
        }
        return changed;
    }

    private static boolean isAgainstStatic(Contact c) {
        return c.b.reach == 0;
    }

    /** How much too far the planned moves close the contact, in the scale of positions. */
    private static long excess(Contact c) {
        if (c.first == null) {
            return 0;
        }
        long centres = c.centreMove();
        long excess = -centres - (Math.max(0, c.startHeadroom + c.centreTravel()) << LENGTH_SHIFT);
        long depth = c.armed ? 0 : c.thickness * 3L / 4;
        for (Point p = c.first; p != null; p = p.next) {
            long room = Math.max(0, p.gap + depth) << LENGTH_SHIFT;
            excess = Math.max(excess, -centres - c.turningSpeed(p) - room);
        }
        return excess;
    }

    /** Each body gives way as much as it was coming on, unless it has been held already and the other has not. */
    private boolean hold(Contact c) {
        long excess = Math.min(excess(c), Scales.MAX_SPEED * 2);
        if (excess <= TOLERANCE) {
            return false;
        }
        Mover a = c.a;
        Mover b = c.b;
        long ofB;
        if (!b.isDynamic() || a.held != b.held) {
            ofB = b.isDynamic() && a.held ? excess : 0;
        } else {
            long comingA = Math.max(1, -c.alongNormal(a.moveX, a.moveY, a.moveZ));
            long comingB = Math.max(1, c.alongNormal(b.moveX, b.moveY, b.moveZ));
            ofB = Fixed.mulDiv(excess, comingB, comingA + comingB);
        }
        c.heldBack += excess;
        shift(a, c, excess - ofB);
        shift(b, c, -ofB);
        return true;
    }

    private void shift(Mover mover, Contact by, long amount) {
        if (Math.abs(amount) <= TOLERANCE / 4) {
            return;
        }
        mover.moveX = Fixed.clamp(mover.moveX + Shares.of(amount, by.nx), Scales.MAX_SPEED);
        mover.moveY = Fixed.clamp(mover.moveY + Shares.of(amount, by.ny), Scales.MAX_SPEED);
        mover.moveZ = Fixed.clamp(mover.moveZ + Shares.of(amount, by.nz), Scales.MAX_SPEED);
        disturbances.add(mover);
        if (!mover.held) {
            mover.held = true;
            for (Contact c = all.firstOf(mover); c != null; c = all.nextOf(mover, c)) {
                settler.involve(c);
            }
        }
    }
}
