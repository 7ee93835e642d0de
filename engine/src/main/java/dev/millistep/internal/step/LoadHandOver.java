package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Manifolds;

/**
 * Warm starts across a seam. A body that leaves one tile of a floor takes its load to the next, where it would otherwise
 * drop for a substep and be caught unevenly, which steers a rolling wheel.
 */
final class LoadHandOver {
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final Vec3 normal = new Vec3();
    private final Vec3 arm = new Vec3();
    private final Vec3 scratch = new Vec3();

    LoadHandOver(Manifolds manifolds, AwakeSet awake) {
        this.manifolds = manifolds;
        this.awake = awake;
    }

    /** Takes a pair that is about to lose its manifold, once all contacts are stored. */
    void passOn(ActivePair pair) {
        long load = pair.b.isStill() && pair.a.isDynamic() ? manifolds.load(pair.manifold) : 0;
        int heir = load == 0 ? NONE : nearestOnSamePlane(pair);
        if (heir == NONE) {
            return;
        }
        for (int i = 0; i < manifolds.pointCount(heir); i++) {
            int at = Manifolds.IMPULSES + i;
            manifolds.set(heir, at, Fixed.saturate(manifolds.get(heir, at) + load / manifolds.pointCount(heir)));
        }
    }

    private int nearestOnSamePlane(ActivePair pair) {
        manifolds.getInts(pair.manifold, Manifolds.NORMAL, normal);
        manifolds.getInts(pair.manifold, Manifolds.FRICTION_ARM, arm);
        int nearest = NONE;
        long least = pair.a.thickness / Tuning.HAND_OVER_DIVISOR;
        for (ActivePair other = awake.first(pair.a); other != null; other = awake.next(pair.a, other)) {
            int manifold = other.manifold;
            if (other != pair
                    && other.b.isStill()
                    && other.touching
                    && manifold != NONE
                    && manifolds.getInts(manifold, Manifolds.NORMAL, scratch).along(normal) > Tuning.SAME_PLANE) {
                long apart = manifolds
                        .getInts(manifold, Manifolds.FRICTION_ARM, scratch)
                        .subtract(arm)
                        .lengthBound();
                if (apart < least) {
                    least = apart;
                    nearest = manifold;
                }
            }
        }
        return nearest;
    }
}
