package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.ROW_CHANGE_LIMIT;
import static dev.millistep.internal.revision1.solver.Tuning.MAX_PUSH_OUT;
import static dev.millistep.internal.revision1.solver.Tuning.PUSH_OUT;
import static dev.millistep.internal.revision1.solver.Tuning.RATE_BITS;
import static dev.millistep.internal.revision1.solver.Tuning.SOFTNESS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/**
 * Two colliders that touch, or will within a substep, and the passes over their rows. Each pass returns a number with as
 * many bits as the largest change of speed that it made.
 */
public final class Contact extends ContactRows {
    /** More than any bodies travel in a step. */
    static final long ENDLESS_HEADROOM = 1L << 40;

    /** A change of speed above this is violent. */
    int calmChange;

    /** The most impulse that softness may give up in a substep. */
    int maxYield;

    /** How many relaxing passes it gets, and the softness and push-out that those allow. */
    int passes;

    private int softness;
    private int pushOutRate;

    /** When it was loaded it bore a load, and one that would sink it deep at the usual softness. */
    boolean bearing;

    boolean pressed;

    /** Joints act on either body. */
    boolean jointed;

    /** It has pushed during this step. */
    boolean pushed;

    /** It is about to bounce, and the passes leave it alone until then. */
    boolean armed;

    /** It is too loaded to be soft, so one pass will not do. */
    boolean strained;

    /** It overlaps by enough that its bodies' moves need watching. */
    boolean deep;

    /** It has met an impact in this substep. */
    boolean struck;

    boolean queued;
    boolean listed;

    /** A wave of bounces has reached it, and whether it must wait for the next. */
    boolean remembered;

    boolean waits;

    /** In two-thousandths, so that an average is exact. */
    int restitution;

    /** How fast the present bounce found it closing, and how much of that gravity added in this substep. */
    long impactSpeed;

    long fall;

    /** The inner radius of the thinner collider, or of a's if b is not dynamic. */
    int thickness;

    /** How far a's centre could come along the normal, from the step's start, before it was nearly in b. */
    long startHeadroom;

    /** The sum of its points' impulses after the last soft pass, and after the one before. */
    long lastImpulses;

    long earlierImpulses;

    /** How far this substep pushes it out of an overlap without velocity. */
    private int shove;

    /** The last relaxing pass left it with nothing to change. */
    boolean converged;

    /** How fast it was closing when it was made. */
    long closingSpeed;

    /** What the last move fell short by, so as not to pass the surface before it bounced. */
    long heldBack;

    /** Its row in the table of pairs. */
    int pair;

    /** Its place in {@link Contacts}, and that of the next contact of each body. */
    int id;

    int nextOfA;
    int nextOfB;

    Contact(Mover placeholder) {
        super(placeholder);
    }

    void reset(int newId, int newPair, Mover newA, Mover newB) {
        id = newId;
        pair = newPair;
        a = newA;
        b = newB;
        jointed = a.jointed || b.jointed;
        armed = false;
        struck = false;
        queued = false;
        listed = false;
        remembered = false;
        heldBack = 0;
        passes = 1;
        softness = SOFTNESS;
        pushOutRate = PUSH_OUT;
    }

    /** Makes it as much stiffer as more passes allow: first by pushing out faster, then by giving less. */
    void stiffen(int count) {
        int stiffRate = PUSH_OUT + Math.max(0, count - 3) * Tuning.PUSH_OUT_PER_PASS;
        passes = count;
        pushOutRate = Math.min(stiffRate, Tuning.MAX_PUSH_OUT_RATE);
        softness = (int) ((long) SOFTNESS * pushOutRate / stiffRate);
        setThickness(thickness);
    }

    void setImpulses(long sum) {
        lastImpulses = sum;
        earlierImpulses = sum;
        gripping = true;
    }

    void setThickness(int innerRadius) {
        thickness = innerRadius;
        calmChange =
                (int) Fixed.min(Tuning.MAX_CALM_CHANGE, ((long) thickness << LENGTH_SHIFT) / Tuning.VIOLENT_DIVISOR);
        maxYield = (int) Fixed.min(ROW_CHANGE_LIMIT, pushOut(-thickness / Tuning.SOFT_DEPTH_DIVISOR));
    }

    public int id() {
        return id;
    }

    public boolean hasPushed() {
        return pushed;
    }

    public long thickness() {
        return thickness;
    }

    public long closingSpeed() {
        return closingSpeed;
    }

