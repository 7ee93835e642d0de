package dev.millistep.internal.solver;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.Fixed;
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

    /** Within a share, contacts stand in the order that a {@link Batch} needs: four points, three, two, one, and round ones. */
    static final int KINDS = Manifolds.MAX_POINTS + 1;

    private static final int KIND_BITS = 3;
    private static final int MIN_SHARE = Batch.WIDTH / 4;

    /** Each contact's group, or NONE: its stiffness, colour and kind in one number, and once counted, its share and kind. */
    private final IntList groups = new IntList();

    /** Each contact's place among those of its group. */
    private final IntList places = new IntList();

    /** By stiffness and colour: how many contacts it has, its first share, and how many of them have been given a share. */
    private final int[] sizes = new int[(Bodies.MAX_STIFFNESS + 1) * COLOURS];

    private final int[] firstShares = new int[sizes.length + 1];
    private final int[] shared = new int[sizes.length];

    /** For each group, how many of its share stand before it. */
    private int[] starts = new int[0];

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

    /**
     * Once all contacts have been added, cuts each colour into a <em>share</em> for each worker, or into none if it has fewer than
     * {@code least}. A share's contacts came one after another, so a worker meets much the same bodies in every colour, and keeps
     * them in its own cache.
     */
    void count(int workers, int least) {
        Arrays.fill(sizes, 0);
        for (int i = 0; i < groups.size(); i++) {
            if (groups.get(i) != NONE) {
                sizes[groups.get(i) >> KIND_BITS]++;
            }
        }
        for (int colour = 0; colour < sizes.length; colour++) {
            long shares = sizes[colour] < least ? 0 : Fixed.clamp(sizes[colour] / MIN_SHARE, 1, workers);
            firstShares[colour + 1] = firstShares[colour] + (int) shares;
        }
        int groupCount = firstShares[sizes.length] << KIND_BITS;
        if (starts.length < groupCount) {
            starts = new int[2 * groupCount];
        }
        Arrays.fill(starts, 0);
        Arrays.fill(shared, 0);
        places.clear();
        for (int i = 0; i < groups.size(); i++) {
            int group = groups.get(i) == NONE ? NONE : inShare(groups.get(i));
            groups.set(i, group);
            places.add(group == NONE ? 0 : starts[group + 1]++);
        }
        for (int first = 0; first < groupCount; first += 1 << KIND_BITS) {
            for (int group = first + 1; group < first + KINDS; group++) {
                starts[group + 1] += starts[group];
            }
        }
    }

    private int inShare(int group) {
        int colour = group >> KIND_BITS;
        int shares = firstShares[colour + 1] - firstShares[colour];
        int share = firstShares[colour] + (shares > 1 ? shared[colour]++ * shares / sizes[colour] : 0);
        return shares == 0 ? NONE : (share << KIND_BITS) + (group & ((1 << KIND_BITS) - 1));
    }

    /** Takes a stiffness and colour in one number. Its shares end where the next one's start. */
    int firstShare(int colour) {
        return firstShares[colour];
    }

    /** A contact's share, or NONE. */
    int shareOf(int contact) {
        return groups.get(contact) >> KIND_BITS;
    }

    /** A contact's place among all of its share. */
    int placeOf(int contact) {
        return places.get(contact) + starts[groups.get(contact)];
    }

    /** How many contacts of a share are of the first so many kinds. */
    int sizeOf(int share, int kinds) {
        return starts[(share << KIND_BITS) + kinds];
    }
}
