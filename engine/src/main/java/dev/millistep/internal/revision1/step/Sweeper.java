package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.SUBSTEPS;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.revision1.solver.Contact;
import dev.millistep.internal.revision1.solver.ContactSolver;
import dev.millistep.internal.revision1.solver.Mover;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.State;

/**
 * Continuous collision. Before bodies move, each planned move is held against the body's bounds and the planes of its
 * watched links. A plane that may be crossed is swept; a hit makes a contact at the time of impact and is solved, and
 * the moves that this changes are looked at again. A body that stays within its slack costs one comparison.
 */
final class Sweeper {
    /** When one body in so many is restless, reading all links in order is quicker than following each body's list. */
    private static final int SCAN_FROM = 8;

    private final State state;
    private final Roster roster;
    private final Workers workers;
    private final ContactSolver solver;
    private final Connector connector;
    private final PairFinder finder;
    private final ParallelFor.Job planJob = this::plan;
    private final ParallelFor.Job scanJob = this::scan;
    private final ParallelFor.Job screenJob = this::screen;

    /** The bodies whose moves are in doubt, and their links. */
    private final IntList restless = new IntList();

    private final IntList doubtful = new IntList();

    /** The links that hit or outran their points in this round, and those that have outrun them in this substep. */
    private final IntList found = new IntList();

    private final IntList stale = new IntList();
    private int substep;
    private int round;

    Sweeper(State state, Roster roster, Workers workers, ContactSolver solver, Connector connector, PairFinder finder) {
        this.state = state;
        this.roster = roster;
        this.workers = workers;
        this.solver = solver;
        this.connector = connector;
        this.finder = finder;
    }

    void begin() {
        round = 0;
        stale.clear();
    }

    /** Plans every body's move, and leaves them all safe to make. */
    void sweep(int newSubstep) {
        substep = newSubstep;
        restless.clear();
        restless.takeAll(workers.run(planJob, roster.bodies.size(), Workers.LIGHT));
        int rounds = 0;
        do {
            examineRestless();
            solver.settle(++rounds < Tuning.SWEEP_ROUNDS);
            collectDisturbed();
        } while (!restless.isEmpty() && rounds < Tuning.SWEEP_ROUNDS);
        for (int i = 0; i < restless.size(); i++) {
            stopIfUnsafe(roster.bodies.get(restless.get(i)));
        }
    }

    private void plan(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            Body body = roster.bodies.get(i);
            if (body.moves) {
                tools.integrator.plan(body);
                if (body.exceedsSlack(substep)) {
                    tools.found.add(i);
                }
            }
        }
    }

    private void collectDisturbed() {
        restless.clear();
        for (Mover mover = solver.disturbances.poll(); mover != null; mover = solver.disturbances.poll()) {
            Body body = (Body) mover;
            workers.main.integrator.measure(body);
            if (body.exceedsSlack(substep)) {
                restless.add(body.index);
            }
        }
    }

    private void examineRestless() {
        if (restless.isEmpty()) {
            return;
        }
        round++;
        for (int i = 0; i < restless.size(); i++) {
            Body body = roster.bodies.get(restless.get(i));
            body.restlessIn = round;
            if (!body.hasRoom()) {
                makeRoom(body);
            }
        }
        found.clear();
        if (restless.size() * SCAN_FROM > roster.bodies.size()) {
            state.work.charge(roster.links.size());
            found.takeAll(workers.run(scanJob, roster.links.size(), Workers.LIGHT));
        } else {
            listDoubtful();
            IntList places = workers.run(screenJob, doubtful.size(), Workers.LIGHT);
            for (int i = 0; i < places.size(); i++) {
                found.add(doubtful.get(places.get(i)));
            }
        }
        for (int i = 0; i < found.size(); i++) {
            followUp(found.get(i));
        }
        workers.chargeMeasures();
    }

    private void makeRoom(Body body) {
        body.boundsChanged = false;
        workers.main.fitter.fit(body, SUBSTEPS - substep, false);
        if (body.boundsChanged) {
            finder.updateGrid(body);
            body.incomplete |= !finder.find(body);
            for (int i = 0; i < finder.made.size(); i++) {
                roster.linkMade(finder.made.get(i));
            }
            connector.spread(true);
        }
    }

    /** A link between two restless bodies is listed by its first. */
    private void listDoubtful() {
        doubtful.clear();
        for (int i = 0; i < restless.size(); i++) {
            Body body = roster.bodies.get(restless.get(i));
            for (Link link = roster.firstLink(body); link != null; link = roster.nextLink(body, link)) {
                if (link.a == body || link.a.restlessIn != round) {
                    doubtful.add(link.index);
                }
            }
        }
        state.work.charge(2L * doubtful.size());
    }

    private void scan(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            Link link = roster.links.get(i);
            if ((link.a.restlessIn == round || link.b.restlessIn == round) && !link.sensing && isFound(link, tools)) {
                tools.found.add(i);
            }
        }
    }

    private void screen(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            if (isFound(roster.links.get(doubtful.get(i)), tools)) {
                tools.found.add(i);
            }
        }
    }

    private static boolean isFound(Link link, Worker tools) {
        return link.solved ? link.glancing || link.outrunsPoints() : link.leastGap() < 0 && tools.striker.sweep(link);
    }

    private void followUp(int index) {
        Link link = roster.links.get(index);
        Striker striker = workers.main.striker;
        if (!link.solved) {
            strike(link);
            if (link.glancing || link.outrunsPoints()) {
                noteStale(link);
            }
            return;
        }
        noteStale(link);
        if (link.glancing) {
            connector.drop(link);
            if (striker.sweep(link)) {
                strike(link);
            }
        } else if (striker.sinksOnCurve(link, solver.contacts.get(link.contact))) {
            connector.drop(link);
            if (striker.describeHit(link)) {
                strike(link);
            }
        }
    }

    private void noteStale(Link link) {
        if (!link.stale) {
            link.stale = true;
            stale.add(link.index);
        }
    }

    private void strike(Link link) {
        Contact contact = connector.giveContact(link);
        connector.loadContact(link, link.hitFraction);
        connector.spread(true);
        solver.strike(contact);
    }

    private boolean hits(Link link) {
        return workers.main.gauge.sweep(link, -Tuning.TOUCH_GAP);
    }

    private void stopIfUnsafe(Body body) {
        boolean unsafe = !body.hasRoom();
        for (Link link = roster.firstLink(body); link != null && !unsafe; link = roster.nextLink(body, link)) {
            unsafe = (!link.solved || link.glancing)
                    && link.b.isStill()
                    && link.leastGap() < -Tuning.TOUCH_GAP
                    && hits(link);
        }
        if (unsafe && body.isDynamic()) {
            body.stop();
            body.measureMove();
            body.nextWobble = 0;
        }
    }

    /** After a substep, finds new points for the contacts that have outrun theirs. */
    void renewStale() {
        for (int i = 0; i < stale.size(); i++) {
            Link link = roster.links.get(stale.get(i));
            link.stale = false;
            link.glancing = false;
            connector.renew(link);
        }
        stale.clear();
        workers.chargeMeasures();
    }
}
