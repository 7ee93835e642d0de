package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.WHOLE_SHARE;
import static dev.millistep.internal.revision1.solver.Tuning.BOUNCE_TOLERANCE;
import static dev.millistep.internal.revision1.solver.Tuning.TOUCH_GAP;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import java.util.ArrayList;
import java.util.List;

/**
 * Restitution. A contact that will bounce is armed: the solver leaves it alone, its bodies move just to the surface,
 * and at the end of the substep it bounces. Bounces go in waves. Those of one wave are solved together with whatever
 * supports their bodies; what they then strike is the next wave, so a hit passes down a row of balls.
 *
 * <p>A bounce follows Poisson: the bodies are brought to rest against each other, and then a part of that impulse is
 * given again. Aiming at a speed instead would gain energy wherever the limit on spin holds a body back.
 */
final class Bounces {
    private final List<Contact> springy = new ArrayList<>();
    private final List<Contact> wave = new ArrayList<>();
    private final Settler settler;
    private final Settler.Pass pass = this::solve;

    Bounces(Settler settler) {
        this.settler = settler;
    }

    void clear() {
        springy.clear();
        wave.clear();
    }

    void add(Contact contact) {
        springy.add(contact);
    }

    /** Before the solver, judging by the velocities that the bodies came with. */
    void arm() {
        for (int i = 0; i < springy.size(); i++) {
            Contact c = springy.get(i);
            Mover a = c.a;
            Mover b = c.b;
            long centres = c.alongNormal(a.freeVx - b.freeVx, a.freeVy - b.freeVy, a.freeVz - b.freeVz);
            for (Point p = c.first; p != null && !c.armed; p = p.next) {
                long spinA = c.turnsA ? p.leveredA(a.freeWx, a.freeWy, a.freeWz) : 0;
                long spinB = c.turnsB ? p.leveredB(b.freeWx, b.freeWy, b.freeWz) : 0;
                armIfFast(c, p, -centres - Row.speedFrom(spinA - spinB));
            }
        }
    }

    /** For a contact that a sweep has just made. */
    void armNew(Contact c) {
        for (Point p = c.first; p != null && !c.armed && c.restitution > 0; p = p.next) {
            armIfFast(c, p, -c.speedAt(p));
        }
    }

    private void armIfFast(Contact c, Point p, long closing) {
        if (closing > (long) p.gap << LENGTH_SHIFT && closing > slowestBounce(c)) {
            c.armed = true;
            c.heldBack = 0;
            wave.add(c);
            settler.involve(c);
        }
    }

    /** Twice what gravity and forces add to the closing speed in a tick. A body that is held up does not fall. */
    private static long slowestBounce(Contact c) {
        long ofA = -c.alongNormal(c.a.kick);
        long ofB = c.alongNormal(c.b.kick);
        long added = Math.max(ofA + ofB, Math.max(c.b.isLoaded() ? ofA : 0, c.a.isLoaded() ? ofB : 0));
        return Math.max(BOUNCE_TOLERANCE, 2 * SUBSTEPS * added);
    }

    /** After the move and the relaxing pass, when no contact is involved with the settler. */
    void bounce() {
        for (int count = 0; !wave.isEmpty(); count++) {
            for (int i = 0; i < wave.size(); i++) {
                Contact c = wave.get(i);
                c.armed = count < Tuning.BOUNCE_WAVES && aim(c);
                if (c.armed) {
                    settler.add(c);
                }
            }
            settler.run(pass, BOUNCE_TOLERANCE, false);
            expandAll();
            wave.clear();
            settler.run(pass, BOUNCE_TOLERANCE, false);
            finishWave();
        }
    }

    /** Returns whether any point is touching and closing, and if so notes how fast. */
    private static boolean aim(Contact c) {
        long fastest = 0;
        for (Point p = c.first; p != null; p = p.next) {
            fastest = p.gap <= TOUCH_GAP ? Math.max(fastest, -c.speedAt(p)) : fastest;
        }
        if (fastest <= BOUNCE_TOLERANCE) {
            return false;
        }
        c.impactSpeed = fastest;
        c.fall = (c.b.isLoaded() ? 0 : c.alongNormal(c.b.kick)) - (c.a.isLoaded() ? 0 : c.alongNormal(c.a.kick));
        for (Point p = c.first; p != null; p = p.next) {
            p.impulse = 0;
        }
        c.friction.forget();
        return true;
    }

