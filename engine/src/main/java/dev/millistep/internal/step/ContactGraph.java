package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.FatBounds;
import dev.millistep.internal.collision.Prefetch;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.linkage.Linkages;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/**
 * Decides which pairs have contacts, joins their bodies into islands, and wakes whatever a contact or a joint reaches. It does
 * so for all at the start of a step, and later for the pairs that continuous collision brings to it.
 */
final class ContactGraph {
    /** Stands for the end of a substep once its relaxing pass has followed the moves in the gaps. */
    static final int AFTER_RELAXING = WHOLE + 1;

    private final Colliders colliders;

    private final Manifolds manifolds;
    private final Velocities velocities;
    private final AwakeSet awake;
    private final Workers workers;
    private final ContactCache cache;
    private final ContactSolver solver;
    private final NarrowPhase narrowPhase;
    private final Islands islands;
    private final Stiffness stiffness;
    private final FirstContacts first;
    private final Coasting coasting;
    private final Tiers tiers;
    private final ContactEventCollector events;
    private final JointSolver joints;
    private final Linkages.Waker waker = this::wake;

    /** The places of the pairs that must wait until the first bodies are all linked: those to measure, and those with a sleeper. */
    private final IntList waiting = new IntList();

    private final IntList restiffened = new IntList();

    private boolean started;
    private int firstBodies;
    private int bodiesLinked;
    private int jointsJoined;
    private int pairsDecided;

    ContactGraph(
            State state,
            Velocities velocities,
            AwakeSet awake,
            Workers workers,
            ContactCache cache,
            ContactSolver solver,
            NarrowPhase narrowPhase,
            Islands islands,
            Tiers tiers,
            Coasting coasting,
            ContactEventCollector events,
            JointSolver joints) {
        colliders = state.colliders;

        manifolds = state.manifolds;
        this.velocities = velocities;
        this.awake = awake;
        this.workers = workers;
        this.cache = cache;
        this.solver = solver;
        this.narrowPhase = narrowPhase;
        this.islands = islands;
        this.tiers = tiers;
        this.events = events;
        this.joints = joints;
        this.coasting = coasting;
        stiffness = new Stiffness(state, awake, islands);
        first = new FirstContacts(state, awake, workers, cache, solver, joints, stiffness);
    }

    /** At the start of a step, once its first bodies are loaded and their pairs found. */
    void build() {
        started = false;
        firstBodies = awake.bodies.size();
        bodiesLinked = 0;
        jointsJoined = 0;
        pairsDecided = 0;
        waiting.clear();
        stiffness.clear();
        first.clear();
        coasting.clear();
        for (int i = 0; i < firstBodies; i++) {
            introduce(awake.bodies.get(i));
        }
        // Each pair is seen to while it is in the processor's cache, which is most of its cost.
        int pairsBefore = 0;
        while (bodiesLinked < firstBodies) {
            awake.prefetch.comingPairs(awake.pairs.size() - pairsBefore);
            pairsBefore = awake.pairs.size();
            for (int end = Math.min(firstBodies, bodiesLinked + Prefetch.BLOCK); bodiesLinked < end; ) {
                awake.prefetch.bodies(bodiesLinked, 0, firstBodies);
                linkNextBody();
            }
            awake.prefetch.manifolds(awake.near, pairsDecided);
            for (; pairsDecided < awake.near.size(); pairsDecided++) {
                ActivePair pair = awake.pairs.get(awake.near.get(pairsDecided));
                if (!pair.measured || pair.a.isStill() || meetsSleeper(pair)) {
                    waiting.add(pair.index);
                } else {
                    decide(pair, WHOLE);
                }
            }
        }
        while (!awake.disturbed.isEmpty()) {
            wake(awake.disturbed.removeLast());
        }
        linkNewBodies();
        narrowPhase.measureNew(waiting);
        awake.near.takeAll(waiting);
        spread(WHOLE);
        coasting.start(first);
        first.load(tiers);
        started = true;
    }

    private void introduce(RigidBody body) {
        awake.introduce(body);
        islands.add(body.index);
        stiffness.add(body);
    }

    /** Call before anything may change a body's velocity, and when it gets a new pair. */
    void stopCoasting(RigidBody body) {
        if (body.coasting) {
            solver.add(load(coasting.stop(body)));
        }
    }

    private void linkNextBody() {
        RigidBody body = awake.bodies.get(bodiesLinked++);
        awake.link(body, body.index >= firstBodies);
        if (body.moves || body.fresh) {
            joints.include(body, waker);
        }
    }

