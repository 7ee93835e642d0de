package dev.millistep.internal.revision1.step;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.revision1.solver.ContactLoader;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.State;

/** One thread's tools. They hold nothing from one item of a loop to the next, except for a list of finds. */
final class Worker {
    final BodyLoader bodyLoader;
    final Integrator integrator;
    final Fitter fitter;
    final Gauge gauge;
    final PointFinder points;
    final ContactLoader contactLoader;
    final LinkFinisher finisher;
    final Striker striker;
    final Footing footing;

    /** The items of the last shared loop that need something done by the stepping thread. */
    final IntList found = new IntList();

    Worker(State state, Contacts contacts) {
        integrator = new Integrator(contacts);
        bodyLoader = new BodyLoader(state);
        fitter = new Fitter(state);
        gauge = new Gauge(state);
        points = new PointFinder(state, gauge);
        contactLoader = new ContactLoader(state);
        footing = new Footing(state);
        finisher = new LinkFinisher(state, points, contacts, contactLoader);
        striker = new Striker(state, gauge, points);
    }
}
