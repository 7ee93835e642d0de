package dev.millistep.internal.collision;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/**
 * Brings what a loop is about to read into the processor's cache, a block at a time, and changes nothing. Java has no prefetch,
 * but a short loop of reads has many of them waiting on memory at once, where the real loop would wait for each in turn.
 *
 * <p>Call a method with each place of its loop, and the range that the loop covers.
 */
public final class Prefetch {
    public static final int BLOCK = 32;

    /** Below so many bodies, their contacts fit the cache anyway. The bodies and pairs alone do up to the second. */
    private static final int FOR_CONTACTS = 1500;

    private static final int FOR_BODIES = 3000;

    /** Means nothing: see {@link #keep}. */
    public int kept;

    private final Pool<RigidBody> bodies;
    private final Pool<ActivePair> pairs;
    private final Pairs pairTable;
    private final Bodies bodyTable;
    private final Manifolds manifolds;

    Prefetch(State state, Pool<RigidBody> bodies, Pool<ActivePair> pairs) {
        this.bodies = bodies;
        this.pairs = pairs;
        bodyTable = state.bodies;
        pairTable = state.pairs;
        manifolds = state.manifolds;
    }

    private int endOfBlock(int place, int from, int to, int leastBodies) {
        return ((place - from) & (BLOCK - 1)) == 0 && bodies.size() > leastBodies ? Math.min(to, place + BLOCK) : place;
    }

    /** For a loop that moves bodies. */
    public void bodies(int place, int from, int to) {
        long sum = 0;
        for (int i = place, end = endOfBlock(place, from, to, FOR_BODIES); i < end; i++) {
            sum += bodies.get(i).touch();
        }
        keep(sum);
    }

    /** For a loop that stores what bodies stand on. */
    public void grounds(int place, int from, int to) {
        long sum = 0;
        for (int i = place, end = endOfBlock(place, from, to, FOR_BODIES); i < end; i++) {
            RigidBody body = bodies.get(i);
            sum += bodyTable.get(body.row, Bodies.FLAGS) + bodyTable.get(body.row, Bodies.GROUND_VELOCITY);
            ActivePair ground = body.groundPair == NONE ? null : pairs.get(body.groundPair);
            if (ground != null && !ground.b.isStill() && ground.manifold != NONE) {
                sum += manifolds.gap(ground.manifold, 0) + manifolds.get(ground.manifold, Manifolds.ARMS);
                sum += ground.a.start.x + ground.b.start.x + bodyTable.get(ground.other(body).row, Bodies.SPIN);
            }
        }
        keep(sum);
    }

    /** For a loop that follows pairs along their bodies' paths. */
    public void pairs(int place, int from, int to) {
        long sum = 0;
        for (int i = place, end = endOfBlock(place, from, to, FOR_BODIES); i < end; i++) {
            ActivePair pair = pairs.get(i);
            sum += pair.touch() + pair.a.touchFront() + pair.b.touchFront();
        }
        keep(sum);
    }

    /** The same, for one that also asks whether their contacts hold. */
    public void pairsInContact(int place, int from, int to) {
        pairs(place, from, to);
        long sum = 0;
        for (int i = place, end = endOfBlock(place, from, to, FOR_BODIES); i < end; i++) {
            ActivePair pair = pairs.get(i);
            ContactConstraint contact = pair.contact();
            if (contact != null && (pair.a.checkedIn | pair.b.checkedIn) != 0) {
                sum += contact.thickness + (contact.struck ? 1 : 0);
            }
        }
        keep(sum);
    }

    /** For a loop that stores pairs, with their contacts and manifolds. */
    public void pairsAndContacts(int place, int from, int to) {
        long sum = 0;
        int end = endOfBlock(place, from, to, FOR_CONTACTS);
        for (int i = place; i < end; i++) {
            ActivePair pair = pairs.get(i);
            sum += pair.touch() + pairTable.get(pair.row, Pairs.GAP);
        }
        for (int i = place; i < end; i++) {
            ActivePair pair = pairs.get(i);
            sum += pair.a.touchFront() + pair.b.touchFront();
            ContactConstraint contact = pair.contact();
            if (contact != null) {
                sum += contact.touch() + touchManifold(pair.manifold);
            }
        }
        keep(sum);
    }

    /** Before about so many pairs are added. Most will be those that had their places in the last step. */
    public void comingPairs(int count) {
        long sum = 0;
        int end = bodies.size() > FOR_CONTACTS ? Math.min(pairs.capacity(), pairs.size() + count) : 0;
        for (int i = pairs.size(); i < end; i++) {
            ActivePair pair = pairs.get(i);
            sum += pair.touch() + pair.a.touchFront() + pair.b.touchFront();
        }
        keep(sum);
    }

    /** Before the pairs at the end of a list of places are given contacts. */
    public void manifolds(IntList places, int from) {
        long sum = 0;
        for (int i = from; i < places.size() && bodies.size() > FOR_CONTACTS; i++) {
            ActivePair pair = pairs.get(places.get(i));
            if (pair.manifold != NONE) {
                sum += manifolds.pointCount(pair.manifold);
            }
        }
        keep(sum);
    }

    /** For a loop that loads the contacts of a list of places. */
    public void contacts(IntList places, int place, int from, int to, ContactCache cache) {
        long sum = 0;
        int end = endOfBlock(place, from, to, FOR_CONTACTS);
        for (int i = place; i < end; i++) {
            sum += pairs.get(places.get(i)).touch();
        }
        for (int i = place; i < end; i++) {
            ActivePair pair = pairs.get(places.get(i));
            sum += cache.of(pair.manifold).touch()
                    + touchManifold(pair.manifold)
                    + pair.a.touchFront()
                    + pair.b.touchFront();
        }
        keep(sum);
    }

    private long touchManifold(int manifold) {
        return manifolds.get(manifold, Manifolds.POINT_COUNT) + manifolds.gap(manifold, 1);
    }

    /** The JIT drops reads whose result is not used. */
    private void keep(long sum) {
        if (sum == Long.MIN_VALUE) {
            kept++;
        }
    }
}
