package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.revision1.solver.Tuning.SENSED_DEPTH;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.SensorEvents;
import dev.millistep.internal.state.State;

/**
 * Follows sensing pairs along the moves that bodies really make. Each link notes whether the two overlapped at the
 * start, during each substep and after it. A sensor's events come from the union of those over the other body's
 * colliders, so entries and exits always alternate.
 */
final class Sensors {
    private static final int MOMENTS = 2 * SUBSTEPS + 1;
    private static final int ALWAYS = (1 << MOMENTS) - 1;
    private static final int VISIT_BYTES = 56;

    /** What one sensor collider saw of one other body. */
    private static final class Visit {
        long sensorId;
        int index;
        long otherId;
        int overlaps;
        boolean wasInside;
    }

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Roster roster;
    private final Gauge gauge;
    private final Pool<Visit> visits;
    private final IntList order = new IntList();
    private final IntList.Order canonical = this::compare;
    private final Vec3 normal = new Vec3();
    private int started;

    Sensors(State state, Roster roster, Gauge gauge) {
        this.state = state;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        this.roster = roster;
        this.gauge = gauge;
        visits = new Pool<>(Visit::new, state.work, VISIT_BYTES);
    }

    void begin() {
        started = 0;
    }

    /** Call when the substep's moves are final, before they are made. */
    void follow(int substep) {
        int now = 2 * substep;
        for (; started < roster.sensing.size(); started++) {
            start(link(started), now);
        }
        state.work.charge(started);
        for (int i = 0; i < started; i++) {
            Link link = link(i);
            if (!pairs.is(link.pair, Revision1Pairs.ENDED)) {
                follow(link, now);
            }
        }
    }

    /** A link that joins late belongs to bodies that have not moved, or to bounds that have only just met. */
    private void start(Link link, int now) {
        boolean inside = link.wasTouching && !pairs.is(link.pair, Revision1Pairs.ENDED);
        if (pairs.isUnmeasured(link.pair) && !pairs.is(link.pair, Revision1Pairs.ENDED)) {
            inside = gauge.measure(link, 0, Tuning.NEAR_GAP) < -SENSED_DEPTH;
            note(link, 0);
        }
        link.overlaps = inside ? (2 << now) - 1 : 0;
    }

    private void follow(Link link, int now) {
        boolean before = (link.overlaps & (1 << now)) != 0;
        boolean after = before;
        boolean during = before;
        if (before ? link.nextDrift() > depth(link) / 2 : link.nextGap() < -SENSED_DEPTH) {
            during = before || (gauge.sweep(link, -SENSED_DEPTH - 1) && gauge.gap < -SENSED_DEPTH);
            after = gauge.measure(link, ONE, Long.MAX_VALUE) < -SENSED_DEPTH;
            note(link, ONE);
        }
        link.overlaps |= ((during || after ? 1 : 0) | (after ? 2 : 0)) << (now + 1);
    }

    private long depth(Link link) {
        return -pairs.get(link.pair, Revision1Pairs.GAP) - SENSED_DEPTH;
    }

    /** A depth that is measured after the move counts that move as drift too, so it starts that much shallower. */
    private void note(Link link, long fraction) {
        link.mark(gauge.normal(), gauge.gap, fraction);
        long moved = fraction == 0 ? 0 : 2 * (link.stepBound() + link.nextWobble());
        pairs.set(link.pair, Revision1Pairs.GAP, Fixed.saturate(gauge.gap + moved));
        pairs.set(link.pair, Revision1Pairs.DRIFT, 0);
    }

