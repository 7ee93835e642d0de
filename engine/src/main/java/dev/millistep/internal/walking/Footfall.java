package dev.millistep.internal.walking;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairDistance;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.State;

/**
 * Ends each character's step on its feet. The substeps have moved it as a body without friction, to which steps are walls. Mostly it
 * touches ground afterwards, and there is nothing to do. Otherwise a {@link Stride} finishes its move.
 */
public final class Footfall {
    private final State state;
    private final Characters characters;
    private final Velocities velocities;
    private final AwakeSet awake;
    private final Surroundings surroundings;
    private final Mover mover;
    private final Treads treads;
    private final Stride stride;

    private final Foothold ground = new Foothold();
    private final Foothold last = new Foothold();
    private final Foothold blocker = new Foothold();
    private final Vec3 velocity = new Vec3();
    private final Vec3 carry = new Vec3();
    private final Vec3 shortfall = new Vec3();
    private final Vec3 first = new Vec3();
    private final Vec3 second = new Vec3();

    private RigidBody body;
    private int row;

    /** Nothing has pushed it in this step but ground that does not yield. */
    private boolean undisturbed;

    public Footfall(
            State state, Velocities velocities, AwakeSet awake, PairDistance distance, Surroundings surroundings) {
        this.state = state;
        this.velocities = velocities;
        this.awake = awake;
        this.surroundings = surroundings;
        characters = state.characters;
        mover = new Mover(state.work, awake, distance, surroundings);
        treads = new Treads(state, awake);
        stride = new Stride(state, awake, mover, treads);
        body = awake.still;
    }

    /** Call once the bodies are stored and their pairs measured. */
    public void run() {
        for (int i = 0; i < awake.bodies.size() && characters.size() != 0; i++) {
            body = awake.bodies.get(i);
            row = characters.of(body.row);
            if (row != NONE && body.isDynamic()) {
                land();
            }
        }
    }

    private void land() {
        state.work.charge(Costs.COMMAND);
        mover.begin(body);
        treads.begin(body, row);
        stride.begin(row);
        velocities.get(body.at, velocity);
        characters.getLongs(row, Characters.CARRY, carry);
        characters.getLongs(row, Characters.PACE, stride.pace).limitLength(MAX_SPEED);
        survey();
        boolean stood = characters.isOnGround(row) && (ground.pair != NONE || !isThrown());
        stride.pace.y = 0;
        boolean dropped = stood && ground.pair == NONE && dropToGround();
        undisturbed = isUndisturbed();
        boolean strode = (stood || touchesDown()) && catchUp(stood);
        if (ground.pair == NONE) {
            findWedge();
        } else if (strode || dropped || undisturbed) {
            follow(strode || undisturbed);
        }
        store();
    }

