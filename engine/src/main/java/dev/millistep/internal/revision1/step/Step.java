package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.SUBSTEPS;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.resources.Host;
import dev.millistep.internal.revision1.joint.JointSolver;
import dev.millistep.internal.revision1.solver.ContactSolver;
import dev.millistep.internal.revision1.solver.Contacts;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;

/** One tick, as a list of stages. */
final class Step {
    final Roster roster;
    final Workers workers;
    final Sensors sensors;

    private final State state;
    private final Host host;
    private final JointSolver joints;
    private final ContactSolver solver;
    private final PairFinder finder;
    private final Hits hits;
    private final Connector connector;
    private final Sweeper sweeper;
    private final Islands islands;
    private final ParallelFor.Job loadJob = this::load;
    private final ParallelFor.Job accelerateJob = this::accelerate;
    private final ParallelFor.Job moveJob = this::move;
    private final ParallelFor.Job storeJob = this::store;
    private final ParallelFor.Job finishLinksJob = this::finishLinks;
    private final ParallelFor.Job footingJob = this::findFooting;
    private int substep;

    Step(State state, Grid grid, JointSolver joints) {
        this.state = state;
        this.joints = joints;
        host = state.host;
        roster = new Roster(state);
        Contacts contacts = new Contacts(state.work);
        workers = new Workers(state, contacts);
        solver = new ContactSolver(state, contacts, workers.crew);
        finder = new PairFinder(state, grid, joints);
        hits = new Hits(state, roster, contacts);
        connector = new Connector(state, roster, workers, solver, joints, hits);
        sweeper = new Sweeper(state, roster, workers, solver, connector, finder);
        sensors = new Sensors(state, roster, workers.main.gauge);
        islands = new Islands(state, roster, joints);
    }

    /** Takes the rows of the active bodies, in order of id. */
    void run(IntList active) {
        try {
            findPairs(active);
            makeContacts();
            for (substep = 0; substep < SUBSTEPS; substep++) {
                runSubstep();
            }
            collide();
            report();
        } finally {
            workers.crew.dismiss();
        }
    }

    private void findPairs(IntList active) {
        host.begin("broad phase");
        state.work.charge(30L * active.size());
        roster.clear();
        finder.begin();
        for (int i = 0; i < active.size(); i++) {
            roster.enlist(active.get(i));
        }
        IntList changed = workers.run(loadJob, active.size(), Workers.HEAVY);
        for (int i = 0; i < changed.size(); i++) {
            finder.updateGrid(roster.bodies.get(changed.get(i)));
            finder.prune(roster.bodies.get(changed.get(i)));
        }
        // What moves asks first, so that a crowd of new scenery cannot use up the cap before it.
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < changed.size(); i++) {
                Body body = roster.bodies.get(changed.get(i));
                if (body.moves == (pass == 0)) {
                    body.incomplete = !finder.find(body);
                    roster.noteMade(finder.made);
                }
            }
        }
    }

    private void load(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            Body body = roster.bodies.get(i);
            tools.bodyLoader.load(body);
            tools.integrator.measure(body);
            tools.fitter.fit(body, SUBSTEPS, body.moves || body.fresh);
            body.startSlack();
            if (body.boundsChanged || body.fresh) {
                tools.found.add(i);
            }
        }
    }

    private void makeContacts() {
        host.begin("contact set-up");
        solver.clear();
        joints.begin();
        hits.begin();
        sensors.begin();
        connector.connectAll();
        solver.begin(roster.bodies);
        sweeper.begin();
    }

    private void runSubstep() {
        host.begin("integrate");
        workers.run(accelerateJob, roster.bodies.size(), Workers.LIGHT);
        host.begin("solve");
        joints.warmStart();
        joints.solve();
        solver.solve();
        host.begin("sweep");
        sweeper.sweep(substep);
        sensors.follow(substep);
        host.begin("integrate");
        workers.run(moveJob, roster.bodies.size(), Workers.LIGHT);
        host.begin("solve");
        joints.relax();
        solver.relax();
        solver.bounce();
        if (substep < SUBSTEPS - 1) {
            host.begin("sweep");
            sweeper.renewStale();
        }
    }

    private void accelerate(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            integrator.accelerate(roster.bodies.get(i), substep);
        }
    }

    private void move(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            integrator.move(roster.bodies.get(i));
        }
    }

    private void collide() {
        host.begin("narrow phase");
        workers.run(storeJob, roster.bodies.size(), Workers.LIGHT);
        hits.harvestAll();
        IntList arrivals = workers.run(finishLinksJob, roster.links.size(), Workers.HEAVY);
        state.work.charge(2L * roster.links.size());
        for (int i = 0; i < arrivals.size(); i++) {
            hits.addArrival(roster.links.get(arrivals.get(i)));
        }
    }

    private void store(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            tools.integrator.finish(roster.bodies.get(i));
            tools.bodyLoader.store(roster.bodies.get(i));
        }
    }

    private void finishLinks(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            Link link = roster.links.get(i);
            if (!link.sensing && tools.finisher.finish(link)) {
                tools.found.add(i);
            }
        }
    }

    private void report() {
        host.begin("events and sleep");
        hits.publish();
        sensors.publish();
        for (int i = 0; i < roster.links.size(); i++) {
            Footing.offerAsGround(roster.links.get(i));
        }
        if (!workers.run(footingJob, roster.bodies.size(), Workers.LIGHT).isEmpty()) {
            islands.sleepCalmOnes();
        }
        joints.finish();
    }

    private void findFooting(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        boolean maySleep = state.globals.is(Globals.SLEEP_ALLOWED);
        for (int i = from; i < to; i++) {
            Body body = roster.bodies.get(i);
            if (body.isDynamic()) {
                tools.footing.storeGround(
                        body, body.groundLink == Table.NONE ? null : roster.links.get(body.groundLink));
                body.calm = maySleep && tools.footing.countCalm(body);
                if (body.calm && tools.found.isEmpty()) {
                    tools.found.add(i);
                }
            }
        }
    }
}