    void publish() {
        visits.clear();
        SensorEvents pending = state.pendingExits;
        for (int row = 0; row < pending.size(); row++) {
            Visit visit = visits.take();
            visit.sensorId = pending.getLong(row, SensorEvents.SENSOR_ID);
            visit.index = pending.get(row, SensorEvents.COLLIDER);
            visit.otherId = pending.getLong(row, SensorEvents.OTHER_ID);
            visit.overlaps = 0;
            visit.wasInside = true;
        }
        pending.clear();
        for (int i = 0; i < started; i++) {
            finish(link(i));
        }
        order.clear();
        for (int i = 0; i < visits.size(); i++) {
            order.add(i);
        }
        order.sort(canonical);
        state.sensorEvents.clear();
        for (int i = 0; i < order.size(); i++) {
            Visit visit = visits.get(order.get(i));
            if (i + 1 < order.size() && compare(order.get(i), order.get(i + 1)) == 0) {
                Visit next = visits.get(order.get(i + 1));
                next.overlaps |= visit.overlaps;
                next.wasInside |= visit.wasInside;
            } else {
                publish(visit);
            }
        }
    }

    private void finish(Link link) {
        int pair = link.pair;
        int a = pairs.get(pair, Revision1Pairs.A);
        int b = pairs.get(pair, Revision1Pairs.B);
        if (link.wasTouching || link.overlaps != 0) {
            addVisit(link, a, b);
            addVisit(link, b, a);
        }
        if (pairs.is(pair, Revision1Pairs.ENDED)) {
            pairs.remove(pair);
            return;
        }
        boolean inside = link.overlaps >> (MOMENTS - 1) != 0;
        pairs.setBits(pair, Revision1Pairs.FLAGS, Revision1Pairs.TOUCHING, inside);
        pairs.setInts(pair, Revision1Pairs.NORMAL, link.normal(normal));
        long gap = inside ? pairs.get(pair, Revision1Pairs.GAP) + 2 * link.drift() : link.gap();
        pairs.set(pair, Revision1Pairs.GAP, Fixed.saturate(gap));
    }

    /** A lasting overlap matters only if the other body has more colliders, whose comings and goings it hides. */
    private void addVisit(Link link, int sensor, int other) {
        int otherBody = colliders.body(other);
        boolean alone = colliders.next(bodies.get(otherBody, Bodies.FIRST_COLLIDER)) == NONE;
        if (colliders.is(sensor, Colliders.SENSOR) && !(alone && link.wasTouching && link.overlaps == ALWAYS)) {
            Visit visit = visits.take();
            visit.sensorId = bodies.id(colliders.body(sensor));
            visit.index = colliders.get(sensor, Colliders.INDEX);
            visit.otherId = bodies.id(otherBody);
            visit.overlaps = link.overlaps;
            visit.wasInside = link.wasTouching;
        }
    }

    private void publish(Visit visit) {
        boolean inside = visit.wasInside;
        for (int moment = 0; moment < MOMENTS; moment++) {
            if (inside != ((visit.overlaps & (1 << moment)) != 0)) {
                inside = !inside;
                state.sensorEvents.add(visit.sensorId, visit.index, visit.otherId, inside);
            }
        }
    }

    /** Keeps the exits of a sensing pair that is about to lose a body, for the next step to report. */
    void endBetweenSteps(int pair) {
        for (int side = 0; side < 2 && pairs.is(pair, Revision1Pairs.TOUCHING); side++) {
            int sensor = pairs.get(pair, side == 0 ? Revision1Pairs.A : Revision1Pairs.B);
            if (colliders.is(sensor, Colliders.SENSOR)) {
                long otherId = bodies.id(colliders.body(pairs.other(pair, sensor)));
                long sensorId = bodies.id(colliders.body(sensor));
                state.pendingExits.add(sensorId, colliders.get(sensor, Colliders.INDEX), otherId, false);
            }
        }
    }

    private Link link(int index) {
        return roster.links.get(roster.sensing.get(index));
    }

    private int compare(int first, int second) {
        Visit p = visits.get(first);
        Visit q = visits.get(second);
        if (p.sensorId != q.sensorId) {
            return Long.compare(p.sensorId, q.sensorId);
        }
        return p.index != q.index ? p.index - q.index : Long.compare(p.otherId, q.otherId);
    }
}
