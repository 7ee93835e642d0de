package dev.millistep.internal.step;

import dev.millistep.internal.body.BodyLoader;
import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.FatBounds;
import dev.millistep.internal.collision.ManifoldWriter;
import dev.millistep.internal.collision.PairDistance;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactLoader;
import dev.millistep.internal.state.State;

/** One thread's tools. They hold nothing from one item of a loop to the next, except for a list of finds. */
final class Worker {
    final Integrator integrator;
    final BodyLoader bodyLoader;
    final FatBounds bounds;
    final PairDistance distance;
    final ManifoldWriter manifoldWriter;
    final ContactLoader contactLoader;
    final Ground ground;

    /** The items of the last shared loop that need something done by the stepping thread. */
    final IntList found = new IntList();

    Worker(State state, Velocities velocities, AwakeSet awake, ContactCache cache) {
        integrator = new Integrator(velocities, new SurfaceDrag(awake, velocities));
        bodyLoader = new BodyLoader(state, velocities, integrator);
        bounds = new FatBounds(state);
        distance = new PairDistance(state);
        manifoldWriter = new ManifoldWriter(state, cache, distance);
        contactLoader = new ContactLoader(state, velocities, cache);
        ground = new Ground(state, velocities);
    }
}
