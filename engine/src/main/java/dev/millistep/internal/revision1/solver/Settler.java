package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.resources.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Solves contacts again and again, following large changes from each to its neighbours until they die down or the
 * substep's budget runs out. So an impact gets the passes that it needs, and a calm world pays for none.
 */
final class Settler {
    /** One solve of a contact, which returns a number with as many bits as the largest change. */
    @FunctionalInterface
    interface Pass {
        long solve(Contact contact);
    }

    /** Every contact that has been queued in this substep, once each. */
    final List<Contact> involved = new ArrayList<>();

    private final ArrayDeque<Contact> queue = new ArrayDeque<>();
    private final Contacts contacts;
    private final Disturbances disturbances;
    private final Work work;
    private int budget;

    Settler(Contacts contacts, Disturbances disturbances, Work work) {
        this.contacts = contacts;
        this.disturbances = disturbances;
        this.work = work;
    }

    void refill() {
        budget = Tuning.SETTLE_BUDGET + contacts.size() / Tuning.CONTACTS_PER_SETTLE;
    }

    /** For a contact that is new in this substep, and so is owed a solve whatever is left of the budget. */
    void addNew(Contact contact) {
        budget += 2;
        add(contact);
    }

    void add(Contact contact) {
        if (!contact.queued && contact.first != null) {
            contact.queued = true;
            queue.addLast(contact);
            involve(contact);
        }
    }

    void involve(Contact contact) {
        if (!contact.listed) {
            contact.listed = true;
            involved.add(contact);
        }
    }

    /** Queues a contact and every other on its bodies. */
    void addAround(Contact contact) {
        addAll(contact.a, contact);
        if (contact.shareB != 0) {
            addAll(contact.b, contact);
        }
        add(contact);
    }

    private void addAll(Mover mover, Contact except) {
        int seen = 0;
        for (Contact c = contacts.firstOf(mover);
                c != null && seen < Tuning.MAX_NEIGHBOURS;
                c = contacts.nextOf(mover, c)) {
            seen++;
            if (c != except) {
                add(c);
            }
        }
    }

    /** Empties the queue. A tolerance of 0 stands for each contact's own. */
    void run(Pass pass, long tolerance, boolean replansMoves) {
        int before = budget;
        for (Contact c = queue.pollFirst(); c != null; c = queue.pollFirst()) {
            c.queued = false;
            if (budget <= 0) {
                continue;
            }
            budget--;
            long changed = pass.solve(c);
            if (changed == 0) {
                continue;
            }
            c.struck |= changed > c.calmChange;
            c.holdLimits();
            if (replansMoves) {
                disturbances.replan(c.a);
                disturbances.replan(c.b);
            }
            if (changed > (tolerance == 0 ? c.calmChange >> Tuning.SETTLED_BITS : tolerance)) {
                addAround(c);
            }
        }
        work.charge(4L * (before - budget));
    }

    /** Ends a stretch of solving, after which no contact is involved. */
    void forgetImpacts() {
        for (int i = 0; i < involved.size(); i++) {
            Contact c = involved.get(i);
            if (c.struck) {
                forgetImpact(c);
            }
            c.struck = false;
            c.listed = false;
        }
        involved.clear();
    }

    /** Drops the part of its impulses that stopped a hit, which the next substep must not repeat. */
    private static void forgetImpact(Contact c) {
        long impulses = 0;
        for (Point p = c.first; p != null; p = p.next) {
            impulses += p.impulse;
        }
        long kept = Math.min(Tuning.MAX_WARM_IMPULSE, 2 * c.earlierImpulses + Tuning.IMPACT_ALLOWANCE);
        for (Point p = c.first; p != null && impulses > kept; p = p.next) {
            p.impulse = Fixed.mulDiv(p.impulse, kept, impulses);
        }
        c.lastImpulses = Math.min(impulses, kept);
        if (impulses > kept || c.friction.isTooStrongToKeep()) {
            c.friction.forget();
            c.invalidateWarmStart();
        }
    }

    void clear() {
        queue.clear();
        involved.clear();
    }
}
