package dev.millistep.internal.command;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.State;
import java.util.Objects;

/** What the commands that change a body's colliders, or what they meet, do to their rows. */
final class ColliderCommands {
    static final int EVERY_COLLIDER = -1;

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Revisions revisions;

    ColliderCommands(State state, Revisions revisions) {
        this.state = state;
        this.revisions = revisions;
        bodies = state.bodies;
        colliders = state.colliders;
    }

    void setEnabled(int body, boolean on) {
        if (bodies.is(body, Bodies.DISABLED) == on) {
            bodies.setBits(body, Bodies.FLAGS, Bodies.DISABLED, !on);
            markAbsent(body);
        }
    }

    void setColliderEnabled(int body, int index, boolean on) {
        for (int collider = first(body); collider != NONE; collider = next(collider)) {
            if (isChosen(collider, index) && colliders.is(collider, Colliders.SWITCHED_OFF) == on) {
                colliders.setBits(collider, Colliders.FLAGS, Colliders.SWITCHED_OFF, !on);
                markAbsent(body);
            }
        }
    }

    private void markAbsent(int body) {
        for (int collider = first(body); collider != NONE; collider = next(collider)) {
            boolean absent = bodies.is(body, Bodies.DISABLED) || colliders.is(collider, Colliders.SWITCHED_OFF);
            colliders.setBits(collider, Colliders.FLAGS, Colliders.ABSENT, absent);
        }
        revisions.physics().refresh(body);
    }

    void setLayer(int body, int index, int layer) {
        setFilter(body, index, Colliders.LAYER, 1 << layer);
    }

    void setHits(int body, int index, int mask) {
        setFilter(body, index, Colliders.HITS, mask);
    }

    private void setFilter(int body, int index, int column, int bits) {
        boolean changed = false;
        for (int collider = first(body); collider != NONE; collider = next(collider)) {
            if (isChosen(collider, index) && colliders.get(collider, column) != bits) {
                colliders.set(collider, column, bits);
                changed = true;
            }
        }
        if (changed) {
            revisions.physics().refresh(body);
        }
    }

    void setFriction(int body, int friction) {
        setSurface(body, Entities.FRICTION, Blueprint.OWN_FRICTION, Colliders.FRICTION, friction);
    }

    void setRestitution(int body, int restitution) {
        setSurface(body, Entities.RESTITUTION, Blueprint.OWN_RESTITUTION, Colliders.RESTITUTION, restitution);
    }

    private void setSurface(int body, int entityColumn, int overridden, int colliderColumn, int value) {
        int row = state.entities.find(bodies.id(body));
        if (state.entities.get(row, entityColumn) == value) {
            return;
        }
        state.entities.set(row, entityColumn, value);
        revisions.physics().refresh(body);
        if (colliderColumn == Colliders.FRICTION && bodies.is(body, Bodies.CHARACTER)) {
            return;
        }
        int[] blueprint = Objects.requireNonNull(state.entities.getArray(row, Entities.BLUEPRINT));
        for (int collider = first(body); collider != NONE; collider = next(collider)) {
            if (!Blueprint.has(blueprint, colliders.get(collider, Colliders.INDEX), overridden)) {
                colliders.set(collider, colliderColumn, value);
            }
        }
    }

    void ignorePair(int body, long otherId, boolean ignore) {
        int other = state.entities.bodyOf(otherId);
        if (other != NONE && state.ignoredPairs.put(bodies.id(body), otherId, ignore)) {
            // Either one's pairs include theirs, and a static floor may have thousands more.
            revisions.physics().refresh(bodies.type(body) == Bodies.STATIC ? other : body);
            revisions.physics().wake(other);
        }
    }

    private int first(int body) {
        return bodies.get(body, Bodies.FIRST_COLLIDER);
    }

    private int next(int collider) {
        state.work.charge(Costs.LIST_ITEM);
        return colliders.next(collider);
    }

    private boolean isChosen(int collider, int index) {
        return index == EVERY_COLLIDER || colliders.get(collider, Colliders.INDEX) == index;
    }
}
