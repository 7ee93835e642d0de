package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.TIME_BITS;
import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.FatBounds;
import dev.millistep.internal.collision.PairDistance;
import dev.millistep.internal.collision.PairFinder;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/**
 * Makes the planned paths of a substep safe to follow. Only a body that has left its slack costs anything here.
 *
 * <p>For each of such a body's pairs it works out when something is next due: a watched pair hits, a contact's point closes
 * fast, a contact would sink too deep, or it has turned so far that its rows no longer describe it. These are taken in order of
 * time. Each gives the pair new points and solves an impact, and the pairs of every body that this deflects are worked out again.
 *
 * <p>A crowd has thousands of hits in a substep, and their order hardly matters. So there a <em>gentle</em> one, which is
 * slow for its bodies' thickness and does not bounce, only gets a speculative contact as soon as it is found.
 *
 * <p>Where the solver fails to stop a body, its path is held back, and failing that it stands still for the rest of the substep.
 */
final class ContinuousCollision {
    private static final long TURN_LIMIT = (1L << SPIN_BITS) / Tuning.TURN_DIVISOR;
    private static final int WORK_PER_IMPACT = 40;

    /** When one body in so many has changed, reading all pairs in order is quicker than following each body's list. */
    private static final int SCAN_FROM = 6;

    private final Work work;
    private final Manifolds manifolds;
    private final Colliders colliders;
    private final Velocities velocities;
    private final AwakeSet awake;
    private final Workers workers;
    private final Integrator integrator;
    private final PairFinder finder;
    private final ContactSolver solver;
    private final JointSolver joints;
    private final ContactGraph graph;
    private final Sensors sensors;
    private final ImpactSolver impacts;
    private final ImpactSolver.Listener deflector = this::deflect;
    private final ImpactSolver.Listener nudger = this::nudge;
    private final ImpactQueue queue = new ImpactQueue();

    /** The bodies whose pairs are waiting to be worked out, and the pairs of the present impact. */
    private final IntList changed = new IntList();

    private final IntList checking = new IntList();
    private final IntList hitting = new IntList();

    /** The pairs whose contacts have slid or turned too far in this substep. */
    private final IntList outrun = new IntList();

    private final Vec3 normal = new Vec3();
    private final Vec3 nothing = new Vec3();

    private int substep;
    private int now;

    /** Counts the times in a step that pairs have been worked out, and what that was when this substep began. */
    private int round;

    private int firstRound;
    private int bodiesSeen;
    private long workLimit;

    ContinuousCollision(
            State state,
            Velocities velocities,
            AwakeSet awake,
            Workers workers,
            PairFinder finder,
            ContactSolver solver,
            JointSolver joints,
            ContactGraph graph,
            Sensors sensors) {
        work = state.work;
        manifolds = state.manifolds;
        colliders = state.colliders;
        this.velocities = velocities;
        this.awake = awake;
        this.workers = workers;
        this.finder = finder;
        this.solver = solver;
        this.joints = joints;
        this.graph = graph;
        this.sensors = sensors;
        integrator = workers.main.integrator;
        impacts = new ImpactSolver(work, velocities, awake, solver, joints, integrator);
    }

    /** A wobble within which a contact's points are sure to last, as {@link #rowsHold} would judge it. */
    static long safeWobble(ActivePair pair, int thickness) {
        long arm = Math.min(armOf(pair.a), armOf(pair.b));
        return Math.min(arm / Tuning.TURN_DIVISOR, Math.min(thickness, rollingWobble(pair)));
    }

    /** Whether a rod that rolls fast has swung too far for its rows. */
    static boolean rollsOff(ActivePair pair) {
        return (pair.a.rolling || pair.b.rolling) && pair.wobbleAt(WHOLE) > rollingWobble(pair);
    }

    private static long rollingWobble(ActivePair pair) {
        RigidBody rod = pair.a.rolling ? pair.a : pair.b;
        return rod.rolling ? 2 * SUBSTEPS + (rod.thickness >> Tuning.ROLLING_WOBBLE_BITS) : Integer.MAX_VALUE;
    }

