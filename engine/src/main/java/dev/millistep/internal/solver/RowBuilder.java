package dev.millistep.internal.solver;

import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.LEVER_2;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ON_TANGENT;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.TWIST_MASS;
import static dev.millistep.internal.solver.ContactRows.point;

import dev.millistep.internal.body.Inertia;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import java.util.Arrays;

/** Builds a contact's rows from its manifold. One thread uses a builder at a time. */
final class RowBuilder {
    /** A kinematic body turns against what it meets with an arm of at most this length, about 596,000. */
    private static final long MAX_KINEMATIC_ARM = 1L << 29;

    private final Manifolds manifolds;
    private final Pairs pairs;
    private final Colliders colliders;
    private final Globals globals;
    private final Vec3 normal = new Vec3();
    private final Vec3 first = new Vec3();
    private final Vec3 second = new Vec3();
    private final Vec3 apart = new Vec3();
    private final Vec3 armA = new Vec3();
    private final Vec3 armB = new Vec3();
    private final Quat rotation = new Quat();
    private final Mat3 axes = new Mat3();
    private final Inertia earlierA = new Inertia();
    private final Inertia earlierB = new Inertia();
    private Inertia inertiaA = earlierA;
    private Inertia inertiaB = earlierB;

    /** The bits of all the levers so far, since a response says little about a body with a small share. */
    private long leverBits;

    RowBuilder(State state) {
        manifolds = state.manifolds;
        pairs = state.pairs;
        colliders = state.colliders;
        globals = state.globals;
    }

    void build(ContactConstraint c) {
        int manifold = c.manifold;
        c.pointCount = manifolds.pointCount(manifold);
        int[] rows = c.rows;
        c.againstMover = c.b.moves;
        c.shareB = c.b.isDynamic() ? (int) Fixed.div((long) c.a.mass << ROW_BITS, (long) c.a.mass + c.b.mass) : 0;
        rows[SHARE_A] = (int) ROW_ONE - c.shareB;
        inertiaA = inertiaWhenFound(c.a, manifold, Manifolds.ROTATION_A, earlierA);
        inertiaB = inertiaWhenFound(c.b, manifold, Manifolds.ROTATION_B, earlierB);
        manifolds.getInts(manifold, Manifolds.APART, apart);
        manifolds.getInts(manifold, Manifolds.NORMAL, normal).scaleByPowerOfTwo(ROW_BITS - UNIT_BITS);
        ContactRows.tangents(normal, globals.is(Globals.PLANAR), first, second);
        put(normal, rows, NORMAL);
        put(first, rows, TANGENT_1);
        put(second, rows, TANGENT_2);
        loadMaterial(c);
        leverBits = 0;
        long greatest = buildFriction(c);
        buildPoints(c);
        if (c.pointCount > 1) {
            greatest = Math.max(greatest, buildTwist(c));
        }
        c.rowsFitLanes = !c.conveys
                && c.rolling == null
                && Math.max(greatest, c.response) < Lanes.COEFFICIENT_LIMIT * ROW_ONE
                && leverBits < Lanes.COEFFICIENT_LIMIT * ROW_ONE / 2;
        c.impulseLimit = ScalarKernel.mostImpulse(massOf(Math.max(greatest, c.response)));
        c.grips = rows[GRIP] != 0;
        c.version++;
    }

    private static void put(Vec3 v, int[] rows, int at) {
        rows[at] = (int) v.x;
        rows[at + 1] = (int) v.y;
        rows[at + 2] = (int) v.z;
    }

    /** The rows must not depend on when they are built, so they use the rotation that the manifold has kept. */
    private Inertia inertiaWhenFound(RigidBody body, int manifold, int column, Inertia spare) {
        if (!body.inertia.isUneven()) {
            return body.inertia;
        }
        Quat now = body.rotation;
        manifolds.getRotation(manifold, column, rotation);
        if (rotation.x == now.x && rotation.y == now.y && rotation.z == now.z && rotation.w == now.w) {
            return body.inertia;
        }
        spare.setRadii(body.inertia);
        spare.orient(axes.set(body.toPrincipal(rotation)));
        return spare;
    }

