package dev.millistep.internal.step;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.ContactEvents;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/** Collects the colliders that begin to touch in a step, and lists the hardest hit of each two bodies that do (contract 7.1). */
final class ContactEventCollector {
    /** Marks two bodies that were touching already, through other colliders or triangles, and so outranks every real hit. */
    private static final long LASTING = Long.MAX_VALUE;

    private static final class Hit {
        static final int BYTES = 150;

        long idA;
        long idB;
        int colliderA;
        int colliderB;
        int triangle;
        long force;
        final Vec3 point = new Vec3();
        final Vec3 normal = new Vec3();
    }

    private final Globals globals;
    private final Bodies bodies;
    private final Colliders colliders;

    private final Manifolds manifolds;
    private final ContactEvents events;
    private final AwakeSet awake;
    private final Ground ground;
    private final Pool<Hit> hits;

    /** The places of the pairs that have been given a contact and were not touching. */
    private final IntList newcomers = new IntList();

    private final IntList order = new IntList();
    private final IntList.Order hardestFirst = this::compare;
    private final Vec3 point = new Vec3();
    private final Vec3 normal = new Vec3();
    private final Vec3 scratch = new Vec3();

    ContactEventCollector(State state, AwakeSet awake, Ground ground) {
        globals = state.globals;
        bodies = state.bodies;
        colliders = state.colliders;

        manifolds = state.manifolds;
        events = state.contacts;
        this.awake = awake;
        this.ground = ground;
        hits = new Pool<>(Hit::new, state.work, Hit.BYTES);
    }

    void begin() {
        hits.clear();
        newcomers.clear();
    }

    /** For a pair that has just been given a contact. */
    void watch(ActivePair pair) {
        if (!pair.wasTouching) {
            newcomers.add(pair.index);
        }
    }

    /** For a contact whose points were found at a time in the middle of the step. */
    void notePlace(ContactConstraint contact, int time) {
        contact.a.positionAt(time, scratch).subtract(contact.a.start).scaleByPowerOfTwo(-LENGTH_SHIFT);
        contact.placeX = (int) scratch.x;
        contact.placeY = (int) scratch.y;
        contact.placeZ = (int) scratch.z;
    }

    /** Call before a contact's points are replaced. */
    void harvest(ActivePair pair, ContactConstraint contact) {
        if (!contact.pushed) {
            return;
        }
        pair.notePush();
        if (!pair.wasTouching) {
            scratch.set(contact.placeX, contact.placeY, contact.placeZ).scaleByPowerOfTwo(LENGTH_SHIFT);
            add(pair, contact.closingSpeed, pointOf(pair, scratch.add(pair.a.start)));
        }
    }

    /** Call after the last substep, before the narrow phase. */
    void harvestAll(ContactSolver solver) {
        for (int i = 0; i < newcomers.size(); i++) {
            ActivePair pair = awake.pairs.get(newcomers.get(i));
            ContactConstraint contact = pair.contact();
            if (contact != null) {
                solver.unload(contact);
                harvest(pair, contact);
            }
        }
    }

    /** For a pair that ends the step touching, and has not touched or pushed before. */
    void addArrival(ActivePair pair) {
        pointOf(pair, bodies.getLongs(colliders.body(pair.colliderA), Bodies.POSITION, scratch));
        pair.normal(normal);
        long closing = ground.velocityAt(pair.b, point, scratch).along(normal)
                - ground.velocityAt(pair.a, point, scratch).along(normal);
        add(pair, Math.max(0, closing), point);
    }

    /** The middle of a pair's nearest points in the world, as a length, given the position of A's body. */
    private Vec3 pointOf(ActivePair pair, Vec3 position) {
        manifolds.nearestPoint(pair.manifold, point);
        return point.add(
                position.set(positionToLength(position.x), positionToLength(position.y), positionToLength(position.z)));
    }

    private void add(ActivePair pair, long closingSpeed, Vec3 where) {
        Hit hit = name(pair);
        int bodyA = colliders.body(pair.colliderA);
        int bodyB = colliders.body(pair.colliderB);
        long massA = bodies.get(bodyA, Bodies.MASS);
        long massB = bodies.get(bodyB, Bodies.MASS);
        long perMass = closingSpeed * globals.rate().perSecond;
        long unit = Scales.VELOCITY_UNIT * 1000;
        hit.force = bodies.type(bodyB) == Bodies.DYNAMIC
                ? Fixed.mulDiv(perMass, massA * massB, (massA + massB) * unit)
                : Fixed.mulDiv(perMass, massA, unit);
        hit.point.set(where);
        pair.normal(hit.normal);
        if (hit.idA != bodies.id(bodyA)) {
            hit.normal.negate();
        }
        if (isCompound(bodyA) || isCompound(bodyB) || hit.triangle != NONE) {
            addLasting(pair.a.isStill() ? pair.b : pair.a);
        }
    }

    private boolean isCompound(int body) {
        return colliders.next(bodies.get(body, Bodies.FIRST_COLLIDER)) != NONE;
    }

    private void addLasting(RigidBody body) {
        if (body.touchesListed) {
            return;
        }
        body.touchesListed = !body.isStill();
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            if (pair.wasTouching) {
                name(pair).force = LASTING;
            }
        }
    }

    /** A new hit between a pair's colliders, with the lower id first. */
    private Hit name(ActivePair pair) {
        boolean inOrder = bodies.id(colliders.body(pair.colliderA)) < bodies.id(colliders.body(pair.colliderB));
        int first = inOrder ? pair.colliderA : pair.colliderB;
        int second = inOrder ? pair.colliderB : pair.colliderA;
        Hit hit = hits.take();
        hit.idA = bodies.id(colliders.body(first));
        hit.idB = bodies.id(colliders.body(second));
        hit.colliderA = colliders.get(first, Colliders.INDEX);
        hit.colliderB = colliders.get(second, Colliders.INDEX);
        hit.triangle = pair.triangle;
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
        events.set(row, ContactEvents.PART, hit.triangle + 1);
        for (int axis = 0; axis < 3; axis++) {
            long point = Fixed.clamp(hit.point.get(axis), Scales.MAX_POSITION >> LENGTH_SHIFT);
            events.set(row, ContactEvents.POINT + axis, Fixed.narrow(Scales.readLength(point)));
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
