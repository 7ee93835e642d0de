package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;

import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.Manifolds;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A contact that a hard island solves in place of the kernels. Its rows are its points, then with friction two tangents, and then
 * with several points the twist. The kernel still follows its gaps.
 *
 * <p>Friction's circle is kept by giving each tangent the bound that its part of the slip calls for. A bound can at most stop a
 * slip, so however stale it is, friction adds no energy.
 */
final class HeldContact extends RowBlock {
    static final int BYTES = 200;

    /** The bits of fraction in {@link #mass}. */
    private static final int MASS_BITS = 16;

    @Nullable
    private ContactConstraint contact;

    private final Velocities velocities;
    private final long[] fractions;

    /** Each point's gap at the time of the present impact. */
    private final long[] gaps = new long[Manifolds.MAX_POINTS];

    /** The reduced mass, which turns the contact's impulses into a row's. */
    private long mass;

    /** The least impulse that matters to it, and the most that its island's weight can call for. */
    private long leastTolerance;

    private long steadyLoad;
    private int points;

    /** What a bounce has given it for good, which friction may use. */
    private long given;

    private boolean rubs;

    /** Friction's limit in this pass, and the direction in which it slips, as fractions of ONE. That is zero while it holds. */
    private long limit;

    private final Vec3 slip = new Vec3();

    /** The fractions are room for working, which all may share. */
    HeldContact(Work work, Velocities velocities, Member first, long[] fractions) {
        super(work, first);
        this.velocities = velocities;
        this.fractions = fractions;
    }

    ContactConstraint contact() {
        return Objects.requireNonNull(contact);
    }

    void open(ContactConstraint c) {
        contact = c;
    }

    /** Makes its rows, once its members are weighed. Its impulses are those that it has been given in this substep. */
    void weigh(long rootWeight, long islandWeight) {
        ContactConstraint c = contact();
        long massA = c.a.mass;
        mass = c.b.isDynamic() ? Fixed.mulDiv(massA << MASS_BITS, c.b.mass, massA + c.b.mass) : massA << MASS_BITS;
        leastTolerance = toRow(JointTuning.LEAST_TOLERANCE);
        steadyLoad = islandWeight;
        points = c.pointCount;
        given = 0;
        rows.truncate(0);
        int count = points + (!c.hasFriction() ? 0 : points > 1 ? 3 : 2);
        for (int i = 0; i < count; i++) {
            Row row = addRow(toRow(c.impulse(placeOf(i))));
            row.impulse = row.wanted;
            row.aim(c.fractions(placeOf(i), fractions), rootWeight, a, b);
        }
    }

    /** Where a row's impulse is among the contact's own. */
    private int placeOf(int row) {
        return row < points ? row : FRICTION + row - points;
    }

    private long toRow(long velocity) {
        return Fixed.clamp(Wide.product(velocity, mass, MASS_BITS), Joints.MAX_IMPULSE);
    }

    @Override
    void beginPass(Pass pass, boolean refines) {
        ContactConstraint c = contact();
        if (pass == Pass.SEPARATE) {
            beginSeparating(c);
            return;
        }
        boolean unloaded = load() == 0;
        boolean afresh = pass == Pass.PUSH && !refines;
        c.struck &= !afresh;
        for (int i = 0; i < points; i++) {
            Row row = rows.get(i);
            row.impulse = afresh ? 0 : row.impulse;
            long rate = row.rate(a, b);
            long gap = pass.isAside() ? gaps[i] : c.gap(i);
            row.low = 0;
            row.high = Row.UNBOUNDED;
            row.bias = bias(gap, pass);
            // A load must reach the far end of a stack in one round, so what has borne nothing yet is guessed to bear.
            row.grips = row.wanted > 0 || (unloaded && !refines && gap <= Tuning.CLOSED_GAP && rate <= -row.bias);
            if (isLeftOut(c, i, rate, pass)) {
                row.pin(row.impulse);
            }
            row.beginPass(rate, refines ? row.impulse : 0);
        }
        rubs = pass != Pass.COMPRESS && rows.size() > points;
        for (int i = points; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.impulse = afresh ? 0 : row.impulse;
            row.bias = -c.carry(placeOf(i));
            // It has no position to return to, so only starting from its last impulse keeps it from creeping.
            row.kept = refines ? row.impulse : pass == Pass.PUSH ? Fixed.clamp(row.wanted, steadyLoad) : 0;
            row.startRate = row.rate(a, b);
            row.pin(0);
        }
        if (rubs) {
            guessFriction();
        }
    }

    /** A point that is not too deep may close by what its own speed leaves of its gap. */
    private void beginSeparating(ContactConstraint c) {
        rubs = rows.size() > points;
        limit = 0;
        for (int i = 0; i < points; i++) {
            Row row = rows.get(i);
            long gap = c.gap(i);
            row.low = 0;
            row.high = Row.UNBOUNDED;
            row.bias = excess(gap) < 0
                    ? Math.max(
                            excess(gap) / Tuning.SEPARATION_DIVISOR - JointTuning.LEAST_TOLERANCE, -Tuning.MAX_PUSH_OUT)
                    : Math.max(0, gap + row.rate(a, b));
            row.grips = gap <= 0;
            row.beginPass(0, 0);
        }
        for (int i = points; i < rows.size(); i++) {
            rows.get(i).pin(0);
            rows.get(i).bias = 0;
            rows.get(i).beginPass(0, 0);
        }
    }

