package dev.millistep.internal.body;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;

/**
 * What a step does to each body on its own: speeds it up, plans its path, bends that path and turns it. One thread uses an
 * integrator at a time.
 *
 * <p>A body in a stiff island divides each substep into 2 to the power of its {@link RigidBody#stiffness} parts.
 */
public final class Integrator {
    /** Limits the drag on a body by what the body touches. */
    @FunctionalInterface
    public interface DragLimit {
        /** The rate is the part of a velocity that this drag may take, as a fraction of ONE. */
        void trim(RigidBody body, Vec3 drag, long rate);
    }

    private final Velocities velocities;
    private final DragLimit dragLimit;
    private final Gyroscope gyroscope = new Gyroscope();
    private final Turning turning = new Turning();
    private final Vec3 scratch = new Vec3();
    private final Vec3 other = new Vec3();
    private final Vec3 change = new Vec3();
    private final Vec3 none = new Vec3();
    private final Quat turn = new Quat();

    public Integrator(Velocities velocities, DragLimit dragLimit) {
        this.velocities = velocities;
        this.dragLimit = dragLimit;
    }

    /** Takes the velocity and scaled spin that a body comes with, which are also its course. */
    void begin(RigidBody body, Vec3 velocity, Vec3 spin) {
        int at = body.at;
        int substeps = velocities.rate.substeps;
        body.courseX = (int) positionToLength(velocity.x * substeps);
        body.courseY = (int) positionToLength(velocity.y * substeps);
        body.courseZ = (int) positionToLength(velocity.z * substeps);
        put(velocities.motion, at, velocity, spin);
        put(velocities.moves, at, velocity, spin);
        put(velocities.free, at, velocity, spin);
        put(velocities.kicks, at, none, none);
        velocities.setChanging(body.index, body.moves);
        setRates(body, velocities.motion, at);
        measureWobble(body);
    }

    private static void put(long[] numbers, int at, Vec3 velocity, Vec3 spin) {
        numbers[at + SPIN + 2] = spin.z;
        numbers[at] = velocity.x;
        numbers[at + 1] = velocity.y;
        numbers[at + 2] = velocity.z;
        numbers[at + SPIN] = spin.x;
        numbers[at + SPIN + 1] = spin.y;
    }

    /** Before {@link Velocities#accelerate} begins a part of a substep: sets the body's kick, and turns it if that is due. */
    public void prepare(RigidBody body, int substep, int part) {
        if (part == 0 && !body.round) {
            turnIfDue(body, substep);
        }
        if (!body.isDynamic()) {
            return;
        }
        if (body.steady) {
            TickRate rate = velocities.rate;
            long[] kicks = velocities.kicks;
            kicks[body.at + 2] = rate.perSubstep(body.tickKickZ) >> body.stiffness;
            kicks[body.at] = rate.perSubstep(body.tickKickX) >> body.stiffness;
            kicks[body.at + 1] = rate.perSubstep(body.tickKickY) >> body.stiffness;
        } else {
            int finest = Bodies.MAX_STIFFNESS - body.stiffness;
            int from = (substep << Bodies.MAX_STIFFNESS) + (part << finest);
            kickUnevenly(body, from, from + (1 << finest));
        }
    }

    /** Lets a body keep its velocity without kicks or contacts, or ends that. */
    public void setCoasting(RigidBody body, boolean coasting) {
        body.coasting = coasting;
        velocities.setChanging(body.index, !coasting);
    }

    /** Takes a body that has coasted since the step began to the end of so many substeps. */
    public static void coast(RigidBody body, int substeps) {
        body.travelX = body.rateX * substeps;
        body.travelY = body.rateY * substeps;
        body.travelZ = body.rateZ * substeps;
        body.turnX = body.turnRateX * substeps;
        body.turnY = body.turnRateY * substeps;
        body.turnZ = body.turnRateZ * substeps;
        body.angle = body.angleRate * substeps;
        body.wobble = body.wobbleRate * substeps;
    }

    /** Changes its stiffness in the middle of a step. Its kick is that of one part of a substep. */
    public void restiffen(RigidBody body, int stiffness) {
        for (int k = body.at; k < body.at + Velocities.STRIDE; k++) {
            velocities.kicks[k] = (velocities.kicks[k] << body.stiffness) >> stiffness;
        }
        body.stiffness = stiffness;
        velocities.setChanging(body.index, true);
    }

