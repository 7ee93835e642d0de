package dev.millistep.internal.solver;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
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

    private static final int KIND_BITS = 3;

    /** Each contact's group, which is its stiffness, colour and kind in one number, or NONE. */
    private final IntList groups = new IntList();

    /** Each contact's place among those of its group. */
    private final IntList places = new IntList();

    /** How many contacts each group has, and once they are counted, how many of its colour stand before it. */
    private final int[] starts = new int[((Bodies.MAX_STIFFNESS + 1) * COLOURS) << KIND_BITS];

    void clear() {
        groups.clear();
    }

    /** Takes the next contact. One that a hard island is likely to take, or that finds every colour taken, gets none. */
    void add(RigidBody a, RigidBody b, int points) {
        int allowed = b.moves ? (1 << FIRST_STILL_COLOUR) - 1 : -1 << FIRST_STILL_COLOUR;
        int open = a.wasHard || b.wasHard ? 0 : allowed & ~(a.colours | b.colours);
        int bit = Integer.lowestOneBit(open);
        a.colours |= bit;
        if (b.isDynamic()) {
            b.colours |= bit;
        }
        int kind = a.levered || b.levered || points > 1 ? Manifolds.MAX_POINTS - points : KINDS - 1;
        groups.add(open == 0 ? NONE : group(a.stiffness, Integer.numberOfTrailingZeros(open), kind));
    }

    void setStiffness(int contact, int stiffness) {
        int group = groups.get(contact);
        if (group != NONE) {
            groups.set(contact, group(stiffness, (group >> KIND_BITS) % COLOURS, group & ((1 << KIND_BITS) - 1)));
        }
    }

    private static int group(int stiffness, int colour, int kind) {
        return ((stiffness * COLOURS + colour) << KIND_BITS) + kind;
    }

    int size() {
        return groups.size();
    }

    /** Call once all contacts have been added. */
    void count() {
        Arrays.fill(starts, 0);
        places.clear();
        for (int i = 0; i < groups.size(); i++) {
            places.add(groups.get(i) == NONE ? 0 : starts[groups.get(i) + 1]++);
        }
        for (int first = 0; first < starts.length; first += 1 << KIND_BITS) {
            for (int group = first + 1; group < first + KINDS; group++) {
                starts[group + 1] += starts[group];
            }
        }
    }

    /** A contact's stiffness and colour in one number, or NONE. */
    int colourOf(int contact) {
        return groups.get(contact) >> KIND_BITS;
    }

    /** A contact's place among all of its colour. */
    int placeOf(int contact) {
        return places.get(contact) + starts[groups.get(contact)];
    }

    /** How many contacts of a colour are of the first so many kinds. */
    int sizeOf(int colour, int kinds) {
        return starts[(colour << KIND_BITS) + kinds];
    }
}
