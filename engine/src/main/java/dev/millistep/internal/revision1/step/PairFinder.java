package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.revision1.joint.JointSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/**
 * Makes and ends pairs as bounds change. Bodies ask in the step's order, and each collider's new partners are taken by
 * id and index. Past the cap, what is left of that order is dropped, and tried again in the next step.
 */
final class PairFinder {
    /** Without a cap from the builder: enough for two bodies of 256 colliders, and for every body in a deep heap. */
    private static final int BASE_PAIRS = 1 << 16;

    private static final int PAIRS_PER_BODY = 32;

    /** Overlapping bounds cost time even where layers keep them from pairing, so they are capped too. */
    private static final int CANDIDATES_PER_PAIR = 64;

    /** The pairs that the last call made. */
    final IntList made = new IntList();

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Grid grid;
    private final JointSolver joints;
    private final IntList candidates = new IntList();
    private final IntList partners = new IntList();
    private final IntList.Order canonical = this::compare;

    /** For each collider, the last search in which it was a partner already. */
    private long[] knownIn = new long[0];

    private long search;
    private long cap;
    private long candidatesLeft;

    PairFinder(State state, Grid grid, JointSolver joints) {
        this.state = state;
        this.grid = grid;
        this.joints = joints;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
    }

    void begin() {
        int chosen = state.globals.get(Globals.ROW, Globals.MAX_PAIRS);
        cap = chosen != 0 ? chosen : BASE_PAIRS + (long) PAIRS_PER_BODY * bodies.size();
        candidatesLeft = CANDIDATES_PER_PAIR * Math.max(cap, BASE_PAIRS);
        state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.OVERLOADED, false);
        if (knownIn.length < colliders.end()) {
            knownIn = Arrays.copyOf(knownIn, colliders.end() * 3 / 2);
        }
    }

    void updateGrid(Body body) {
        for (int c = first(body); c != NONE; c = colliders.next(c)) {
            grid.update(c);
        }
    }

    /** Ends the pairs whose bounds have parted. A fresh body's other pairs are filtered and measured anew. */
    void prune(Body body) {
        for (int c = first(body); c != NONE; c = colliders.next(c)) {
            int next;
            for (int pair = pairs.first(c); pair != NONE; pair = next) {
                next = pairs.next(pair, c);
                int other = pairs.other(pair, c);
                if (!colliders.boundsMeet(c, other) || (body.fresh && !mayMeet(c, other))) {
                    end(pair);
                } else if (body.fresh) {
                    pairs.set(pair, Revision1Pairs.DRIFT, Revision1Pairs.UNMEASURED);
                }
            }
        }
    }

    private void end(int pair) {
        if (pairs.is(pair, Revision1Pairs.SENSING) && pairs.is(pair, Revision1Pairs.TOUCHING)) {
            pairs.setBits(pair, Revision1Pairs.FLAGS, Revision1Pairs.ENDED, true);
        } else {
            pairs.remove(pair);
        }
    }

    /** Returns false if some of the body's pairs had to be dropped. */
    boolean find(Body body) {
        made.clear();
        for (int c = first(body); c != NONE; c = colliders.next(c)) {
            if (!colliders.is(c, Colliders.ABSENT) && !find(c)) {
                state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.OVERLOADED, true);
                return false;
            }
        }
        return true;
    }

    private boolean find(int collider) {
        if (candidatesLeft <= 0) {
            return false;
        }
        int at = Colliders.BOUNDS;
        candidates.clear();
        grid.overlapping(
                colliders.get(collider, at),
                colliders.get(collider, at + 1),
                colliders.get(collider, at + 2),
                colliders.get(collider, at + 3),
                colliders.get(collider, at + 4),
                colliders.get(collider, at + 5),
                candidates);
        candidatesLeft -= candidates.size();
        state.work.charge(10L + candidates.size());
        collectPartners(collider);
        if (!partners.isEmpty() && pairs.size() >= cap) {
            candidatesLeft -= cap;
            return false;
        }
        partners.sort(canonical);
        for (int i = 0; i < partners.size(); i++) {
            if (pairs.size() >= cap) {
                return false;
            }
            make(collider, partners.get(i));
        }
        return true;
    }

    private void collectPartners(int collider) {
        search++;
        knownIn[collider] = search;
        for (int pair = pairs.first(collider); pair != NONE; pair = pairs.next(pair, collider)) {
            knownIn[pairs.other(pair, collider)] = search;
        }
        partners.clear();
        for (int i = 0; i < candidates.size(); i++) {
            int other = candidates.get(i);
            if (knownIn[other] != search && colliders.boundsMeet(collider, other) && mayMeet(collider, other)) {
                partners.add(other);
            }
        }
    }

    private boolean mayMeet(int a, int b) {
        int bodyA = colliders.body(a);
        int bodyB = colliders.body(b);
        return bodyA != bodyB
                && (isDynamic(a) || isDynamic(b) || isSensing(a, b))
                && !colliders.is(a, Colliders.ABSENT)
                && !colliders.is(b, Colliders.ABSENT)
                && colliders.layersMeet(a, b)
                && !state.ignores(bodyA, bodyB)
                && (isSensing(a, b) || !joints.forbidsContact(bodyA, bodyB));
    }

    /** Collider A is the dynamic one, or the smaller, since points are found on it and measured from its body. */
    private void make(int one, int other) {
        boolean oneFirst = isDynamic(one) != isDynamic(other)
                ? isDynamic(one)
                : colliders.outerRadius(one) <= colliders.outerRadius(other);
        long serial = state.globals.getLong(Globals.ROW, Globals.PAIRS_MADE);
        state.globals.setLong(Globals.ROW, Globals.PAIRS_MADE, serial + 1);
        int pair = pairs.addRow();
        pairs.setLong(pair, Revision1Pairs.SERIAL, serial);
        pairs.set(pair, Revision1Pairs.A, oneFirst ? one : other);
        pairs.set(pair, Revision1Pairs.B, oneFirst ? other : one);
        pairs.set(pair, Revision1Pairs.FLAGS, isSensing(one, other) ? Revision1Pairs.SENSING : 0);
        pairs.set(pair, Revision1Pairs.DRIFT, Revision1Pairs.UNMEASURED);
        pairs.link(pair);
        made.add(pair);
    }

    private int compare(int a, int b) {
        int byId = Long.compare(bodies.id(colliders.body(a)), bodies.id(colliders.body(b)));
        return byId != 0 ? byId : colliders.get(a, Colliders.INDEX) - colliders.get(b, Colliders.INDEX);
    }

    private boolean isSensing(int a, int b) {
        return colliders.is(a, Colliders.SENSOR) || colliders.is(b, Colliders.SENSOR);
    }

    private boolean isDynamic(int collider) {
        return bodies.type(colliders.body(collider)) == Bodies.DYNAMIC;
    }

    private int first(Body body) {
        return bodies.get(body.row, Bodies.FIRST_COLLIDER);
    }
}
