package dev.millistep.internal.solver;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Manifolds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts a step's contacts into colours, so that no two of a colour share a dynamic body and they can be solved at once. It is
 * greedy and starts afresh in each step, so colours are not state. One thread uses colours too, so workers change no result.
 */
final class Colouring {
    /** Contacts against what is still take the last colours, and so have the last word. */
    static final int FIRST_STILL_COLOUR = 24;

    static final int COLOURS = 32;

    /** Within a colour, contacts stand in the order that a {@link Batch} needs: four points, three, two, one, and round ones. */
    private static final int KINDS = Manifolds.MAX_POINTS + 1;

    private static final int GROUPS = (Bodies.MAX_STIFFNESS + 1) * COLOURS * KINDS;

    private final List<ContactConstraint> coloured = new ArrayList<>();
    private final IntList groups = new IntList();
    private final IntList sorted = new IntList();

    /** Where each group starts among the sorted contacts. */
    private final int[] starts = new int[GROUPS + 2];

    void clear() {
        coloured.clear();
        groups.clear();
    }

    /** Returns false if every colour that the contact could have is taken. */
    boolean add(ContactConstraint c) {
        int allowed = c.againstMover ? (1 << FIRST_STILL_COLOUR) - 1 : -1 << FIRST_STILL_COLOUR;
        int open = allowed & ~(c.a.colours | c.b.colours);
        if (open == 0) {
            return false;
        }
        int colour = Integer.numberOfTrailingZeros(open);
        c.a.colours |= 1 << colour;
        if (c.b.isDynamic()) {
            c.b.colours |= 1 << colour;
        }
        int kind = c.turns || c.pointCount > 1 ? Manifolds.MAX_POINTS - c.pointCount : KINDS - 1;
        coloured.add(c);
        groups.add((c.stiffness * COLOURS + colour) * KINDS + kind);
        return true;
    }

    /** A counting sort, which keeps the contacts of a group in the order in which they came. */
    void sort() {
        Arrays.fill(starts, 0);
        for (int i = 0; i < groups.size(); i++) {
            starts[groups.get(i) + 2]++;
        }
        for (int group = 2; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        sorted.clear();
        int[] places = sorted.reserve(groups.size());
        sorted.setSize(groups.size());
        for (int i = 0; i < groups.size(); i++) {
            places[starts[groups.get(i) + 1]++] = i;
        }
    }

    /** Where a colour starts among the sorted contacts, which is where the one before it ends. */
    int start(int stiffness, int colour) {
        return starts[(stiffness * COLOURS + colour) * KINDS];
    }

    ContactConstraint get(int place) {
        return coloured.get(sorted.get(place));
    }
}