    private void kickUnevenly(RigidBody body, int from, int to) {
        RigidBody.Extras extras = body.extras;
        Vec3 kick = slice(scratch.set(body.tickKickX, body.tickKickY, body.tickKickZ), from, to, scratch);
        if (body.damped && body.contactCount != 0) {
            kick.subtract(slice(extras.push, from, to, other));
            dragLimit.trim(body, kick, extras.dragRate >> body.stiffness);
            kick.add(other);
        }
        put(velocities.kicks, body.at, kick, body.torqued ? slice(extras.spinKick, from, to, other) : none);
    }

    /** Some of the finest parts of a tick's total, such that all the parts add up exactly. */
    private Vec3 slice(Vec3 total, int from, int to, Vec3 out) {
        return out.set(slice(total.x, from, to), slice(total.y, from, to), slice(total.z, from, to));
    }

    private long slice(long total, int from, int to) {
        TickRate rate = velocities.rate;
        return total == 0
                ? 0
                : rate.perPart(total * to, Bodies.MAX_STIFFNESS) - rate.perPart(total * from, Bodies.MAX_STIFFNESS);
    }

    /** Makes a part of a substep's move, other than the last. */
    public void movePart(RigidBody body, int part) {
        chooseMove(body);
        long[] moves = velocities.moves;
        long[] moved = velocities.moved;
        for (int k = body.at; k < body.at + Velocities.STRIDE; k++) {
            moved[k] = moves[k] + (part == 0 ? 0 : moved[k]);
        }
    }

    /** Plans the body's path through the substep. Returns whether that may take it farther off its course than its slack.
     * It takes the part of the tick that will then have {@link TickRate#elapsed}. */
    public boolean plan(RigidBody body, long elapsed) {
        if (body.isDynamic() && !body.coasting) {
            chooseMove(body);
        }
        if (body.stiffness != 0) {
            addUpParts(body);
        }
        body.travelX += body.rateX;
        body.travelY += body.rateY;
        body.travelZ += body.rateZ;
        body.turnX += body.turnRateX;
        body.turnY += body.turnRateY;
        body.turnZ += body.turnRateZ;
        body.deflected = false;
        body.stopped = false;
        boolean changing = !body.steady || body.hard;
        if (!body.round) {
            if (!body.coasting) {
                measureWobble(body);
            }
            body.angle += body.angleRate;
            body.wobble += body.wobbleRate;
            changing |= turned(body) > body.commitTurn >> Tuning.SLIGHT_TURN_BITS;
        }
        velocities.setChanging(body.index, !body.coasting && changing);
        int down = TickRate.ELAPSED_BITS - LENGTH_SHIFT;
        long offCourse = Math.abs(body.travelX - ((body.courseX * elapsed) >> down))
                + Math.abs(body.travelY - ((body.courseY * elapsed) >> down))
                + Math.abs(body.travelZ - ((body.courseZ * elapsed) >> down));
        return (offCourse >> LENGTH_SHIFT) + body.wobble >= body.slack;
    }

    private void addUpParts(RigidBody body) {
        long[] moved = velocities.moved;
        for (int k = body.at; k < body.at + Velocities.STRIDE; k++) {
            moved[k] = Fixed.shift(moved[k] + velocities.moves[k], body.stiffness);
        }
        setRates(body, moved, body.at);
    }

    private static long turned(RigidBody body) {
        return Math.abs(body.turnX) + Math.abs(body.turnY) + Math.abs(body.turnZ);
    }

    /** In free flight a body moves by its mean velocity, which makes a jump an exact parabola. */
    private void chooseMove(RigidBody body) {
        if (exceedsCaps(body)) {
            holdToCaps(body);
        }
        long[] motion = velocities.motion;
        long[] moves = velocities.moves;
        long[] kicks = velocities.kicks;
        int at = body.at;
        long inFlight = isInFlight(body) ? -1 : 0;
        long spinZ = motion[at + SPIN + 2];
        long z = motion[at + 2] - ((kicks[at + 2] / 2) & inFlight) + body.separationZ;
        long x = motion[at] - ((kicks[at] / 2) & inFlight) + body.separationX;
        long y = motion[at + 1] - ((kicks[at + 1] / 2) & inFlight) + body.separationY;
        long spinX = motion[at + SPIN];
        long spinY = motion[at + SPIN + 1];
        moves[at + SPIN + 2] = body.turnRateZ = spinZ;
        moves[at] = body.rateX = x;
        moves[at + 1] = body.rateY = y;
        moves[at + 2] = body.rateZ = z;
        moves[at + SPIN] = body.turnRateX = spinX;
        moves[at + SPIN + 1] = body.turnRateY = spinY;
    }

