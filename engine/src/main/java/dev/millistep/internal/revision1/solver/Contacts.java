package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Work;
import org.jspecify.annotations.Nullable;

/**
 * The contacts of one step, by colour and by body. The lists of a body hold ids, not references: a garbage collector
 * that followed them would scatter the pools, which the passes read in order.
 */
public final class Contacts {
    public static final int NONE = -1;

    /** The last colour takes what fits no other, and is solved in order by one thread. */
    static final int COLOURS = 24;

    static final int OVERFLOW = COLOURS - 1;

    /** Contacts with what cannot be pushed take the late colours, so that they have the last word. */
    private static final int FIRST_FIRM_COLOUR = 16;

    private static final int COLOUR_BITS = 5;

    final Colour[] colours = new Colour[COLOURS];
    private int size;

    public Contacts(Work work) {
        Mover placeholder = new Mover();
        for (int i = 0; i < COLOURS; i++) {
            colours[i] = new Colour(placeholder, work);
        }
    }

    void clear(int workers) {
        for (Colour colour : colours) {
            colour.clear(workers);
        }
        size = 0;
    }

    int size() {
        return size;
    }

    Contact add(int pair, Mover a, Mover b) {
        int free = ~(a.colours | b.colours | (b.isDynamic() ? 0 : (1 << FIRST_FIRM_COLOUR) - 1));
        int colour = Math.min(OVERFLOW, Integer.numberOfTrailingZeros(free));
        int id = colours[colour].contacts.size() << COLOUR_BITS | colour;
        Contact c = colours[colour].contacts.take();
        c.reset(id, pair, a, b);
        a.colours |= 1 << colour;
        c.nextOfA = a.firstContact;
        a.firstContact = id;
        if (b.isDynamic()) {
            b.colours |= 1 << colour;
            c.nextOfB = b.firstContact;
            b.firstContact = id;
        }
        size++;
        return c;
    }

    public Contact get(int id) {
        return colourOf(id).contacts.get(id >> COLOUR_BITS);
    }

    Colour colourOf(int id) {
        return colours[id & ((1 << COLOUR_BITS) - 1)];
    }

    @Nullable
    Contact firstOf(Mover mover) {
        return mover.firstContact == NONE ? null : get(mover.firstContact);
    }

    @Nullable
    Contact nextOf(Mover mover, Contact c) {
        int next = mover == c.a ? c.nextOfA : c.nextOfB;
        return next == NONE ? null : get(next);
    }

    /** Adds to a body what its contacts are expected to in this substep. Takes {@link Mover#noteAdded}'s results. */
    public void warmStart(Mover mover, Vec3 addedVelocity, Vec3 addedSpin) {
        if (!mover.warmStart(addedVelocity, addedSpin)) {
            for (Contact c = firstOf(mover); c != null; c = nextOf(mover, c)) {
                c.warmStart(mover == c.a, mover != c.a);
            }
        }
        mover.holdLimits();
    }

    /** Trims the part of a drag that would pull a body off something that has stopped it. */
    public void trimDrag(Mover mover, Vec3 drag, long rate) {
        for (Contact c = firstOf(mover); c != null; c = nextOf(mover, c)) {
            c.trimDrag(mover, drag, rate);
        }
    }
}