    /**
     * The share of its impulse that a compressed contact gives again. Gravity has added a whole substep of speed, but part
     * of the fall was held back, and the energy of that part is taken from what the compression stored.
     */
    private static int rebound(Contact c) {
        long load = 1;
        for (Point p = c.first; p != null; p = p.next) {
            load += Shares.ofWide(Fixed.clamp(p.impulse, 0, Tuning.MAX_BOUNCE_IMPULSE), p.linearShare);
        }
        long unearned = Fixed.mulDiv(2 * c.fall, Math.min(c.heldBack, c.impactSpeed), c.impactSpeed);
        long kept = WHOLE_SHARE - Fixed.mulDiv(Fixed.clamp(unearned, load), WHOLE_SHARE, load);
        return (int) (Roots.sqrt(kept * WHOLE_SHARE) * c.restitution / 2000);
    }

    private long solve(Contact c) {
        if (!c.remembered) {
            c.remembered = true;
            for (Point p = c.first; p != null; p = p.next) {
                p.earlierImpulse = p.impulse;
            }
            c.waits = !c.armed && c.restitution > 0 && !c.isLoaded();
        }
        return c.waits ? 0 : compress(c);
    }

    /** The first half of a bounce, and what its supports do throughout: stops the points that touch from closing. */
    private static long compress(Contact c) {
        long changed = 0;
        for (Point p = c.first; p != null; p = p.next) {
            if (p.gap <= Tuning.TOUCH_GAP || !c.armed) {
                changed |= c.solveAlone(p, c.armed ? 0 : p.closingLimit());
            }
        }
        return changed;
    }

    /**
     * The second half: gives a part of every impulse again, the supports' too. All are given before any limit is held,
     * since those on a light body between a heavy one and a wall are huge and cancel.
     */
    private void expandAll() {
        List<Contact> involved = settler.involved;
        int count = involved.size();
        for (int i = 0; i < count; i++) {
            Contact c = involved.get(i);
            if (c.remembered && !c.waits) {
                expand(c);
            }
        }
        for (int i = 0; i < count; i++) {
            Contact c = involved.get(i);
            c.a.rebound = 0;
            c.b.rebound = 0;
            c.holdLimits();
            c.armed &= c.remembered;
            if (c.armed) {
                settler.addAround(c);
            }
        }
    }

    /** A support rebounds as the hit that reached it does. Nothing may take back what a hit has given. */
    private static void expand(Contact c) {
        int rebound = c.armed ? rebound(c) : Math.max(c.a.rebound, c.b.rebound);
        c.a.rebound = Math.max(c.a.rebound, rebound);
        c.b.rebound = c.b.isDynamic() ? Math.max(c.b.rebound, rebound) : 0;
        c.pushed |= c.isLoaded();
        for (Point p = c.first; p != null; p = p.next) {
            long compression = Fixed.clamp(p.impulse - p.earlierImpulse, Tuning.MAX_BOUNCE_IMPULSE);
            long left = Math.max(-p.impulse, Shares.ofWide(compression, rebound));
            while (left != 0) {
                long part = Fixed.clamp(left, Scales.ROW_CHANGE_LIMIT);
                c.push(p, part);
                left -= part;
            }
            if (c.armed) {
                p.bounceImpulse = p.impulse;
                p.impulse = 0;
            }
        }
    }

    /** Friction for the whole impulse of a bounce. */
    private static void addBounceFriction(Contact c) {
        for (Point p = c.first; p != null; p = p.next) {
            p.impulse += p.bounceImpulse;
        }
        if (c.friction.grip != 0) {
            c.solveFriction();
        }
    }

    /** Adds friction, takes the bounce's impulses off the warm start, and finds the next wave. */
    private void finishWave() {
        List<Contact> involved = settler.involved;
        for (int i = 0; i < involved.size(); i++) {
            Contact c = involved.get(i);
            if (c.armed && c.remembered) {
                addBounceFriction(c);
                c.friction.forget();
                c.holdLimits();
            }
        }
        for (int i = 0; i < involved.size(); i++) {
            Contact c = involved.get(i);
            for (Point p = c.first; p != null && c.remembered; p = p.next) {
                p.impulse = p.earlierImpulse;
            }
            if (c.remembered && c.waits && strikes(c)) {
                c.heldBack = 0;
                wave.add(c);
            }
            c.invalidateWarmStart();
            c.remembered = false;
            c.armed = false;
            c.struck = false;
        }
        settler.forgetImpacts();
    }

    private static boolean strikes(Contact c) {
        for (Point p = c.first; p != null; p = p.next) {
            long closing = -c.speedAt(p);
            if (p.gap <= TOUCH_GAP && closing > slowestBounce(c)) {
                c.closingSpeed = Math.max(c.closingSpeed, closing);
                return true;
            }
        }
        return false;
    }
}
