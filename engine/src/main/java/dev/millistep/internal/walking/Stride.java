package dev.millistep.internal.walking;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;

/**
 * Takes a character up the steps that stopped it, and down to the ground that it has left. As in a kinematic controller the
 * move is up, along and down, but it is lifted only as far as each tread needs, so it also climbs under a low ceiling.
 */
final class Stride {
    /** A wall that faces a move by more than this cosine, about 30 degrees, leaves no room on the tread before it. */
    private static final long HEAD_ON = ONE / 8 * 7;

    /** No cast is longer than this, which is more than a tick at the greatest speed. */
    private static final long LONGEST = 1L << 28;

    /** Where it stood last. A move starts from this, and leaves it where the move ended. */
    final Foothold floor = new Foothold();

    /** Its level velocity less its carry, from which walls take their part. */
    final Vec3 pace = new Vec3();

    private final State state;
    private final AwakeSet awake;

    private final Mover mover;
    private final Treads treads;
    private final Foothold met = new Foothold();
    private final Vec3 up = new Vec3(0, ONE, 0);
    private final Vec3 way = new Vec3();
    private final Vec3 side = new Vec3();
    private final Vec3 edge = new Vec3();
    private int row;
    private long lifted;

    Stride(State state, AwakeSet awake, Mover mover, Treads treads) {
        this.state = state;
        this.awake = awake;

        this.mover = mover;
        this.treads = treads;
    }

    void begin(int character) {
        row = character;
    }

    /**
     * Whether a character would rather step on what it meets than push it. It tries pushing a dynamic body first, and never
     * steps on another character.
     */
    boolean mayStepOn(ActivePair pair, boolean stalled) {
        int other = state.colliders.body(treads.otherCollider(pair));
        return state.bodies.type(other) != Bodies.DYNAMIC
                || (state.characters.of(other) == NONE
                        && (stalled || state.bodies.id(other) == state.characters.getLong(row, Characters.GROUND)));
    }

    /** Makes a level move, which it uses up. Returns whether that ended on ground. */
    boolean advance(Vec3 move, boolean stalled) {
        lifted = 0;
        long length = move.limitLength(LONGEST).length();
        for (int turn = 0; turn < Walking.MOST_TURNS; turn++) {
            long left = way.set(move).normalize();
            if (left <= Walking.CAST_GAP) {
                break;
            }
            move.addAlong(way, -mover.move(way, left));
            if (!readHit()) {
                break;
            }
            if (!goOver(awake.pairs.get(met.pair), move, stalled)) {
                clip(move);
                clip(pace);
            }
        }
        return descend(lifted + length + state.characters.stepHeight(row), false);
    }

    private boolean readHit() {
        if (mover.hit == NONE) {
            return false;
        }
        treads.read(awake.pairs.get(mover.hit), met);
        side.set(met.normal.x, 0, state.globals.is(Globals.PLANAR) ? 0 : met.normal.z)
                .normalize();
        return true;
    }

    private void clip(Vec3 level) {
        level.addAlong(side, Math.max(0, -level.along(side)));
    }

    /** Lifts it over the slope or the step that it has met, and returns false if that is a wall. */
    private boolean goOver(ActivePair pair, Vec3 move, boolean stalled) {
        if ((met.flags & Characters.PERCHED) == 0) {
            floor.set(met);
            return lift(Math.max(0, Foothold.rise(met.normal, move.x, move.z)) + Walking.CLEARANCE);
        }
        boolean atSide = met.normal.y < Walking.UPRIGHT;
        edge.set(met.point);
        if (!mayStepOn(pair, stalled) || !treads.findTread(met, floor)) {
            return false;
        }
        long before = lifted;
        if (!lift(Math.max(met.point.y, edge.y) + Walking.CLEARANCE - treads.sole(pair)) || !hasRoomOver(pair)) {
            lifted -= mover.move(way.set(0, -ONE, 0), lifted - before);
            return false;
        }
        floor.set(met);
        if (atSide) {
            move.addAlong(side, -Math.max(0, Walking.LEAST_PURCHASE + move.along(side)));
        }
        return true;
    }

    private boolean lift(long height) {
        long wanted = Fixed.clamp(height, 0, LONGEST);
        long made = mover.move(up, wanted);
        lifted += made;
        return made >= wanted - Walking.CLEARANCE;
    }

    /** Whether, once lifted, it could go on until its foot is over the edge. The next stair may be in the way. */
    private boolean hasRoomOver(ActivePair pair) {
        long radius = state.colliders.innerRadius(treads.ownCollider(pair));
        long toEdge = Fixed.clamp(treads.centreOf(pair, way).subtract(edge).along(side), 0, radius);
        long free = mover.cast(way.set(side).negate(), toEdge);
        if (mover.hit == NONE) {
            return true;
        }
        Vec3 normal = treads.normalOf(awake.pairs.get(mover.hit), way);
        boolean wall = normal.y < Walking.UPRIGHT && normal.along(side) > HEAD_ON && free < toEdge - radius / 2;
        return !wall && normal.y > -Walking.UPRIGHT;
    }

    /** Drops it by up to so much, past steep sides, and returns whether it ends on ground that it can step down to. */
    boolean descend(long depth, boolean mayLeaveEdge) {
        long left = Math.min(depth + Walking.CLEARANCE, LONGEST);
        way.set(0, -ONE, 0);
        for (int turn = 0; turn < 3; turn++) {
            left -= mover.move(way, left);
            if (!readHit()) {
                return false;
            }
            if (met.normal.y >= state.characters.leastUp(row) || isPerch(mayLeaveEdge)) {
                boolean reached = treads.leadsDown(floor, met);
                floor.set(met);
                return reached;
            }
            way.set(0, -ONE, 0).flatten(met.normal).normalize();
        }
        return false;
    }

    private boolean isPerch(boolean mayLeaveEdge) {
        boolean leaves = mayLeaveEdge && pace.along(side) > 0;
        if (leaves) {
            mover.lookDown(state.characters.stepHeight(row) + Walking.CLEARANCE);
        }
        return met.normal.y > 0 && (!leaves || treads.hasGroundBelow(met)) && treads.findTread(met, floor);
    }
}
