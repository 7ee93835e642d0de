package dev.millistep.internal.snapshot;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.blueprint.Blueprint;
import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.call.DecodedCall;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Labels;
import dev.millistep.internal.contract.Options;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.FieldValues;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import dev.millistep.internal.state.Traits;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Holds a stranger's snapshot to the contract, once its tables have checked their own structure. Options, bodies and
 * queued commands go through the checks that a game's calls do, and whatever follows from a definition is worked out again.
 */
public final class SnapshotCheck {
    /** The columns that follow from a definition, and that a step never writes. */
    private static final List<Integer> BUILT_BODY_COLUMNS = List.of(
            Bodies.MASS,
            Bodies.DAMPING,
            Bodies.ANGULAR_DAMPING,
            Bodies.GRAVITY_SCALE,
            Bodies.ACCELERATION,
            Bodies.CENTRE,
            Bodies.INERTIA_AXES,
            Bodies.GYRATION,
            Bodies.REACH);

    private static final List<Integer> BUILT_COLLIDER_COLUMNS = List.of(
            Colliders.FLAGS,
            Colliders.LAYER,
            Colliders.HITS,
            Colliders.SHAPE,
            Colliders.HALF,
            Colliders.RADIUS,
            Colliders.OFFSET,
            Colliders.ROTATION,
            Colliders.FRICTION,
            Colliders.RESTITUTION);

    private final State state;
    private final Check check;
    private final FieldStore store;
    private final BodyFactory factory;
    private final IntFunction<BodySpec> redefine;
    private final CallReader calls;
    private final Bodies builtBodies = new Bodies();
    private final Colliders builtColliders = new Colliders();
    private final List<Column> bodyColumns = columnsAt(builtBodies, BUILT_BODY_COLUMNS);
    private final List<Column> colliderColumns = columnsAt(builtColliders, BUILT_COLLIDER_COLUMNS);

    /**
     * Takes the parts of the world that the snapshot was read into.
     *
     * @param redefine reads an entity's row back as a definition, checks that as a game's, and leaves the factory with it
     */
    public SnapshotCheck(
            State state,
            Check check,
            FieldStore store,
            BodyFactory factory,
            IntFunction<BodySpec> redefine,
            CallReader calls) {
        this.state = state;
        this.check = check;
        this.store = store;
        this.factory = factory;
        this.redefine = redefine;
        this.calls = calls;
    }

    private static List<Column> columnsAt(Table table, List<Integer> offsets) {
        return table.schema().columns().stream()
                .filter(column -> offsets.contains(column.offset()))
                .collect(Lists.unmodifiable());
    }

    public void run() {
        checkOptions();
        require(state.entities.aliveCount() <= ContractLimits.MAX_ENTITIES, "it has too many entities");
        state.entities.forEach(this::checkEntity);
        for (int row = 0; row < state.fields.end(); row++) {
            checkField(row);
        }
        checkGeometry();
        checkCommands();
    }

    private void checkGeometry() {
        for (int row = 0; row < state.geometries.end(); row++) {
            require(state.geometries.isUsed(row), "it has a shape that nothing uses");
        }
        Pairs pairs = state.pairs;
        for (int pair = 0; pair < pairs.end(); pair++) {
            int b = pairs.get(pair, Pairs.B);
            boolean hasPart = state.colliders.isSurface(b) && !pairs.is(pair, Pairs.SENSING);
            require(
                    !state.colliders.isSurface(pairs.get(pair, Pairs.A))
                            && (hasPart
                                    ? state.colliders.surface(b).has(pairs.triangle(pair))
                                    : pairs.triangle(pair) == NONE),
                    "a pair has a triangle that is not there");
        }
    }

