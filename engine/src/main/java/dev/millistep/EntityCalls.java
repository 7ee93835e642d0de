package dev.millistep;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.command.Commands;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.entity.EntityLifecycle;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that make an entity from a definition, change what its body is made of, and destroy it. */
final class EntityCalls {
    private final State state;
    private final Check check;
    private final BodyDefCheck definitions;
    private final EntityHandles handles;
    private final EntityLifecycle lifecycle;
    private final FieldStore fields;
    private final Journal journal;
    private final Commands commands;

    EntityCalls(
            State state,
            Check check,
            BodyDefCheck definitions,
            EntityHandles handles,
            EntityLifecycle lifecycle,
            FieldStore fields,
            Journal journal,
            Commands commands) {
        this.state = state;
        this.check = check;
        this.definitions = definitions;
        this.handles = handles;
        this.lifecycle = lifecycle;
        this.fields = fields;
        this.journal = journal;
        this.commands = commands;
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

    void setType(Entity e, BodyType type) {
        int row = rowOfBody(Call.SET_TYPE, e);
        BodySpec spec = definitions.retyped(row, Objects.requireNonNull(type, "type"));
        if (type != BodyDefCodec.typeOf(state, row)) {
            int[] kept = type == BodyType.DYNAMIC ? null : BodyDefCodec.dynamicValues(state, row);
            state.entities.setArray(row, Entities.DYNAMIC_VALUES, kept);
            lifecycle.changeBody(row, spec);
            commands.dropUnfit(state.entities.get(row, Entities.BODY));
        }
        journal.begin(Call.SET_TYPE).signed(e.id()).signed(type.code());
        journal.end();
    }

    void setShape(Entity e, int collider, Shape shape, int x, int y, int z) {
        int row = rowOfBody(Call.SET_SHAPE, e);
        BodySpec spec = definitions.reshaped(row, collider, shape, x, y, z);
        if (!Arrays.equals(spec.blueprint, Blueprint.of(state, row))) {
            lifecycle.changeBody(row, spec);
        }
        ByteWriter out = journal.begin(Call.SET_SHAPE).signed(e.id()).signed(collider);
        ColliderCodec.writeShape(shape, out);
        out.signed(x).signed(y).signed(z);
        journal.end();
    }

    /** Checks the arguments of a {@link #setShape}, and returns the solid that it would make. */
    Solid tryShape(Entity e, int collider, Shape shape, int x, int y, int z) {
        check.call("hasRoom", e);
        handles.liveBody(e, "e");
        int row = handles.rowOf(e);
        return definitions.placed(row, definitions.reshaped(row, collider, shape, x, y, z), collider);
    }

    void setCharacter(Entity e, @Nullable CharacterDef character) {
        int row = rowOfBody(Call.SET_CHARACTER, e);
        BodySpec spec = definitions.walking(row, character);
        lifecycle.changeBody(row, spec);
        commands.dropUnfit(state.entities.get(row, Entities.BODY));
        ByteWriter out = journal.begin(Call.SET_CHARACTER).signed(e.id());
        out.signed(spec.walks ? 1 : 0).signed(spec.stepHeight).signed(spec.maxSlope);
        journal.end();
    }

    /** Starts on a call, and returns the row in the entities of one that must have a live body. */
    private int rowOfBody(Call call, Entity e) {
        handles.target(call, e);
        return handles.rowOf(e);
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