    /** Whether constraints have changed its velocity by no fair part of its kick, in this substep. */
    public boolean isInFlight(RigidBody body) {
        long[] motion = velocities.motion;
        long[] free = velocities.free;
        int at = body.at;
        long[] kicks = velocities.kicks;
        long pushed = Math.abs(motion[at] - free[at])
                + Math.abs(motion[at + 1] - free[at + 1])
                + Math.abs(motion[at + 2] - free[at + 2]);
        return pushed <= (Math.abs(kicks[at + 2]) + Math.abs(kicks[at]) + Math.abs(kicks[at + 1])) >> 6
                && !body.jointed
                && !body.borne;
    }

    private static void setRates(RigidBody body, long[] moves, int at) {
        body.turnRateZ = moves[at + SPIN + 2];
        body.rateX = moves[at];
        body.rateY = moves[at + 1];
        body.rateZ = moves[at + 2];
        body.turnRateX = moves[at + SPIN];
        body.turnRateY = moves[at + SPIN + 1];
    }

    private void measureWobble(RigidBody body) {
        if (body.round) {
            body.angleRate = 0;
            body.wobbleRate = 0;
            return;
        }
        setAngleRate(body, body.spinAtMost(Vec3.lengthBound(body.turnRateX, body.turnRateY, body.turnRateZ)));
        if (body.wobbleRate > Tuning.SLIGHT_WOBBLE && (body.axial || body.uneven)) {
            measureWobbleFinely(body);
        }
    }

    private void measureWobbleFinely(RigidBody body) {
        Vec3 spin = body.inertia.unscale(scratch.set(body.turnRateX, body.turnRateY, body.turnRateZ));
        if (body.axial) {
            Wide.flatten(spin, body.axis(other));
        }
        setAngleRate(body, spin.limitLength(2 * MAX_SPIN).lengthBound());
    }

    private static void setAngleRate(RigidBody body, long spin) {
        body.angleRate = spin;
        body.wobbleRate = Math.multiplyHigh(Fixed.mul(spin, 1L << 12), (long) body.wobbleArm << 20) + Long.signum(spin);
    }

    /** Whether it may be past the contract's caps on speed and spin. */
    public boolean exceedsCaps(RigidBody body) {
        return velocities.size(body.at) > MAX_SPEED || velocities.size(body.at + SPIN) > body.capSpin;
    }

    /** Slows it to those caps. */
    public void holdToCaps(RigidBody body) {
        velocities.add(body.at, overCap(body, false).negate());
        velocities.add(body.at + SPIN, overCap(body, true).negate());
    }

    /** The part of its velocity, or of its scaled spin, that is past the cap. The result lasts until the next call. */
    public Vec3 overCap(RigidBody body, boolean ofSpin) {
        Vec3 v = velocities.get(ofSpin ? body.at + SPIN : body.at, change);
        long size = ofSpin ? body.againstCap(body.inertia.unscale(other.set(v)), scratch) : v.length();
        long cap = ofSpin ? MAX_SPIN : MAX_SPEED;
        return size <= cap ? v.clear() : v.scale(Fixed.mulDiv(size - cap, 1L << 60, size), 60);
    }

    /** Bends its path at a time, by a change of velocity and one of scaled spin. The velocities stay as they are. */
    public void deflect(RigidBody body, int time, Vec3 velocity, Vec3 spin) {
        long[] moves = velocities.moves;
        int up = body.stiffness;
        velocities.setChanging(body.index, true);
        body.rateX += velocity.x;
        body.rateY += velocity.y;
        body.rateZ += velocity.z;
        body.turnRateX += spin.x;
        body.turnRateY += spin.y;
        body.turnRateZ += spin.z;
        body.travelX += addMove(moves, body.at, velocity.x, time, up);
        body.travelY += addMove(moves, body.at + 1, velocity.y, time, up);
        body.travelZ += addMove(moves, body.at + 2, velocity.z, time, up);
        body.turnX += addMove(moves, body.at + SPIN, spin.x, time, up);
        body.turnY += addMove(moves, body.at + SPIN + 1, spin.y, time, up);
        body.turnZ += addMove(moves, body.at + SPIN + 2, spin.z, time, up);
        body.angle = body.angleAt(time);
        body.wobble = body.wobbleAt(time);
        measureWobble(body);
        body.angle += RigidBody.rest(body.angleRate, time);
        body.wobble += RigidBody.rest(body.wobbleRate, time);
    }

    private static long addMove(long[] moves, int at, long change, int time, int stiffness) {
        long move = RigidBody.rest(change, time);
        moves[at] += move << stiffness;
        return move;
    }