    private void loadMaterial(ContactConstraint c) {
        int pair = manifolds.get(c.manifold, Manifolds.PAIR);
        int a = pairs.get(pair, Pairs.A);
        int b = pairs.get(pair, Pairs.B);
        long frictionA = colliders.get(a, Colliders.FRICTION);
        long frictionB = colliders.get(b, Colliders.FRICTION);
        boolean lower = colliders.is(a, Colliders.LOWER_FRICTION) || colliders.is(b, Colliders.LOWER_FRICTION);
        c.rows[GRIP] = (int) ((lower ? 2 * Math.min(frictionA, frictionB) : frictionA + frictionB) * ROW_ONE / 2000);
        c.restitution = colliders.get(a, Colliders.RESTITUTION) + colliders.get(b, Colliders.RESTITUTION);
        long inner = colliders.innerRadius(a);
        c.thickness = (int) (c.b.isDynamic() ? Math.min(inner, colliders.innerRadius(b)) : inner);
        int flags = colliders.get(a, Colliders.FLAGS) | colliders.get(b, Colliders.FLAGS);
        c.conveys = (flags & Colliders.CONVEYS) != 0;
        if ((flags & Colliders.RESISTS_ROLLING) != 0 || c.rolling != null) {
            buildRolling(c, a, b);
        }
    }

    private void buildRolling(ContactConstraint c, int a, int b) {
        int resistance = Math.max(
                colliders.get(a, Colliders.ROLLING_RESISTANCE), colliders.get(b, Colliders.ROLLING_RESISTANCE));
        long radius = Math.max(rollingRadius(a), c.b.isDynamic() ? rollingRadius(b) : 0);
        Rolling rolling = resistance == 0 || radius == 0 ? null : c.rolling != null ? c.rolling : new Rolling();
        c.rolling = rolling;
        if (rolling != null) {
            rolling.build(c, inertiaA, inertiaB, resistance, radius);
        }
    }

    /** A box does not roll, and a hull rolls on the ball inside it. */
    private long rollingRadius(int collider) {
        int shape = colliders.get(collider, Colliders.SHAPE);
        if (shape == Solid.CYLINDER) {
            return (long) colliders.get(collider, Colliders.HALF) + colliders.get(collider, Colliders.RADIUS);
        }
        return shape == Solid.BOX ? 0 : colliders.innerRadius(collider);
    }

    /** Returns the response of its rows: the speed that an impulse of 1 gives. */
    private long buildFriction(ContactConstraint c) {
        int[] rows = c.rows;
        takeArms(c, Manifolds.FRICTION_ARM);
        lever(c, first, true, true, LEVER_1);
        lever(c, second, true, true, LEVER_2);
        long response = ROW_ONE
                + Math.max(through(c, LEVER_1, LEVER_1), through(c, LEVER_2, LEVER_2))
                + Math.abs(through(c, LEVER_1, LEVER_2));
        rows[FRICTION_MASS] = massOf(response);
        return response;
    }

    private void buildPoints(ContactConstraint c) {
        int[] rows = c.rows;
        boolean turnsA = c.a.levered;
        boolean turnsB = c.b.levered;
        c.turns = turnsA || turnsB;
        c.response = ROW_ONE;
        for (int i = 0; i < c.pointCount; i++) {
            int at = point(i);
            if (c.turns) {
                takeArms(c, Manifolds.ARMS + 3 * i);
            }
            lever(c, normal, turnsA, turnsB, at);
            long response = c.turns ? ROW_ONE + through(c, at, at) : ROW_ONE;
            c.response = Math.max(c.response, response);
            rows[at + MASS] = c.turns ? massOf(response) : (int) ROW_ONE;
            rows[at + ON_TANGENT] = c.turns ? Fixed.saturate(through(c, at, LEVER_1)) : 0;
            rows[at + ON_TANGENT + 1] = c.turns ? Fixed.saturate(through(c, at, LEVER_2)) : 0;
            for (int earlier = 0; earlier < i; earlier++) {
                rows[at + ON_POINT + earlier] = Fixed.saturate(ROW_ONE + through(c, at, point(earlier)));
            }
        }
    }

