package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.SPIN_BITS;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.joint.Fitting;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Joints;
import java.util.List;

/** A joint of a hard island. Its rows are the held motions, then its {@link Travels}', then any from the {@link Steadier}. */
final class Link extends RowBlock {
    static final int BYTES = 500;

    ActiveJoint joint;
    long safeLoadA;
    long safeLoadB;
    long safeLoadOfLine;

    private final Gauge gauge;
    private final Steadier steadier;
    private final Travels travels;
    private final Vec3 scratch = new Vec3();

    /** How many rows it has without the steadier's. */
    private int ownRows;

    private long shiftRootWeight;
    private long turnRootWeight;
    private long shiftCorrection;
    private long turnCorrection;
    private long steadiedLoad;
    private long span;
    private long lastMiss;

    Link(Work work, Gauge gauge, Steadier steadier, Member first, ActiveJoint none) {
        super(work, first);
        this.gauge = gauge;
        this.steadier = steadier;
        travels = new Travels(work);
        joint = none;
    }

    void open(ActiveJoint newJoint, Joints table) {
        joint = newJoint;
        gauge.measure(joint.fitting, joint.a.now, joint.b.now);
        travels.open(joint, table, gauge);
        ownRows = joint.fitting.heldMotions + travels.rowCount();
        rows.truncate(0);
        for (int i = 0; i < ownRows; i++) {
            addRow(i < Joints.MAX_ROWS ? table.getLong(joint.row, Joints.IMPULSES + 2 * i) : 0);
        }
    }

    /** The longest arm, as a position, that it has on a dynamic body. */
    long longestArm() {
        return Math.max(
                a.isDynamic() ? joint.fitting.anchorA.lengthBound() : 0,
                b.isDynamic() ? joint.fitting.anchorB.lengthBound() : 0);
    }

