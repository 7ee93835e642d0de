package dev.millistep.internal.collision;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/**
 * Makes and ends pairs as bounds change. Bodies ask in the step's order, and each collider's new partners are taken by
 * id and index. Past the cap, what is left of that order is dropped, and tried again in the next step.
 */
public final class PairFinder {
    /** The pairs that the last call made. */
    public final IntList made = new IntList();

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final Manifolds manifolds;
    private final Grid grid;
    private final PairOrder order;
    private final NearTriangles nearTriangles;
    private final IntList knownTriangles = new IntList();
    private final IntList candidates = new IntList();
    private final IntList partners = new IntList();
    private final Vec3 centre = new Vec3();
    private final Vec3 normal = new Vec3();
    private final IntList.Order canonical = this::compare;

    /** For each collider, the last search in which it was a partner already. */
    private long[] knownIn = new long[0];

    private long search;
    private long cap;
    private long candidatesLeft;

    public PairFinder(State state, Grid grid, PairOrder order) {
        this.order = order;
        this.state = state;
        this.grid = grid;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        manifolds = state.manifolds;
        nearTriangles = new NearTriangles(state);
    }

    public void begin() {
        int chosen = state.globals.get(Globals.ROW, Globals.MAX_PAIRS);
        cap = chosen != 0
                ? chosen
                : Tuning.BASE_PAIRS
                        + (long) Tuning.PAIRS_PER_BODY * bodies.size()
                        + (state.geometries.size() > 0 ? Tuning.TRIANGLE_PAIRS : 0);
        candidatesLeft = Tuning.CANDIDATES_PER_PAIR * Math.max(cap, Tuning.BASE_PAIRS);
        state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.OVERLOADED, false);
        if (knownIn.length < colliders.end()) {
            knownIn = Arrays.copyOf(knownIn, colliders.end() * 3 / 2);
        }
    }

    public void updateGrid(int body) {
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            grid.update(c);
            noteIfFar(c);
        }
    }

    /** A game may hand back any position that it reads, so the limit on those goes once a collider or its origin may be past it. */
    private void noteIfFar(int collider) {
        long farthest = 0;
        for (int axis = 0; axis < 3; axis++) {
            int low = Colliders.BOUNDS + axis;
            farthest = Fixed.max(
                    farthest, Fixed.max(-(long) colliders.get(collider, low), colliders.get(collider, low + 3)));
        }
        if (farthest > Scales.USUAL_POSITION - Scales.MOST_DYNAMIC_REACH) {
            int body = colliders.body(collider);
            farthest += isDynamic(collider)
                    ? Scales.readLength(
                            bodies.getInts(body, Bodies.CENTRE, centre).length())
                    : 0;
            if (farthest > Scales.USUAL_POSITION) {
                state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.FAR, true);
            }
        }
    }

    /**
     * Makes a body's pairs again after its type or shapes have changed, since either may change which collider is A. They keep
     * whether they touch, so that no event is repeated.
     */
    public void remake(int body) {
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            partners.clear();
            for (int pair = pairs.first(c); pair != NONE; pair = pairs.next(pair, c)) {
                partners.add(pair);
            }
            state.work.charge(Costs.ROW_REMOVED, partners.size());
            while (!partners.isEmpty()) {
                remake(partners.removeLast(), c);
            }
        }
        made.clear();
    }

    private void remake(int pair, int own) {
        int other = pairs.other(pair, own);
        int a = pairs.get(pair, Pairs.A);
        int triangle = pairs.triangle(pair);
        int flags = pairs.get(pair, Pairs.FLAGS);
        pairs.getInts(pair, Pairs.NORMAL, normal);
        order.noteChange(pair);
        manifolds.removeOf(pair);
        pairs.remove(pair);
        // Its own surface may be another one now, with other triangles.
        boolean ofOwnSurface = colliders.isSurface(own) || (triangle != NONE && a != own);
        if (isSensing(own, other) || ((isDynamic(own) || isDynamic(other)) && !ofOwnSurface)) {
            int again = add(own, other);
            int kept = Pairs.TOUCHING | Pairs.ENDED | Pairs.PASSING;
            pairs.set(again, Pairs.FLAGS, (pairs.get(again, Pairs.FLAGS) & ~kept) | (flags & kept));
            pairs.setTriangle(again, triangle);
            pairs.setInts(again, Pairs.NORMAL, pairs.get(again, Pairs.A) == a ? normal : normal.negate());
        }
    }

    /** Ends the pairs whose bounds have parted. A fresh body's other pairs are filtered and measured anew. */
    public void prune(int body) {
        boolean fresh = bodies.is(body, Bodies.FRESH);
        nearTriangles.forget();
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            int next;
            for (int pair = pairs.first(c); pair != NONE; pair = next) {
                next = pairs.next(pair, c);
                int other = pairs.other(pair, c);
                if (!colliders.boundsMeet(c, other) || (fresh && !mayMeet(c, other)) || hasLeftTriangle(pair)) {
                    end(pair);
                } else if (fresh) {
                    pairs.setBits(pair, Pairs.FLAGS, Pairs.NEEDS_MEASURING, true);
                }
            }
        }
    }

    private boolean hasLeftTriangle(int pair) {
        int triangle = pairs.triangle(pair);
        return triangle != NONE && !nearTriangles.isNear(pairs.get(pair, Pairs.A), pairs.get(pair, Pairs.B), triangle);
    }

    private void end(int pair) {
        if (pairs.is(pair, Pairs.SENSING) && pairs.is(pair, Pairs.TOUCHING)) {
            pairs.setBits(pair, Pairs.FLAGS, Pairs.ENDED, true);
        } else {
            order.noteChange(pair);
            manifolds.removeOf(pair);
            pairs.remove(pair);
        }
    }

    /** Bodies are named by their rows. Returns false if some of the body's pairs had to be dropped. */
    public boolean find(int body) {
        made.clear();
        nearTriangles.forget();
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            if (!colliders.is(c, Colliders.ABSENT) && !findFor(c)) {
                state.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.OVERLOADED, true);
                return false;
            }
        }
        return true;
    }

    private boolean findFor(int collider) {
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
            if (!pairWith(collider, partners.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean pairWith(int collider, int other) {
        if (colliders.isSurface(other) && !isSensing(collider, other)) {
            return pairWithTriangles(collider, other);
        }
        if (colliders.isSurface(collider) && !isSensing(collider, other)) {
            return pairWithTriangles(other, collider);
        }
        return make(collider, other) != NONE;
    }

    /** Pairs a solid with the triangles near it that it has no pair with yet, in order of index. */
    private boolean pairWithTriangles(int collider, int surface) {
        knownTriangles.clear();
        for (int pair = pairs.first(collider); pair != NONE; pair = pairs.next(pair, collider)) {
            if (pairs.other(pair, collider) == surface) {
                knownTriangles.add(pairs.triangle(pair));
            }
        }
        IntList near = nearTriangles.find(collider, surface);
        candidatesLeft -= near.size();
        state.work.charge(10L + 2L * near.size() + knownTriangles.size());
        if (candidatesLeft <= 0) {
            return false;
        }
        near.sort();
        knownTriangles.sort();
        int known = 0;
        for (int i = 0; i < near.size(); i++) {
            int triangle = near.get(i);
            while (known < knownTriangles.size() && knownTriangles.get(known) < triangle) {
                known++;
            }
            boolean isKnown = known < knownTriangles.size() && knownTriangles.get(known) == triangle;
            if (!isKnown && nearTriangles.isNear(collider, surface, triangle)) {
                int pair = make(collider, surface);
                if (pair == NONE) {
                    return false;
                }
                pairs.setTriangle(pair, triangle);
            }
        }
        return true;
    }

    private void collectPartners(int collider) {
        search++;
        knownIn[collider] = search;
        for (int pair = pairs.first(collider); pair != NONE; pair = pairs.next(pair, collider)) {
            // A surface stays a candidate, since other triangles may have come near.
            if (pairs.triangle(pair) == NONE) {
                knownIn[pairs.other(pair, collider)] = search;
            }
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
                && (isSensing(a, b) || !state.joints.forbidsContact(bodyA, bodyB));
    }

    /**
     * Collider A is the dynamic one, or the smaller, since points are found on it and measured from its body. It is never a
     * surface. Returns the pair, or NONE at the cap.
     */
    private int make(int one, int other) {
        return pairs.size() >= cap ? NONE : add(one, other);
    }

    private int add(int one, int other) {
        boolean oneFirst = isDynamic(one) != isDynamic(other)
                ? isDynamic(one)
                : colliders.outerRadius(one) <= colliders.outerRadius(other);
        oneFirst = colliders.isSurface(other) || (oneFirst && !colliders.isSurface(one));
        long serial = state.globals.getLong(Globals.ROW, Globals.PAIRS_MADE);
        state.globals.setLong(Globals.ROW, Globals.PAIRS_MADE, serial + 1);
        int flags = (isSensing(one, other) ? Pairs.SENSING : 0)
                | (isDynamic(one) && isDynamic(other) ? Pairs.BOTH_DYNAMIC : 0)
                | (isOneWay(one, other) ? Pairs.ONE_WAY | Pairs.PASSING : 0);
        made.add(pairs.add(serial, oneFirst ? one : other, oneFirst ? other : one, flags));
        order.noteChange(made.get(made.size() - 1));
        return made.get(made.size() - 1);
    }

    private int compare(int a, int b) {
        int byId = Long.compare(bodies.id(colliders.body(a)), bodies.id(colliders.body(b)));
        return byId != 0 ? byId : colliders.get(a, Colliders.INDEX) - colliders.get(b, Colliders.INDEX);
    }

    private boolean isSensing(int a, int b) {
        return colliders.is(a, Colliders.SENSOR) || colliders.is(b, Colliders.SENSOR);
    }

    private boolean isOneWay(int a, int b) {
        return (colliders.is(a, Colliders.ONE_WAY) || colliders.is(b, Colliders.ONE_WAY)) && !isSensing(a, b);
    }

    private boolean isDynamic(int collider) {
        return bodies.type(colliders.body(collider)) == Bodies.DYNAMIC;
    }
}
