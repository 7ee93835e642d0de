package dev.millistep.internal.revisions;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Canonical;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** Moves a world's tables to a later physics revision. */
public final class Migration {
    private Migration() {}

    /**
     * Revision 2 keeps pairs differently from 1. Each keeps its age and whether it touches or overlaps, so that
     * no event is repeated, and its points keep their impulses, so that stacks do not sag. The next step measures them again.
     */
    public static void toRevision2(State state) {
        Revision1Pairs old = state.revision1Pairs;
        Pairs pairs = state.pairs;
        for (int collider = 0; collider < state.colliders.end(); collider++) {
            if (state.colliders.isLive(collider)) {
                state.colliders.set(collider, Colliders.FIRST_PAIR, Table.NONE);
            }
        }
        Vec3 vector = new Vec3();
        for (int from : new Canonical(state, old).rows()) {
            int flags = old.get(from, Pairs.FLAGS) & (Pairs.SENSING | Pairs.TOUCHING | Pairs.ENDED);
            flags |= isDynamic(state, old.get(from, Pairs.A)) && isDynamic(state, old.get(from, Pairs.B))
                    ? Pairs.BOTH_DYNAMIC
                    : 0;
            int pair =
                    pairs.add(old.getLong(from, Pairs.SERIAL), old.get(from, Pairs.A), old.get(from, Pairs.B), flags);
            pairs.setInts(pair, Pairs.NORMAL, old.getInts(from, Pairs.NORMAL, vector));
            pairs.set(pair, Pairs.GAP, old.get(from, Pairs.GAP));
            if (!old.is(from, Pairs.SENSING) && old.get(from, Revision1Pairs.POINT_COUNT) > 0) {
                copyPoints(old, from, state.manifolds, state.manifolds.add(pair));
            }
        }
        old.clear();
        state.globals.set(Globals.ROW, Globals.REVISION, 2);
    }

    private static boolean isDynamic(State state, int collider) {
        return state.bodies.type(state.colliders.body(collider)) == Bodies.DYNAMIC;
    }

    private static void copyPoints(Revision1Pairs old, int from, Manifolds manifolds, int to) {
        Vec3 vector = new Vec3();
        int count = old.get(from, Revision1Pairs.POINT_COUNT);
        manifolds.set(to, Manifolds.POINT_COUNT, count);
        manifolds.setInts(to, Manifolds.NORMAL, old.getInts(from, Pairs.NORMAL, vector));
        for (int i = 0; i < count; i++) {
            manifolds.setInts(to, Manifolds.ARMS + 3 * i, old.getInts(from, Revision1Pairs.POINT_ARMS + 3 * i, vector));
            manifolds.setLong(
                    to, Manifolds.GAPS + 2 * i, Scales.lengthToPosition(old.get(from, Revision1Pairs.POINT_GAPS + i)));
            manifolds.set(to, Manifolds.IMPULSES + i, Math.max(0, old.get(from, Revision1Pairs.POINT_IMPULSES + i)));
        }
        manifolds.set(to, Manifolds.MEAN_LOAD, Fixed.saturate(manifolds.load(to)));
    }
}
