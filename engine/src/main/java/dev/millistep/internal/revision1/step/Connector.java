package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.revision1.solver.Tuning.NEAR_GAP;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.revision1.joint.JointSolver;
import dev.millistep.internal.revision1.solver.Contact;
import dev.millistep.internal.revision1.solver.ContactSolver;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/** Decides which links have contacts, and wakes whatever a contact or a joint reaches, at any point of a step. */
final class Connector {
    /** A plane is true to a curved surface for a slide of its inner radius over this, and to a flat one for longer. */
    private static final int CURVED_SLIDE_DIVISOR = 4;

    private static final int FLAT_SLIDE_FACTOR = 4;

    /** A pair with a gap gets a contact only if it slides less than this in a tick. Faster ones may be near misses. */
    private static final long SLOW_SLIDE = 4 * NEAR_GAP;

    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Roster roster;
    private final Workers workers;
    private final ContactSolver solver;
    private final JointSolver joints;
    private final Hits hits;
    private final Tumbler tumbler = new Tumbler();
    private final JointSolver.Movers movers = this::wake;
    private final ParallelFor.Job measureJob = this::measure;
    private final ParallelFor.Job loadJob = this::load;

    private int firstBodies;
    private int bodiesJoined;
    private int linksDecided;

    Connector(State state, Roster roster, Workers workers, ContactSolver solver, JointSolver joints, Hits hits) {
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        this.roster = roster;
        this.workers = workers;
        this.solver = solver;
        this.joints = joints;
        this.hits = hits;
    }

    /** At the start of a step. */
    void connectAll() {
        roster.linkFirstBodies();
        firstBodies = roster.bodies.size();
        bodiesJoined = 0;
        linksDecided = 0;
        linkNewBodies();
        workers.run(measureJob, roster.unmeasured.size(), Workers.HEAVY);
        spread(false);
        workers.run(loadJob, roster.near.size(), Workers.HEAVY);
        for (int i = 0; i < roster.near.size(); i++) {
            roster.links.get(roster.near.get(i)).limitSlack();
        }
    }

    private void measure(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            workers.get(worker).points.measure(roster.links.get(roster.unmeasured.get(i)));
        }
    }

    private void load(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            Link link = roster.links.get(roster.near.get(i));
            if (link.solved) {
                workers.get(worker).contactLoader.load(solver.contacts.get(link.contact), 0);
                setLimits(link);
            }
        }
    }

    /** Connects the bodies and links that have joined since the last call, and all that those wake. */
    void spread(boolean loadsAtOnce) {
        linkNewBodies();
        while (linksDecided < roster.near.size()) {
            Link link = roster.links.get(roster.near.get(linksDecided++));
            if (pairs.isUnmeasured(link.pair)) {
                workers.main.points.measure(link);
            }
            if (!link.solved && wantsContact(link)) {
                giveContact(link);
                if (loadsAtOnce) {
                    loadContact(link, 0);
                }
            }
        }
    }

    private void linkNewBodies() {
        while (bodiesJoined < roster.bodies.size()) {
            Body body = roster.bodies.get(bodiesJoined++);
            if (body.index >= firstBodies) {
                roster.linkWoken(body);
            }
            if (body.moves || body.fresh) {
                joints.include(body, movers);
            }
        }
    }

    private boolean wantsContact(Link link) {
        if (pairs.get(link.pair, Revision1Pairs.POINT_COUNT) == 0) {
            return false;
        }
        long gap = pairs.get(link.pair, Revision1Pairs.GAP);
        if (link.a.isStill() || meetsSleeper(link)) {
            return link.wasTouching || gap <= Tuning.TOUCH_GAP;
        }
        return gap <= 0 || pairs.isLoaded(link.pair) || link.stepBound() * SUBSTEPS < SLOW_SLIDE;
    }

    private boolean meetsSleeper(Link link) {
        return link.b.isStill()
                && bodies.type(colliders.body(pairs.get(link.pair, Revision1Pairs.B))) == Bodies.DYNAMIC;
    }

    /** Gives a link's contact as many points as its pair has, waking its bodies first. */
    Contact giveContact(Link link) {
        if (link.a.isStill()) {
            wake(colliders.body(pairs.get(link.pair, Revision1Pairs.A)));
        }
        if (meetsSleeper(link)) {
            wake(colliders.body(pairs.get(link.pair, Revision1Pairs.B)));
        }
        linkNewBodies();
        if (link.contact == Contacts.NONE) {
            link.contact = solver.add(link.pair, link.a, link.b).id();
            hits.watch(link);
        }
        Contact contact = solver.contacts.get(link.contact);
        solver.givePoints(contact);
        link.solved = true;
        return contact;
    }

    /** For points that were found a fraction of the way through the planned moves. */
    void loadContact(Link link, long fraction) {
        Contact contact = solver.contacts.get(link.contact);
        tumbler.orientInertia(link.a, fraction);
        tumbler.orientInertia(link.b, fraction);
        workers.main.contactLoader.load(contact, fraction);
        solver.loaded(contact);
        setLimits(link);
        link.notePlace(fraction);
    }

    /** Finds a link's points again where its bodies now stand, and keeps a contact only if it still wants one. */
    void renew(Link link) {
        if (!link.solved) {
            return;
        }
        Contact contact = solver.contacts.get(link.contact);
        hits.harvest(link);
        workers.main.contactLoader.store(contact);
        workers.main.points.measure(link);
        if (wantsContact(link)) {
            solver.givePoints(contact);
            loadContact(link, 0);
        } else {
            solver.dropPoints(contact);
            link.solved = false;
        }
        link.a.slack = 0;
        link.b.slack = 0;
    }

    /** Takes a contact's points away. */
    void drop(Link link) {
        hits.harvest(link);
        solver.dropPoints(solver.contacts.get(link.contact));
        link.solved = false;
    }

    private void setLimits(Link link) {
        int collider = pairs.get(link.pair, Revision1Pairs.A);
        long inner = colliders.innerRadius(collider);
        boolean flat = pairs.is(link.pair, Revision1Pairs.FLAT);
        link.slideLimit = Fixed.saturate(flat ? inner * FLAT_SLIDE_FACTOR : inner / CURVED_SLIDE_DIVISOR);
        link.wobbleLimit = Fixed.saturate(colliders.outerRadius(collider) / PointFinder.WOBBLE_DIVISOR);
    }

    private Body wake(int row) {
        Body body = roster.find(row);
        if (body == null) {
            body = roster.enlist(row);
            workers.main.bodyLoader.load(body);
            body.roomLow.set(1, 1, 1);
            body.roomHigh.clear();
        }
        return body;
    }
}
