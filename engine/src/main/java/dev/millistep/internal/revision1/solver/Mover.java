package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;

/** A body as constraints see it during one step. */
public class Mover extends Motion {
    /** How far it will move in this substep. It differs from the velocity in free flight, and when it is held back. */
    public long moveX;

    public long moveY;
    public long moveZ;

    /** It is a ball about its own centre, which turning does not change and no push along a normal turns. */
    public boolean round;

    /** On the world's axes. */
    public final Inertia inertia = new Inertia();

    /** What gravity, forces and damping add to the velocity in this substep. */
    public final Vec3 kick = new Vec3();

    /** How far overlaps push it in this substep, and whether what it overlaps is being pushed too. */
    private final Vec3 shove = new Vec3();

    private boolean shoved;
    private boolean sharesShove;

    /**
     * The velocity and spin of this substep before any constraint acted. What it has beyond them is what its contacts
     * added, and adding the same again in the next substep warm starts them all at once.
     */
    long freeVx;

    long freeVy;
    long freeVz;
    long freeWx;
    long freeWy;
    long freeWz;

    /** Whether that no longer matches the contacts' impulses, and must be summed from them. */
    boolean warmIsStale;

    /** Only dynamic bodies list their contacts. */
    int firstContact = Contacts.NONE;

    /** It has been held back in this substep, so what presses on it must give way instead. */
    boolean held;

    /** Its move has changed since the step last swept it. */
    public boolean disturbed;

    /** During a bounce, the share of its impulses that its supports give again. */
    int rebound;

    /** How many passes its stack gets, or 1. */
    int stackPasses;

    /** One bit for each colour in which it has a contact. */
    int colours;

    /** Forgets the last step. */
    protected final void resetSolverState() {
        travelX = 0;
        travelY = 0;
        travelZ = 0;
        turnX = 0;
        turnY = 0;
        turnZ = 0;
        jointed = false;
        warmIsStale = false;
        firstContact = Contacts.NONE;
        colours = 0;
        stackPasses = 1;
        rebound = 0;
        held = false;
        shoved = false;
        disturbed = false;
        kick.clear();
        takeAsFree();
        planMove();
    }

    private void takeAsFree() {
        freeVx = vx;
        freeVy = vy;
        freeVz = vz;
        freeWx = wx;
        freeWy = wy;
        freeWz = wz;
    }

    /**
     * Writes what its contacts added in the last substep. Before the first, that is the impulses of the last step, and
     * it gives them back.
     */
    public final void noteAdded(boolean isFirstSubstep, Vec3 velocity, Vec3 spin) {
        velocity.set(vx - freeVx, vy - freeVy, vz - freeVz);
        spin.set(wx - freeWx, wy - freeWy, wz - freeWz);
        if (isFirstSubstep) {
            vx = freeVx;
            vy = freeVy;
            vz = freeVz;
            wx = freeWx;
            wy = freeWy;
            wz = freeWz;
        }
    }

    /** Takes its motion for free, and adds the same as before. Returns false if its contacts must be asked instead. */
    final boolean warmStart(Vec3 addedVelocity, Vec3 addedSpin) {
        takeAsFree();
        held = false;
        shoved = false;
        if (warmIsStale || jointed || firstContact == Contacts.NONE) {
            warmIsStale = false;
            return false;
        }
        vx += addedVelocity.x;
        vy += addedVelocity.y;
        vz += addedVelocity.z;
        wx += addedSpin.x;
        wy += addedSpin.y;
        wz += addedSpin.z;
        return true;
    }

    /** Plans this substep's move. In free flight it is by the mean velocity, which makes a jump an exact parabola. */
    public final void planMove() {
        boolean free = !jointed && !isLoaded();
        moveX = free ? vx - kick.x / 2 : vx;
        moveY = free ? vy - kick.y / 2 : vy;
        moveZ = free ? vz - kick.z / 2 : vz;
        if (shoved) {
            shove.limitLength(sharesShove ? Tuning.MAX_PUSH_OUT / 2 : Tuning.MAX_PUSH_OUT);
            moveX += shove.x;
            moveY += shove.y;
            moveZ += shove.z;
        }
    }

    final void addShove(long amount, long x, long y, long z, boolean shared) {
        if (!shoved) {
            shove.clear();
        }
        sharesShove = shared || (shoved && sharesShove);
        shoved = true;
        shove.set(shove.x + Shares.of(amount, x), shove.y + Shares.of(amount, y), shove.z + Shares.of(amount, z));
    }

    /** The last resort: it stays as it is for this substep. It loses its spin, since a turn cannot be held back. */
    public final void stop() {
        moveX = 0;
        moveY = 0;
        moveZ = 0;
        wx = 0;
        wy = 0;
        wz = 0;
        held = true;
        warmIsStale = true;
    }

    /** Whether constraints have so far changed its velocity by a fair part of the kick, in this substep. */
    final boolean isLoaded() {
        long change = Math.abs(vx - freeVx) + Math.abs(vy - freeVy) + Math.abs(vz - freeVz);
        return change > ((Math.abs(kick.x) + Math.abs(kick.y) + Math.abs(kick.z)) >> 6);
    }

    /** Keeps the speed and the spin within the contract's limits. */
    public final void holdLimits() {
        if (Math.abs(vx) + Math.abs(vy) + Math.abs(vz) > MAX_SPEED
                || Math.abs(wx) + Math.abs(wy) + Math.abs(wz) > MAX_SPIN) {
            shorten();
        }
    }

    private void shorten() {
        if (Math.abs(vx) + Math.abs(vy) + Math.abs(vz) > MAX_SPEED) {
            long speed = Roots.length(vx, vy, vz);
            vx = shortened(vx, speed, MAX_SPEED);
            vy = shortened(vy, speed, MAX_SPEED);
            vz = shortened(vz, speed, MAX_SPEED);
        }
        if (Math.abs(wx) + Math.abs(wy) + Math.abs(wz) > MAX_SPIN) {
            long spin = Roots.length(wx, wy, wz);
            wx = shortened(wx, spin, MAX_SPIN);
            wy = shortened(wy, spin, MAX_SPIN);
            wz = shortened(wz, spin, MAX_SPIN);
        }
    }

    private long shortened(long component, long length, long limit) {
        if (length <= limit) {
            return component;
        }
        warmIsStale = true;
        return Fixed.mulDiv(component, limit, length);
    }
}
