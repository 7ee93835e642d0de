package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.ContactEvents;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.List;

/** Collects the colliders that begin to touch in a step, and lists the hardest hit of each two bodies that do. */
final class Hits {
    private static final int HIT_BYTES = 150;

    /** Marks two bodies that were touching already, through other colliders, and so outranks every real hit. */
    private static final long LASTING = Long.MAX_VALUE;

    private static final class Hit {
        long idA;
        long idB;
        int colliderA;
        int colliderB;
        long force;
        final Vec3 point = new Vec3();
        final Vec3 normal = new Vec3();
    }

    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final ContactEvents events;
    private final Roster roster;
    private final Contacts contacts;
    private final Pool<Hit> hits;
    private final List<Link> newcomers = new ArrayList<>();
    private final IntList order = new IntList();
    private final IntList.Order hardestFirst = this::compare;
    private final Vec3 arm = new Vec3();
    private final Vec3 other = new Vec3();
    private final Vec3 velocity = new Vec3();

    Hits(State state, Roster roster, Contacts contacts) {
        this.roster = roster;
        this.contacts = contacts;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        events = state.contacts;
        hits = new Pool<>(Hit::new, state.work, HIT_BYTES);
    }

    void begin() {
        hits.clear();
        newcomers.clear();
    }

    /** For a link that has just been given a contact. */
    void watch(Link link) {
        if (!link.wasTouching) {
            newcomers.add(link);
        }
    }

    /** Call before a contact's points are replaced. */
    void harvest(Link link) {
        if (link.solved && link.notePush(contacts.get(link.contact)) && !link.wasTouching) {
            add(link, contacts.get(link.contact).closingSpeed(), link.placeOfA(other));
        }
    }

    /** Call before the links are finished. */
    void harvestAll() {
        for (int i = 0; i < newcomers.size(); i++) {
            harvest(newcomers.get(i));
        }
    }

    /** For a finished link that has begun to touch. */
    void addArrival(Link link) {
        if (link.pushed) {
            return;
        }
        int bodyA = colliders.body(pairs.get(link.pair, Revision1Pairs.A));
        bodies.getLongs(bodyA, Bodies.POSITION, other);
        other.set(positionToLength(other.x), positionToLength(other.y), positionToLength(other.z));
        pairs.nearestPoint(link.pair, arm).add(other);
        long closing = link.b.velocityAt(arm, velocity).along(link.normal(other));
        closing -= link.a.velocityAt(arm, velocity).along(other);
        add(link, Math.max(0, closing), other.setDifference(arm, pairs.nearestPoint(link.pair, velocity)));
    }

    private void add(Link link, long closingSpeed, Vec3 placeOfA) {
        Hit hit = name(link.pair);
        int bodyA = colliders.body(pairs.get(link.pair, Revision1Pairs.A));
        int bodyB = colliders.body(pairs.get(link.pair, Revision1Pairs.B));
        long massA = bodies.get(bodyA, Bodies.MASS);
        long massB = bodies.get(bodyB, Bodies.MASS);
        long perMass = closingSpeed * Scales.TICKS_PER_SECOND;
        long unit = Scales.VELOCITY_UNIT * 1000;
        hit.force = bodies.type(bodyB) == Bodies.DYNAMIC
                ? Fixed.mulDiv(perMass, massA * massB, (massA + massB) * unit)
                : Fixed.mulDiv(perMass, massA, unit);
        pairs.nearestPoint(link.pair, hit.point).add(placeOfA);
        link.normal(hit.normal);
        if (hit.idA != bodies.id(bodyA)) {
            hit.normal.negate();
        }
        if (isCompound(bodyA) || isCompound(bodyB)) {
            addLasting(link.a.isStill() ? link.b : link.a);
        }
    }

    private boolean isCompound(int body) {
        return colliders.next(bodies.get(body, Bodies.FIRST_COLLIDER)) != Colliders.NONE;
    }

    private void addLasting(Body body) {
        if (body.touchesListed) {
            return;
        }
        body.touchesListed = !body.isStill();
        for (Link link = roster.firstLink(body); link != null; link = roster.nextLink(body, link)) {
            if (link.wasTouching) {
                name(link.pair).force = LASTING;
            }
        }
    }

    /** A new hit between a pair's colliders, with the lower id first. */
    private Hit name(int pair) {
        int a = pairs.get(pair, Revision1Pairs.A);
        int b = pairs.get(pair, Revision1Pairs.B);
        boolean inOrder = bodies.id(colliders.body(a)) < bodies.id(colliders.body(b));
        Hit hit = hits.take();
        hit.idA = bodies.id(colliders.body(inOrder ? a : b));
        hit.idB = bodies.id(colliders.body(inOrder ? b : a));
        hit.colliderA = colliders.get(inOrder ? a : b, Colliders.INDEX);
        hit.colliderB = colliders.get(inOrder ? b : a, Colliders.INDEX);
        return hit;
    }

    void publish() {
        events.clear();
        order.clear();
        for (int i = 0; i < hits.size(); i++) {
            order.add(i);
        }
        order.sort(hardestFirst);
        for (int i = 0; i < order.size(); i++) {
            Hit hit = hits.get(order.get(i));
            Hit before = hits.get(order.get(Math.max(0, i - 1)));
            if (hit.force != LASTING && (i == 0 || hit.idA != before.idA || hit.idB != before.idB)) {
                publish(hit);
            }
        }
    }

    private void publish(Hit hit) {
        int row = events.addRow();
        events.setLong(row, ContactEvents.ID_A, hit.idA);
        events.setLong(row, ContactEvents.ID_B, hit.idB);
        events.set(row, ContactEvents.COLLIDER_A, hit.colliderA);
        events.set(row, ContactEvents.COLLIDER_B, hit.colliderB);
        events.setLong(row, ContactEvents.FORCE, hit.force);
        for (int axis = 0; axis < 3; axis++) {
            events.set(row, ContactEvents.POINT + axis, Fixed.narrow(Scales.readLength(hit.point.get(axis))));
            events.set(row, ContactEvents.NORMAL + axis, Scales.readDirection(hit.normal.get(axis)));
        }
    }

    private int compare(int first, int second) {
        Hit p = hits.get(first);
        Hit q = hits.get(second);
        if (p.idA != q.idA) {
            return Long.compare(p.idA, q.idA);
        }
        if (p.idB != q.idB) {
            return Long.compare(p.idB, q.idB);
        }
        return p.force != q.force ? Long.compare(q.force, p.force) : first - second;
    }
}
