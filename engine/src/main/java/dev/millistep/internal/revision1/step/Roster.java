package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The bodies and pairs that take part in a step, in an order that depends on ids and serials but never on rows. */
final class Roster {
    private static final int BODY_BYTES = 900;
    private static final int LINK_BYTES = 160;

    /** Stands for every body that does not move in this step. */
    final Body still = new Body();

    final Pool<Body> bodies;
    final Pool<Link> links;

    /** Indices of the links with a sensor. */
    final IntList sensing = new IntList();

    /** Indices of the solid links that joined with no plane, and of those that joined with points or may get some. */
    final IntList unmeasured = new IntList();

    final IntList near = new IntList();

    private final Bodies bodyTable;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final PairOrder order;
    private final IntUnaryOperator firstBodyOf = this::firstBodyOf;

    /** Indices by row. An entry counts only if what it points to has that row, so none needs clearing. */
    private int[] bodyAt = new int[0];

    private int[] linkAt = new int[0];

    /** By a body's row: the last step that linked its pairs. By a collider's: the same, and the body's index. */
    private long[] linkedIn = new long[0];

    private long[] colliderLinkedIn = new long[0];
    private int[] bodyOfCollider = new int[0];
    private long step = 1;

    Roster(State state) {
        bodyTable = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        order = new PairOrder(pairs);
        bodies = new Pool<>(Body::new, state.work, BODY_BYTES);
        links = new Pool<>(() -> new Link(still), state.work, LINK_BYTES);
    }

    void clear() {
        step++;
        bodies.clear();
        links.clear();
        sensing.clear();
        unmeasured.clear();
        near.clear();
        if (bodyAt.length < bodyTable.end()) {
            bodyAt = new int[bodyTable.end() * 3 / 2];
            linkedIn = Arrays.copyOf(linkedIn, bodyAt.length);
        }
        if (bodyOfCollider.length < colliders.end()) {
            bodyOfCollider = new int[colliders.end() * 3 / 2];
            colliderLinkedIn = new long[bodyOfCollider.length];
        }
    }

    /** Call when the tables are no longer as the last step left them, commands aside. */
    void forgetPairs() {
        order.forget();
        step++;
    }

    /** Adds a body for a loader to fill. */
    Body enlist(int row) {
        bodyAt[row] = bodies.size();
        Body body = bodies.take();
        body.reset(row, bodyAt[row]);
        return body;
    }

    @Nullable
    Body find(int row) {
        int index = bodyAt[row];
        return index < bodies.size() && bodies.get(index).row == row ? bodies.get(index) : null;
    }

    /** A moving body's solid links. They are listed by index, for the reason that its contacts are. */
    @Nullable
    Link firstLink(Body body) {
        return body.firstLink == NONE ? null : links.get(body.firstLink);
    }

    @Nullable
    Link nextLink(Body body, Link link) {
        int next = body == link.a ? link.nextOfA : link.nextOfB;
        return next == NONE ? null : links.get(next);
    }

    /** Call before {@link #linkFirstBodies}, for the pairs that the step has made so far. */
    void noteMade(IntList made) {
        for (int i = 0; i < made.size(); i++) {
            order.offer(made.get(i));
        }
    }

    /** Links the pairs of the bodies that a step starts with. One that does not move needs none, unless it is fresh. */
    void linkFirstBodies() {
        for (int i = 0; i < bodies.size(); i++) {
            Body body = bodies.get(i);
            if (body.moves || body.fresh) {
                introduce(body);
            }
        }
        IntList sorted = order.sort(firstBodyOf, bodies.size());
        for (int i = 0; i < sorted.size(); i++) {
            int pair = sorted.get(i);
            addLink(pair, bodyOf(pairs.get(pair, Revision1Pairs.A)), bodyOf(pairs.get(pair, Revision1Pairs.B)));
        }
    }

    private void introduce(Body body) {
        boolean known = linkedIn[body.row] == step - 1;
        linkedIn[body.row] = step;
        for (int c = body.firstCollider; c != NONE; c = colliders.next(c)) {
            colliderLinkedIn[c] = step;
            bodyOfCollider[c] = body.index;
            for (int pair = known ? NONE : pairs.first(c); pair != NONE; pair = pairs.next(pair, c)) {
                order.offer(pair);
            }
        }
    }

    private int firstBodyOf(int pair) {
        return Math.min(indexOfBody(pairs.get(pair, Revision1Pairs.A)), indexOfBody(pairs.get(pair, Revision1Pairs.B)));
    }

    private int indexOfBody(int collider) {
        return colliderLinkedIn[collider] == step ? bodyOfCollider[collider] : bodies.size();
    }

    private Body bodyOf(int collider) {
        return colliderLinkedIn[collider] == step ? bodies.get(bodyOfCollider[collider]) : still;
    }

    /** Links all the pairs of a body that has been woken in the middle of a step. */
    void linkWoken(Body body) {
        if (!body.moves && !body.fresh) {
            return;
        }
        linkedIn[body.row] = step;
        for (int c = body.firstCollider; c != NONE; c = colliders.next(c)) {
            for (int pair = pairs.first(c); pair != NONE; pair = pairs.next(pair, c)) {
                int index = pair < linkAt.length ? linkAt[pair] : Integer.MAX_VALUE;
                if (index >= links.size() || links.get(index).pair != pair) {
                    index = links.size();
                    addLink(pair, still, still);
                    order.offer(pair);
                }
                attach(index, body, pairs.get(pair, Revision1Pairs.A) == c);
            }
        }
    }

    /** Links a pair that was made in the middle of a step. */
    void linkMade(int pair) {
        int index = links.size();
        addLink(pair, still, still);
        order.offer(pair);
        for (int side = 0; side < 2; side++) {
            Body body = find(colliders.body(pairs.get(pair, side == 0 ? Revision1Pairs.A : Revision1Pairs.B)));
            if (body != null) {
                attach(index, body, side == 0);
                body.slack = 0;
            }
        }
    }

    /** Neither body has moved yet. */
    private void addLink(int pair, Body a, Body b) {
        if (pair >= linkAt.length) {
            linkAt = Arrays.copyOf(linkAt, pairs.end() * 3 / 2 + 1);
        }
        int index = links.size();
        linkAt[pair] = index;
        Link link = links.take();
        link.reset(index, pairs, pair, a.moves ? a : still, b.moves ? b : still);
        if (link.sensing) {
            sensing.add(index);
            return;
        }
        if (a.moves) {
            link.nextOfA = a.firstLink;
            a.firstLink = index;
        }
        if (b.moves) {
            link.nextOfB = b.firstLink;
            b.firstLink = index;
        }
        if (pairs.isUnmeasured(pair)) {
            unmeasured.add(index);
            near.add(index);
        } else if (pairs.get(pair, Revision1Pairs.POINT_COUNT) != 0) {
            near.add(index);
        } else {
            link.limitSlack();
        }
    }

    /** The body has not moved yet, or the pair has no plane, so the link's marks still hold. */
    private void attach(int index, Body body, boolean asA) {
        Link link = links.get(index);
        if (!body.moves || (asA ? link.a : link.b) == body) {
            return;
        }
        if (asA) {
            link.a = body;
            link.nextOfA = body.firstLink;
        } else {
            link.b = body;
            link.nextOfB = body.firstLink;
        }
        if (!link.sensing) {
            body.firstLink = index;
        }
    }
}
