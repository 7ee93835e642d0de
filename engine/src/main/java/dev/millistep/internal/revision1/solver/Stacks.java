package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.State;

/**
 * Gives more passes to the stacks that need them. One pass a substep can be only so stiff, and a tower that is tall,
 * small or top-heavy buckles at that stiffness. So a heap that is pressed hard is relaxed several times over, and made
 * stiffer to match. The passes stop as soon as nothing changes.
 */
final class Stacks {
    private final Contacts contacts;
    private final Work work;
    private final Heaps heaps;

    /** The step's contacts, in the order in which they were made, which tends to follow a stack up or down. */
    private final IntList made = new IntList();

    /** For each stack, where its contacts start in {@link #members}. One more ends the last. */
    private final IntList starts = new IntList();

    private final IntList members = new IntList();

    /** By a heap's root: its passes, and where its next contact goes in {@link #members}. */
    private final IntList passesOf = new IntList();

    private final IntList places = new IntList();

    Stacks(Contacts contacts, State state) {
        this.contacts = contacts;
        work = state.work;
        heaps = new Heaps(state);
    }

    void clear() {
        made.clear();
    }

    void add(Contact c) {
        made.add(c.id);
    }

    /** Call once the step's first contacts are loaded. */
    void find(Pool<? extends Mover> movers) {
        heaps.find(contacts, movers);
        starts.clear();
        passesOf.clear();
        places.clear();
        int total = 0;
        for (int body = 0; body < movers.size(); body++) {
            int passes = heaps.isRoot(body) ? heaps.passes(body) : 1;
            if (passes > 1) {
                starts.add(total);
                total += heaps.memberCount(body);
            }
            passesOf.add(passes);
            places.add(total);
        }
        starts.add(total);
        members.clear();
        members.reserve(total);
        members.setSize(total);
        for (int i = 0; i < made.size() && total > 0; i++) {
            enrol(contacts.get(made.get(i)));
        }
    }

    private void enrol(Contact c) {
        int root = heaps.rootOf(c);
        int passes = passesOf.get(root);
        if (passes > 1 && Heaps.isMember(c)) {
            places.set(root, places.get(root) - 1);
            members.set(places.get(root), c.id);
            c.stiffen(passes);
            c.a.stackPasses = passes;
            if (c.shareB != 0) {
                c.b.stackPasses = passes;
            }
        }
    }

    /** After the relaxing pass. Goes up and down each stack in turn. */
    void relax(Settler settler) {
        for (int stack = 0; stack + 1 < starts.size(); stack++) {
            int from = starts.get(stack);
            int to = starts.get(stack + 1);
            int passes = contacts.get(members.get(from)).passes;
            long changed = isConverged(from, to) ? 0 : Long.MAX_VALUE;
            for (int pass = 1; pass < passes && changed > Tuning.STACK_TOLERANCE; pass++) {
                changed = 0;
                for (int i = from; i < to; i++) {
                    changed |= relax(contacts.get(members.get(pass % 2 == 0 ? i : from + to - 1 - i)), settler);
                }
                work.charge(4L * (to - from));
            }
        }
    }

    private boolean isConverged(int from, int to) {
        for (int i = from; i < to; i++) {
            Contact c = contacts.get(members.get(i));
            if (!c.converged && !c.armed) {
                return false;
            }
        }
        return true;
    }

    private static long relax(Contact c, Settler settler) {
        long changed = c.armed ? 0 : c.relax();
        if (changed > c.calmChange) {
            c.struck = true;
            c.holdLimits();
            settler.involve(c);
        }
        return changed;
    }
}
