package dev.millistep.internal.linkage;

import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Coupling;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.state.Joints;
import org.jspecify.annotations.Nullable;

/**
 * One motion that a joint or a contact of a hard island resists. Its impulse is {@link #kept} - weight * (rate + bias) at the
 * velocities that result, held from {@link #low} to {@link #high}. While that is within the bounds the row <em>grips</em>, and is
 * part of the island's matrix; otherwise it <em>slips</em>, and pushes with the bound.
 *
 * <p>An impulse is a mass times a velocity.
 */
final class Row {
    static final int BYTES = 520;

    /** What A's velocity and scaled spin add to its rate, and then B's, as fractions of ONE. */
    static final int FRACTIONS = 2 * Velocities.STRIDE;

    /** Past any impulse that a row can ask for. */
    static final long UNBOUNDED = Long.MAX_VALUE;

    private static final int GUARD_BITS = 4;

    long low;
    long high;
    long bias;

    /** How far its motion is off, and what the path's curve will add to that in a substep, beyond the rate. */
    long error;

    long curve;

    /** What it has given in this substep, or in this impact. During an impact, the second is what it gave before. */
    long impulse;

    long before;

    /** What it will have given if the solution in hand is taken. */
    long wanted;

    /** The impulse that this pass starts from, rather than finds again. */
    long kept;

    /** Its rate when the pass began. */
    long startRate;

    boolean grips;

    /** What the solution in hand asks of it, whatever its bounds. */
    long asked;

    /** At the point that the search for a solution has reached: the impulse that it gives, and the one that it would ask. */
    long searchGiven;

    long searchAsked;

    /** By how much the search's present step changes its rate. */
    long searchRate;

    /** Whether it is in the factor. */
    boolean factored;

    /** For a row of a {@link Steadier}. */
    final Swing swing = new Swing();

    private final long[] fractions = new long[FRACTIONS];
    private final long[] entriesA = new long[Node.SIZE];
    private final long[] entriesB = new long[Node.SIZE];
    private long askedRootWeight;
    private long rootWeight;
    private int entryBits;
    private boolean movesA;
    private boolean movesB;

    void reset(long lastImpulse) {
        low = -UNBOUNDED;
        high = UNBOUNDED;
        bias = 0;
        curve = 0;
        impulse = 0;
        before = 0;
        wanted = lastImpulse;
        grips = false;
        forgetAim();
    }

    /** Call when its members have been weighed again. */
    void forgetAim() {
        askedRootWeight = 0;
    }

    /** It is softer than asked where the matrix has no room for the weight. Returns whether it has changed. */
    boolean aim(long[] newFractions, long newRootWeight, Member a, Member b) {
        if (newRootWeight == askedRootWeight && isAimedAs(newFractions)) {
            return false;
        }
        System.arraycopy(newFractions, 0, fractions, 0, FRACTIONS);
        askedRootWeight = newRootWeight;
        long largestA = a.isDynamic() ? Math.max(largest(0), largest(SPIN)) : 0;
        long largestB = b.isDynamic() ? Math.max(largest(Velocities.STRIDE), largest(Velocities.STRIDE + SPIN)) : 0;
        rootWeight = Math.max(1, b.limit(a.limit(newRootWeight, largestA), largestB));
        movesA = largestA != 0;
        movesB = largestB != 0;
        long anyBits = (movesA ? a.toEntries(fractions, 0, rootWeight, entriesA) : 0)
                | (movesB ? b.toEntries(fractions, Velocities.STRIDE, rootWeight, entriesB) : 0);
        entryBits = Math.max(0, Wide.bits(anyBits) - Node.ENTRY_BITS);
        return true;
    }

    private boolean isAimedAs(long[] other) {
        for (int at = 0; at < FRACTIONS; at += 3) {
            long change = Math.abs(other[at] - fractions[at])
                    | Math.abs(other[at + 1] - fractions[at + 1])
                    | Math.abs(other[at + 2] - fractions[at + 2]);
            if (change > largest(at) >> JointTuning.SAME_ROW_BITS) {
                return false;
            }
        }
        return true;
    }

    private long largest(int at) {
        return Math.max(Math.abs(fractions[at]), Math.max(Math.abs(fractions[at + 1]), Math.abs(fractions[at + 2])));
    }

    /** Whether it can change a spin. */
    boolean turns() {
        return (movesA && largest(SPIN) != 0) || (movesB && largest(Velocities.STRIDE + SPIN) != 0);
    }

