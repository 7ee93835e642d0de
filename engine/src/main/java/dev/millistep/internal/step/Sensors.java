package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairDistance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.SensorEvents;
import dev.millistep.internal.state.State;

/**
 * Follows sensing pairs along the paths that bodies really take. Each pair notes whether the two overlapped at the start of
 * the step, during each substep and after it. A sensor's events come from the union of those over the other body's colliders,
 * so entries and exits always alternate.
 */
final class Sensors {
    /** What one sensor collider saw of one other body. */
    private static final class Visit {
        static final int BYTES = 56;

        long sensorId;
        int index;
        long otherId;
        int overlaps;
        boolean wasInside;
    }

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final AwakeSet awake;
    private final PairDistance distance;
    private final Pool<Visit> visits;
    private final IntList order = new IntList();
    private final IntList.Order canonical = this::compare;
    private final Vec3 noNormal = new Vec3();
    private int started;

    Sensors(State state, AwakeSet awake, PairDistance distance) {
        this.state = state;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        this.awake = awake;
        this.distance = distance;
        visits = new Pool<>(Visit::new, state.work, Visit.BYTES);
    }

    /** Call once the step's first pairs are linked, before any body has a path. */
    void begin() {
        started = 0;
        start(0, WHOLE, 0);
    }

    /** For a step that is skipped: reports only the exits of what has been destroyed, which will soon be forgotten. */
    void publishExits() {
        started = 0;
        publish();
    }

    /** Starts following the pairs that have joined at a time. Their bodies have not moved, or their bounds have only just met. */
    void startNew(int substep, int now) {
        start(substep, now, now);
    }

    private void start(int substep, int measuredAt, int now) {
        for (; started < awake.sensing.size(); started++) {
            ActivePair pair = sensing(started);
            boolean ended = pairs.is(pair.row, Pairs.ENDED);
            pair.touching = pair.wasTouching && !ended;
            if (!pair.measured && !ended) {
                measure(pair, measuredAt, Tuning.NEAR_GAP);
            }
            pair.overlaps = pair.touching ? (2 << (2 * substep)) - 1 : 0;
            pair.due = ended ? ActivePair.NEVER : now;
        }
    }

    /** While a pair overlaps, and always if it has a surface, its row's gap is the one that was measured at its mark. */
    private void measure(ActivePair pair, int time, long enough) {
        boolean ofSurface = colliders.isSurface(pair.colliderB);
        long gap = ofSurface ? distance.measureSurface(pair, time) : distance.measure(pair, time, enough);
        pair.touching = gap < -Tuning.SENSED_DEPTH;
        pair.setPlane(ofSurface ? noNormal : distance.normal(), gap, time, time);
        pair.mark(time);
        pairs.set(pair.row, Pairs.GAP, Fixed.saturate(distance.gap));
    }

    /** Call before a body's path changes. */
    void follow(RigidBody body, int substep, int now) {
        for (ActivePair pair = awake.firstSensing(body); pair != null; pair = awake.next(body, pair)) {
            state.work.charge(1);
            follow(pair, substep, now);
        }
    }

    /** For a body that has been moved after the last substep. Only where it ends counts. */
    void followJump(RigidBody body) {
        int substeps = state.globals.rate().substeps;
        start(substeps, WHOLE, WHOLE);
        int end = 1 << (2 * substeps);
        for (ActivePair pair = awake.firstSensing(body); pair != null; pair = awake.next(body, pair)) {
            if (pair.due != ActivePair.NEVER) {
                measure(pair, WHOLE, Long.MAX_VALUE);
                pair.overlaps = pair.touching ? pair.overlaps | end : pair.overlaps & ~end;
            }
        }
    }

    /** Call when the substep's paths are final. */
    void followAll(int substep) {
        state.work.charge(started);
        for (int i = 0; i < started; i++) {
            ActivePair pair = sensing(i);
            if (pair.due != ActivePair.NEVER) {
                follow(pair, substep, WHOLE);
                pair.overlaps |= (pair.touching ? 4 : 0) << (2 * substep);
                pair.due = 0;
            }
        }
    }

    private void follow(ActivePair pair, int substep, int to) {
        int from = pair.due;
        if (from >= to) {
            return;
        }
        boolean during = pair.touching;
        if (mayHaveChanged(pair, from, to)) {
            during = during || passesThrough(pair, from, to);
            measure(pair, to, Long.MAX_VALUE);
        }
        pair.overlaps |= (during || pair.touching ? 2 : 0) << (2 * substep);
        pair.due = to;
    }

