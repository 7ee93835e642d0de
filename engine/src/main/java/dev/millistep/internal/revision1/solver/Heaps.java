package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.DisjointSets;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;

/** Groups a step's bodies into heaps, by the contacts that bear a load, and judges how many passes each heap needs. */
final class Heaps {
    private static final int TALLY_BYTES = 60;

    /** What is known of the contacts of which one body is the first, and then of a whole heap. */
    private static final class Tally {
        int bodies;
        int contacts;
        int faces;
        boolean pressed;

        /** The least inner radius of a body that bears on a face. */
        int thinnest;

        /** Above the heap's root: the sum of its bodies' heights, and the least. */
        long heights;

        long lowest;

        void reset() {
            bodies = 1;
            contacts = 0;
            faces = 0;
            pressed = false;
            thinnest = Integer.MAX_VALUE;
            heights = 0;
            lowest = 0;
        }

        void add(Contact c) {
            contacts++;
            pressed |= c.pressed;
            if (c.isBetweenFaces()) {
                faces++;
                thinnest = Math.min(thinnest, c.thickness);
            }
        }

        void add(Tally other, long height) {
            bodies++;
            contacts += other.contacts;
            faces += other.faces;
            pressed |= other.pressed;
            thinnest = Math.min(thinnest, other.thinnest);
            heights += height;
            lowest = Fixed.min(lowest, height);
        }

        /**
         * How near it is to buckling, in sixteenths. By Euler that goes with gravity and the cube of the courses that a body
         * carries, over its thickness. It is judged by shape, since passes that came and went with the load would shake it.
         */
        long strain(long gravity) {
            boolean isBuilt = 4L * faces > 3L * contacts;
            long sixteenths = Math.min(1L << 12, 16 + 8 * (heights / bodies - lowest) / thinnest);
            long cube = (sixteenths * sixteenths * sixteenths) >> 8;
            return isBuilt ? cube * gravity / thinnest / Tuning.BUCKLING : 0;
        }
    }

    private final DisjointSets sets = new DisjointSets();
    private final Pool<Tally> tallies;

    private final Globals globals;
    private final Vec3 down = new Vec3();
    private long gravity;

    Heaps(State state) {
        globals = state.globals;
        tallies = new Pool<>(Tally::new, state.work, TALLY_BYTES);
    }

    void find(Contacts contacts, Pool<? extends Mover> movers) {
        int moverCount = movers.size();
        gravity = globals.getInts(Globals.ROW, Globals.GRAVITY, down).normalize();
        sets.reset(moverCount);
        tallies.clear();
        for (int i = 0; i < moverCount; i++) {
            tallies.take().reset();
        }
        for (Colour colour : contacts.colours) {
            for (int i = 0; i < colour.contacts.size(); i++) {
                count(colour.contacts.get(i));
            }
        }
        for (int i = 0; i < moverCount; i++) {
            int root = sets.root(i);
            if (root != i) {
                tallies.get(root).add(tallies.get(i), height(movers.get(i).position, movers.get(root).position));
            }
        }
    }

    /** As a length. Bodies of one heap can be too far apart for a plain product. */
    private long height(Vec3 position, Vec3 origin) {
        int up = Long.SIZE - UNIT_BITS - LENGTH_SHIFT;
        return Math.multiplyHigh(origin.x - position.x, down.x << up)
                + Math.multiplyHigh(origin.y - position.y, down.y << up)
                + Math.multiplyHigh(origin.z - position.z, down.z << up);
    }

    private void count(Contact c) {
        if (c.bearing && c.shareB != 0) {
            sets.join(c.a.index, c.b.index);
        }
        if (isMember(c)) {
            tallies.get(c.a.index).add(c);
        }
    }

    /** More passes leave the joints out, so they cannot keep a stiffer contact on a jointed body damped. */
    static boolean isMember(Contact c) {
        return (c.bearing || c.shareB == 0) && !c.jointed;
    }

    /** A heap is named by its root, which is one of its bodies. */
    boolean isRoot(int body) {
        return sets.root(body) == body;
    }

    int rootOf(Contact c) {
        return sets.root(c.a.index);
    }

    int memberCount(int root) {
        return tallies.get(root).contacts;
    }

    /**
     * A pressed heap gets what a budget allows, unless that is a single pass more, which would allow no more stiffness. A
     * wall that would buckle has a larger budget.
     */
    int passes(int root) {
        Tally heap = tallies.get(root);
        if (!heap.pressed) {
            return 1;
        }
        long more = Tuning.STACK_BUDGET / heap.contacts;
        long strain = heap.strain(gravity);
        if (strain >= 16) {
            more = Math.max(more, Math.min(Tuning.WALL_BUDGET / heap.contacts, Tuning.WALL_PASSES * strain / 16));
        }
        return more < 2 ? 1 : (int) Math.min(Tuning.MAX_STACK_PASSES, 1 + more);
    }
}