    long rate(Member a, Member b) {
        long sum = along(a.velocity, 0) + along(a.spin, SPIN);
        if (b.body.moves) {
            sum += along(b.velocity, Velocities.STRIDE) + along(b.spin, Velocities.STRIDE + SPIN);
        }
        return Fixed.shift(sum, GUARD_BITS);
    }

    private long along(Vec3 v, int at) {
        int down = UNIT_BITS - GUARD_BITS;
        return Wide.term(v.z, fractions[at + 2], down)
                + Wide.term(v.x, fractions[at], down)
                + Wide.term(v.y, fractions[at + 1], down);
    }

    /** Starts a pass once its bounds are set, guessing that it grips or slips as it last did. */
    void beginPass(long rate, long keptImpulse) {
        startRate = rate;
        kept = keptImpulse;
        wanted = Fixed.clamp(wanted, low, high);
        grips = low < high && (grips || (low < wanted && wanted < high));
    }

    /** Puts the substep's impulse aside, since an impact's are its own. */
    void beginImpact() {
        before = impulse;
        impulse = 0;
        wanted = 0;
    }

    void endImpact() {
        impulse = before;
        wanted = before;
        before = 0;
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
        factored = grips;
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
        long change = knownChange();
        if ((!movesA && !movesB) || (!grips && change == 0)) {
            return 0;
        }
        int known = change == 0 ? 0 : Wide.bits(change) + Wide.ROOT_BITS + 1 - Wide.bits(rootWeight);
        // The matrix does not resist a row that slips, so the solution is its pull times its entries.
        return grips
                ? Math.max(known, Wide.bits(rootWeight) + Wide.bits(startRate + bias) - Wide.ROOT_BITS) + 1
                : known + entryBits + 2;
    }

    /** Adds its pull, times 2^exponent, to its bodies' loads. */
    void addLoads(Node a, Node b, int exponent) {
        long pull = knownChange() == 0 ? 0 : Wide.quotient(knownChange(), rootWeight, Wide.ROOT_BITS + exponent);
        if (grips) {
            pull -= Wide.product(rootWeight, startRate + bias, Wide.ROOT_BITS - exponent);
        }
        if (movesA && pull != 0) Cholesky.addMultiple(a.values, 0, entriesA, 0, pull);
        if (movesB && pull != 0) Cholesky.addMultiple(b.values, 0, entriesB, 0, pull);
    }

    /** Takes what the solution in hand asks of it, given that this is scaled by 2^exponent. */
    void ask(Node a, Node b, int exponent) {
        asked = low == high && !grips ? wanted : Fixed.clamp(demand(a, b, exponent), 2 * Joints.MAX_IMPULSE);
        wanted = grips ? asked : wanted;
    }

    private long demand(Node a, Node b, int exponent) {
        if (!movesA && !movesB) {
            return 0;
        }
        int loadExponent = exponent - Node.LOAD_SHIFT;
        long stretch = Wide.product(rootWeight, startRate + bias, Wide.ROOT_BITS - loadExponent)
                + (movesA ? Cholesky.dot(entriesA, 0, a.values, 0) : 0)
                + (movesB ? Cholesky.dot(entriesB, 0, b.values, 0) : 0);
        return kept - Wide.product(stretch, rootWeight, Wide.ROOT_BITS + loadExponent);
    }

    /** Whether it grips, and is asked for more than its bounds by over a tolerance. */
    boolean isOverloaded(long tolerance) {
        return grips && Math.abs(asked - Fixed.clamp(asked, low, high)) > tolerance;
    }

    /** Whether it slips, and is asked for less than it gives by over a tolerance. */
    boolean hasOvershot(long tolerance) {
        return !grips && low < high && (wanted == low ? asked - tolerance > low : asked + tolerance < high);
    }

    /** Grips if an impulse is within its bounds, and otherwise slips at the nearer one. */
    void follow(long target) {
        grips = low < target && target < high;
        wanted = Fixed.clamp(Fixed.clamp(target, low, high), Joints.MAX_IMPULSE);
    }

    /** The rate for which it gives an impulse, times 2^up. */
    long rateFor(long value, int up) {
        int room = Math.min(up + Wide.ROOT_BITS, 60 + Wide.bits(rootWeight) - Wide.ROOT_BITS - Wide.bits(value) - 1);
        return Wide.quotient(
                Wide.quotient(value, rootWeight, Wide.ROOT_BITS + room), rootWeight, Wide.ROOT_BITS + up - room);
    }

    /** The impulse that it gives for a rate. */
    long impulseFor(long rate) {
        return Wide.product(Wide.product(rate, rootWeight, Wide.ROOT_BITS), rootWeight, Wide.ROOT_BITS);
    }
}
