package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;

/** A run of contacts of which no two share a dynamic body, so that they can be solved in any order or at once. */
final class Colour {
    private static final int CONTACT_BYTES = 400;
    private static final int POINT_BYTES = 108;

    final Pool<Contact> contacts;
    final Pool<Point> points;

    /** For each worker, the contacts that its part of the last pass left in need of more. */
    IntList[] unsettled = new IntList[0];

    final ParallelFor.Job warmStart = this::warmStart;
    final ParallelFor.Job solve = this::solve;
    final ParallelFor.Job relax = this::relax;

    Colour(Mover placeholder, Work work) {
        contacts = new Pool<>(() -> new Contact(placeholder), work, CONTACT_BYTES);
        points = new Pool<>(Point::new, work, POINT_BYTES);
    }

    void clear(int workers) {
        contacts.clear();
        points.clear();
        if (unsettled.length != workers) {
            unsettled = new IntList[workers];
            for (int i = 0; i < workers; i++) {
                unsettled[i] = new IntList();
            }
        }
    }

    private void warmStart(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            Contact c = contacts.get(i);
            c.warmStart(true, c.shareB != 0);
        }
    }

    private void solve(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            Contact c = contacts.get(i);
            if (!c.armed) {
                note(c, c.solveSoftly(), i, worker);
            }
        }
    }

    private void relax(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            Contact c = contacts.get(i);
            c.advance();
            if (!c.armed) {
                long changed = c.relax();
                c.converged = changed <= Tuning.STACK_TOLERANCE;
                note(c, changed, i, worker);
            }
        }
    }

    private void note(Contact c, long changed, int index, int worker) {
        if (changed > c.calmChange) {
            c.struck = true;
            c.holdLimits();
            unsettled[worker].add(index);
        } else if (c.strained || c.deep) {
            unsettled[worker].add(index);
        }
    }
}
