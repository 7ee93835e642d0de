package dev.millistep.internal.query;

import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Table;

/** Which colliders a query sees. It never sees one that is switched off. */
public final class ColliderFilter {
    /** The bits of the layers that it sees. */
    public int layers = -1;

    public boolean skipsSensors;

    /** A body's row, or NONE. */
    public int ignoredBody = Table.NONE;

    boolean sees(Colliders colliders, int collider) {
        return !colliders.is(collider, skipsSensors ? Colliders.ABSENT | Colliders.SENSOR : Colliders.ABSENT)
                && colliders.has(collider, Colliders.LAYER, layers)
                && colliders.body(collider) != ignoredBody;
    }
}