    private static long bias(long gap, Pass pass) {
        if (gap > (pass.isAside() ? Tuning.CLOSED_GAP : 0)) {
            return gap;
        }
        return pass == Pass.PUSH ? Math.max(gap >> JointTuning.CORRECTION_BITS, -JointTuning.MAX_LIFT) : 0;
    }

    /** A point that will bounce, or hit fast later on, is left for its own impact. So is a lively one that bears no load. */
    private boolean isLeftOut(ContactConstraint c, int point, long rate, Pass pass) {
        Row row = rows.get(point);
        if (pass == Pass.COMPRESS) {
            return gaps[point] > Tuning.CLOSED_GAP || (!c.hit && c.restitution > 0 && c.load() == 0);
        }
        boolean open = row.bias > 0;
        boolean left = rate + row.bias < 0 && -rate > (open ? c.fastSpeed(point) : c.bounceSpeed(c.load()));
        c.struck |= left && pass == Pass.PUSH;
        return left && (pass != Pass.SETTLE || row.impulse == 0);
    }

    private long load() {
        long load = 0;
        for (int i = 0; i < points; i++) {
            load += Math.max(0, rows.get(i).wanted);
        }
        return load;
    }

    private long frictionLimit() {
        return Math.min(
                Joints.MAX_IMPULSE, Wide.product(load() + given, contact().grip(), ROW_BITS));
    }

    /** Takes friction one iteration on, as the kernels would. It slips if that reaches its limit. */
    private void guessFriction() {
        limit = frictionLimit();
        long drag = Math.max(mass >> (MASS_BITS + 2), load() >> JointTuning.SLIP_BITS);
        for (int i = points; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.wanted = row.kept
                    - Fixed.clamp(Wide.product(row.startRate + row.bias, Math.max(1, drag), 0), Joints.MAX_IMPULSE);
        }
        if (slip.set(rows.get(points).wanted, rows.get(points + 1).wanted, 0).normalize() < limit) {
            slip.clear();
        }
        for (int i = points; i < rows.size(); i++) {
            Row row = rows.get(i);
            bound(i);
            row.grips = i < points + 2 ? slip.isZero() && limit > 0 : Math.abs(row.wanted) < row.high;
            row.wanted = row.grips ? Fixed.clamp(row.kept, row.high) : Fixed.withSignOf(row.wanted, row.high);
        }
    }

    private void bound(int index) {
        Row row = rows.get(index);
        row.high = index == points + 2
                ? Wide.product(limit, contact().twistGrip(), ROW_BITS)
                : slip.isZero() ? limit : Fixed.mulShift(limit, Math.abs(slip.get(index - points)), UNIT_BITS);
        row.low = -row.high;
    }

    @Override
    boolean drives() {
        return contact().conveys;
    }

    @Override
    long tolerance() {
        return (load() >> JointTuning.TOLERANCE_BITS) + leastTolerance;
    }

    /** Friction's limit follows the load. Friction that held, and is asked for more than that, slips the way that it is asked. */
    @Override
    boolean moveBounds() {
        if (!rubs) {
            return false;
        }
        long next = frictionLimit();
        Row first = rows.get(points);
        Row second = rows.get(points + 1);
        boolean holds = first.grips && second.grips;
        if (!holds
                && Math.abs(next - limit) <= leastTolerance + (Math.max(next, limit) >> JointTuning.FOLLOWING_BITS)) {
            return false;
        }
        boolean wasIdle = limit == 0;
        limit = next;
        if (wasIdle && !holds) {
            guessFriction();
        } else if (holds && slip.set(first.asked, second.asked, 0).normalize() <= limit + tolerance()) {
            slip.clear();
        }
        boolean changed = !holds;
        for (int i = points; i < rows.size(); i++) {
            Row row = rows.get(i);
            long old = row.high;
            bound(i);
            if (wasIdle && !holds) {
                row.asked = row.wanted;
            }
            changed |= row.grips ? row.isOverloaded(tolerance()) : Math.abs(row.high - old) > tolerance();
            if (!row.grips && !changed) {
                row.high = old;
                row.low = -old;
            }
        }
        return changed;
    }

    /** Whether its load is a blow, which its rows' weights have let slip by enough to see. */
    boolean isJolted() {
        return load() > rows.get(0).impulseFor(JointTuning.MAX_LIFT);
    }

    /** Whether a point is deeper than the pass before the move puts right. */
    boolean overlaps() {
        for (int i = 0; i < points; i++) {
            if (excess(contact().gap(i)) < 0) {
                return true;
            }
        }
        return false;
    }

    private static long excess(long gap) {
        return gap + (JointTuning.MAX_LIFT << JointTuning.CORRECTION_BITS);
    }

    @Override
    void endPass(Pass pass) {
        ContactConstraint c = contact();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.impulse = row.wanted;
            if (!pass.isAside()) {
                c.setImpulse(placeOf(i), row.wanted == 0 ? 0 : Wide.quotient(row.wanted, mass, MASS_BITS));
            }
        }
        if (load() != 0 && pass != Pass.SEPARATE) {
            c.pushed = true;
            c.a.borne = true;
            c.b.borne = c.b.isDynamic();
        }
    }

    @Override
    void beginImpact(int time) {
        for (int i = 0; i < points; i++) {
            gaps[i] = contact().gapAt(velocities.moves, i, time);
        }
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).beginImpact();
        }
    }

    @Override
    void bounce(int restitution) {
        given = Math.min(Joints.MAX_IMPULSE, Fixed.mulDiv(load(), 2000 + restitution, 2000));
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).impulse = 0;
            rows.get(i).wanted = 0;
        }
    }

    @Override
    void endImpact(boolean counts) {
        given = 0;
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).endImpact();
        }
    }
}
