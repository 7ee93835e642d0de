package dev.millistep.internal.read;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;

/** Reads what a body touches now from its pairs. */
public final class Touches {
    /** Hears of one pair of colliders that touch. */
    public interface Visitor {
        /** The normal has length 1000, and points from the other body to the one that was asked about. */
        void touches(int otherBody, int normalX, int normalY, int normalZ);
    }

    /** The least y of a ground's normal: the cosine of 45 degrees. */
    private static final int GROUND_NORMAL_Y = 707;

    private final State state;
    private final Colliders colliders;
    private final Revisions revisions;

    public Touches(State state, Revisions revisions) {
        this.state = state;
        this.revisions = revisions;
        colliders = state.colliders;
    }

    /** Visits the pairs in no useful order. */
    public void forEach(int body, Visitor visitor) {
        Pairs pairs = revisions.physics().pairs();
        for (int own = state.bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (touches(pairs, pair)) {
                    visitor.touches(
                            colliders.body(pairs.other(pair, own)),
                            normal(pairs, pair, own, 0),
                            normal(pairs, pair, own, 1),
                            normal(pairs, pair, own, 2));
                }
            }
        }
    }

    /** The row of what a body touches with the most upward normal, if that is ground, or NONE. It writes the normal. */
    int findGround(int body, Vec3 normal) {
        int[] ground = {NONE};
        forEach(body, (other, x, y, z) -> {
            boolean wins = ground[0] == NONE
                    || y > normal.y
                    || (y == normal.y && state.bodies.id(other) < state.bodies.id(ground[0]));
            if (y >= GROUND_NORMAL_Y && wins) {
                ground[0] = other;
                normal.set(x, y, z);
            }
        });
        return ground[0];
    }

    /** Whether a body that is not dynamic has something under it. */
    boolean touchesGround(int body) {
        Pairs pairs = revisions.physics().pairs();
        for (int own = state.bodies.get(body, Bodies.FIRST_COLLIDER); own != NONE; own = colliders.next(own)) {
            for (int pair = pairs.first(own); pair != NONE; pair = pairs.next(pair, own)) {
                if (touches(pairs, pair) && normal(pairs, pair, own, 1) >= GROUND_NORMAL_Y) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean touches(Pairs pairs, int pair) {
        state.work.charge(Costs.LIST_ITEM);
        return pairs.is(pair, Pairs.TOUCHING) && !pairs.is(pair, Pairs.SENSING);
    }

    /** A component of the normal that points at one of a pair's colliders. */
    private static int normal(Pairs pairs, int pair, int collider, int axis) {
        int towardsA = Scales.readDirection(pairs.get(pair, Pairs.NORMAL + axis));
        return pairs.get(pair, Pairs.A) == collider ? towardsA : -towardsA;
    }
}