    private void linkNewBodies() {
        while (bodiesLinked < awake.bodies.size()) {
            linkNextBody();
        }
        for (; jointsJoined < joints.count(); jointsJoined++) {
            RigidBody a = joints.bodyOf(jointsJoined, true);
            RigidBody b = joints.bodyOf(jointsJoined, false);
            if (a.isDynamic() && b.isDynamic()) {
                islands.join(a.index, b.index);
            }
        }
        if (started) {
            joints.judge(false);
        }
    }

    /** Gives contacts to the pairs that have joined since the last call, and to those of all that they wake. */
    private void spread(int now) {
        linkNewBodies();
        while (pairsDecided < awake.near.size()) {
            ActivePair pair = awake.pairs.get(awake.near.get(pairsDecided++));
            if (!pair.measured) {
                narrowPhase.update(pair, now, Tuning.NEAR_GAP);
            }
            if ((pair.a.isStill() || meetsSleeper(pair)) && wakesSleeper(pair, now)) {
                wakeBodies(pair);
                linkNewBodies();
                connect(pair, now);
            } else {
                decide(pair, now);
            }
        }
    }

    private void decide(ActivePair pair, int now) {
        if (wantsContact(pair, now)) {
            connect(pair, now);
        } else if (!started) {
            pair.limitSlack();
        }
    }

    /** Call after adding pairs in the middle of a step, which are only watched until a sweep says more. */
    void passOverNewPairs() {
        while (!awake.disturbed.isEmpty()) {
            RigidBody body = wake(awake.disturbed.removeLast());
            linkNewBodies();
            coasting.catchUp(body);
            stopCoasting(body);
        }
        pairsDecided = awake.near.size();
    }

    private static boolean wakesSleeper(ActivePair pair, int now) {
        return pair.manifold != NONE && (pair.wasTouching || pair.gapAt(now) <= Tuning.TOUCH_GAP);
    }

    private boolean wantsContact(ActivePair pair, int now) {
        if (pair.manifold == NONE || pair.contact() != null || pair.a.isStill() || meetsSleeper(pair)) {
            return false;
        }
        return manifolds.load(pair.manifold) != 0
                || manifolds.get(pair.manifold, Manifolds.FLAT) != 0
                || pair.gapAt(now) <= 0
                || pair.slideRate() * SUBSTEPS < Tuning.SLOW_SLIDE;
    }

    private static boolean meetsSleeper(ActivePair pair) {
        return pair.b.isStill() && pair.bothDynamic;
    }

    private void wakeBodies(ActivePair pair) {
        if (pair.a.isStill()) {
            wake(colliders.body(pair.colliderA));
        }
        if (meetsSleeper(pair)) {
            wake(colliders.body(pair.colliderB));
        }
    }

    private RigidBody wake(int row) {
        RigidBody body = awake.find(row);
        if (body == null) {
            body = awake.enlist(row);
            workers.main.bodyLoader.load(body);
            FatBounds.forgetRoom(body);
            introduce(body);
            if (started) {
                tiers.add(body);
            }
        }
        return body;
    }

    /** Gives a pair a contact from its manifold, whose gaps are those of {@code now}. */
    private void connect(ActivePair pair, int now) {
        join(pair, now);
        if (started) {
            activate(pair, now);
        } else if (!coasting.offer(pair)) {
            first.add(pair);
        }
    }

    private void join(ActivePair pair, int now) {
        if (started) {
            stopCoasting(pair.a);
            stopCoasting(pair.b);
        }
        if (pair.b.isDynamic()) {
            if (started) {
                hardenIfPinched(pair, now);
                matchStiffness(pair.a, pair.b, now);
            }
            islands.join(pair.a.index, pair.b.index);
            pair.b.contactCount++;
        }
        pair.a.contactCount++;
        events.watch(pair);
    }

    private ContactConstraint load(ActivePair pair) {
        joints.hard.disturb(pair.a);
        joints.hard.disturb(pair.b);
        ContactConstraint contact = pair.attach(cache);
        workers.main.contactLoader.load(contact);
        if (!pair.wasTouching) {
            workers.main.contactLoader.noteApproach(contact);
        }
        pair.limitSlide(manifolds, colliders);
        return contact;
    }