    /** Takes as its ground the most level that it touches. */
    private void survey() {
        ActivePair best = null;
        long most = characters.leastUp(row) - 1L;
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            long up = treads.normalOf(pair, first).y;
            if (pair.touching && up > most) {
                most = up;
                best = pair;
            }
        }
        ground.pair = NONE;
        if (best != null) {
            treads.read(best, ground);
        }
    }

    private boolean isUndisturbed() {
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            if (pair.pushed && (pair.bothDynamic || !bore(pair))) {
                return false;
            }
        }
        return !body.jointed;
    }

    /** For a pair that has pushed. It may have been left behind since. */
    private boolean bore(ActivePair pair) {
        return pair.manifold == NONE ? pair.upwardness(body) >= characters.leastUp(row) : treads.bears(pair);
    }

    private boolean isThrown() {
        return velocity.y - carry.y > stride.pace.length() + (body.jointed ? 0 : Walking.THROWN_BY_HIT);
    }

    /** By how much its level move fell short of its pace, as a length. */
    private Vec3 findShortfall() {
        int substeps = state.globals.rate().substeps;
        return Treads.toLength(shortfall.set(
                (stride.pace.x + carry.x) * substeps - body.travelX,
                0,
                (stride.pace.z + carry.z) * substeps - body.travelZ));
    }

    /** The foothold with which the step began, where its ground has taken that. */
    private Foothold recall() {
        Treads.toLength(last.point
                .set(carry)
                .scale(2L * state.globals.rate().substeps, 1)
                .add(body.start));
        last.point.add(characters.getInts(row, Characters.FOOT, first));
        characters.getInts(row, Characters.GROUND_NORMAL, last.normal);
        last.flags = characters.get(row, Characters.FLAGS);
        return last;
    }

    /** Makes the part of its move that a step has stopped, or that a slope has turned aside as it met that or landed on it. */
    private boolean catchUp(boolean stood) {
        long wanted = positionToLength(stride.pace.length() * state.globals.rate().substeps);
        long lacking = findShortfall().lengthBound();
        boolean stalled = lacking >= wanted * 3 / 4;
        long slight = Math.max(Walking.LEAST_PURCHASE, wanted / Walking.SLIGHT_SHORTFALL_DIVISOR);
        if (undisturbed && (lacking <= slight || ground.pair == NONE)) {
            return false;
        }
        stride.floor.set(ground.pair == NONE ? recall() : ground);
        return (undisturbed || (stood && isAtStep(stalled))) && take(stride.advance(shortfall, stalled));
    }

    /** Whether what has stopped it may be a step. This spares one that leans on a wall any casts. */
    private boolean isAtStep(boolean stalled) {
        if (characters.getInts(row, Characters.LAST_WISH, first).isZero()) {
            return false;
        }
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            if (pair.pushed
                    && !bore(pair)
                    && stride.mayStepOn(pair, stalled)
                    && shortfall.along(treads.normalOf(pair, first)) < 0) {
                if (pair.manifold == NONE) {
                    return true;
                }
                treads.read(pair, blocker);
                if (treads.findTread(blocker, stride.floor)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether one that was in the air has come down on ground, and is not bouncing off it or rising past. */
    private boolean touchesDown() {
        if (ground.pair != NONE) {
            surroundings.surfaceUnder(awake.pairs.get(ground.pair), body, ground.point, first);
            if (first.setDifference(velocity, first).limitLength(MAX_SPEED).along(ground.normal)
                    > Walking.PARTING_SPEED) {
                ground.pair = NONE;
            }
        }
        return ground.pair != NONE;
    }

    /** It has gone over a crest or an edge. A slope may have thrown it up as well as fallen away. */
    private boolean dropToGround() {
        int substeps = state.globals.rate().substeps;
        long risen = Math.max(0, body.travelY - carry.y * substeps);
        long level = Roots.length(body.travelX - carry.x * substeps, 0, body.travelZ - carry.z * substeps);
        stride.floor.set(recall());
        return take(stride.descend(characters.stepHeight(row) + positionToLength(risen + 2 * level), true));
    }

    private boolean take(boolean landed) {
        if (landed) {
            ground.set(stride.floor);
        } else {
            mover.goBack();
            characters.getLongs(row, Characters.PACE, stride.pace).limitLength(MAX_SPEED).y = 0;
        }
        mover.finish();
        return landed;
    }

    /** One that is caught between two steep sides stands on their crease, so that it can jump out. */
    private void findWedge() {
        for (ActivePair one = awake.first(body); one != null; one = awake.next(body, one)) {
            if (one.touching && one.pushed && treads.normalOf(one, first).y > Walking.UPRIGHT && isWedgedOn(one)) {
                treads.read(one, ground);
                ground.normal.set(first);
                ground.flags = Characters.WEDGED;
                return;
            }
        }
    }

    /** Leaves the normal of the crease in {@link #first}. */
    private boolean isWedgedOn(ActivePair one) {
        for (ActivePair other = awake.first(body); other != null; other = awake.next(body, other)) {
            state.work.charge(1);
            treads.normalOf(one, first);
            treads.normalOf(other, second);
            boolean opposed = Fixed.dot(first.x, 0, first.z, second.x, 0, second.z) < 0 && second.y > -Walking.UPRIGHT;
            if (other.touching
                    && other.pushed
                    && opposed
                    && second.setWideCross(first, second).normalize() > 0) {
                first.set(0, ONE, 0).flatten(second).normalize();
                if (first.y >= characters.leastUp(row)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Turns its velocity along its ground. Neither a change of slope nor a step takes any of its pace. */
    private void follow(boolean keepsPace) {
        if (keepsPace) {
            velocity.set(stride.pace).add(carry);
        }
        surroundings.surfaceUnder(awake.pairs.get(ground.pair), body, ground.point, first);
        velocity.y = first.y + Foothold.riseOn(ground.normal, ground.flags, second.setDifference(velocity, first));
        state.bodies.setLongs(body.row, Bodies.VELOCITY, velocity.limitLength(MAX_SPEED));
        velocities.add(body.at, first.setDifference(velocity, velocities.get(body.at, second)));
    }

    private void store() {
        body.groundPair = ground.pair;
        body.groundHeight = Integer.MAX_VALUE;
        characters.setLong(row, Characters.LAST_VY, velocity.y);
        if (ground.pair == NONE) {
            characters.leaveGround(row);
            return;
        }
        int collider = treads.otherCollider(awake.pairs.get(ground.pair));
        characters.setLong(row, Characters.GROUND, state.bodies.id(state.colliders.body(collider)));
        characters.set(row, Characters.GROUND_COLLIDER, state.colliders.get(collider, Colliders.INDEX));
        characters.setInts(row, Characters.GROUND_NORMAL, ground.normal);
        first.setDifference(ground.point, Treads.toLength(body.positionAt(WHOLE, second)));
        characters.setInts(row, Characters.FOOT, first.limitLength(Characters.FARTHEST_FOOT));
        characters.set(
                row, Characters.FLAGS, (characters.get(row, Characters.FLAGS) & Characters.STRIDING) | ground.flags);
    }
}
