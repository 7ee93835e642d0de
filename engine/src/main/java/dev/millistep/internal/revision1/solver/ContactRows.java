package dev.millistep.internal.revision1.solver;

import static dev.millistep.internal.math.Fixed.shiftHalfUp;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import org.jspecify.annotations.Nullable;

/** The geometry of a contact: what its points measure of two bodies, and how a push at one moves them. */
class ContactRows {
    /** A is dynamic. The normal points from b towards it. */
    Mover a;

    Mover b;

    /** Without points a contact does nothing. */
    @Nullable
    Point first;

    final Friction friction = new Friction();

    int nx;
    int ny;
    int nz;

    /** How a push divides between the two centres. */
    int shareA;

    int shareB;

    /** Whether the points' rows turn each body. Those of balls and of static bodies do not. */
    boolean turnsA;

    boolean turnsB;

    /** Its friction may have an impulse. */
    boolean gripping;

    /** Its surface turns under its load: see {@link Friction#advance}. */
    boolean carried;

    ContactRows(Mover placeholder) {
        a = placeholder;
        b = placeholder;
    }

    public final long leastGap() {
        long least = Integer.MAX_VALUE;
        for (Point p = first; p != null; p = p.next) {
            least = Math.min(least, p.gap);
        }
        return least;
    }

    final boolean isBetweenFaces() {
        return first != null && first.next != null && first.next.next != null;
    }

    final boolean isLoaded() {
        for (Point p = first; p != null; p = p.next) {
            if (p.impulse != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether it has no impulse, and no point will close its gap in a substep, so that a pass would change nothing. */
    final boolean isIdle() {
        if (gripping) {
            return false;
        }
        long centres = centreSpeed();
        for (Point p = first; p != null; p = p.next) {
            if (p.impulse != 0 || p.gap <= 0 || centres + turningSpeed(p) < p.closingLimit()) {
                return false;
            }
        }
        return true;
    }

    /** Gives the impulses that it has to either body, or to both. */
    final void warmStart(boolean toA, boolean toB) {
        if (first == null || !(gripping || isLoaded())) {
            return;
        }
        long load = 0;
        for (Point p = first; p != null; p = p.next) {
            long impulse = p.warmImpulse();
            load += Shares.of(impulse, p.linearShare);
            if (toA && turnsA) {
                p.turnA(a, impulse);
            }
            if (toB && turnsB) {
                p.turnB(b, impulse);
            }
        }
        if (toA) {
            Shares.push(a, Shares.of(load, shareA), nx, ny, nz);
        }
        if (toB) {
            Shares.push(b, Shares.of(load, -shareB), nx, ny, nz);
        }
        if (friction.grip != 0) {
            friction.warmStart(this, toA, toB);
        }
    }

    /** Follows the bodies' move. */
    final void advance() {
        long centres = centreTravel();
        for (Point p = first; p != null; p = p.next) {
            p.setGap(p.startGap + centres + turningTravel(p));
        }
        if (carried) {
            friction.advance();
        }
    }

    final long turningTravel(Point p) {
        return shiftHalfUp((turnsA ? p.turnOfA(a) : 0) - (turnsB ? p.turnOfB(b) : 0), Motion.TURN_BITS);
    }

    final long turningSpeed(Point p) {
        return Row.speedFrom((turnsA ? p.spinOfA(a) : 0) - (turnsB ? p.spinOfB(b) : 0));
    }

    final void push(Point p, long change) {
        pushCentres(apply(p, change));
    }

    /** Turns the bodies, and returns the part of the change that is left for their centres. */
    final long apply(Point p, long change) {
        p.impulse += change;
        if (turnsA) {
            p.turnA(a, change);
        }
        if (turnsB && shareB != 0) {
            p.turnB(b, change);
        }
        return Shares.of(change, p.linearShare);
    }

    final void pushCentres(long change) {
        if (shareB == 0) {
            Shares.push(a, change, nx, ny, nz);
        } else {
            long ofB = Shares.of(change, shareB);
            Shares.push(a, change - ofB, nx, ny, nz);
            Shares.push(b, -ofB, nx, ny, nz);
        }
    }

    final long centreSpeed() {
        return alongNormal(a.vx - b.vx, a.vy - b.vy, a.vz - b.vz);
    }

    final long centreTravel() {
        return alongNormal(a.travelX - b.travelX, a.travelY - b.travelY, a.travelZ - b.travelZ);
    }

    /** How far the planned moves take the centres apart, in the scale of positions. */
    final long centreMove() {
        return alongNormal(a.moveX - b.moveX, a.moveY - b.moveY, a.moveZ - b.moveZ);
    }

    final long speedAt(Point p) {
        return centreSpeed() + turningSpeed(p);
    }

    final long alongNormal(Vec3 v) {
        return alongNormal(v.x, v.y, v.z);
    }

    final long alongNormal(long x, long y, long z) {
        return Shares.along(x, y, z, nx, ny, nz);
    }

    final void holdLimits() {
        a.holdLimits();
        if (shareB != 0) {
            b.holdLimits();
        }
    }

    /** Notes that its impulses have changed without its bodies' velocities doing so. */
    final void invalidateWarmStart() {
        a.warmIsStale = true;
        if (b.isDynamic()) {
            b.warmIsStale = true;
        }
    }

    /** The drag may push a body off the surface only by {@code rate} of the speed at which it follows it. */
    final void limitDrag(Mover mover, Vec3 drag, long rate) {
        int outwards = mover == a ? 1 : -1;
        long following = Math.max(0, -outwards * alongNormal(mover.vx, mover.vy, mover.vz));
        long excess = outwards * alongNormal(drag) - Fixed.mulUnit(following, rate);
        if (excess > 0) {
            long cut = -outwards * excess;
            drag.set(drag.x + Shares.of(cut, nx), drag.y + Shares.of(cut, ny), drag.z + Shares.of(cut, nz));
        }
    }
}
