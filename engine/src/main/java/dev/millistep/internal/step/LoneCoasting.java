package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Turning;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.FatBounds;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/**
 * Moves the bodies that {@link Coasting coast} with nothing near them. Such a body is never loaded: it makes the whole tick's move
 * in its row, once the substeps are over. If an awake body brings a pair with it before then, it joins the step as a sleeper would.
 */
final class LoneCoasting {
    private static final int NOT_PLAIN = Bodies.FRESH | Bodies.DISABLED | Bodies.CHARACTER;
    private static final int NOT_SCENERY = Pairs.SENSING | Pairs.BOTH_DYNAMIC | Pairs.ONE_WAY | Pairs.NEEDS_MEASURING;

    /** The rows of the bodies that began the step alone, and after {@link #move} of those that stayed so. */
    final IntList rows = new IntList();

    private final Globals globals;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final FatBounds bounds;
    private final Vec3 travel = new Vec3();
    private final Vec3 move = new Vec3();
    private final Vec3 scratch = new Vec3();
    private final Quat rotation = new Quat();
    private int substeps;

    LoneCoasting(State state, AwakeSet awake, FatBounds bounds) {
        globals = state.globals;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        manifolds = state.manifolds;
        this.awake = awake;
        this.bounds = bounds;
    }

    void begin() {
        rows.clear();
        substeps = globals.rate().substeps;
    }

    /** Takes an active body, and returns whether it can coast through this step alone. */
    boolean offer(int row) {
        if (!bodies.is(row, Bodies.UNIFORM) || !isPlain(row) || Coasting.isDue(globals, bodies, row)) {
            return false;
        }
        int collider = bodies.get(row, Bodies.FIRST_COLLIDER);
        findMove(row);
        boolean alone = colliders.next(collider) == NONE
                && !mayFallAsleep(row)
                && keepsItsOutline(row, collider)
                && isClear(collider)
                && bounds.holds(collider, move)
                && bodies.getLongs(row, Bodies.POSITION, scratch).add(travel).lengthBound() < Scales.MAX_POSITION;
        if (alone) {
            rows.add(row);
            awake.leaveAlone(collider);
        }
        return alone;
    }

    private boolean isPlain(int row) {
        return bodies.type(row) == Bodies.DYNAMIC
                && !bodies.is(row, NOT_PLAIN)
                && bodies.get(row, Bodies.FIRST_JOINT) == NONE
                && bodies.get(row, Bodies.STIFFNESS) == 0;
    }

    /** Writes its travel in the tick, as a position and as a length. */
    private void findMove(int row) {
        bodies.getLongs(row, Bodies.VELOCITY, travel);
        travel.set(travel.x * substeps, travel.y * substeps, travel.z * substeps);
        move.set(travel).scaleByPowerOfTwo(-Scales.LENGTH_SHIFT);
    }

    private boolean mayFallAsleep(int row) {
        return globals.is(Globals.SLEEP_ALLOWED)
                && bodies.getLongs(row, Bodies.VELOCITY, scratch).lengthBound() < 2 * Tuning.SLEEP_SPEED;
    }

    private boolean keepsItsOutline(int row, int collider) {
        return colliders.get(collider, Colliders.SHAPE) == Solid.BALL
                ? colliders.getInts(collider, Colliders.OFFSET, scratch).isZero()
                : bodies.getLongs(row, Bodies.SPIN, scratch).isZero();
    }

    /** Whether it stays over the one face that bears it, and well apart from all else. */
    private boolean isClear(int collider) {
        int faces = 0;
        for (int pair = pairs.first(collider); pair != NONE; pair = pairs.next(pair, collider)) {
            int manifold = pairs.get(pair, Pairs.MANIFOLD);
            if (pairs.is(pair, NOT_SCENERY)
                    || (manifold == NONE ? gapAfter(pair) <= Tuning.NEAR_GAP : !bears(pair, manifold))) {
                return false;
            }
            faces += manifold == NONE ? 0 : 1;
        }
        return faces == 1;
    }

    private boolean bears(int pair, int manifold) {
        return pairs.is(pair, Pairs.TOUCHING) && Coasting.bears(manifolds, manifold) && slideLeftAfter(manifold) >= 0;
    }

    /** One less for rounding, so that it stays a lower bound. */
    private long gapAfter(int pair) {
        return pairs.get(pair, Pairs.GAP) + move.along(pairs.getInts(pair, Pairs.NORMAL, scratch)) - 1;
    }

    private long slideLeftAfter(int manifold) {
        return manifolds.get(manifold, Manifolds.SLIDE_LEFT) - move.lengthBound() - 1;
    }

    /** After the last substep: moves those that are still alone. */
    void move() {
        int kept = 0;
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            int collider = bodies.get(row, Bodies.FIRST_COLLIDER);
            if (awake.takeAlone(collider)) {
                moveBody(row);
                followInPairs(collider);
                rows.set(kept++, row);
            }
        }
        rows.setSize(kept);
    }

    private void moveBody(int row) {
        findMove(row);
        bodies.setLongs(row, Bodies.LAST_POSITION, bodies.getLongs(row, Bodies.POSITION, scratch));
        bodies.setLongs(row, Bodies.POSITION, scratch.add(travel));
        bodies.setRotation(row, Bodies.LAST_ROTATION, bodies.getRotation(row, Bodies.ROTATION, rotation));
        if (!bodies.getLongs(row, Bodies.SPIN, scratch).isZero()) {
            scratch.set(scratch.x * substeps, scratch.y * substeps, scratch.z * substeps);
            bodies.setRotation(
                    row, Bodies.ROTATION, Turning.rotate(rotation, scratch).renormalize());
        }
    }

    private void followInPairs(int collider) {
        for (int pair = pairs.first(collider); pair != NONE; pair = pairs.next(pair, collider)) {
            int manifold = pairs.get(pair, Pairs.MANIFOLD);
            if (manifold == NONE) {
                pairs.set(pair, Pairs.GAP, Fixed.saturate(gapAfter(pair)));
            } else {
                manifolds.set(manifold, Manifolds.SLIDE_LEFT, Fixed.saturate(slideLeftAfter(manifold)));
            }
        }
    }
}