    private void activate(ActivePair pair, int now) {
        ContactConstraint contact = load(pair);
        events.notePlace(contact, Math.min(now, WHOLE));
        if (now != AFTER_RELAXING) {
            contact.workBack(velocities.moves, now);
        }
        solver.add(contact);
    }

    /** Iterating passes a heavy body's blow through a light one too slowly, and rocks it. Crowds must do without. */
    private void hardenIfPinched(ActivePair pair, int now) {
        RigidBody light = pair.a.mass < pair.b.mass ? pair.a : pair.b;
        if (light.contactCount > 0
                && light.jointEnd == NONE
                && !light.hard
                && pair.other(light).mass / Tuning.HARD_MASS_RATIO >= light.mass
                && !isInCrowd(pair)
                && isAtRest(light)) {
            if (light.stiffness != 0) {
                restiffen(light, 0, now);
            }
            joints.hard.add(light);
        }
    }

    /** Whether it lies on all that it has contacts with. */
    private boolean isAtRest(RigidBody body) {
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            ContactConstraint contact = pair.contact();
            if (contact != null
                    && (!pair.wasTouching
                            || (pair.b.isDynamic()
                                    && pair.slideRate() + pair.wobbleRate()
                                            > contact.thickness / Tuning.RESTLESS_DIVISOR))) {
                return false;
            }
        }
        return true;
    }

    /** The smaller of two islands that meet takes the other's stiffness for the rest of the step, unless it has joints or is hard. */
    private void matchStiffness(RigidBody a, RigidBody b, int now) {
        if (a.stiffness == b.stiffness) {
            return;
        }
        RigidBody soft = a.stiffness < b.stiffness ? a : b;
        RigidBody stiff = soft == a ? b : a;
        boolean softGivesWay = islands.size(islands.root(soft.index)) <= islands.size(islands.root(stiff.index))
                && !isUndividable(soft);
        restiffen(softGivesWay ? soft : stiff, (softGivesWay ? stiff : soft).stiffness, now);
    }

    private void restiffen(RigidBody start, int wanted, int now) {
        restiffened.clear();
        RigidBody body = start;
        do {
            tiers.move(body, wanted, workers.main.integrator);
            for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
                if (pair.contact() != null && pair.a == body) {
                    restiffened.add(pair.index);
                }
            }
            body = awake.bodies.get(islands.next(body.index));
        } while (body != start);
        for (int i = 0; i < restiffened.size(); i++) {
            renew(awake.pairs.get(restiffened.get(i)), now);
        }
    }

    private boolean isUndividable(RigidBody start) {
        RigidBody body = start;
        while (!body.jointed && !body.hard && islands.next(body.index) != start.index) {
            body = awake.bodies.get(islands.next(body.index));
        }
        return body.jointed || body.hard;
    }

    /** Whether a pair's bodies, with all that they touch or are about to, are a crowd. A sleeper's island is not known. */
    boolean isInCrowd(ActivePair pair) {
        if (meetsSleeper(pair) || pair.a.hard || pair.b.hard) {
            return false;
        }
        if (pair.a.neighbours + pair.b.neighbours >= Tuning.CROWD) {
            return true;
        }
        int bodyCount = islands.size(islands.root(pair.a.index))
                + (pair.b.isDynamic() ? islands.size(islands.root(pair.b.index)) : 0);
        return bodyCount >= Tuning.CROWD;
    }

    /** Gives a watched pair of awake bodies the contact of the last measure, which was taken ahead of {@code now}. */
    void speculate(ActivePair pair, int time, int now) {
        if (narrowPhase.describe(pair, Tuning.NEAR_GAP + pair.wobbleRate())) {
            join(pair, now);
            activate(pair, time);
        }
    }

    /**
     * Finds a pair's points again at a time that its bodies have reached. It has a contact afterwards if they are near, or may
     * be within a substep by turning, and then both are awake.
     */
    void renew(ActivePair pair, int now) {
        ContactConstraint old = pair.contact();
        if (old != null) {
            joints.hard.disturb(pair.a);
            joints.hard.disturb(pair.b);
            solver.remove(old);
            events.harvest(pair, old);
            workers.main.contactLoader.store(old);
            pair.detach();
        }
        if (!narrowPhase.update(pair, Math.min(now, WHOLE), Tuning.NEAR_GAP + pair.wobbleRate())) {
            return;
        }
        if (old != null) {
            activate(pair, now);
        } else {
            wakeBodies(pair);
            spread(now);
            connect(pair, now);
        }
    }
}
