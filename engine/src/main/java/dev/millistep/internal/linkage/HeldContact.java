package dev.millistep.internal.linkage;

import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;

import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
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

    private int points;

    /** What a bounce has given it for good, which friction may use. */
    private long given;

    private boolean rubs;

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
    void weigh(long rootWeight) {
        ContactConstraint c = contact();
        long massA = c.a.mass;
        mass = c.b.isDynamic() ? Fixed.mulDiv(massA << MASS_BITS, c.b.mass, massA + c.b.mass) : massA << MASS_BITS;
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
        boolean unloaded = load() == 0;
        c.struck &= pass != Pass.PUSH;
        for (int i = 0; i < points; i++) {
            Row row = rows.get(i);
            row.impulse = pass == Pass.PUSH ? 0 : row.impulse;
            long rate = row.rate(a, b);
            long gap = pass.isImpact() ? gaps[i] : c.gap(i);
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
            row.impulse = pass == Pass.PUSH ? 0 : row.impulse;
            row.bias = pass.isImpact() ? 0 : -c.carry(placeOf(i));
            // It has no position to return to, so only starting from its last impulse keeps it from creeping.
            row.kept = row.wanted;
            row.startRate = row.rate(a, b);
            row.grips = false;
        }
        if (rubs) {
            guessFriction(c);
        }
    }

    private static long bias(long gap, Pass pass) {
        if (gap > (pass.isImpact() ? Tuning.CLOSED_GAP : 0)) {
            return gap;
        }
        return pass == Pass.PUSH ? Math.max(gap >> JointTuning.CORRECTION_BITS, -Tuning.MAX_PUSH_OUT) : 0;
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
            load += rows.get(i).wanted;
        }
        return load;
    }

    private long frictionLimit(ContactConstraint c) {
        return Math.min(Joints.MAX_IMPULSE, Wide.product(load() + given, c.grip(), ROW_BITS));
    }

    /** Takes friction one iteration on, as the kernels would. It slips if that reaches its limit. */
    private void guessFriction(ContactConstraint c) {
        long limit = frictionLimit(c);
        Row first = rows.get(points);
        Row second = rows.get(points + 1);
        long trial1 = guess(first);
        long trial2 = guess(second);
        long length = Roots.length(trial1, trial2, 0);
        guess(first, trial1, length, limit);
        guess(second, trial2, length, limit);
        if (points > 1) {
            long trial = guess(rows.get(points + 2));
            guess(rows.get(points + 2), trial, Math.abs(trial), Wide.product(limit, c.twistGrip(), ROW_BITS));
        }
    }

    private long guess(Row row) {
        return row.wanted - toRow((row.startRate + row.bias) / 4);
    }

    private static void guess(Row row, long trial, long length, long limit) {
        row.grips = length < limit;
        row.wanted = row.grips ? row.wanted : within(trial, length, limit);
    }

    /** One part of a vector of this length, shortened to a limit. */
    private static long within(long part, long length, long limit) {
        return length <= limit ? part : Fixed.mulDiv(part, limit, length);
    }

    @Override
    boolean review(int exponent, boolean mayGrip) {
        long tolerance = (load() >> JointTuning.TOLERANCE_BITS) + toRow(JointTuning.LEAST_TOLERANCE);
        boolean changed = false;
        for (int i = 0; i < points; i++) {
            changed |= rows.get(i).review(a.node, b.node, exponent, mayGrip, tolerance);
        }
        return rubs ? reviewFriction(exponent, mayGrip, tolerance) || changed : changed;
    }

    private boolean reviewFriction(int exponent, boolean mayGrip, long tolerance) {
        long limit = frictionLimit(contact());
        Row first = rows.get(points);
        Row second = rows.get(points + 1);
        if (limit == 0 && !first.grips && !second.grips && isIdle()) {
            return false;
        }
        long trial1 = trial(first, exponent);
        long trial2 = trial(second, exponent);
        long length = Roots.length(trial1, trial2, 0);
        boolean changed = review(first, trial1, length, limit, mayGrip, tolerance);
        changed |= review(second, trial2, length, limit, mayGrip, tolerance);
        if (points > 1) {
            Row twist = rows.get(points + 2);
            long trial = trial(twist, exponent);
            long twistLimit = Wide.product(limit, contact().twistGrip(), ROW_BITS);
            changed |= review(twist, trial, Math.abs(trial), twistLimit, mayGrip, tolerance);
        }
        return changed;
    }

    private boolean isIdle() {
        for (int i = points; i < rows.size(); i++) {
            if (rows.get(i).grips || rows.get(i).wanted != 0) {
                return false;
            }
        }
        return true;
    }

    /** What a row that grips has given, or what one that slips would give next. */
    private long trial(Row row, int exponent) {
        long asked = row.asked(a.node, b.node, exponent);
        return Fixed.clamp(row.grips ? asked : row.wanted + ((asked - row.kept) >> JointTuning.SLIP_BITS), 2 * Joints.MAX_IMPULSE);
    }

    /** Returns whether the row has changed by enough to solve again. In the last rounds it may only give less. */
    private static boolean review(Row row, long trial, long length, long limit, boolean mayGrip, long tolerance) {
        long bounded = within(trial, length, limit);
        if (row.grips) {
            row.grips = Math.abs(trial - bounded) <= tolerance;
            row.wanted = row.grips ? trial : bounded;
            return !row.grips;
        }
        boolean drives = row.wanted > 0 ? trial < row.wanted - tolerance : row.wanted < 0 && trial > row.wanted + tolerance;
        if (mayGrip && limit > tolerance && (drives || length < limit - tolerance)) {
            row.grips = true;
            return true;
        }
        long next = mayGrip ? bounded : drives ? 0 : Fixed.clamp(row.wanted, limit);
        boolean changed = Math.abs(next - row.wanted) > tolerance;
        row.wanted = changed ? next : row.wanted;
        return changed;
    }

    @Override
    void endPass(Pass pass) {
        ContactConstraint c = contact();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.impulse = row.wanted;
            if (!pass.isImpact()) {
                c.setImpulse(placeOf(i), row.wanted == 0 ? 0 : Wide.quotient(row.wanted, mass, MASS_BITS));
            }
        }
        if (load() != 0) {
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
    void endImpact() {
        given = 0;
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).endImpact();
        }
    }
}
