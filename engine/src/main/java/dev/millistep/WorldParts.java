package dev.millistep;

import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.command.CommandEffects;
import dev.millistep.internal.command.Commands;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.entity.EntityLifecycle;
import dev.millistep.internal.entity.FieldStore;
import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.entity.JointLifecycle;
import dev.millistep.internal.read.BodyReader;
import dev.millistep.internal.read.Touches;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.snapshot.SnapshotCheck;
import dev.millistep.internal.state.State;
import dev.millistep.internal.timeline.ControlledParts;
import dev.millistep.internal.timeline.WorldTimeline;
import java.util.function.Supplier;

/** Makes the parts that a {@link World} hands its calls to, and gives each the others that it needs. */
final class WorldParts {
    final Check check = ContractException.newCheck();
    final Layers layers;
    final EntityHandles entities;
    final JointHandles joints;
    final Fields gameState;
    final WorldRandom random;
    final EntityCalls entityCalls;
    final JointCalls jointCalls;
    final Commands commands;
    final EventLists events;
    final Queries queries;
    final WorldTimeline timeline;
    final CallDecoder calls;
    final Supplier<SnapshotCheck> snapshotCheck;
    final ControlledParts<Shape> control;

    WorldParts(World world, State state) {
        layers = new Layers(state.layers, check);
        Grid grid = new Grid(state.colliders);
        Revisions revisions = new Revisions(state, grid);
        Journal journal = new Journal();
        Incarnations incarnations = new Incarnations(state);
        Touches touches = new Touches(state, revisions);
        FieldStore fields = new FieldStore(state, check, journal);
        BodyFactory factory = new BodyFactory(state);
        EntityLifecycle lifecycle = new EntityLifecycle(state, revisions, incarnations, fields, factory, journal);
        JointLifecycle jointLifecycle = new JointLifecycle(state, revisions, incarnations, journal);
        CommandEffects effects = new CommandEffects(state, revisions, jointLifecycle);

        entities = new EntityHandles(state, check, incarnations, new BodyReader(state, check, touches), fields, layers);
        joints = new JointHandles(state, check, incarnations, entities);
        gameState = entities.fieldsOf(null);
        random = new WorldRandom(state, check, journal);
        BodyDefCheck definitions = new BodyDefCheck(state, check, layers, entities, factory);
        commands = new Commands(state, check, layers, journal);
        entityCalls = new EntityCalls(state, check, definitions, entities, lifecycle, fields, journal, commands);
        jointCalls = new JointCalls(state, check, entities, joints, jointLifecycle, journal);
        events = new EventLists(state, check, entities, touches);
        queries = new Queries(state, grid, check, layers, entities);
        timeline = new WorldTimeline(
                state,
                revisions,
                check,
                journal,
                incarnations,
                lifecycle,
                commands,
                effects,
                grid::update,
                events::forgetLists);
        calls = new CallDecoder(world, check, layers, entities, joints);
        snapshotCheck = () -> new SnapshotCheck(state, check, fields, factory, definitions::rebuild, calls);
        control = new ControlledParts<>(state, check, journal, calls, timeline, calls::lendShapes);
    }
}
