package dev.millistep.internal.entity;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.shape.GeometryBytes;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Strays;
import org.jspecify.annotations.Nullable;

/** Adds entities to the tables, destroys them, and forgets them once no event can name them. */
public final class EntityLifecycle {
    private final State state;
    private final Entities entities;
    private final Bodies bodies;
    private final Revisions revisions;
    private final Incarnations incarnations;
    private final FieldStore fields;
    private final BodyFactory factory;
    private final Journal journal;
    private final Origins origins;
    private final Vec3 vector = new Vec3();
    private final IntList strays = new IntList();
    private final IntList.Order byId;

    public EntityLifecycle(
            State state,
            Revisions revisions,
            Incarnations incarnations,
            FieldStore fields,
            BodyFactory factory,
            Journal journal) {
        this.state = state;
        this.revisions = revisions;
        this.incarnations = incarnations;
        this.fields = fields;
        this.factory = factory;
        this.journal = journal;
        entities = state.entities;
        bodies = state.bodies;
        origins = new Origins(bodies);
        byId = (a, b) -> Long.compare(bodies.id(a), bodies.id(b));
    }

    /** Adds an entity with no fields, and returns its row. If the spec has a body, call {@link #addBody} next. */
    public int add(@Nullable String name, @Nullable String kind, int owner, BodySpec spec) {
        state.work.charge(Costs.ENTITY + (long) Costs.COLLIDER * Blueprint.colliderCount(spec.blueprint));
        useGeometry(spec);
        long id = state.globals.getLong(Globals.ROW, Globals.ENTITIES_MADE) + 1;
        state.globals.setLong(Globals.ROW, Globals.ENTITIES_MADE, id);
        int row = entities.addRow();
        entities.setLong(row, Entities.ID, id);
        entities.setText(row, Entities.NAME, name);
        entities.setText(row, Entities.KIND, kind);
        entities.set(row, Entities.OWNER, owner);
        entities.setLong(row, Entities.BORN, state.globals.tick());
        entities.set(row, Entities.FRICTION, spec.friction);
        entities.set(row, Entities.RESTITUTION, spec.restitution);
        entities.set(row, Entities.LOWER_FRICTION, spec.lowerFriction ? 1 : 0);
        entities.setArray(row, Entities.BLUEPRINT, spec.hasBody() ? spec.blueprint : null);
        entities.set(row, Entities.BODY, NONE);
        entities.setLong(row, Entities.INCARNATION, incarnations.next());
        entities.index(row);
        return row;
    }

    private void useGeometry(BodySpec spec) {
        for (Geometry geometry : spec.geometry) {
            if (geometry != null && state.geometries.use(geometry)) {
                journal.tell(listener -> listener.usesShape(geometry.id, () -> GeometryBytes.toBytes(geometry)));
            }
        }
    }

    private void releaseGeometry(int row) {
        int[] blueprint = entities.getArray(row, Entities.BLUEPRINT);
        for (int i = 0; blueprint != null && i < Blueprint.colliderCount(blueprint); i++) {
            String geometry = Blueprint.geometryId(blueprint, i);
            if (geometry != null) {
                state.geometries.release(geometry);
            }
        }
    }

    /** Changes a live entity's body to what the {@link BodyFactory} last gathered, which has as many colliders. */
    public void changeBody(int row, BodySpec spec) {
        state.work.charge(Costs.ENTITY + (long) Costs.COLLIDER * Blueprint.colliderCount(spec.blueprint));
        useGeometry(spec);
        releaseGeometry(row);
        entities.setArray(row, Entities.BLUEPRINT, spec.blueprint);
        new BodyChange(state, entities.get(row, Entities.BODY)).make(spec, factory);
        revisions.physics().changed(entities.get(row, Entities.BODY));
        journal.tell(WorldListener::changesBody);
    }