    /** The last resort: it stands still from a time to the end of the substep, and gains no speed from falling meanwhile. */
    public void stop(RigidBody body, int time) {
        if (isInFlight(body)) {
            velocities.add(body.at, kickAfter(body, time, change).negate());
        }
        change.set(-body.rateX, -body.rateY, -body.rateZ);
        deflect(body, time, change, scratch.set(-body.turnRateX, -body.turnRateY, -body.turnRateZ));
        body.stopped = true;
    }

    /** Writes the part of its velocity that it has been given ahead of a time. */
    public Vec3 kickAfter(RigidBody body, int time, Vec3 out) {
        int up = body.stiffness;
        return out.set(
                RigidBody.rest(velocities.kicks[body.at] << up, time),
                RigidBody.rest(velocities.kicks[body.at + 1] << up, time),
                RigidBody.rest(velocities.kicks[body.at + 2] << up, time));
    }

    /**
     * A body that tumbles fast is turned in every substep, with the gyroscopic term half a substep ahead, which keeps its
     * angular momentum true.  Any other body is turned once its turns add up to something.
     */
    private void turnIfDue(RigidBody body, int substep) {
        boolean tumbles =
                body.uneven && ((body.jointed && body.hard) || velocities.size(body.at + SPIN) >= body.commitTurn);
        long turned = turned(body);
        boolean swept =
                body.checkedIn != 0 && body.contactCount > 2 && turned > body.commitTurn >> Tuning.SLIGHT_TURN_BITS;
        if (tumbles || swept || turned >= body.commitTurn) {
            commit(body, WHOLE, tumbles ? 2 * substep + 1 : 2 * substep);
        }
    }

    /** Whether it has turned enough by a time for an impact to need {@link #turnTo}. */
    public boolean hasTurned(RigidBody body, int time) {
        return !body.round
                && body.turnAt(time, scratch).lengthBound() >= Math.max(1, body.commitTurn >> Tuning.SLIGHT_TURN_BITS);
    }

    /** Brings its rotation and inertia up to a time of the present substep. Returns whether that has bent its path. */
    public boolean turnTo(RigidBody body, int time) {
        commit(body, time, body.gyroscopeTime);
        boolean bends = time != WHOLE && !body.stopped && !change.isZero();
        if (bends) {
            deflect(body, time, other.clear(), change);
        }
        return bends;
    }

    /** Leaves in {@link #change} what that did to its scaled spin, which turns with the principal axes. */
    private void commit(RigidBody body, int time, int gyroscopeTime) {
        Vec3 made = body.turnAt(time, scratch);
        body.turnX -= made.x;
        body.turnY -= made.y;
        body.turnZ -= made.z;
        boolean follows = body.inertia.isUneven()
                && velocities.size(body.at + SPIN) > body.commitTurn >> Tuning.NEGLIGIBLE_TURN_BITS;
        change.clear();
        if (follows && !body.top) {
            Inertia.toLocal(body.principalAxes(), velocities.get(body.at + SPIN, change));
        }
        boolean turns = !made.isZero();
        if (turns) {
            turning.turn(body, body.rotation, made).renormalize();
            body.followRotation(turn);
        }
        if (follows && !body.top) {
            if (gyroscopeTime > body.gyroscopeTime) {
                gyroscope.advance(body.inertia, change, gyroscopeTime - body.gyroscopeTime);
            }
            followAxes(body, body.principalAxes());
        } else if (follows && turns) {
            // A top's gyroscopic term undoes just its roll, so its scaled spin follows the swing alone, at any time.
            velocities.get(body.at + SPIN, change);
            followAxes(body, turning.swing());
        }
        body.gyroscopeTime = Math.max(body.gyroscopeTime, gyroscopeTime);
    }

    private void followAxes(RigidBody body, Mat3 axes) {
        Inertia.toWorld(axes, change).subtract(velocities.get(body.at + SPIN, scratch));
        velocities.add(body.at + SPIN, change);
    }

    /** Ends a dynamic body's tick, within the contract's caps. */
    void finish(RigidBody body) {
        if (exceedsCaps(body)) {
            holdToCaps(body);
        }
        commit(body, WHOLE, 2 * velocities.rate.substeps);
        if (exceedsCaps(body)) {
            holdToCaps(body);
        }
        Vec3 end = body.positionAt(WHOLE, scratch);
        if ((Math.abs(end.x) | Math.abs(end.y) | Math.abs(end.z)) > Scales.MAX_POSITION) {
            body.travelX = Fixed.clamp(end.x, Scales.MAX_POSITION) - body.start.x;
            body.travelY = Fixed.clamp(end.y, Scales.MAX_POSITION) - body.start.y;
            body.travelZ = Fixed.clamp(end.z, Scales.MAX_POSITION) - body.start.z;
        }
    }
}
