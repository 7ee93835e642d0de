package dev.millistep.internal.solver;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;

import dev.millistep.internal.body.Inertia;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;

/**
 * A contact's rolling resistance: three rows against its bodies' relative spin, about the world's axes, limited together by its load.
 * They are iterated even while a hard island holds the contact, since they are weak. Their lever is the least radius of gyration.
 */
final class Rolling {
    private static final int LEVER = 6;
    private static final long MAX_IMPULSE = 1L << 30;

    /** Keeps the mass in range where nothing can turn. */
    private static final long LEAST_RESPONSE = ROW_ONE >> 8;

    private final int[] levers = new int[3 * LEVER];
    private final Vec3 impulse = new Vec3();
    private final Vec3 change = new Vec3();
    private long mass;

    /** The most impulse for each unit of load, as a fraction of {@link ContactRows#ROW_ONE}. */
    private long grip;

    /** Takes the resistance in thousandths, and the radius that rolls as a length. */
    void build(ContactConstraint c, Inertia ofA, Inertia ofB, int resistance, long radius) {
        long lever = Math.min(leverOf(ofA, radius), c.againstMover ? leverOf(ofB, radius) : radius);
        grip = Fixed.mulDiv(resistance * ROW_ONE, radius, 1000 * lever);
        Arrays.fill(levers, 0);
        for (int i = 0; i < 3; i++) {
            change.set(i == 0 ? lever : 0, i == 1 ? lever : 0, i == 2 ? lever : 0);
            ofA.lever(change.x, change.y, change.z, levers, i * LEVER);
            if (c.againstMover) {
                ofB.lever(-change.x, -change.y, -change.z, levers, i * LEVER + 3);
            }
        }
        long response = LEAST_RESPONSE;
        for (int row = 0; row < levers.length; row += LEVER) {
            long sum = 0;
            for (int other = 0; other < levers.length; other += LEVER) {
                sum += Math.abs(RowBuilder.through(levers, c.shareB, row, other));
            }
            response = Math.max(response, sum);
        }
        mass = ROW_ONE * ROW_ONE / response;
    }

    private static long leverOf(Inertia inertia, long radius) {
        return inertia.isLocked() ? radius : Math.max(1, Math.min(radius, inertia.leastRadius()));
    }

    void load(Manifolds manifolds, ContactConstraint c) {
        manifolds
                .getInts(c.manifold, Manifolds.ROLLING, impulse)
                .limitLength(MAX_IMPULSE)
                .scaleByPowerOfTwo(-c.stiffness);
    }

    void store(Manifolds manifolds, ContactConstraint c) {
        manifolds.setInts(
                c.manifold,
                Manifolds.ROLLING,
                change.set(impulse).scaleByPowerOfTwo(c.stiffness).limitLength(MAX_IMPULSE));
    }

    void solve(ContactConstraint c, long[] motion) {
        long limit = Math.min(MAX_IMPULSE, Wide.product(c.load(), grip, ROW_BITS));
        change.set(stop(c, motion, 0), stop(c, motion, 1), stop(c, motion, 2))
                .add(impulse)
                .limitLength(limit)
                .subtract(impulse);
        impulse.add(change);
        apply(c, motion, change, 1);
    }

    private long stop(ContactConstraint c, long[] motion, int row) {
        int a = c.atA + SPIN;
        int b = c.atB + SPIN;
        long rate = ScalarKernel.levered(motion[a], motion[a + 1], motion[a + 2], levers, row * LEVER)
                + ScalarKernel.levered(motion[b], motion[b + 1], motion[b + 2], levers, row * LEVER + 3);
        return -Wide.product(ContactRows.round(rate), mass, ROW_BITS);
    }

    /** Adds its impulses to an array of velocities, or with a sign of -1 takes them away. */
    void addImpulses(ContactConstraint c, long[] velocities, int sign) {
        apply(c, velocities, impulse, sign);
    }

    private void apply(ContactConstraint c, long[] motion, Vec3 amount, int sign) {
        for (int k = 0; k < 3; k++) {
            motion[c.atA + SPIN + k] += sign * ContactRows.times(combine(amount, k), ROW_ONE - c.shareB);
            if (c.shareB != 0) {
                motion[c.atB + SPIN + k] += sign * ContactRows.times(combine(amount, 3 + k), c.shareB);
            }
        }
    }

    private long combine(Vec3 amount, int at) {
        return ContactRows.round(
                Fixed.dot(amount.x, amount.y, amount.z, levers[at], levers[LEVER + at], levers[2 * LEVER + at]));
    }
}
