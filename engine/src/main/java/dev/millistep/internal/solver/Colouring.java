package dev.millistep.internal.solver;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;

/**
 * Sorts a step's contacts into colours, so that no two of a colour share a dynamic body and they can be solved at once. It is
 * greedy and starts afresh in each step, so colours are not state. One thread uses colours too, so workers change no result.
 */
final class Colouring {
    /** Contacts against what is still take the last colours, and so have the last word. */
    static final int FIRST_STILL_COLOUR = 24;

    static final int COLOURS = 32;

    /** Within a colour, contacts stand in the order that a {@link Batch} needs: four points, three, two, one, and round ones. */
    static final int KINDS = Manifolds.MAX_POINTS + 1;

    /** Each contact's group, which is its stiffness, colour and kind in one number, or NONE. */
    private final IntList groups = new IntList();

    /** Each contact's place among those of its group. */
    private final IntList places = new IntList();

    private final int[] sizes = new int[(Bodies.MAX_STIFFNESS + 1) * COLOURS * KINDS];

    void clear() {
        groups.clear();
    }

    /** Takes the next contact. One that does not fit lanes, or finds every colour taken, gets none. */
    void add(ContactConstraint c) {
        int allowed = c.againstMover ? (1 << FIRST_STILL_COLOUR) - 1 : -1 << FIRST_STILL_COLOUR;
        int open = c.fitsLanes ? allowed & ~(c.a.colours | c.b.colours) : 0;
        int bit = Integer.lowestOneBit(open);
        c.a.colours |= bit;
        if (c.b.isDynamic()) {
            c.b.colours |= bit;
        }
        groups.add(open == 0 ? NONE : group(c, Integer.numberOfTrailingZeros(open)));
    }

    /** For a contact that has been loaded again, and may have another stiffness. */
    void update(int contact, ContactConstraint c) {
        int colour = colourOf(contact);
        groups.set(contact, colour == NONE || !c.fitsLanes ? NONE : group(c, colour % COLOURS));
    }

    void remove(int contact) {
        groups.set(contact, NONE);
    }

    private static int group(ContactConstraint c, int colour) {
        int kind = c.turns || c.pointCount > 1 ? Manifolds.MAX_POINTS - c.pointCount : KINDS - 1;
        return (c.stiffness * COLOURS + colour) * KINDS + kind;
    }

    /** Call once all contacts have been added. */
    void count() {
        Arrays.fill(sizes, 0);
        places.clear();
        for (int i = 0; i < groups.size(); i++) {
            places.add(groups.get(i) == NONE ? 0 : sizes[groups.get(i)]++);
        }
    }

    /** A contact's stiffness and colour in one number, or NONE. */
    int colourOf(int contact) {
        int group = groups.get(contact);
        return group == NONE ? NONE : group / KINDS;
    }

    /** A contact's place among all of its colour. */
    int placeOf(int contact) {
        int group = groups.get(contact);
        return places.get(contact) + sizeOf(group / KINDS, group % KINDS);
    }

    /** How many contacts of a colour are of the first so many kinds. */
    int sizeOf(int colour, int kinds) {
        int size = 0;
        for (int kind = 0; kind < kinds; kind++) {
            size += sizes[colour * KINDS + kind];
        }
        return size;
    }
}
