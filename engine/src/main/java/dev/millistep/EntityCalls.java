package dev.millistep;

import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.entity.EntityLifecycle;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.state.State;

/** The calls that make an entity from a definition, and destroy one by its handle. */
final class EntityCalls {
    private final State state;
    private final Check check;
    private final BodyDefCheck definitions;
    private final EntityHandles handles;
    private final EntityLifecycle lifecycle;
    private final FieldStore fields;
    private final Journal journal;

    EntityCalls(
            State state,
            Check check,
            BodyDefCheck definitions,
            EntityHandles handles,
            EntityLifecycle lifecycle,
            FieldStore fields,
            Journal journal) {
        this.state = state;
        this.check = check;
        this.definitions = definitions;
        this.handles = handles;
        this.lifecycle = lifecycle;
        this.fields = fields;
        this.journal = journal;
    }

    Entity create(Call call, BodyType type, BodyDef def) {
        BodySpec spec = checked(call, type, def);
        int row = lifecycle.add(def.name(), def.kind(), def.owner(), spec);
        Entity e = handles.ofRow(row);
        def.fields().forEach((key, value) -> e.fields().put(key, value));
        if (spec.hasBody()) {
            Facing facing = def.facing();
            Quaternion turn = def.quaternion();
            lifecycle.addBody(
                    row,
                    spec,
                    def.at().toVec3(),
                    turn == null
                            ? Rotations.fromFacing(facing.yaw(), facing.pitch(), facing.roll(), new Quat())
                            : turn.toQuat(),
                    BodyDefCheck.inPlane(def.velocity(), state.globals).toVec3(),
                    BodyDefCheck.aboutZInPlane(def.angularVelocity(), state.globals)
                            .toVec3());
        }
        if (journal.isHeard()) {
            BodyDefCodec.write(e.id(), def, spec, fields, journal.begin(call));
            journal.end();
        }
        return e;
    }

    private BodySpec checked(Call call, BodyType type, BodyDef def) {
        String label = def.name() == null ? def.kind() : def.name();
        check.call(call.method, label == null ? null : Names.printable(label));
        int alive = state.entities.aliveCount();
        if (alive >= ContractLimits.MAX_ENTITIES) {
            throw check.refuse(
                    "", "the world has " + ContractLimits.MAX_ENTITIES + " live entities, which is the most it may.");
        }
        state.work.admit(alive + 1);
        definitions.entity(def);
        if (type == BodyType.NONE) {
            return definitions.bodiless(def);
        }
        definitions.start(def, type);
        return definitions.build(def, type);
    }

    boolean destroy(Entity e) {
        check.call(Call.DESTROY.method, e);
        handles.requireOwn(e, "e");
        boolean alive = e.isAlive();
        if (alive) {
            lifecycle.destroy(handles.rowOf(e));
        }
        return alive;
    }
}