    /**
     * The pass before the move. A gap may just close. An overlap is a damped spring as far as its load explains it, and
     * the rest is shoved apart without any velocity, so that bodies made inside each other keep no speed from it.
     */
    long solveSoftly() {
        shove = 0;
        strained = false;
        deep = false;
        if (isIdle()) {
            earlierImpulses = lastImpulses;
            lastImpulses = 0;
            return 0;
        }
        long centres = centreSpeed();
        long total = 0;
        long changed = 0;
        long impulses = 0;
        long allowance = springAllowance();
        for (Point p = first; p != null; p = p.next) {
            long change = p.changeTo(p.closingLimit() + springSpeed(p, allowance) - turningSpeed(p) - centres);
            long linear = apply(p, change);
            centres += linear;
            total += linear;
            changed |= Fixed.magnitudeBits(change);
            impulses += p.impulse;
        }
        pushCentres(total);
        pushed |= impulses != 0;
        earlierImpulses = lastImpulses;
        lastImpulses = impulses;
        if (shove != 0) {
            shoveApart();
        }
        return passes > Tuning.FEW_PASSES && gripping && friction.grip != 0 ? changed | solveFriction() : changed;
    }

    /** How fast a spring may push out. With many relaxing passes to take the speed back, it needs no load to. */
    private long springAllowance() {
        long byLoad = Fixed.min(MAX_PUSH_OUT, mul(lastImpulses, softness) >> RATE_BITS);
        return passes > Tuning.FEW_PASSES ? MAX_PUSH_OUT : byLoad;
    }

    /** The speed that an overlap's spring asks for: what its depth pushes out, less what its load presses in. A gap has none. */
    private long springSpeed(Point p, long allowance) {
        int overlaps = ~(-p.gap >> 31);
        long given = mul(p.impulse, softness & overlaps) >> RATE_BITS;
        long pushOut = pushOut(p.gap & overlaps);
        if ((given | pushOut) > maxYield || pushOut - given > allowance) {
            return limitedSpringSpeed(given, pushOut, allowance);
        }
        return pushOut - given;
    }

    private long limitedSpringSpeed(long given, long pushOut, long allowance) {
        strained |= given > maxYield;
        deep |= pushOut > maxYield;
        long outwards = Math.min(MAX_PUSH_OUT, pushOut - Math.min(given, maxYield));
        shove = (int) Math.max(shove, outwards - allowance);
        return Math.min(outwards, allowance);
    }

    private void shoveApart() {
        a.addShove(Shares.of(shove, shareA), nx, ny, nz, b.isDynamic());
        if (shareB != 0) {
            b.addShove(-Shares.of(shove, shareB), nx, ny, nz, true);
        }
    }

    /** The same with no softness, which many passes converge on. */
    long solveFirmly() {
        long changed = 0;
        for (Point p = first; p != null; p = p.next) {
            boolean pushesOut = strained && p.gap <= 0;
            long least = pushesOut ? Math.min(pushOut(p.gap), Math.min(maxYield, MAX_PUSH_OUT)) : p.closingLimit();
            changed |= solveAlone(p, least);
        }
        pushed |= isLoaded();
        return changed;
    }

    long solveAlone(Point p, long leastSpeed) {
        long change = p.changeTo(leastSpeed - speedAt(p));
        push(p, change);
        return Math.abs(change);
    }

    /**
     * The pass after the move: takes back the speed that pushing out gave, and applies friction. It does not brake a
     * point that has yet to land and may bounce, since the next substep must find that at its full speed.
     */
    long relax() {
        if (isIdle()) {
            return 0;
        }
        long centres = centreSpeed();
        long total = 0;
        long changed = 0;
        long impulses = 0;
        for (Point p = first; p != null; p = p.next) {
            boolean mayBounce = restitution != 0 && p.gap > Tuning.TOUCH_GAP;
            long change = p.changeTo(mayBounce ? -p.impulse : p.closingLimit() - turningSpeed(p) - centres);
            long linear = apply(p, change);
            centres += linear;
            total += linear;
            changed |= Fixed.magnitudeBits(change);
            impulses |= p.impulse;
        }
        pushCentres(total);
        if (impulses == 0 && !gripping) {
            return changed;
        }
        gripping = impulses != 0;
        return friction.grip == 0 ? changed : changed | solveFriction();
    }

    long solveFriction() {
        if (first != null && first.next == null) {
            return friction.solve(this, first.load(), 0);
        }
        long load = 0;
        long twistLoad = 0;
        for (Point p = first; p != null; p = p.next) {
            long own = p.load();
            load += own;
            twistLoad += Shares.ofWide(own, p.twistShare);
        }
        return first == null ? 0 : friction.solve(this, load, twistLoad);
    }

    private long pushOut(int gap) {
        return mul(-gap, pushOutRate) >> (RATE_BITS - LENGTH_SHIFT);
    }

    void trimDrag(Mover mover, Vec3 drag, long rate) {
        if (pushed && first != null) {
            limitDrag(mover, drag, rate);
        }
    }
}
