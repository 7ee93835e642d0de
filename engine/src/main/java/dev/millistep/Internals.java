package dev.millistep;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.State;

/** The parts of one world, which {@link World} and the handles delegate to. Each may use those made before it at once. */
final class Internals {
    final State state = new State();
    final Grid grid = new Grid(state.colliders);
    final Revisions revisions = new Revisions(state, grid);
    final Check check = new Check();
    final Journal journal = new Journal();
    final Layers layers = new Layers(state.layers, check);
    final Registry entities = new Registry(this);
    final Origins origins = new Origins(state.bodies);
    final Origins graveOrigins = new Origins(state.graves);
    final BodyReads reads = new BodyReads(this);
    final FieldStore fields = new FieldStore(this);
    final Fields gameState = new Fields(this, null);
    final WorldRandom random = new WorldRandom(this);
    final DefinitionCheck definitions = new DefinitionCheck(this);
    final BodyFactory bodyFactory = new BodyFactory(state);
    final Lifecycle lifecycle = new Lifecycle(this);
    final Commands commands = new Commands(this);
    final JointRegistry joints = new JointRegistry(this);
    final JointCalls jointCalls = new JointCalls(this);
    final Events events = new Events(this);
    final Queries queries = new Queries(this);
    final Timeline timeline = new Timeline(this);
    final Controls control = new Controls(this);
}
