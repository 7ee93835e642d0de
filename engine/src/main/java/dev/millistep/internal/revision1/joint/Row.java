package dev.millistep.internal.revision1.joint;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Wide.ROOT_BITS;
import static dev.millistep.internal.math.Wide.bits;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Coupling;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.state.Joints;
import org.jspecify.annotations.Nullable;

/**
 * One motion that a joint resists. Its impulse is -weight * (rate + bias) at the velocities that result, kept from
 * {@link #low} to {@link #high}. While that is within the bounds the row grips, and is part of the island's matrix;
 * otherwise it slips, and pushes with the bound.
 *
 * <p>An impulse is a mass times a velocity. A row that turns has a lever of 2^32 positions, which makes its rate a spin.
 */
final class Row {
    static final int BYTES = 400;

    /** Past any impulse that a row can ask for. */
    static final long UNBOUNDED = Long.MAX_VALUE;

    /** 76 million units. Only a slider without limits gets there. */
    private static final long MAX_LEVER = 1L << 46;

    long low;
    long high;
    long bias;

    /** How far its motion is off, and what the path's curve will add to that in a substep, beyond the rate. */
    long error;

    long curve;

    /** What it has given in this substep. */
    long impulse;

    /** What it will have given if the solution in hand is taken. */
    long wanted;

    boolean grips;

    private final Vec3 direction = new Vec3();
    private final Vec3 leverA = new Vec3();
    private final Vec3 leverB = new Vec3();
    private final long[] entriesA = new long[Node.SIZE];
    private final long[] entriesB = new long[Node.SIZE];
    private long rootWeight;
    private int entryBits;
    private boolean movesA;
    private boolean movesB;

    /** The part of {@link #impulse} that this pass adds to, rather than finds again. */
    private long kept;

    private long startRate;

    void reset(long lastImpulse) {
        low = -UNBOUNDED;
        high = UNBOUNDED;
        bias = 0;
        curve = 0;
        impulse = 0;
        wanted = lastImpulse;
        grips = false;
    }

    void aimAlong(Vec3 unit, Vec3 armA, Vec3 armB) {
        aimAcrossArms(unit, armA, armB);
        direction.set(unit);
    }

    /** As {@link #aimAlong}, for only the part of the anchors' motion that comes from spin. */
    void aimAcrossArms(Vec3 unit, Vec3 armA, Vec3 armB) {
        direction.clear();
        Wide.cross(armA, unit, leverA);
        Wide.cross(armB, unit, leverB).negate();
        leverB.set(clamp(leverB.x, MAX_LEVER), clamp(leverB.y, MAX_LEVER), clamp(leverB.z, MAX_LEVER));
    }

    void aimAbout(Vec3 unit) {
        direction.clear();
        leverA.set(unit).scaleByPowerOfTwo(Scales.SPIN_BITS - Scales.UNIT_BITS);
        leverB.set(leverA).negate();
    }

    /** Call once it is aimed. It is softer than asked where the matrix has no room for the weight. */
    void weigh(long askedRootWeight, Member a, Member b) {
        long largestA = a.describe(1, direction, leverA, entriesA);
        long largestB = b.describe(-1, direction, leverB, entriesB);
        rootWeight = Math.max(1, b.limit(a.limit(askedRootWeight, largestA), largestB));
        movesA = largestA != 0;
        movesB = largestB != 0;
        long anyBits = (movesA ? scale(entriesA, a) : 0) | (movesB ? scale(entriesB, b) : 0);
        entryBits = Math.max(0, bits(anyBits) - Node.ENTRY_BITS);
    }

    private long scale(long[] entries, Member member) {
        member.toEntries(entries, rootWeight);
        long anyBits = 0;
        for (long entry : entries) {
            anyBits |= Math.abs(entry);
        }
        return anyBits;
    }

    long rate(Member a, Member b) {
        Vec3 va = a.velocity;
        Vec3 vb = b.velocity;
        return Wide.along(va.x - vb.x, va.y - vb.y, va.z - vb.z, direction.x, direction.y, direction.z)
                + Wide.speedAtLever(a.spin, leverA)
                + Wide.speedAtLever(b.spin, leverB);
    }