    private static long armOf(RigidBody body) {
        return body.wobbleArm == 0 ? Integer.MAX_VALUE : body.wobbleArm;
    }

    void begin() {
        round = 0;
        queue.clear();
        changed.clear();
        checking.clear();
        outrun.clear();
    }

    /** Takes the places of the bodies that have left their slack. */
    void run(int newSubstep, IntList restless) {
        substep = newSubstep;
        now = 0;
        firstRound = round + 1;
        bodiesSeen = awake.bodies.size();
        for (int i = 0; i < restless.size(); i++) {
            noteChanged(awake.bodies.get(restless.get(i)));
        }
        while (!solver.struck.isEmpty()) {
            ActivePair pair = awake.pairs.get(solver.struck.removeLast());
            noteChanged(pair.a);
        }
        predictChanged();
        workLimit = work.done() + Tuning.IMPACT_WORK + Tuning.IMPACT_WORK_PER_BODY * awake.bodies.size();
        while (!queue.isEmpty()) {
            int time = queue.firstTime();
            ActivePair pair = awake.pairs.get(queue.removeFirst());
            if (pair.due == time) {
                now = time;
                handle(pair);
                predictChanged();
            }
        }
    }

    /** After a substep's relaxing pass, finds new points for the contacts that have slid or turned past theirs. */
    void renewOutrun() {
        for (int i = 0; i < outrun.size(); i++) {
            ActivePair pair = awake.pairs.get(outrun.get(i));
            pair.outrun = false;
            ContactConstraint contact = pair.contact();
            if (contact != null
                    && (pair.slideAt(WHOLE) > pair.slideLimit || rollsOff(pair) || !rowsHold(pair, contact, WHOLE))) {
                boolean hadSlidFar = hasSlidOverFace(pair);
                graph.renew(pair, ContactGraph.AFTER_RELAXING);
                pair.a.slack = 0;
                if (hadSlidFar) {
                    renewOtherFaces(pair.a);
                }
            }
        }
        outrun.clear();
        workers.chargeMeasures();
    }