    /** The twist's lever is never shorter than the thickness, which keeps its mass in range as the points close up. */
    private long buildTwist(ContactConstraint c) {
        int[] rows = c.rows;
        long radius = manifolds.get(c.manifold, Manifolds.TWIST_RADIUS);
        long length = Math.max(radius, c.thickness);
        armA.set(
                ContactRows.times(length, normal.x),
                ContactRows.times(length, normal.y),
                ContactRows.times(length, normal.z));
        inertiaA.lever(armA.x, armA.y, armA.z, rows, TWIST_LEVER);
        if (c.againstMover) {
            inertiaB.lever(-armA.x, -armA.y, -armA.z, rows, TWIST_LEVER + 3);
        } else {
            Arrays.fill(rows, TWIST_LEVER + 3, TWIST_LEVER + 6, 0);
        }
        noteLever(rows, TWIST_LEVER);
        long response = Math.max(ROW_ONE, through(c, TWIST_LEVER, TWIST_LEVER));
        rows[TWIST_MASS] = massOf(response);
        rows[TWIST_GRIP] = (int) (radius * ROW_ONE / length);
        return response;
    }

    private void takeArms(ContactConstraint c, int column) {
        manifolds.getInts(c.manifold, column, armA);
        if (c.againstMover) {
            armB.set(armA).add(apart).limitLength(Math.min(2L * c.b.reach, MAX_KINEMATIC_ARM));
        }
    }

    private void lever(ContactConstraint c, Vec3 direction, boolean turnsA, boolean turnsB, int at) {
        lever(turnsA, inertiaA, armA, direction, c.rows, at);
        lever(turnsB && c.againstMover, inertiaB, direction, armB, c.rows, at + 3);
        noteLever(c.rows, at);
    }

    private void noteLever(int[] rows, int at) {
        for (int k = at; k < at + 6; k++) {
            leverBits |= Math.abs(rows[k]);
        }
    }

    /** One of the two vectors is an arm and the other a direction. */
    private static void lever(boolean turns, Inertia inertia, Vec3 u, Vec3 v, int[] rows, int at) {
        if (turns) {
            inertia.lever(
                    ContactRows.round(Fixed.difference(u.y, v.z, u.z, v.y)),
                    ContactRows.round(Fixed.difference(u.z, v.x, u.x, v.z)),
                    ContactRows.round(Fixed.difference(u.x, v.y, u.y, v.x)),
                    rows,
                    at);
        } else {
            rows[at + 2] = 0;
            rows[at + 1] = 0;
            rows[at] = 0;
        }
    }

    /** What an impulse on one lever does to the speed on another. */
    private static long through(ContactConstraint c, int u, int v) {
        return through(c.rows, c.shareB, u, v);
    }

    static long through(int[] r, int shareB, int u, int v) {
        long ofA = Fixed.dot(r[u], r[u + 1], r[u + 2], r[v], r[v + 1], r[v + 2]) >> ROW_BITS;
        if (shareB == 0) {
            return ofA;
        }
        long ofB = Fixed.dot(r[u + 3], r[u + 4], r[u + 5], r[v + 3], r[v + 4], r[v + 5]) >> ROW_BITS;
        return ofA + ContactRows.times(ofB - ofA, shareB);
    }

    /** Rounds down, since too much mass would overshoot. */
    private static int massOf(long response) {
        return (int) Math.max(1, ROW_ONE * ROW_ONE / response);
    }
}