    /** Starts a pass, guessing that it grips or slips as it last did. Returns whether the bounds forced a change. */
    boolean beginPass(Member a, Member b, boolean keepImpulse) {
        startRate = rate(a, b);
        kept = keepImpulse ? impulse : 0;
        wanted = clamp(wanted, low, high);
        boolean gripped = grips;
        grips = low < high && (grips || (low < wanted && wanted < high));
        return grips != gripped;
    }

    /** Changes the curve, which is part of the bias, and returns by how much. */
    long setCurve(long newCurve) {
        long change = newCurve - curve;
        bias += change;
        curve = newCurve;
        return Math.abs(change);
    }

    /** Whether it grips, or is a limit that this rate would pass. */
    boolean binds(long rate) {
        return grips || (high == 0 ? rate + bias > 0 : rate + bias < 0);
    }

    /** Makes the row give exactly this impulse in the pass. */
    void pin(long exactly) {
        low = exactly;
        high = exactly;
        wanted = exactly;
        grips = false;
    }

    /** Lets it give no more than this in the pass. It may give less, since a fixed push could add energy. */
    void weaken(long most) {
        low = Math.min(0, most);
        high = Math.max(0, most);
        wanted = most;
        grips = false;
    }

    void addToMatrix(Node a, Node b, @Nullable Coupling coupling) {
        if (!grips) {
            return;
        }
        if (movesA) Cholesky.addProduct(a.cells, entriesA, entriesA);
        if (movesB) Cholesky.addProduct(b.cells, entriesB, entriesB);
        if (movesA && movesB && coupling != null) {
            boolean aIsLater = coupling.later == a;
            Cholesky.addProduct(coupling.cells, aIsLater ? entriesA : entriesB, aIsLater ? entriesB : entriesA);
        }
    }

    /** The part of its change of impulse that does not depend on the solution. */
    private long knownChange() {
        return (grips ? kept : wanted) - impulse;
    }

    /** How many bits the change of motion that it causes can take, before it is scaled. */
    int pullBits() {
        if (!movesA && !movesB) {
            return 0;
        }
        int known = knownChange() == 0 ? 0 : bits(knownChange()) + ROOT_BITS + 1 - bits(rootWeight);
        if (!grips) {
            // The matrix does not resist this row, so the solution is its pull times its entries.
            return knownChange() == 0 ? 0 : known + entryBits + 2;
        }
        return Math.max(known, bits(rootWeight) + bits(startRate + bias) - ROOT_BITS) + 1;
    }

    /** Adds its pull, times 2^exponent, to its bodies' loads. */
    void addLoads(Node a, Node b, int exponent) {
        long pull = knownChange() == 0 ? 0 : Wide.quotient(knownChange(), rootWeight, ROOT_BITS + exponent);
        if (grips) {
            pull -= Wide.product(rootWeight, startRate + bias, ROOT_BITS - exponent);
        }
        if (movesA) Cholesky.addMultiple(a.values, 0, entriesA, 0, pull);
        if (movesB) Cholesky.addMultiple(b.values, 0, entriesB, 0, pull);
    }

    /** Finds what the solution asks of it. Returns whether it then begins to grip, if it may, or to slip. */
    boolean review(Node a, Node b, int exponent, boolean mayGrip) {
        if (low == high) {
            return false;
        }
        int loadExponent = exponent - Node.LOAD_SHIFT;
        long stretch = Wide.product(rootWeight, startRate + bias, ROOT_BITS - loadExponent)
                + (movesA ? Cholesky.dot(entriesA, 0, a.values, 0) : 0)
                + (movesB ? Cholesky.dot(entriesB, 0, b.values, 0) : 0);
        long asked = movesA || movesB ? kept - Wide.product(stretch, rootWeight, ROOT_BITS + loadExponent) : 0;
        boolean gripped = grips;
        if (grips) {
            grips = low <= asked && asked <= high;
            wanted = clamp(clamp(asked, low, high), Joints.MAX_IMPULSE);
        } else {
            grips = mayGrip && (wanted == low ? asked > low : asked < high);
        }
        return grips != gripped;
    }
}
