package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Strays;
import org.jspecify.annotations.Nullable;

/** Makes entities, destroys them, and forgets them once no event can name them. */
final class Lifecycle {
    private static final int WORK_PER_ENTITY = 200;
    private static final int WORK_PER_COLLIDER = 200;
    private static final int WORK_PER_ROW_REMOVED = 16;

    private final Internals world;
    private final State state;
    private final Entities entities;
    private final Bodies bodies;
    private final Vec3 vector = new Vec3();
    private final Quat rotation = new Quat();
    private final IntList strays = new IntList();
    private final IntList.Order byId;

    Lifecycle(Internals world) {
        this.world = world;
        state = world.state;
        entities = state.entities;
        bodies = state.bodies;
        byId = (a, b) -> Long.compare(bodies.id(a), bodies.id(b));
    }

    Entity create(Call call, BodyType type, BodyDef def) {
        String label = def.name() == null ? def.kind() : def.name();
        world.check.call(call.method, label == null ? null : Names.printable(label));
        if (entities.aliveCount() >= Limits.MAX_ENTITIES) {
            throw world.check.refuse(
                    "", "the world has " + Limits.MAX_ENTITIES + " live entities, which is the most it may.");
        }
        world.control.admit(entities.aliveCount() + 1);
        world.definitions.entity(def);
        int[] blueprint = null;
        if (type == BodyType.NONE) {
            world.definitions.bodiless(def);
        } else {
            world.definitions.start(def, type);
            blueprint = world.definitions.build(def, type);
        }
        state.work.charge(
                WORK_PER_ENTITY + (long) WORK_PER_COLLIDER * def.colliders().size());
        int row = addEntity(def, blueprint);
        if (blueprint != null) {
            addBody(row, type, def, blueprint);
        }
        if (world.journal.isHeard()) {
            DefinitionCodec.write(world, entities.id(row), def, blueprint, world.journal.begin(call));
            world.journal.end();
        }
        return world.entities.ofRow(row);
    }

    private int addEntity(BodyDef def, int @Nullable [] blueprint) {
        long id = state.globals.getLong(Globals.ROW, Globals.ENTITIES_MADE) + 1;
        state.globals.setLong(Globals.ROW, Globals.ENTITIES_MADE, id);
        int row = entities.addRow();
        entities.setLong(row, Entities.ID, id);
        entities.setText(row, Entities.NAME, def.name());
        entities.setText(row, Entities.KIND, def.kind());
        entities.set(row, Entities.OWNER, def.owner());
        entities.setLong(row, Entities.BORN, state.globals.tick());
        entities.set(row, Entities.FRICTION, def.friction());
        entities.set(row, Entities.RESTITUTION, def.restitution());
        entities.set(row, Entities.LOWER_FRICTION, def.frictionCombine() == FrictionCombine.MIN ? 1 : 0);
        entities.setArray(row, Entities.BLUEPRINT, blueprint);
        entities.set(row, Entities.BODY, NONE);
        entities.setLong(row, Entities.INCARNATION, world.entities.newIncarnation());
        entities.index(row);
        def.fields().forEach((key, value) -> world.fields.put(id, key, value));
        return row;
    }

    private void addBody(int row, BodyType type, BodyDef def, int[] blueprint) {
        int body = world.bodyFactory.add(entities.id(row), type, def, blueprint, bodies, state.colliders);
        entities.set(row, Entities.BODY, body);
        Facing facing = def.facing();
        Rotations.fromFacing(facing.yaw(), facing.pitch(), facing.roll(), rotation);
        world.origins.place(
                body, Origins.position(def.at().x(), def.at().y(), def.at().z(), vector), rotation);
        if (type == BodyType.KINEMATIC) {
            bodies.setRotation(body, Bodies.NEXT_ROTATION, rotation);
        }
        Vec v = world.definitions.inPlane(def.velocity());
        bodies.setLongs(
                body,
                Bodies.VELOCITY,
                vector.set(Scales.velocity(v.x()), Scales.velocity(v.y()), Scales.velocity(v.z())));
        Vec w = world.definitions.aboutZInPlane(def.angularVelocity());
        bodies.setLongs(body, Bodies.SPIN, vector.set(Scales.spin(w.x()), Scales.spin(w.y()), Scales.spin(w.z())));
        world.revisions.physics().added(body);
    }

    boolean destroy(Entity e) {
        world.check.call(Call.DESTROY.method, e);
        world.entities.requireOwn(e, "e");
        if (!e.isAlive()) {
            return false;
        }
        state.work.charge(WORK_PER_ENTITY);
        destroy(world.entities.rowOf(e));
        world.journal.begin(Call.DESTROY).signed(e.id());
        world.journal.end();
        return true;
    }

    /** For a recorded call: only one that destroyed something is ever recorded. */
    void destroyLive(Entity e) {
        world.check.call(Call.DESTROY.method, e);
        world.entities.live(e, "e");
        destroy(e);
    }

    private void destroy(int row) {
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
        int grave = state.graves.addRow();
        state.graves.copyRow(grave, bodies, body);
        state.graves.set(grave, Bodies.FIRST_COLLIDER, NONE);
        entities.setArray(row, Entities.BLUEPRINT, Definitions.blueprintOf(state, row));
        int rowsBefore = state.rowCount();
        world.revisions.physics().removing(body);
        state.ignoredPairs.removeAllOf(entities.id(row));
        for (int collider = bodies.get(body, Bodies.FIRST_COLLIDER); collider != NONE; ) {
            int next = colliders.next(collider);
            colliders.removeRow(collider);
            collider = next;
        }
        bodies.removeRow(body);
        entities.set(row, Entities.BODY, grave);
        state.work.charge((long) WORK_PER_ROW_REMOVED * Math.max(0, rowsBefore - state.rowCount()));
    }

    private void forget(int row) {
        world.fields.removeAll(entities.id(row));
        int grave = entities.get(row, Entities.BODY);
        if (grave != NONE) {
            state.graves.removeRow(grave);
        }
        entities.remove(row);
    }

    /** Call as a step begins. What was destroyed before the last step had its exits reported by that one. */
    void forgetTheLongDead() {
        long lastTick = state.globals.tick() - 1;
        for (int row = entities.destroyedAt(lastTick); row != NONE; row = entities.destroyedAt(lastTick)) {
            forget(row);
        }
    }

    /** Call when a step has been counted. */
    void destroyStrays() {
        state.strays.clear();
        if (!state.globals.is(Globals.BOUNDED)) {
            return;
        }
        strays.clear();
        for (int i = 0; i < world.revisions.physics().movedCount(); i++) {
            int body = world.revisions.physics().moved(i);
            if (bodies.type(body) == Bodies.DYNAMIC && isOutOfBounds(body)) {
                strays.add(body);
            }
        }
        strays.sort(byId);
        for (int i = 0; i < strays.size(); i++) {
            long id = bodies.id(strays.get(i));
            state.strays.setLong(state.strays.addRow(), Strays.ID, id);
            destroy(entities.find(id));
        }
    }

    private boolean isOutOfBounds(int body) {
        world.origins.read(body, vector);
        for (int axis = 0; axis < 3; axis++) {
            if (vector.get(axis) < state.globals.get(Globals.ROW, Globals.BOUNDS + axis)
                    || vector.get(axis) > state.globals.get(Globals.ROW, Globals.BOUNDS + 3 + axis)) {
                return true;
            }
        }
        return false;
    }
}
