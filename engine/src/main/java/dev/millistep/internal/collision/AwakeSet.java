package dev.millistep.internal.collision;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The bodies and pairs that take part in a step, in an order that depends on ids and serials but never on rows. */
public final class AwakeSet {
    /** A row that is at most this far on from the last is as quick to read as the next. */
    private static final int NEAR_ROWS = 32;

    /** Stands for every body that does not move in this step. */
    public final RigidBody still = new RigidBody();

    public final PairOrder order;
    public final Prefetch prefetch;
    public final Pool<RigidBody> bodies;
    public final Pool<ActivePair> pairs;

    /** The places of the pairs with a sensor. */
    public final IntList sensing = new IntList();

    /** The places of the solid pairs that joined with a manifold, or with no plane. */
    public final IntList near = new IntList();

    /** The rows of the bodies that were left alone, and that a pair has reached since. They must join the step. */
    public final IntList disturbed = new IntList();

    /** How often a pair's row, or a manifold's, was not near that of the one before. */
    public int jumps;

    private int lastRow;
    private int lastManifold;

    private final Bodies bodyTable;
    private final Colliders colliders;
    private final Pairs pairTable;
    private final Velocities velocities;
    private final OneWay oneWay;

    /** Places by row. An entry counts only if what it points to has that row, so none needs clearing. */
    private int[] bodyAt = new int[0];

    private int[] pairAt = new int[0];

    /** By a collider's row: its body moves in this step, and has not been loaded. */
    private final BitSet alone = new BitSet();

    public AwakeSet(State state, Velocities velocities) {
        bodyTable = state.bodies;
        colliders = state.colliders;
        pairTable = state.pairs;
        this.velocities = velocities;
        order = new PairOrder(state);
        oneWay = new OneWay(state);
        bodies = new Pool<>(RigidBody::new, state.work, RigidBody.BYTES);
        pairs = new Pool<>(() -> new ActivePair(still), state.work, ActivePair.BYTES);
        prefetch = new Prefetch(state, bodies, pairs);
    }

    public void clear() {
        bodies.clear();
        pairs.clear();
        sensing.clear();
        near.clear();
        disturbed.clear();
        alone.clear();
        jumps = 0;
        order.clear();
        if (bodyAt.length < bodyTable.end()) {
            bodyAt = new int[bodyTable.end() * 3 / 2];
        }
    }

    /** Adds a body for a loader to fill. */
    public RigidBody enlist(int row) {
        int index = bodies.size();
        bodyAt[row] = index;
        RigidBody body = bodies.take();
        body.row = row;
        body.index = index;
        body.at = velocities.place(index);
        return body;
    }

    /** For the one collider of a body that moves without being loaded. */
    public void leaveAlone(int collider) {
        alone.set(collider);
    }

    /** Whether a collider was left alone and still is, which it is not from now on. */
    public boolean takeAlone(int collider) {
        boolean was = alone.get(collider);
        alone.clear(collider);
        return was;
    }

    private void disturb(int collider) {
        if (takeAlone(collider)) {
            disturbed.add(colliders.body(collider));
        }
    }

    public @Nullable RigidBody find(int row) {
        int index = bodyAt[row];
        return index < bodies.size() && bodies.get(index).row == row ? bodies.get(index) : null;
    }

    /** Call for each loaded body before it is linked, and for all with which the step starts before any is. */
    public void introduce(RigidBody body) {
        order.introduce(body);
    }

    /** Adds a body's pairs. The earlier of two bodies adds theirs, and the later joins it only if it has woken since. */
    public void link(RigidBody body, boolean woken) {
        for (int c = body.firstCollider; woken && body.moves && c != NONE; c = colliders.next(c)) {
            for (int row = pairTable.first(c); row != NONE; row = pairTable.next(row, c)) {
                int other = order.ownerOf(pairTable.other(row, c));
                if (other != NONE && other < body.index) {
                    attach(pairs.get(pairAt[row]), body, c);
                }
            }
        }
        IntList rows = order.rows();
        for (int i = order.list(body); i < rows.size(); i++) {
            add(rows.get(i));
        }
    }

    /** Adds one pair, such as one that was made in the middle of a step. */
    public ActivePair add(int row) {
        if (row >= pairAt.length) {
            pairAt = Arrays.copyOf(pairAt, pairTable.end() * 3 / 2 + 1);
        }
        int index = pairs.size();
        pairAt[row] = index;
        if (pairTable.is(row, Pairs.ONE_WAY)) {
            oneWay.judge(row);
        }
        ActivePair pair = pairs.take();
        pair.reset(index, pairTable, row, moverOf(pairTable.get(row, Pairs.A)), moverOf(pairTable.get(row, Pairs.B)));
        pair.nextOfA = list(pair, pair.a);
        pair.nextOfB = list(pair, pair.b);
        if (pair.a == still) {
            disturb(pair.colliderA);
        }
        if (pair.b == still && (pair.bothDynamic || pair.sensing)) {
            disturb(pair.colliderB);
        }
        if (pair.bothDynamic
                && !pair.sensing
                && !pair.a.compound
                && !pair.b.compound
                && pair.a != still
                && pair.b != still) {
            pair.a.neighbours++;
            pair.b.neighbours++;
        }
        jumps += isNear(lastRow, row) ? 0 : 1;
        lastRow = row;
        if (pair.manifold != NONE) {
            jumps += isNear(lastManifold, pair.manifold) ? 0 : 1;
            lastManifold = pair.manifold;
        }
        if (pair.sensing) {
            sensing.add(index);
        } else if (pair.manifold != NONE || !pair.measured) {
            near.add(index);
        } else {
            pair.limitSlack();
        }
        return pair;
    }

    private static boolean isNear(int last, int next) {
        return Integer.compareUnsigned(next - last, NEAR_ROWS) <= 0;
    }

    private RigidBody moverOf(int collider) {
        int owner = order.ownerOf(collider);
        return owner == NONE || !bodies.get(owner).moves ? still : bodies.get(owner);
    }

    /** Puts a pair at the head of a body's list, and returns what was there. */
    private static int list(ActivePair pair, RigidBody body) {
        int next = pair.sensing ? body.firstSensingPair : body.firstPair;
        if (body.isStill()) {
            return NONE;
        }
        if (pair.sensing) {
            body.firstSensingPair = pair.index;
        } else {
            body.firstPair = pair.index;
        }
        return next;
    }

    /** The body has not moved yet, so the pair's plane still holds. */
    private static void attach(ActivePair pair, RigidBody body, int collider) {
        if (pair.a == body || pair.b == body) {
            return;
        }
        if (pair.colliderA == collider) {
            pair.a = body;
            pair.nextOfA = list(pair, body);
        } else {
            pair.b = body;
            pair.nextOfB = list(pair, body);
        }
    }

    /** The first of a moving body's solid pairs. Lists hold places, since a collector that followed references would scatter the pool. */
    public @Nullable ActivePair first(RigidBody body) {
        return body.firstPair == NONE ? null : pairs.get(body.firstPair);
    }

    public @Nullable ActivePair firstSensing(RigidBody body) {
        return body.firstSensingPair == NONE ? null : pairs.get(body.firstSensingPair);
    }

    public @Nullable ActivePair next(RigidBody body, ActivePair pair) {
        int next = body == pair.a ? pair.nextOfA : pair.nextOfB;
        return next == NONE ? null : pairs.get(next);
    }
}
