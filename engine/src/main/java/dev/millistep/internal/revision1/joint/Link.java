package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.joint.Fitting;
import dev.millistep.internal.joint.Loads;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.sparse.Coupling;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import org.jspecify.annotations.Nullable;

/** One joint during a step. Its rows are the held motions, then its {@link Travel}'s, then any from the {@link Steadier}. */
final class Link {
    static final int BYTES = 900;

    final Fitting fitting = new Fitting();
    final Travel travel = new Travel();
    final Pool<Row> rows;

    /** Its row in the table. */
    int joint;

    Member a;
    Member b;

    /** Null when only one end can move. */
    @Nullable
    Coupling coupling;

    long safeLoadA;
    long safeLoadB;
    long safeLoadOfLine;
    boolean broken;

    private final State state;
    private final Gauge gauge;
    private final Steadier steadier;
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

    /** Sums of the sizes of this step's impulses, and the sums that break it. */
    private long force;

    private long torque;
    private long forceLimit;
    private long torqueLimit;

    Link(State state, Gauge gauge, Steadier steadier, Member first) {
        this.state = state;
        this.gauge = gauge;
        this.steadier = steadier;
        rows = new Pool<>(Row::new, state.work, Row.BYTES);
        a = first;
        b = first;
    }

    void open(int row, Member endA, Member endB) {
        Joints joints = state.joints;
        joint = row;
        a = endA;
        b = endB;
        a.jointCount++;
        b.jointCount++;
        fitting.load(state, joint);
        travel.load(joints, joint, reducedRootMass());
        ownRows = fitting.heldMotions + travel.rowCount();
        rows.truncate(0);
        for (int i = 0; i < ownRows; i++) {
            addRow(joints.getLong(joint, Joints.IMPULSES + 2 * i));
        }
        broken = false;
        force = 0;
        torque = 0;
        forceLimit = tickLimit(Loads.ofForce(joints.getLong(joint, Joints.BREAK_FORCE)));
        torqueLimit = tickLimit(Loads.ofTorque(joints.getLong(joint, Joints.BREAK_TORQUE)));
    }

    private static long tickLimit(long impulse) {
        return impulse == 0 ? Long.MAX_VALUE : impulse * Scales.SUBSTEPS;
    }

    Row addRow(long lastImpulse) {
        Row row = rows.take();
        row.reset(lastImpulse);
        return row;
    }

    long reducedRootMass() {
        long massA = a.mover.mass;
        long massB = b.mover.mass;
        if (massA == 0 || massB == 0) {
            return Wide.root(massA + massB);
        }
        return Wide.quotient(Wide.root(massA * massB), Wide.root(massA + massB), Wide.ROOT_BITS);
    }

    /** The longest arm, as a position, that it has on a dynamic body. */
    long longestArm() {
        return Math.max(
                a.isDynamic() ? fitting.anchorA.lengthBound() : 0, b.isDynamic() ? fitting.anchorB.lengthBound() : 0);
    }

    /** Makes it as stiff against turning as it is against a shift at the end of an arm of this span. */
    void weigh(long rootWeight, long newSpan) {
        span = newSpan;
        shiftRootWeight = rootWeight;
        turnRootWeight = Wide.product(rootWeight, span, Scales.SPIN_BITS);
        gauge.measure(fitting, a.now, b.now);
        safeLoadA = steadier.safeLoad(this, true);
        safeLoadB = steadier.safeLoad(this, false);
        safeLoadOfLine = steadier.safeLoadOfLine(this);
    }