    /** Aims it, as stiff against turning as it is against a shift at the end of an arm of this span. */
    void weigh(long rootWeight, long newSpan) {
        span = newSpan;
        shiftRootWeight = rootWeight;
        turnRootWeight = Math.max(1, Wide.product(rootWeight, span, SPIN_BITS));
        measure();
        safeLoadA = steadier.safeLoad(this, true);
        safeLoadB = steadier.safeLoad(this, false);
        safeLoadOfLine = steadier.safeLoadOfLine(this);
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).forgetAim();
        }
        aimAsMeasured();
    }

    /** Makes the rows those of the ends' poses. Returns whether any has changed. */
    boolean aim() {
        if (!joint.broken) {
            measure();
        }
        return aimAsMeasured();
    }

    private void measure() {
        gauge.measure(joint.fitting, joint.a.now, joint.b.now);
        travels.measure(joint, gauge);
    }

    private Travel travelOf(int row) {
        return travels.of(row - joint.fitting.heldMotions);
    }

    private int placeInTravel(int row) {
        return travels.indexOf(row - joint.fitting.heldMotions);
    }

    private boolean aimAsMeasured() {
        boolean changed = rows.size() > (joint.broken ? 0 : ownRows);
        if (joint.broken) {
            rows.truncate(0);
            ownRows = 0;
            return changed;
        }
        Fitting fitting = joint.fitting;
        for (int i = 0; i < ownRows; i++) {
            Row row = rows.get(i);
            boolean held = i < fitting.heldMotions;
            long rigid = turns(i) ? turnRootWeight : shiftRootWeight;
            row.error = held ? gauge.error(i) : travelOf(i).value;
            changed |= row.aim(
                    (held ? gauge.aim(i) : gauge.aim(travelOf(i))).fractions(a.body, b.body),
                    held ? rigid : travelOf(i).rootWeight(placeInTravel(i), rigid),
                    a,
                    b);
        }
        shiftCorrection = correction(0, fitting.heldShifts, JointTuning.MAX_CORRECTION);
        turnCorrection = correction(fitting.heldShifts, fitting.heldMotions, JointTuning.MAX_TURN_CORRECTION);
        steady(unsafeLoad());
        return changed || rows.size() > ownRows;
    }

    private boolean turns(int index) {
        Fitting fitting = joint.fitting;
        return index < fitting.heldMotions ? index >= fitting.heldShifts : travelOf(index).freedom.turns;
    }

    /** The share of some rows' errors that a substep takes back. One share keeps the direction of a large error. */
    private long correction(int from, int to, long most) {
        long usual = 1L << (62 - JointTuning.CORRECTION_BITS);
        long largestUsual = most << JointTuning.CORRECTION_BITS;
        scratch.set(error(from, to), error(from + 1, to), error(from + 2, to));
        return scratch.lengthBound() <= largestUsual
                ? usual
                : Math.min(usual, Wide.quotient(most, scratch.length(), 62));
    }

    private long error(int index, int end) {
        return index < end ? rows.get(index).error : 0;
    }

    /** The size of its impulse, or 0 if that needs no steadying. */
    private long unsafeLoad() {
        long safe = Math.min(safeLoadOfLine, Math.min(safeLoadA, safeLoadB));
        long load = impulse(false).lengthBound() <= safe ? 0 : load(false);
        return load <= safe ? 0 : load;
    }

    private void steady(long load) {
        steadiedLoad = load;
        rows.truncate(ownRows);

        steadier.addRows(this, load);
    }

    /** Before the move the biases correct errors, and after it the rows take that speed away again. */
    @Override
    void beginPass(Pass pass, boolean refines) {
        int held = joint.fitting.heldMotions;
        if (pass == Pass.PUSH && !refines && !joint.broken) {
            travels.aimFriction(this, held);
        }
        for (int i = 0; i < ownRows; i++) {
            Row row = rows.get(i);
            if (joint.broken) {
                row.pin(row.impulse);
            } else if (i >= held) {
                travelOf(i).prepare(placeInTravel(i), row, a, b, pass);
            } else if (pass == Pass.PUSH) {
                row.bias = Fixed.mulShift(row.error, turns(i) ? turnCorrection : shiftCorrection, 62) + row.curve;
            } else {
                row.bias = 0;
            }
            row.beginPass(pass == Pass.SEPARATE ? 0 : row.rate(a, b), refines ? row.impulse : kept(i, pass));
        }
        for (int i = ownRows; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.beginPass(pass == Pass.SEPARATE ? 0 : row.rate(a, b), 0);
            // Dragging once in a substep is enough.
            row.bias = refines ? -row.startRate : pass == Pass.PUSH ? -row.swing.commonRate : 0;
        }
    }

    private long kept(int index, Pass pass) {
        Row row = rows.get(index);
        boolean rubs = pass == Pass.PUSH
                && !joint.broken
                && index >= joint.fitting.heldMotions
                && travelOf(index).rubs(placeInTravel(index));
        return rubs ? Fixed.clamp(row.wanted, row.low, row.high) : 0;
    }

    @Override
    boolean drives() {
        return travels.drives();
    }

    @Override
    long tolerance() {
        return travels.tolerance();
    }

    @Override
    boolean moveBounds() {
        return false;
    }

    /** Returns whether a sudden load has called for more steadying than it had. That is all drag. */
    boolean steadyAgain() {
        long load = joint.broken ? 0 : unsafeLoad();
        if (load / 2 <= steadiedLoad) {
            return false;
        }
        gauge.measure(joint.fitting, joint.a.now, joint.b.now);
        steady(load);
        beginDragging();
        return true;
    }

    /**
     * Cutting a spin back to the cap afterwards would pull the anchors apart. This resists it inside the solution, more
     * firmly at each attempt, since the body may be swinging far more than its own mass.
     */
    boolean brakeOverspin(int attempt) {
        if (joint.broken || (a.overspin | b.overspin) == 0) {
            return false;
        }
        gauge.measure(joint.fitting, joint.a.now, joint.b.now);
        steady(steadiedLoad);
        for (int end = 0; end < 2; end++) {
            Member member = end == 0 ? a : b;
            if (member.overspin > 0) {
                long root = Wide.root(member.overspin * member.body.mass);
                steadier.dampArm(this, end == 0, Wide.product(root, 1, -JointTuning.BRAKE_GROWTH_BITS * attempt));
            }
        }
        beginDragging();
        return true;
    }

    private void beginDragging() {
        a.takeMotion();
        b.takeMotion();
        for (int i = ownRows; i < rows.size(); i++) {
            rows.get(i).beginPass(rows.get(i).rate(a, b), 0);
        }
    }

    /**
     * A row's rate follows a tangent, and anchors move on arcs. Aiming the rows at where the move will really end keeps a
     * pendulum's energy. Returns by how much the solution in hand missed, as a position.
     */
    long followCurves() {
        Fitting fitting = joint.fitting;
        gauge.measure(fitting, a.body.moves ? a.ahead : joint.a.now, b.body.moves ? b.ahead : joint.b.now);
        long worst = 0;
        for (int i = 0; i < ownRows && !joint.broken; i++) {
            if (i < fitting.heldMotions || travelOf(i).followsCurve(placeInTravel(i))) {
                Row row = rows.get(i);
                long rate = row.rate(a, b);
                long curve = (i < fitting.heldMotions ? gauge.error(i) : gauge.travel(travelOf(i).freedom, 0))
                        - row.error
                        - rate;
                if (fitting.type == Joints.DISTANCE) {
                    // Spins are capped, but not how fast two bodies whirl. A row cannot describe more than 30 degrees.
                    curve = Math.min(curve, joint.travel.value / 8);
                }
                long miss = row.setCurve(curve);
                if (row.binds(rate)) {
                    worst = Math.max(worst, turns(i) ? Wide.product(miss, span, SPIN_BITS) : miss);
                }
            }
        }
        lastMiss = worst;
        return worst;
    }

    /** Aims the rows along their tangents, which can only lose energy, and marks the ends that swing too far for that. */
    void forgetCurves() {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).setCurve(0);
        }
        if (lastMiss > JointTuning.WILD_MISS) {
            markIfWild(a, joint.fitting.anchorA);
            markIfWild(b, joint.fitting.anchorB);
        }
    }

    private static void markIfWild(Member end, Vec3 anchor) {
        long spin = end.isDynamic() ? end.spinRate() : 0;
        long curve = Wide.product(Wide.product(anchor.length(), spin, SPIN_BITS), spin, SPIN_BITS + 1);
        if (curve > JointTuning.WILD_MISS) {
            end.overspin = Math.max(1, end.overspin);
        }
    }

    /** Breaks it, if the solution in hand overloads it. It then gives only what it had left, and a blow carries on. */
    boolean giveWay() {
        if (joint.broken || !joint.canBreak()) {
            return false;
        }
        long share = Math.min(
                shareLeft(joint.forceLimit - joint.force, load(false)),
                shareLeft(joint.torqueLimit - joint.torque, load(true)));
        if (share == ONE) {
            return false;
        }
        addLoads();
        rows.truncate(ownRows);
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).weaken(Fixed.mulShift(rows.get(i).wanted, share, UNIT_BITS));
        }
        return true;
    }

    private static long shareLeft(long left, long load) {
        return load <= left ? ONE : Math.min(ONE - 1, Fixed.fraction(left, load));
    }

    /** Adds the swings of the steadier's rows to a list, each with its present spin. */
    void listSwings(List<Swing> swings) {
        for (int i = ownRows; i < rows.size(); i++) {
            a.takeMotion();
            b.takeMotion();
            swings.add(rows.get(i).swing.measure(rows.get(i).rate(a, b)));
        }
    }

    /** Call before the pass that finds a substep's impulses afresh. */
    void beginSubstep() {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).impulse = 0;
        }
    }

    @Override
    void endPass(Pass pass) {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).impulse = rows.get(i).wanted;
        }
    }

    @Override
    void beginImpact(int time) {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).beginImpact();
        }
    }

    @Override
    void bounce(int restitution) {
        joint.addLoads(
                Fixed.mulDiv(load(false), 2000 + restitution, 2000),
                Fixed.mulDiv(load(true), 2000 + restitution, 2000));
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).impulse = 0;
            rows.get(i).wanted = 0;
        }
    }

    @Override
    void endImpact(boolean counts) {
        if (counts) {
            addLoads();
        }
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).endImpact();
        }
    }

    /** Counts the impulses in hand towards the step's. */
    void addLoads() {
        joint.addLoads(load(false), load(true));
    }

    private long load(boolean turning) {
        return Math.min(Joints.MAX_IMPULSE, impulse(turning).length());
    }

    /** The impulse of the rows that turn, or of the others. A free motion's rows lie along z, but for a ball joint's. */
    private Vec3 impulse(boolean turning) {
        Fitting fitting = joint.fitting;
        if (turning && fitting.swivels) {
            scratch.clear();
            for (int i = fitting.heldMotions; i < ownRows; i++) {
                Vec3 axis = travelOf(i).axis;
                long impulse = rows.get(i).wanted;
                scratch.set(
                        scratch.x + Wide.term(impulse, axis.x, UNIT_BITS),
                        scratch.y + Wide.term(impulse, axis.y, UNIT_BITS),
                        scratch.z + Wide.term(impulse, axis.z, UNIT_BITS));
            }
            return scratch;
        }
        int from = turning ? fitting.heldShifts : 0;
        int to = Math.min(ownRows, turning ? fitting.heldMotions : fitting.heldShifts);
        long z = wanted(from + 2, to);
        for (int i = fitting.heldMotions; i < ownRows; i++) {
            z += turns(i) == turning ? rows.get(i).wanted : 0;
        }
        return scratch.set(wanted(from, to), wanted(from + 1, to), z);
    }

    private long wanted(int index, int end) {
        return index < end ? rows.get(index).wanted : 0;
    }

    /** Writes the impulses for the next step. */
    void store(Joints table) {
        for (int i = 0; i < Joints.MAX_ROWS; i++) {
            table.setLong(joint.row, Joints.IMPULSES + 2 * i, joint.broken ? 0 : wanted(i, ownRows));
        }
    }
}