    private void checkOptions() {
        State fresh = Options.emptyLike(state, check);
        Globals globals = state.globals;
        fresh.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.OVERLOADED, globals.is(Globals.OVERLOADED));
        fresh.globals.setBits(Globals.ROW, Globals.FLAGS, Globals.FAR, globals.is(Globals.FAR));
        fresh.globals.setBits(
                Globals.ROW,
                Globals.FLAGS,
                Globals.SKIPPING,
                globals.is(Globals.SKIPPING) && Traits.of(globals).extended());
        List<Column> options =
                columnsAt(globals, List.of(Globals.FLAGS, Globals.GRAVITY, Globals.BOUNDS, Globals.TICK_RATE));
        requireAlike(options, globals, Globals.ROW, fresh.globals, Globals.ROW);
        require(globals.is(Globals.HAS_GRAVITY) || state.bodies.size() == 0, "it has bodies and no gravity");
    }

    private void checkEntity(int row) {
        long id = state.entities.id(row);
        check.call("fromBytes", Labels.entity(state.entities, row, id));
        String name = state.entities.getText(row, Entities.NAME);
        if (name != null) {
            check.name("name", name);
        }
        int[] blueprint = state.entities.getArray(row, Entities.BLUEPRINT);
        int body = state.entities.get(row, Entities.BODY);
        require((blueprint == null) == (body == NONE), "an entity has colliders and no body, or the reverse");
        if (blueprint == null) {
            return;
        }
        boolean alive = !state.entities.isDestroyed(row);
        require(
                blueprint.length == Blueprint.widthOf(blueprint) * colliderCount(body, alive, blueprint),
                "a body lacks colliders, or has too many");
        BodySpec spec = redefine.apply(row);
        for (Geometry geometry : spec.geometry) {
            if (geometry != null) {
                state.geometries.use(geometry);
            }
        }
        builtBodies.clear();
        builtColliders.clear();
        int built = factory.add(id, spec, builtBodies, builtColliders);
        requireAlike(bodyColumns, alive ? state.bodies : state.graves, body, builtBodies, built);
        int twin = builtBodies.get(built, Bodies.FIRST_COLLIDER);
        for (int own = firstCollider(body, alive); own != NONE; own = state.colliders.next(own)) {
            requireAlike(colliderColumns, state.colliders, own, builtColliders, twin);
            state.colliders.set(own, Colliders.GEOMETRY, builtColliders.get(twin, Colliders.GEOMETRY));
            twin = builtColliders.next(twin);
        }
    }

    private int firstCollider(int body, boolean alive) {
        return alive ? state.bodies.get(body, Bodies.FIRST_COLLIDER) : NONE;
    }

    private int colliderCount(int body, boolean alive, int[] blueprint) {
        int count = 0;
        for (int own = firstCollider(body, alive); own != NONE; own = state.colliders.next(own)) {
            count++;
        }
        return alive ? count : Math.min(ContractLimits.MAX_COLLIDERS, Blueprint.colliderCount(blueprint));
    }

    private void checkField(int row) {
        FieldValues fields = state.fields;
        long owner = fields.getLong(row, FieldValues.OWNER_ID);
        require(owner == FieldValues.GAME || state.entities.find(owner) != NONE, "a field belongs to no entity");
        store.addToCount(owner, 1);
        require(store.count(owner) <= ContractLimits.MAX_KEYS, "an entity has too many fields");
        int type = fields.type(row);
        require(type >= 0 && type <= FieldValues.HIGHEST_TYPE, "a field has no type");
        long number = fields.number(row);
        boolean fits = switch (type) {
            case FieldValues.INT -> number == (int) number;
            case FieldValues.LONG -> true;
            case FieldValues.BOOLEAN -> number == 0 || number == 1;
            case FieldValues.ENTITY ->
                number >= 1 && number <= state.globals.getLong(Globals.ROW, Globals.ENTITIES_MADE);
            default -> number == 0;
        };
        require(
                fits
                        && fields.getText(row, FieldValues.KEY) != null
                        && (fields.getText(row, FieldValues.TEXT) != null) == (type == FieldValues.STRING)
                        && (fields.getArray(row, FieldValues.ARRAY) != null) == (type == FieldValues.INTS),
                "a field does not hold what its type says");
    }

    /** Empties the queue and makes each call again, which must queue the very same row. */
    private void checkCommands() {
        CommandQueue queue = state.commands;
        require(queue.size() <= ContractLimits.MAX_COMMANDS, "it has too many commands");
        CommandQueue claimed = new CommandQueue();
        for (int row = 0; row < queue.size(); row++) {
            Call call = Call.withCode(queue.get(row, CommandQueue.CALL));
            require(call != null && call.isCommand(), "its queue has a call that is not a command");
            claimed.copyRow(claimed.addRow(), queue, row);
        }
        queue.clear();
        List<Column> columns = queue.schema().columns();
        for (int row = 0; row < claimed.size(); row++) {
            DecodedCall call = calls.readQueued(claimed, row);
            if (call.namesTheDead()) {
                queue.copyRow(queue.addRow(), claimed, row);
            } else {
                call.make();
                requireAlike(columns, claimed, row, queue, row);
            }
        }
    }

    private static void requireAlike(List<Column> columns, Table table, int row, Table expected, int expectedRow) {
        for (Column column : columns) {
            for (int at = column.offset(); at < column.offset() + column.width(); at++) {
                if (table.get(row, at) != expected.get(expectedRow, at)) {
                    throw new MalformedException(
                            table.schema().name() + ": " + column.name() + " has an impossible value");
                }
            }
        }
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new MalformedException(fault);
        }
    }
}
