package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.FatBounds;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which pairs have contacts, joins their bodies into islands, and wakes whatever a contact or a joint reaches. It does
 * so for all at the start of a step, and later for the pairs that continuous collision brings to it.
 */
final class ContactGraph {
    /** Stands for the end of a substep once its relaxing pass has followed the moves in the gaps. */
    static final int AFTER_RELAXING = WHOLE + 1;

    private final Bodies bodies;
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
    private final Tiers tiers;
    private final ContactEventCollector events;
    private final JointCoupling joints;
    private final JointCoupling.Waker waker = this::wake;
    private final ParallelFor.Job loadJob = this::load;

    /** The contacts with which the step starts, and the bodies that they move out of overlaps. */
    private final List<ContactConstraint> contacts = new ArrayList<>();

    private final List<RigidBody> separating = new ArrayList<>();
    private final IntList restiffened = new IntList();
    private final Vec3 scratch = new Vec3();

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
            ContactEventCollector events,
            JointCoupling joints) {
        bodies = state.bodies;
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
        stiffness = new Stiffness(state, awake, islands);
    }

    /** At the start of a step, once its first bodies are loaded and their pairs found. */
    void build() {
        started = false;
        firstBodies = awake.bodies.size();
        bodiesLinked = 0;
        jointsJoined = 0;
        pairsDecided = 0;
        contacts.clear();
        stiffness.clear();
        for (int i = 0; i < firstBodies; i++) {
            awake.introduce(awake.bodies.get(i));
            islands.add(i);
        }
        linkNewBodies();
        narrowPhase.measureNew();
        spread(WHOLE);
        stiffness.decide();
        tiers.clear();
        for (int i = 0; i < awake.bodies.size(); i++) {
            tiers.add(awake.bodies.get(i));
        }
        workers.run(loadJob, contacts.size(), Workers.HEAVY);
        solver.clear(contacts.size());
        shareOut();
        solver.begin(contacts);
        started = true;
    }

    private void load(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            ContactConstraint contact = contacts.get(i);
            load(awake.pairs.get(contact.pair), contact, workers.get(worker));
        }
    }

    private void load(ActivePair pair, ContactConstraint contact, Worker tools) {
        tools.contactLoader.load(contact);
        if (!pair.wasTouching) {
            contact.placeX = 0;
            contact.placeY = 0;
            contact.placeZ = 0;
            tools.contactLoader.measureClosing(contact);
        }
        long inner = colliders.innerRadius(pair.colliderA);
        long slide = manifolds.get(pair.manifold, Manifolds.FLAT) != 0 ? inner * Tuning.FLAT_SLIDE_FACTOR : inner / Tuning.CURVED_SLIDE_DIVISOR;
        pair.slideLimit = Fixed.saturate(Math.max(slide, manifolds.get(pair.manifold, Manifolds.SLIDE_LEFT)));
    }

    /** The part of loading contacts that writes to bodies: their slack, their colours and how to move out of overlaps. */
    private void shareOut() {
        separating.clear();
        for (int i = 0; i < contacts.size(); i++) {
            ContactConstraint contact = contacts.get(i);
            ActivePair pair = awake.pairs.get(contact.pair);
            pair.limitSlack(contact.thickness / Tuning.MAX_DEPTH_DIVISOR, ContinuousCollision.safeWobble(pair, contact));
            solver.colour(contact);
            if (contact.separation > 0) {
                long ofB = contact.partOfB(contact.separation);
                separate(pair.a, pair, contact.separation - ofB);
                separate(pair.b, pair, -ofB);
            }
        }
        for (int i = 0; i < separating.size(); i++) {
            RigidBody body = separating.get(i);
            scratch.set(body.separationX, body.separationY, body.separationZ).limitLength(body.mostSeparation);
            setSeparation(body, scratch);
        }
    }

    /** Overlaps that agree do not add up, so a body moves no faster than one of them asks. */
    private void separate(RigidBody body, ActivePair pair, long amount) {
        if (amount != 0) {
            if (body.mostSeparation == 0) {
                separating.add(body);
            }
            body.mostSeparation = (int) Math.max(body.mostSeparation, Math.abs(amount));
            pair.normal(scratch).setAlong(scratch, amount);
            scratch.set(scratch.x + body.separationX, scratch.y + body.separationY, scratch.z + body.separationZ);
            setSeparation(body, scratch.limitLength(Integer.MAX_VALUE / 2));
        }
    }

    private static void setSeparation(RigidBody body, Vec3 separation) {
        body.separationX = (int) separation.x;
        body.separationY = (int) separation.y;
        body.separationZ = (int) separation.z;
    }

    private void linkNewBodies() {
        while (bodiesLinked < awake.bodies.size()) {
            RigidBody body = awake.bodies.get(bodiesLinked++);
            awake.link(body, body.index >= firstBodies);
            if (body.moves || body.fresh) {
                joints.include(body, waker);
            }
        }
        for (; jointsJoined < joints.count(); jointsJoined++) {
            RigidBody a = joints.bodyOf(jointsJoined, true);
            RigidBody b = joints.bodyOf(jointsJoined, false);
            if (a.isDynamic() && b.isDynamic()) {
                islands.join(a.index, b.index);
            }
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
            if (wantsContact(pair, now)) {
                wakeBodies(pair);
                linkNewBodies();
                connect(pair, now);
            } else if (!started) {
                pair.limitSlack();
            }
        }
    }

    /** Call after adding pairs in the middle of a step, which are only watched until a sweep says more. */
    void passOverNewPairs() {
        pairsDecided = awake.near.size();
    }

    private boolean wantsContact(ActivePair pair, int now) {
        if (pair.manifold == NONE || pair.contact != null) {
            return false;
        }
        if (pair.a.isStill() || meetsSleeper(pair)) {
            return pair.wasTouching || pair.gapAt(now) <= Tuning.TOUCH_GAP;
        }
        return manifolds.load(pair.manifold) != 0
                || manifolds.get(pair.manifold, Manifolds.FLAT) != 0
                || pair.gapAt(now) <= 0
                || pair.slideRate() * SUBSTEPS < Tuning.SLOW_SLIDE;
    }

    private boolean meetsSleeper(ActivePair pair) {
        return pair.b.isStill() && bodies.type(colliders.body(pair.colliderB)) == Bodies.DYNAMIC;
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
            awake.introduce(body);
            islands.add(body.index);
            if (started) {
                tiers.add(body);
            }
        }
        return body;
    }

    /** Gives a pair a contact from its manifold, whose gaps are those of {@code now}. */
    private void connect(ActivePair pair, int now) {
        if (pair.b.isDynamic()) {
            if (started) {
                matchStiffness(pair.a, pair.b, now);
            }
            islands.join(pair.a.index, pair.b.index);
            pair.b.contactCount++;
        }
        pair.a.contactCount++;
        events.watch(pair);
        ContactConstraint contact = attach(pair);
        if (started) {
            activate(pair, contact, now);
        } else {
            contacts.add(contact);
            stiffness.measure(pair);
        }
    }

    private ContactConstraint attach(ActivePair pair) {
        ContactConstraint contact = cache.of(pair.manifold);
        contact.a = pair.a;
        contact.b = pair.b;
        contact.manifold = pair.manifold;
        contact.pair = pair.index;
        pair.contact = contact;
        return contact;
    }

    private void activate(ActivePair pair, ContactConstraint contact, int now) {
        load(pair, contact, workers.main);
        events.notePlace(contact, Math.min(now, WHOLE));
        if (now != AFTER_RELAXING) {
            contact.workBack(velocities.motion, now);
        }
        solver.add(contact);
    }

    /** The smaller of two islands that meet takes the other's stiffness for the rest of the step, unless it has joints. */
    private void matchStiffness(RigidBody a, RigidBody b, int now) {
        if (a.stiffness == b.stiffness) {
            return;
        }
        RigidBody soft = a.stiffness < b.stiffness ? a : b;
        RigidBody stiff = soft == a ? b : a;
        boolean softGivesWay = islands.size(islands.root(soft.index)) <= islands.size(islands.root(stiff.index)) && !hasJoints(soft);
        RigidBody first = softGivesWay ? soft : stiff;
        int wanted = (softGivesWay ? stiff : soft).stiffness;
        restiffened.clear();
        RigidBody body = first;
        do {
            tiers.move(body, wanted);
            for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
                if (pair.contact != null && pair.a == body) {
                    restiffened.add(pair.index);
                }
            }
            body = awake.bodies.get(islands.next(body.index));
        } while (body != first);
        for (int i = 0; i < restiffened.size(); i++) {
            renew(awake.pairs.get(restiffened.get(i)), now);
        }
    }

    private boolean hasJoints(RigidBody first) {
        RigidBody body = first;
        while (!body.jointed && islands.next(body.index) != first.index) {
            body = awake.bodies.get(islands.next(body.index));
        }
        return body.jointed;
    }

    /**
     * Finds a pair's points again at a time that its bodies have reached. It has a contact afterwards if they are near, or may
     * be within a substep by turning, and then both are awake.
     */
    void renew(ActivePair pair, int now) {
        ContactConstraint old = pair.contact;
        if (old != null) {
            solver.remove(old);
            events.harvest(pair, old);
            workers.main.contactLoader.store(old);
            pair.contact = null;
        }
        if (!narrowPhase.update(pair, Math.min(now, WHOLE), Tuning.NEAR_GAP + pair.wobbleRate())) {
            return;
        }
        if (old != null) {
            activate(pair, attach(pair), now);
        } else {
            wakeBodies(pair);
            spread(now);
            connect(pair, now);
        }
    }
}