    private boolean mayHaveChanged(ActivePair pair, int from, int to) {
        long gap = pairs.get(pair.row, Pairs.GAP);
        if (pair.touching) {
            return drift(pair, to) > -gap - Tuning.SENSED_DEPTH;
        }
        return colliders.isSurface(pair.colliderB)
                ? drift(pair, to) > gap + Tuning.SENSED_DEPTH
                : pair.mayCloseTo(-Tuning.SENSED_DEPTH, from);
    }

    private boolean passesThrough(ActivePair pair, int from, int to) {
        return colliders.isSurface(pair.colliderB)
                ? distance.sweepSurface(pair, from, to)
                : distance.sweep(pair, from, to, -Tuning.SENSED_DEPTH - 1) && distance.gap < -Tuning.SENSED_DEPTH;
    }

    /** Twice how far the two may have moved since the mark, since a measured depth can be more than the true one. */
    private static long drift(ActivePair pair, int time) {
        return 2 * (pair.slideAt(time) + pair.wobbleAt(time));
    }

    void publish() {
        visits.clear();
        SensorEvents pending = state.pendingExits;
        for (int row = 0; row < pending.size(); row++) {
            addVisit(
                    pending.getLong(row, SensorEvents.SENSOR_ID),
                    pending.get(row, SensorEvents.COLLIDER),
                    pending.getLong(row, SensorEvents.OTHER_ID),
                    0,
                    true);
        }
        pending.clear();
        for (int i = 0; i < started; i++) {
            finish(sensing(i));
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

    private void finish(ActivePair pair) {
        if (pair.wasTouching || pair.overlaps != 0) {
            addVisit(pair, pair.colliderA, pair.colliderB);
            addVisit(pair, pair.colliderB, pair.colliderA);
        }
        if (pairs.is(pair.row, Pairs.ENDED)) {
            awake.order.noteChange(pair.row);
            pairs.remove(pair.row);
        } else if (pair.touching) {
            pair.store(pairs, pairs.get(pair.row, Pairs.GAP) + drift(pair, WHOLE));
        } else if (colliders.isSurface(pair.colliderB)) {
            pair.store(pairs, pairs.get(pair.row, Pairs.GAP) - drift(pair, WHOLE));
        } else {
            pair.store(pairs, pair.gapAt(WHOLE));
        }
    }

    /** A lasting overlap matters only if the other body has more colliders, whose comings and goings it hides. */
    private void addVisit(ActivePair pair, int sensor, int other) {
        int otherBody = colliders.body(other);
        boolean alone = colliders.next(bodies.get(otherBody, Bodies.FIRST_COLLIDER)) == NONE;
        if (colliders.is(sensor, Colliders.SENSOR)
                && !(alone && pair.wasTouching && pair.overlaps == (1 << moments()) - 1)) {
            addVisit(
                    bodies.id(colliders.body(sensor)),
                    colliders.get(sensor, Colliders.INDEX),
                    bodies.id(otherBody),
                    pair.overlaps,
                    pair.wasTouching);
        }
    }

    private void addVisit(long sensorId, int index, long otherId, int overlaps, boolean wasInside) {
        Visit visit = visits.take();
        visit.sensorId = sensorId;
        visit.index = index;
        visit.otherId = otherId;
        visit.overlaps = overlaps;
        visit.wasInside = wasInside;
    }

    private void publish(Visit visit) {
        boolean inside = visit.wasInside;
        for (int moment = 0; moment < moments(); moment++) {
            if (inside != ((visit.overlaps & (1 << moment)) != 0)) {
                inside = !inside;
                state.sensorEvents.add(visit.sensorId, visit.index, visit.otherId, inside);
            }
        }
    }

    /** Keeps the exits of a sensing pair that is about to lose a body, for the next step to report. */
    void endBetweenSteps(int pair) {
        for (int side = 0; side < 2 && pairs.is(pair, Pairs.TOUCHING); side++) {
            int sensor = pairs.get(pair, side == 0 ? Pairs.A : Pairs.B);
            if (colliders.is(sensor, Colliders.SENSOR)) {
                long otherId = bodies.id(colliders.body(pairs.other(pair, sensor)));
                state.pendingExits.add(
                        bodies.id(colliders.body(sensor)), colliders.get(sensor, Colliders.INDEX), otherId, false);
            }
        }
    }

    private ActivePair sensing(int index) {
        return awake.pairs.get(awake.sensing.get(index));
    }

    private int compare(int first, int second) {
        Visit p = visits.get(first);
        Visit q = visits.get(second);
        if (p.sensorId != q.sensorId) {
            return Long.compare(p.sensorId, q.sensorId);
        }
        return p.index != q.index ? p.index - q.index : Long.compare(p.otherId, q.otherId);
    }

    private int moments() {
        return 2 * state.globals.rate().substeps + 1;
    }
}