    /** Makes the rows those of the bodies' present poses. */
    void aim() {
        if (broken) {
            rows.truncate(0);
            ownRows = 0;
            return;
        }
        gauge.measure(fitting, a.now, b.now);
        if (fitting.travels()) {
            travel.value = gauge.travel(travel.value);
        }
        for (int i = 0; i < ownRows; i++) {
            Row row = rows.get(i);
            long rigid = turns(i) ? turnRootWeight : shiftRootWeight;
            if (i < fitting.heldMotions) {
                gauge.aim(i, row);
                row.error = gauge.error(i);
                row.weigh(rigid, a, b);
            } else {
                gauge.aimTravel(row);
                row.error = travel.value;
                row.weigh(travel.rootWeight(i - fitting.heldMotions, rigid), a, b);
            }
        }
        shiftCorrection = correction(0, fitting.heldShifts, JointTuning.MAX_CORRECTION);
        turnCorrection = correction(fitting.heldShifts, fitting.heldMotions, JointTuning.MAX_TURN_CORRECTION);
        steady(unsafeLoad());
    }

    private boolean turns(int index) {
        return index < fitting.heldMotions ? index >= fitting.heldShifts : fitting.type == Joints.HINGE;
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

    /** The size of its impulse, or 0 if that needs no damping. */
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

    /** Sets the biases and bounds. Before the move they correct errors; after it they take that speed away again. */
    void prepare(boolean beforeMove) {
        for (int i = 0; i < ownRows; i++) {
            Row row = rows.get(i);
            if (i >= fitting.heldMotions) {
                travel.prepare(i - fitting.heldMotions, row, a, b, beforeMove);
            } else if (beforeMove) {
                row.bias = Fixed.mulShift(row.error, turns(i) ? turnCorrection : shiftCorrection, 62) + row.curve;
            } else {
                row.bias = 0;
            }
        }
    }

    void beginSubstep() {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).impulse = 0;
        }
        prepare(true);
    }

    /** Returns whether the matrix has changed. */
    boolean beginPass(boolean beforeMove) {
        boolean changed = false;
        for (int i = 0; i < rows.size(); i++) {
            changed |= rows.get(i).beginPass(a, b, !beforeMove);
            if (i >= ownRows) {
                // Damping once in a substep is enough.
                rows.get(i).bias = beforeMove ? 0 : -rows.get(i).rate(a, b);
            }
        }
        return changed;
    }

    /** Returns whether any row has changed between gripping and slipping. */
    boolean review(int exponent, boolean mayGrip) {
        boolean changed = false;
        for (int i = 0; i < ownRows; i++) {
            changed |= rows.get(i).review(a.node, b.node, exponent, mayGrip);
        }
        return changed;
    }

    /** Returns whether a sudden load has called for more damping than it had. */
    boolean steadyAgain() {
        long load = broken ? 0 : unsafeLoad();
        if (load / 2 <= steadiedLoad) {
            return false;
        }
        gauge.measure(fitting, a.now, b.now);
        steady(load);
        beginDamping();
        return true;
    }

    /**
     * Cutting a spin back to the cap afterwards would pull the anchors apart. This resists it inside the solution, more
     * firmly at each attempt, since the body may be swinging far more than its own mass.
     */
    boolean brakeOverspin(int attempt) {
        if (broken || (a.overspin | b.overspin) == 0) {
            return false;
        }
        gauge.measure(fitting, a.now, b.now);
        steady(steadiedLoad);
        for (int end = 0; end < 2; end++) {
            Member member = end == 0 ? a : b;
            if (member.overspin > 0) {
                long root = Wide.root(member.overspin * member.mover.mass);
                steadier.dampArm(this, end == 0, Wide.product(root, 1, -JointTuning.BRAKE_GROWTH_BITS * attempt));
            }
        }
        beginDamping();
        return true;
    }

    private void beginDamping() {
        a.takeVelocity();
        b.takeVelocity();
        for (int i = ownRows; i < rows.size(); i++) {
            rows.get(i).beginPass(a, b, false);
        }
    }

    /**
     * A row's rate follows a tangent, and anchors move on arcs. Aiming the rows at where the move will really end keeps a
     * pendulum's energy. Returns by how much the solution in hand missed, as a position.
     */
    long followCurves() {
        gauge.measure(fitting, a.ahead, b.ahead);
        long worst = 0;
        for (int i = 0; i < ownRows && !broken; i++) {
            if (followsCurve(i)) {
                Row row = rows.get(i);
                long rate = row.rate(a, b);
                long curve = (i < fitting.heldMotions ? gauge.error(i) : gauge.travel(0)) - row.error - rate;
                if (fitting.type == Joints.DISTANCE) {
                    // Spins are capped, but not how fast two bodies whirl. A row cannot describe more than 30 degrees.
                    curve = Math.min(curve, travel.value / 8);
                }
                long miss = row.setCurve(curve);
                if (row.binds(rate)) {
                    worst = Math.max(worst, turns(i) ? Wide.product(miss, span, Scales.SPIN_BITS) : miss);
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
            markIfWild(a, fitting.anchorA);
            markIfWild(b, fitting.anchorB);
        }
    }

    private static void markIfWild(Member end, Vec3 anchor) {
        long spin = end.spin.length();
        long curve = Wide.product(Wide.product(anchor.length(), spin, Scales.SPIN_BITS), spin, Scales.SPIN_BITS + 1);
        if (end.isDynamic() && curve > JointTuning.WILD_MISS) {
            end.overspin = Math.max(1, end.overspin);
        }
    }

    private boolean followsCurve(int index) {
        return index < fitting.heldMotions || travel.followsCurve(index - fitting.heldMotions);
    }

    /** Breaks it, if the solution in hand overloads it. It then gives only what it had left, and a blow carries on. */
    boolean giveWay() {
        if (broken || (forceLimit & torqueLimit) == Long.MAX_VALUE) {
            return false;
        }
        long pull = load(false);
        long twist = load(true);
        long share = Math.min(shareLeft(forceLimit - force, pull), shareLeft(torqueLimit - torque, twist));
        if (share == Scales.ONE) {
            return false;
        }
        addLoads();
        rows.truncate(ownRows);
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).weaken(Fixed.mulShift(rows.get(i).wanted, share, Scales.UNIT_BITS));
        }
        return true;
    }

    private static long shareLeft(long left, long load) {
        return load <= left ? Scales.ONE : Math.min(Scales.ONE - 1, Fixed.fraction(left, load));
    }

    /** Takes the solution in hand. */
    void endPass() {
        for (int i = 0; i < ownRows; i++) {
            rows.get(i).impulse = rows.get(i).wanted;
        }
    }

    /** Counts this substep's impulses towards the step's. */
    void addLoads() {
        if (!broken) {
            force += load(false);
            torque += load(true);
            broken = force > forceLimit || torque > torqueLimit;
        }
    }

    private long load(boolean turning) {
        return Math.min(Joints.MAX_IMPULSE, impulse(turning).length());
    }

    /** The impulse of the rows that turn, or of the others. The free motion's rows all lie along z. */
    private Vec3 impulse(boolean turning) {
        int from = turning ? fitting.heldShifts : 0;
        int to = turning ? fitting.heldMotions : fitting.heldShifts;
        long z = wanted(from + 2, to);
        for (int i = fitting.heldMotions; i < ownRows; i++) {
            z += turns(i) == turning ? rows.get(i).wanted : 0;
        }
        return scratch.set(wanted(from, to), wanted(from + 1, to), z);
    }

    private long wanted(int index, int end) {
        return index < end ? rows.get(index).wanted : 0;
    }

    /** Writes what the next step and the game's reads need. */
    void store() {
        Joints joints = state.joints;
        joints.setLong(joint, Joints.TRAVEL, travel.value);
        joints.setLong(joint, Joints.FORCE, Loads.readForce(force));
        joints.setLong(joint, Joints.TORQUE, Loads.readTorque(torque));
        for (int i = 0; i < Joints.MAX_ROWS; i++) {
            joints.setLong(joint, Joints.IMPULSES + 2 * i, broken ? 0 : wanted(i, ownRows));
        }
    }
}
