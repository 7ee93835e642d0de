package dev.millistep.internal.walking;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairDistance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Work;

/**
 * Slides a character through the world as that stands after the last substep, by conservative advancement against its pairs. It
 * changes only the body's travel, which the planes of its pairs follow.
 */
final class Mover {
    private static final int MOST_ADVANCES = 24;

    /** Closing faster than this part of a move is a hit, however shallow. */
    private static final long SQUARE_HIT = ONE / 4;

    /** The place of the pair that the last cast hit, or NONE. */
    int hit;

    private final AwakeSet awake;
    private final PairDistance distance;
    private final Surroundings surroundings;
    private final Work work;
    private final Vec3 home = new Vec3();
    private final Vec3 from = new Vec3();
    private final Vec3 normal = new Vec3();
    private final Vec3 scratch = new Vec3();

    /** The pairs that the present move passes over. */
    private final IntList seams = new IntList();

    private RigidBody body;
    private boolean disturbed;

    Mover(Work work, AwakeSet awake, PairDistance distance, Surroundings surroundings) {
        this.work = work;
        this.awake = awake;
        this.distance = distance;
        this.surroundings = surroundings;
        body = awake.still;
    }

    void begin(RigidBody character) {
        body = character;
        home.set(body.travelX, body.travelY, body.travelZ);
        disturbed = false;
    }

    /** Undoes its moves since it began, or was last finished. */
    void goBack() {
        put(home, home, 0);
    }

    /** Keeps its moves. Call before reading its pairs again. */
    void finish() {
        if (disturbed) {
            surroundings.settle(body);
            begin(body);
        }
    }

    /** Moves it up to so far along a direction, and returns how far. What it hits has its points afterwards. */
    long move(Vec3 direction, long length) {
        long made = 0;
        do {
            long free = cast(direction, length - made);
            put(from, direction, free);
            made += free;
        } while (hit != NONE && isSeam(awake.pairs.get(hit)));
        seams.clear();
        return made;
    }

    /** A corner that a flush neighbour covers has no points, and is no obstacle. */
    private boolean isSeam(ActivePair pair) {
        if (surroundings.describe(pair)) {
            return false;
        }
        seams.add(hit);
        hit = NONE;
        return seams.size() < Walking.MOST_TURNS;
    }

    private boolean passesOver(ActivePair pair) {
        boolean passes = pair.isPassing();
        for (int i = 0; i < seams.size(); i++) {
            passes |= seams.get(i) == pair.index;
        }
        return passes;
    }

    /** Gives it pairs with all that is up to so far under it. */
    void lookDown(long depth) {
        surroundings.makeRoom(body, scratch.set(0, -depth, 0));
    }

    /** How far it could move. */
    long cast(Vec3 direction, long length) {
        disturbed = true;
        from.set(body.travelX, body.travelY, body.travelZ);
        hit = NONE;
        // Most moves end within its bounds, and wider ones would make pairs for nothing.
        long free = castAtPairs(direction, length);
        return surroundings.makeRoom(body, scratch.setAlong(direction, free)) ? castAtPairs(direction, free) : free;
    }

    private long castAtPairs(Vec3 direction, long length) {
        long free = length;
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            work.charge(1);
            long contact = passesOver(pair) ? free : advance(pair, direction, free);
            put(from, direction, 0);
            if (contact < free) {
                free = contact;
                hit = pair.index;
            }
        }
        return free;
    }

    /** Returns how far it gets before a pair stops it, or the limit. It may stay as deep as it starts. */
    private long advance(ActivePair pair, Vec3 direction, long limit) {
        long closing = closing(pair, direction);
        long gap = pair.gapAt(WHOLE);
        if (pair.measured && gap - Fixed.mulUnit(limit, Math.max(0, closing)) >= -Walking.GRAZE / 4) {
            return limit;
        }
        long at = pair.measured && gap > 0 ? toCover(gap, closing) : 0;
        long level = 0;
        long contact = -1;
        for (int i = 0; i < MOST_ADVANCES; i++) {
            if (at >= limit) {
                return limit;
            }
            put(from, direction, at);
            gap = distance.measure(pair, WHOLE, limit - at + Tuning.NEAR_GAP);
            pair.setPlane(distance.normal(), gap, WHOLE, WHOLE);
            closing = closing(pair, direction);
            level = at == 0 ? Math.min(0, gap) : level;
            if (contact < 0 && gap - level <= Walking.CAST_GAP) {
                contact = at;
            }
            if (contact >= 0 && (closing >= SQUARE_HIT || gap - level < -Walking.GRAZE)) {
                return contact;
            }
            if (closing <= 0) {
                return limit;
            }
            at += Math.max(1, toCover(gap - level + (contact < 0 ? 0 : 2 * Walking.GRAZE), closing));
        }
        return Math.min(limit, contact < 0 ? at : contact);
    }

    private static long toCover(long gap, long closing) {
        return Fixed.mul(Fixed.saturate(gap), ONE) / closing;
    }

    private long closing(ActivePair pair, Vec3 direction) {
        long opening = pair.normal(normal).along(direction);
        return pair.a == body ? -opening : opening;
    }

    private void put(Vec3 travel, Vec3 direction, long length) {
        body.travelX = travel.x + lengthToPosition(Fixed.mulUnit(length, direction.x));
        body.travelY = travel.y + lengthToPosition(Fixed.mulUnit(length, direction.y));
        body.travelZ = travel.z + lengthToPosition(Fixed.mulUnit(length, direction.z));
    }
}