    /** Gives an entity the body that the {@link BodyFactory} last gathered. The vectors are in contract units. */
    public void addBody(int row, BodySpec spec, Vec3 at, Quat rotation, Vec3 velocity, Vec3 spin) {
        int body = factory.add(entities.id(row), spec, bodies, state.colliders);
        entities.set(row, Entities.BODY, body);
        if (spec.walks) {
            state.characters.put(body, spec.stepHeight, spec.maxSlope);
        }
        origins.place(body, Origins.position(at.x, at.y, at.z, vector), rotation);
        if (spec.type == Bodies.KINEMATIC) {
            bodies.setRotation(body, Bodies.NEXT_ROTATION, rotation);
        }
        vector.set(Scales.velocity(velocity.x), Scales.velocity(velocity.y), Scales.velocity(velocity.z));
        bodies.setLongs(body, Bodies.VELOCITY, vector);
        bodies.setLongs(body, Bodies.SPIN, vector.set(Scales.spin(spin.x), Scales.spin(spin.y), Scales.spin(spin.z)));
        revisions.physics().added(body);
    }

    /** Destroys a live entity for a game, and tells the listeners. */
    public void destroy(int row) {
        long id = entities.id(row);
        state.work.charge(Costs.ENTITY);
        kill(row);
        journal.begin(Call.DESTROY).signed(id);
        journal.end();
    }

    private void kill(int row) {
        long tick = state.globals.tick();
        int body = entities.get(row, Entities.BODY);
        if (body != NONE) {
            bury(row, body);
        }
        entities.markDestroyed(row, tick);
        if (entities.getLong(row, Entities.BORN) == tick) {
            // It has never been through a step, so no event can name it.
            forget(row);
        }
    }

    private void bury(int row, int body) {
        Colliders colliders = state.colliders;
        state.characters.removeOf(body);
        int grave = state.graves.addRow();
        state.graves.copyRow(grave, bodies, body);
        state.graves.set(grave, Bodies.FIRST_COLLIDER, NONE);
        entities.setArray(row, Entities.BLUEPRINT, Blueprint.of(state, row));
        int rowsBefore = state.rowCount();
        revisions.physics().removing(body);
        state.ignoredPairs.removeAllOf(entities.id(row));
        for (int collider = bodies.get(body, Bodies.FIRST_COLLIDER); collider != NONE; ) {
            int next = colliders.next(collider);
            colliders.removeRow(collider);
            collider = next;
        }
        bodies.removeRow(body);
        entities.set(row, Entities.BODY, grave);
        state.work.charge(Costs.ROW_REMOVED, Math.max(0, rowsBefore - state.rowCount()));
    }

    private void forget(int row) {
        fields.removeAll(entities.id(row));
        releaseGeometry(row);
        int grave = entities.get(row, Entities.BODY);
        if (grave != NONE) {
            state.graves.removeRow(grave);
        }
        entities.remove(row);
    }

    /** Call as a step begins. What was destroyed before the last step had its exits reported by that one. */
    public void forgetTheLongDead() {
        long lastTick = state.globals.tick() - 1;
        for (int row = entities.destroyedAt(lastTick); row != NONE; row = entities.destroyedAt(lastTick)) {
            forget(row);
        }
    }

    /** Call when a step has been counted. */
    public void destroyStrays() {
        state.strays.clear();
        if (!state.globals.is(Globals.BOUNDED)) {
            return;
        }
        strays.clear();
        for (int i = 0; i < revisions.physics().movedCount(); i++) {
            int body = revisions.physics().moved(i);
            if (bodies.type(body) == Bodies.DYNAMIC && isOutOfBounds(body)) {
                strays.add(body);
            }
        }
        strays.sort(byId);
        for (int i = 0; i < strays.size(); i++) {
            long id = bodies.id(strays.get(i));
            state.strays.setLong(state.strays.addRow(), Strays.ID, id);
            kill(entities.find(id));
        }
    }

    private boolean isOutOfBounds(int body) {
        origins.read(body, vector);
        for (int axis = 0; axis < 3; axis++) {
            if (vector.get(axis) < state.globals.get(Globals.ROW, Globals.BOUNDS + axis)
                    || vector.get(axis) > state.globals.get(Globals.ROW, Globals.BOUNDS + 3 + axis)) {
                return true;
            }
        }
        return false;
    }
}