    /** The tiles of a floor share a body's points, so those that it leaves on one must be found on the next at the same time. */
    private void renewOtherFaces(RigidBody body) {
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            if (pair.contact() != null && hasSlidOverFace(pair)) {
                graph.renew(pair, ContactGraph.AFTER_RELAXING);
            }
        }
    }

    private boolean hasSlidOverFace(ActivePair pair) {
        return pair.b.isStill()
                && manifolds.get(pair.manifold, Manifolds.FLAT) != 0
                && pair.slideAt(WHOLE) > manifolds.get(pair.manifold, Manifolds.SLIDE_LEFT);
    }

    private void noteChanged(RigidBody body) {
        if (!body.queued) {
            graph.stopCoasting(body);
            body.queued = true;
            body.slack = 0;
            changed.add(body.index);
        }
    }

    /** Works out the pairs of the bodies that have changed or woken, and then of those that this changes. */
    private void predictChanged() {
        for (noteWoken(); !changed.isEmpty(); noteWoken()) {
            predictRound();
        }
    }

    private void noteWoken() {
        for (; bodiesSeen < awake.bodies.size(); bodiesSeen++) {
            if (awake.bodies.get(bodiesSeen).moves) {
                noteChanged(awake.bodies.get(bodiesSeen));
            }
        }
    }

    private void predictRound() {
        round++;
        checking.takeAll(changed);
        for (int i = 0; i < checking.size(); i++) {
            RigidBody body = awake.bodies.get(checking.get(i));
            body.queued = false;
            body.checkedIn = round;
            body.unchecked = 0;
            if (!FatBounds.hasRoom(body)) {
                makeRoom(body);
            }
        }
        work.charge(checking.size() * SCAN_FROM > awake.bodies.size() ? scanPairs() : followPairs());
        checking.clear();
        workers.chargeMeasures();
    }

    private int scanPairs() {
        int count = awake.pairs.size();
        for (int i = 0; i < count; i++) {
            awake.prefetch.pairsInContact(i, 0, count);
            ActivePair pair = awake.pairs.get(i);
            if ((pair.a.checkedIn == round || pair.b.checkedIn == round) && !pair.sensing) {
                predict(pair, true);
            }
        }
        return count;
    }

    private int followPairs() {
        int count = 0;
        for (int i = 0; i < checking.size(); i++) {
            RigidBody body = awake.bodies.get(checking.get(i));
            for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
                if (pair.round != round) {
                    predict(pair, true);
                    count++;
                }
            }
        }
        return count;
    }

    private void makeRoom(RigidBody body) {
        if (!workers.main.bounds.fit(body, now, velocities.rate.substeps - substep, false)) {
            return;
        }
        finder.updateGrid(body.row);
        body.incomplete |= !finder.find(body.row);
        for (int i = 0; i < finder.made.size(); i++) {
            ActivePair pair = awake.add(finder.made.get(i));
            graph.stopCoasting(pair.a);
            graph.stopCoasting(pair.b);
        }
        graph.passOverNewPairs();
        sensors.startNew(substep, now);
    }

    private void predict(ActivePair pair, boolean mayHitNow) {
        pair.impacts = pair.round < firstRound ? 0 : pair.impacts;
        pair.round = round;
        ContactConstraint contact = pair.contact();
        int due = contact == null ? timeOfImpact(pair) : nextFor(pair, contact, mayHitNow);
        if (due >= WHOLE || isAtRest(pair)) {
            pair.due = ActivePair.NEVER;
        } else if (due != pair.due) {
            pair.due = due;
            queue.add(due, pair.index);
        }
    }

    /** Nothing more can be done for a pair none of whose dynamic bodies is still moving. */
    private static boolean isAtRest(ActivePair pair) {
        return pair.a.stopped && (pair.b.stopped || !pair.b.isDynamic());
    }

    /** A miss only renews the plane. */
    private int timeOfImpact(ActivePair pair) {
        if (!pair.mayCloseTo(0, now)) {
            return ActivePair.NEVER;
        }
        PairDistance distance = workers.main.distance;
        boolean hits = distance.sweep(pair, now, WHOLE, Tuning.HIT_GAP);
        pair.setPlane(distance.normal(), distance.gap, distance.time, now);
        if (hits && isGentleInCrowd(pair)) {
            speculate(pair, distance.time);
            return ActivePair.NEVER;
        }
        return hits ? distance.time : ActivePair.NEVER;
    }

    private boolean isGentleInCrowd(ActivePair pair) {
        if (pair.a.isStill() || pair.a.stopped || pair.b.stopped || !graph.isInCrowd(pair)) {
            return false;
        }
        int restitution = colliders.get(pair.colliderA, Colliders.RESTITUTION)
                | colliders.get(pair.colliderB, Colliders.RESTITUTION);
        return restitution == 0 && isGentle(pair, pair.thickness(colliders));
    }

    private static boolean isGentle(ActivePair pair, long thickness) {
        return pair.slideRate() + pair.wobbleRate() <= thickness / Tuning.GENTLE_DIVISOR;
    }

    /** Gives a pair the contact that it will have at a later time, and slows its bodies now so that they just meet. */
    private void speculate(ActivePair pair, int time) {
        graph.speculate(pair, time, now);
        ContactConstraint contact = pair.contact();
        if (contact != null) {
            impacts.brake(contact, now, nudger);
        }
    }

    /** A small change of path cannot take a body through anything before the next substep looks, so it needs no look now. */
    private void nudge(RigidBody body, Vec3 velocityChange, Vec3 spinChange) {
        sensors.follow(body, substep, now);
        integrator.deflect(body, now, velocityChange, spinChange);
        body.slack = 0;
        body.unchecked = Fixed.saturate(
                body.unchecked + positionToLength(velocityChange.lengthBound() + 2 * spinChange.lengthBound()));
        if (body.unchecked > body.thickness / Tuning.UNCHECKED_DIVISOR || !FatBounds.hasRoom(body)) {
            noteChanged(body);
        }
    }

    private int nextFor(ActivePair pair, ContactConstraint contact, boolean mayHitNow) {
        int due = ActivePair.NEVER;
        boolean turned = !rowsHold(pair, contact, WHOLE);
        if (turned && !isGentle(pair, contact.thickness)) {
            due = expiry(pair, contact);
        }
        if (!pair.outrun && (turned || pair.slideAt(WHOLE) > pair.slideLimit || rollsOff(pair))) {
            pair.outrun = true;
            outrun.add(pair.index);
        }
        boolean deflected = pair.a.deflected || pair.b.deflected;
        boolean inDoubt = contact.struck
                || (deflected && (!contact.isInLanes() || contact.restitution > 0))
                || pair.gapAt(WHOLE) < -contact.thickness / Tuning.MAX_DEPTH_DIVISOR;
        if (!inDoubt) {
            return due;
        }
        solver.makeScalar(contact);
        for (int i = 0; i < contact.pointCount; i++) {
            due = Math.min(due, nextFor(contact, i, mayHitNow));
        }
        return due;
    }

    /** When a point closes fast, or would pass the greatest depth. */
    private int nextFor(ContactConstraint contact, int point, boolean mayHitNow) {
        long end = contact.gapAfterMove(velocities.moves, point);
        long closing = end >= 0 ? 0 : -contact.pathSpeed(point);
        if (closing <= 0) {
            return ActivePair.NEVER;
        }
        long gap = end + RigidBody.rest(closing, now);
        if ((mayHitNow || gap > Tuning.CLOSED_GAP)
                && -contact.speed(velocities.motion, point) > contact.fastSpeed(point)) {
            return gap <= Tuning.CLOSED_GAP ? now : timeToCover(gap - Tuning.CLOSED_GAP / 4, closing);
        }
        return excess(contact, gap, end) > 0
                ? timeToCover(Math.max(0, gap + greatestDepth(contact)), closing)
                : ActivePair.NEVER;
    }

    private int timeToCover(long distance, long rate) {
        return (int) Math.min(WHOLE, now + (distance << TIME_BITS) / rate);
    }

    private static long greatestDepth(ContactConstraint contact) {
        return lengthToPosition(contact.thickness) / Tuning.MAX_DEPTH_DIVISOR;
    }

    /** By how much a point ends deeper than it may. One that is too deep already may stay so, and be moved by other overlaps. */
    private static long excess(ContactConstraint contact, long gap, long end) {
        long allowed = lengthToPosition(contact.thickness) / Tuning.SLOP_DIVISOR;
        if (contact.b.isDynamic()) {
            allowed += contact.a.mostSeparation + contact.b.mostSeparation;
        }
        return Math.min(gap, -greatestDepth(contact)) - allowed - end;
    }

    /** When a contact has turned too far for its rows, which are straight lines. */
    private int expiry(ActivePair pair, ContactConstraint contact) {
        int span = (WHOLE - now) / 2;
        while (span > WHOLE / Tuning.RENEWALS_PER_SUBSTEP && !rowsHold(pair, contact, now + span)) {
            span /= 2;
        }
        return now + Math.max(span, WHOLE / Tuning.RENEWALS_PER_SUBSTEP);
    }

    /** A path bends away from a row by about its length times its angle. Sliding over a still face does not bend it. */
    private boolean rowsHold(ActivePair pair, ContactConstraint contact, int time) {
        long angle = pair.angleAt(time);
        if (angle <= 0 || angle > 2 * TURN_LIMIT || (angle > TURN_LIMIT && !graph.isInCrowd(pair))) {
            return angle <= 0;
        }
        boolean overFace = pair.b.isStill() && manifolds.get(pair.manifold, Manifolds.FLAT) != 0;
        long path = pair.wobbleAt(time) + (overFace ? 0 : pair.slideAt(time));
        return ((path >> 4) * angle) >> (SPIN_BITS - 4) <= contact.thickness / 4;
    }

    private void handle(ActivePair first) {
        work.charge(WORK_PER_IMPACT);
        first.due = ActivePair.NEVER;
        if (first.impacts > Tuning.IMPACTS_PER_PAIR || work.done() > workLimit) {
            stop(first.a);
            stop(first.b);
            return;
        }
        hitting.clear();
        hitting.add(first.index);
        addSimultaneous(first.a);
        addSimultaneous(first.b);
        for (int i = 0; i < hitting.size(); i++) {
            ActivePair pair = awake.pairs.get(hitting.get(i));
            turnToNow(pair.a);
            turnToNow(pair.b);
            graph.renew(pair, now);
        }
        sensors.startNew(substep, now);
        boolean inCrowd = graph.isInCrowd(first);
        if (!impacts.solve(hitting, now, inCrowd, deflector) && !inCrowd) {
            first.impacts += Tuning.IMPACTS_PER_FAILURE;
        }
        round++;
        for (int i = 0; i < hitting.size(); i++) {
            followUp(awake.pairs.get(hitting.get(i)));
        }
    }

    /** A body that lands flat on two colliders meets both in one impact, and so does a car on its four wheels. */
    private void addSimultaneous(RigidBody body) {
        for (int i = 0; i < joints.linkedCount(body); i++) {
            addDueNow(joints.linked(body, i));
        }
    }

    private void addDueNow(RigidBody body) {
        for (ActivePair pair = body.isDynamic() ? awake.first(body) : null;
                pair != null;
                pair = awake.next(body, pair)) {
            if (pair.due != ActivePair.NEVER
                    && Fixed.mul(pair.slideRate() + pair.wobbleRate(), pair.due - now) >> TIME_BITS
                            <= Tuning.HIT_GAP / 4) {
                pair.due = ActivePair.NEVER;
                hitting.add(pair.index);
            }
        }
    }

    /** An impact uses the inertia of its moment. */
    private void turnToNow(RigidBody body) {
        if (body.isDynamic() && integrator.hasTurned(body, now)) {
            sensors.follow(body, substep, now);
            if (integrator.turnTo(body, now)) {
                body.deflected = true;
                noteChanged(body);
            }
        }
    }

    private void followUp(ActivePair pair) {
        ContactConstraint contact = pair.contact();
        if (contact != null) {
            pair.impacts += contact.pushed ? 1 : 0;
            holdBack(pair, contact);
            predict(pair, false);
        } else if (pair.gapAt(now) > 2 * Tuning.HIT_GAP) {
            pair.impacts++;
            predict(pair, false);
        }
    }

    /** Bends the paths of a contact that is at its greatest depth and still sinking, and leaves the velocities alone. */
    private void holdBack(ActivePair pair, ContactConstraint contact) {
        long closing = 0;
        for (int i = 0; i < contact.pointCount; i++) {
            long end = contact.gapAfterMove(velocities.moves, i);
            long speed = -contact.pathSpeed(i);
            long gap = end + RigidBody.rest(speed, now);
            if (excess(contact, gap, end) > 0 && gap < Tuning.CLOSED_GAP - greatestDepth(contact) * 7 / 8) {
                closing = Math.max(closing, Math.min(speed, 2 * MAX_SPEED));
            }
        }
        if (closing > 0) {
            pair.impacts += Tuning.IMPACTS_PER_HOLD;
            long ofB = pair.a.stopped ? closing : pair.b.stopped ? 0 : contact.partOfB(closing);
            deflect(pair.a, pair.normal(normal).setAlong(normal, closing - ofB), nothing);
            deflect(pair.b, pair.normal(normal).setAlong(normal, -ofB), nothing);
        }
    }

    private void deflect(RigidBody body, Vec3 velocityChange, Vec3 spinChange) {
        if (body.isDynamic() && !body.stopped) {
            sensors.follow(body, substep, now);
            integrator.deflect(body, now, velocityChange, spinChange);
            body.deflected = true;
            noteChanged(body);
        }
    }

    private void stop(RigidBody body) {
        if (body.isDynamic() && !body.stopped) {
            sensors.follow(body, substep, now);
            integrator.stop(body, now);
            body.deflected = true;
            noteChanged(body);
        }
    }
}
