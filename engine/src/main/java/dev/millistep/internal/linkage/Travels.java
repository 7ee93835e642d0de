package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Joints;
import java.util.ArrayList;
import java.util.List;

/** All the free motions of a joint in a hard island, and which of them each of their rows is for. */
final class Travels {
    private static final List<Freedom> RUBBING = List.of(Freedom.ABOUT_X, Freedom.ABOUT_Y, Freedom.ABOUT_Z);

    private final Work work;
    private final Pool<Travel> extras;
    private final List<Travel> byRow = new ArrayList<>();
    private final Vec3 scratch = new Vec3();

    /** The most impulse that a ball joint's friction gives in a substep, in any direction. Its rows come first. */
    private long friction;

    /** The root of the least mass that resists that friction. */
    private long rubbedRootMass;

    Travels(Work work) {
        this.work = work;
        extras = new Pool<>(Travel::new, work, Travel.BYTES);
    }

    /** The gauge must have measured the joint. */
    void open(ActiveJoint joint, Joints table, Gauge gauge) {
        extras.clear();
        byRow.clear();
        friction = 0;
        Travel sprung = joint.travel;
        if (joint.fitting.swivels) {
            openSwivel(joint, table);
        } else if (joint.fitting.type == Joints.WHEEL) {
            sprung = extras.take().reset(Freedom.SUSPENSION);
            sprung.loadLimits(table, joint.row);
            sprung.pullTo(0, Joints.MAX_IMPULSE);
        }
        if (sprung.needsTuning()) {
            long rootMass = sprung.freedom == Freedom.SUSPENSION
                    ? sprungRootMass(joint, table)
                    : sprung.freedom.turns ? rootInertia(joint, gauge) : joint.reducedRootMass();
            sprung.spring.tune(
                    table.get(joint.row, Joints.FREQUENCY), table.get(joint.row, Joints.DAMPING_RATIO), rootMass);
        }
        list(joint.travel);
        for (int i = 0; i < extras.size(); i++) {
            list(extras.get(i));
        }
    }

    boolean drives() {
        boolean drives = false;
        for (int i = 0; i < byRow.size(); i++) {
            drives |= byRow.get(i).drives();
        }
        return drives;
    }

    private void list(Travel travel) {
        for (int i = 0; i < travel.rowCount(); i++) {
            byRow.add(travel);
        }
    }

    private void openSwivel(ActiveJoint joint, Joints table) {
        friction = Loads.ofTorque(table.getLong(joint.row, Joints.STRENGTH));
        for (int i = 0; i < RUBBING.size() && friction > 0; i++) {
            extras.take().reset(RUBBING.get(i)).brake(friction);
        }
        rubbedRootMass = reduced(leastRootInertia(joint.a.body), leastRootInertia(joint.b.body));
        if (table.get(joint.row, Joints.CONE) != 0) {
            extras.take().reset(Freedom.SWING).limitTo(table.get(joint.row, Joints.CONE));
        }
        extras.take().reset(Freedom.TWIST).loadLimits(table, joint.row);
    }

    /** A chassis shares its mass evenly between its wheels, so that it bobs at their frequency however many it has. */
    private long sprungRootMass(ActiveJoint joint, Joints table) {
        RigidBody chassis = joint.b.body;
        if (!chassis.isDynamic()) {
            return joint.reducedRootMass();
        }
        int wheels = 0;
        for (int other = table.first(chassis.row); other != NONE; other = table.next(other, chassis.row)) {
            work.charge(1);
            wheels += table.type(other) == Joints.WHEEL && table.bodyB(other) == chassis.row ? 1 : 0;
        }
        return Wide.quotient(Wide.root(chassis.mass), Wide.root(wheels), Wide.ROOT_BITS);
    }

    private long rootInertia(ActiveJoint joint, Gauge gauge) {
        return reduced(
                rootInertia(joint.a.body, gauge.armA, gauge.frame.z),
                rootInertia(joint.b.body, gauge.armB, gauge.frame.z));
    }

    /** The root of a body's moment of inertia about a line, as the mass of a row that turns. It is 0 if nothing can turn the body. */
    private long rootInertia(RigidBody body, Vec3 arm, Vec3 axis) {
        if (!body.isDynamic() || body.inertia.isLocked()) {
            return 0;
        }
        long offset = Wide.cross(arm, axis, scratch).length();
        long gyration =
                body.inertia.scale(scratch.set(axis), body.principalAxes()).length() << (SPIN_BITS - UNIT_BITS);
        return Wide.product(Wide.root(body.mass), Roots.length(offset, gyration, 0), SPIN_BITS);
    }

    private static long leastRootInertia(RigidBody body) {
        return body.isDynamic() ? Wide.product(Wide.root(body.mass), body.inertia.leastRadius(), SPIN_ARM_SHIFT) : 0;
    }

    /** The root of the reduced mass of two roots, where 0 is a mass that nothing moves. */
    private static long reduced(long p, long q) {
        return p == 0 || q == 0 ? p + q : Fixed.mulDiv(p, q, Roots.length(p, q, 0));
    }

    long tolerance() {
        return friction >> JointTuning.FOLLOWING_BITS;
    }

    int rowCount() {
        return byRow.size();
    }

    Travel of(int row) {
        return byRow.get(row);
    }

    /** A row's place among those of its travel. */
    int indexOf(int row) {
        return row - byRow.indexOf(of(row));
    }

    void measure(ActiveJoint joint, Gauge gauge) {
        if (joint.fitting.travels()) {
            joint.travel.measure(gauge);
        }
        for (int i = 0; i < extras.size(); i++) {
            extras.get(i).measure(gauge);
        }
    }

    /** Shares a ball joint's friction between its three rows, so that it acts against the way that the joint turns or is pushed. */
    void aimFriction(Link link, int firstRow) {
        if (friction == 0) {
            return;
        }
        scratch.set(wish(link, firstRow), wish(link, firstRow + 1), wish(link, firstRow + 2));
        boolean slips = scratch.normalize() >= friction - (friction >> JointTuning.TOLERANCE_BITS);
        for (int i = 0; i < RUBBING.size(); i++) {
            extras.get(i).brakeImpulse =
                    slips ? Fixed.mulShift(friction, Math.abs(scratch.get(i)), UNIT_BITS) : friction;
        }
    }

    /** What a row would give next, if it were iterated as a contact's friction is. */
    private long wish(Link link, int index) {
        Row row = link.rows.get(index);
        long stop = Wide.product(
                Wide.product(row.rate(link.a, link.b), rubbedRootMass, Wide.ROOT_BITS), rubbedRootMass, Wide.ROOT_BITS);
        return row.wanted - Fixed.clamp(stop, Joints.MAX_IMPULSE);
    }
}
