package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Turning;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.state.Globals;

/**
 * A body as a hard island sees it. The island's equations measure its motion in units of equal energy: its velocity and
 * scaled spin times the root of its mass. Every body's mass matrix is then the identity, whatever its size.
 */
final class Member {
    static final int BYTES = 1400;

    /** The bits of fraction in {@link #inverseRootMass}. */
    private static final int INVERSE_BITS = 45;

    /** The bits of fraction in the root of a row's weight over a body's mass. */
    private static final int FACTOR_BITS = 38;

    /** A row's entries stay under 2^16 over the root of the body's blocks, so 16 rows a block fit {@link Cholesky}. */
    private static final int ENTRY_LIMIT_BITS = 16;

    /** Far past any speed or scaled spin, and small enough to turn into a spin. */
    private static final long CHANGE_LIMIT = 1L << 44;

    final Node node = new Node();
    final Stance ahead = new Stance();

    /** The body's velocity and scaled spin, or what the solution in hand would make them. */
    final Vec3 velocity = new Vec3();

    final Vec3 spin = new Vec3();

    /** For the {@link Governor}: those as the pushing pass left them, and its part of its island's mass as a fraction of ONE. */
    final Vec3 pushedVelocity = new Vec3();

    final Vec3 pushedSpin = new Vec3();
    long massShare;

    RigidBody body;

    /** Its place in its island, and how many of that island's joints and contacts it has. */
    int place;

    int blocks;

    /** How many times over the cap the solution in hand would have spun it, if that is by more than a quarter. */
    long overspin;

    /** A number with as many bits as the largest change that the last pass made to it. */
    long changed;

    /** {@link #ahead} is that of the solution in hand. */
    boolean looked;

    private final Velocities velocities;
    private final Globals globals;
    private final Vec3 scratch = new Vec3();
    private final Vec3 axis = new Vec3();

    /** The motion that it has been lent for one move, to undo overlaps. */
    private final Vec3 lentVelocity = new Vec3();

    private final Vec3 lentSpin = new Vec3();
    private boolean planar;
    private long inverseRootMass;
    private long rootWeightLimit;

    Member(Velocities velocities, RigidBody still, Globals globals) {
        this.velocities = velocities;
        this.globals = globals;
        body = still;
    }

    /** Call on a dynamic member once its blocks have been counted. */
    void weigh() {
        planar = globals.is(Globals.PLANAR);
        long rootMass = Wide.root(body.mass);
        inverseRootMass = Wide.quotient(1, rootMass, INVERSE_BITS + Wide.ROOT_BITS);
        rootWeightLimit = Wide.quotient(rootMass, Wide.root(Math.max(1, blocks)), ENTRY_LIMIT_BITS + Wide.ROOT_BITS);
    }

    boolean isDynamic() {
        return body.isDynamic();
    }

    void takeMotion() {
        velocities.get(body.at, velocity);
        velocities.get(body.at + SPIN, spin);
    }

    /** A lasting change is one that the warm start must not repeat. An impact sees to that itself. */
    void giveMotion(boolean lasting) {
        changed = give(velocity, body.at, lasting) | give(spin, body.at + SPIN, lasting);
    }

    private long give(Vec3 next, int at, boolean lasting) {
        scratch.setDifference(next, velocities.get(at, scratch));
        if (lasting) {
            velocities.add(at, scratch);
        } else {
            velocities.push(at, scratch);
        }
        return Math.abs(scratch.x) | Math.abs(scratch.y) | Math.abs(scratch.z);
    }

    /** Takes the change that the solution in hand would make as a motion to lend, and returns about how fast that is. */
    long takeSeparation() {
        lentVelocity.setDifference(velocity, velocities.get(body.at, scratch));
        lentSpin.setDifference(spin, velocities.get(body.at + SPIN, scratch));
        return lentVelocity.lengthBound() + lentSpin.lengthBound();
    }

    /** Takes a fraction of ONE. */
    void lendSeparation(long part) {
        velocities.add(body.at, lentVelocity.scale(part, UNIT_BITS));
        velocities.add(body.at + SPIN, lentSpin.scale(part, UNIT_BITS));
    }

    void returnSeparation() {
        velocities.add(body.at, lentVelocity.negate());
        velocities.add(body.at + SPIN, lentSpin.negate());
    }

    /** Takes the pose that one substep of the solution in hand leads to. */
    void lookAhead(Stance now, Turning turning) {
        if (looked || !body.moves) {
            return;
        }
        looked = true;
        ahead.position.set(now.position).add(velocity);
        ahead.axes.set(turning.turn(body, ahead.rotation.set(now.rotation), scratch.set(spin)));
    }

    /** The length of its plain spin. */
    long spinRate() {
        return body.inertia.unscale(scratch.set(spin)).length();
    }

    /** Lowers the root of a row's weight, if its largest fraction would otherwise give too large an entry. */
    long limit(long rootWeight, long largest) {
        if (largest == 0 || Wide.bits(rootWeight) + Wide.bits(largest) - UNIT_BITS < Wide.bits(rootWeightLimit)) {
            return rootWeight;
        }
        return Math.min(rootWeight, Wide.quotient(rootWeightLimit, largest, UNIT_BITS));
    }

    /** Turns six of a row's fractions into entries of the equations, and returns all their bits. In a plane three count. */
    long toEntries(long[] fractions, int from, long rootWeight, long[] entries) {
        long factor = Wide.product(rootWeight, inverseRootMass, Wide.ROOT_BITS + INVERSE_BITS - FACTOR_BITS);
        long bits = 0;
        for (int i = 0; i < Node.SIZE; i++) {
            long fraction = !planar || i < 2 ? fractions[from + i] : i == 2 ? fractions[from + SPIN + 2] : 0;
            entries[i] = Wide.term(fraction, factor, UNIT_BITS + FACTOR_BITS - Node.ENTRY_BITS);
            bits |= Math.abs(entries[i]);
        }
        return bits;
    }

    /** Sets its motion to the body's plus the node's solution, which is scaled by 2^exponent, within the contract's caps. */
    void takeSolution(int exponent) {
        long[] change = node.values;
        int down = INVERSE_BITS + exponent;
        takeMotion();
        velocity.x += unscaled(change[0], down);
        velocity.y += unscaled(change[1], down);
        if (planar) {
            spin.z += unscaled(change[2], down);
        } else {
            velocity.z += unscaled(change[2], down);
            spin.add(scratch.set(unscaled(change[3], down), unscaled(change[4], down), unscaled(change[5], down)));
        }
        velocity.limitLength(MAX_SPEED);
        long size = body.mayPassSpinCap(spin.lengthBound())
                ? body.againstCap(body.inertia.unscale(scratch.set(spin)), axis)
                : 0;
        overspin = size / (MAX_SPIN + MAX_SPIN / 4);
        if (size > MAX_SPIN) {
            spin.scale(Fixed.mulDiv(MAX_SPIN, 1L << 60, size), 60);
        }
    }

    /** Keeps a fraction of ONE of the change that the solution in hand makes. */
    void scaleChange(long part) {
        velocity.subtract(velocities.get(body.at, scratch))
                .scale(part, UNIT_BITS)
                .add(scratch);
        spin.subtract(velocities.get(body.at + SPIN, scratch))
                .scale(part, UNIT_BITS)
                .add(scratch);
    }

    private long unscaled(long change, int down) {
        return Fixed.clamp(Wide.product(change, inverseRootMass, down), CHANGE_LIMIT);
    }
}
