package dev.millistep.internal.step;

import static dev.millistep.internal.math.Scales.SUBSTEPS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairFinder;
import dev.millistep.internal.joint.JointSolver;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.resources.Host;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import java.util.List;

/** One tick, as a list of stages. */
final class Step {
    private static final int WORK_PER_BODY = 30;

    final AwakeSet awake;
    final Workers workers;
    final Sensors sensors;

    private final State state;
    private final Host host;
    private final ContactCache cache;
    private final PairFinder finder;
    private final ContactSolver solver;
    private final JointCoupling joints;
    private final Tiers tiers = new Tiers();
    private final NarrowPhase narrowPhase;
    private final ContactEventCollector events;
    private final ContactGraph graph;
    private final ContinuousCollision continuous;
    private final Sleep sleep;
    private final Defragmenter defragmenter;

    private final ParallelFor.Job loadJob = this::load;
    private final ParallelFor.Job acceleratePlainJob = this::acceleratePlain;
    private final ParallelFor.Job accelerateJob = this::accelerate;
    private final ParallelFor.Job movePartJob = this::movePart;
    private final ParallelFor.Job planJob = this::plan;
    private final ParallelFor.Job storeJob = this::store;
    private final ParallelFor.Job groundJob = this::storeGround;

    /** The rows of the active bodies that are static. */
    private final IntList scenery = new IntList();

    /** The places of the solid pairs that end the step touching. */
    private final IntList touching = new IntList();

    /** What the shared loops are working on. */
    private int substep;

    private int part;
    private List<RigidBody> tier = tiers.of(0);

    Step(State state, Grid grid, JointSolver jointSolver) {
        this.state = state;
        host = state.host;
        Velocities velocities = new Velocities(state.work);
        Islands islands = new Islands();
        AwakeSet set = new AwakeSet(state, velocities);
        ContactCache contacts = new ContactCache(state.work);
        awake = set;
        cache = contacts;
        workers = new Workers(state, () -> new Worker(state, velocities, set, contacts));
        finder = new PairFinder(state, grid, jointSolver, awake.order);
        solver = new ContactSolver(state, velocities, cache, workers.threads);
        joints = new JointCoupling(state, jointSolver, awake, velocities, workers.main.integrator);
        narrowPhase = new NarrowPhase(state, awake, workers, solver);
        events = new ContactEventCollector(state, awake, workers.main.ground);
        sensors = new Sensors(state, awake, workers.main.distance);
        graph = new ContactGraph(
                state, velocities, awake, workers, cache, solver, narrowPhase, islands, tiers, events, joints);
        continuous = new ContinuousCollision(state, velocities, awake, workers, finder, solver, graph, sensors);
        sleep = new Sleep(state, velocities, awake, islands, joints);
        defragmenter = new Defragmenter(state, awake);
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
            workers.threads.dismiss();
        }
    }

    /** Call when the tables are no longer as the last step left them, commands aside. */
    void forgetContacts() {
        cache.forgetAll();
        awake.order.forget();
    }

    private void findPairs(IntList active) {
        host.begin("broad phase");
        state.work.charge((long) WORK_PER_BODY * active.size());
        awake.clear();
        finder.begin();
        scenery.clear();
        for (int i = 0; i < active.size(); i++) {
            int row = active.get(i);
            if (state.bodies.type(row) == Bodies.STATIC) {
                scenery.add(row);
            } else {
                awake.enlist(row);
            }
        }
        IntList changed = workers.run(loadJob, awake.bodies.size(), Workers.HEAVY);
        for (int i = 0; i < changed.size(); i++) {
            finder.updateGrid(awake.bodies.get(changed.get(i)).row);
            finder.prune(awake.bodies.get(changed.get(i)).row);
        }
        for (int i = 0; i < scenery.size(); i++) {
            finder.prune(scenery.get(i));
        }
        // What moves asks first, so that a crowd of new scenery cannot use up the cap before it.
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < changed.size(); i++) {
                RigidBody body = awake.bodies.get(changed.get(i));
                if (body.moves == (pass == 0)) {
                    body.incomplete = !finder.find(body.row);
                }
            }
        }
        for (int i = 0; i < scenery.size(); i++) {
            findPairsOfScenery(scenery.get(i));
        }
    }

    /** A static body is active when it is new or has been changed. Most of a level is near nothing, and takes no further part. */
    private void findPairsOfScenery(int row) {
        Bodies bodies = state.bodies;
        boolean complete = !bodies.is(row, Bodies.FRESH) || finder.find(row);
        boolean alone = complete && bodies.get(row, Bodies.FIRST_JOINT) == NONE;
        for (int c = bodies.get(row, Bodies.FIRST_COLLIDER); c != NONE && alone; c = state.colliders.next(c)) {
            alone = state.pairs.first(c) == NONE;
        }
        if (alone) {
            bodies.setBits(row, Bodies.FLAGS, Bodies.ACTIVE | Bodies.FRESH, false);
        } else {
            RigidBody body = awake.enlist(row);
            workers.main.bodyLoader.load(body);
            body.incomplete = !complete;
        }
    }

    private void load(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.bodies(i, from, to);
            RigidBody body = awake.bodies.get(i);
            tools.bodyLoader.load(body);
            if (tools.bounds.fitCourse(body) || body.fresh) {
                tools.found.add(i);
            }
        }
    }

    private void makeContacts() {
        host.begin("contact set-up");
        joints.begin();
        events.begin();
        continuous.begin();
        graph.build();
        sensors.begin();
    }

    private void runSubstep() {
        pushPlain();
        for (int stiffness = 1; stiffness < Tiers.COUNT; stiffness++) {
            if (!tiers.of(stiffness).isEmpty()) {
                pushStiff(stiffness);
            }
        }
        host.begin("integrate");
        IntList restless = workers.run(planJob, awake.bodies.size(), Workers.LIGHT);
        host.begin("sweep");
        continuous.run(substep, restless);
        sensors.followAll(substep);
        host.begin("solve");
        joints.relax();
        for (int stiffness = 0; stiffness < Tiers.COUNT; stiffness++) {
            solver.relax(stiffness);
        }
        if (substep < SUBSTEPS - 1) {
            continuous.renewOutrun();
        }
    }

    /** The first half of a substep for the bodies that do not divide it. */
    private void pushPlain() {
        host.begin("integrate");
        workers.threads.run(acceleratePlainJob, awake.bodies.size(), Workers.LIGHT);
        host.begin("solve");
        joints.solve();
        solver.push(0);
    }

    /** All of a substep for the bodies of one stiffness, up to their last move. */
    private void pushStiff(int stiffness) {
        tier = tiers.of(stiffness);
        for (part = 0; part < 1 << stiffness; part++) {
            workers.threads.run(accelerateJob, tier.size(), Workers.LIGHT);
            solver.push(stiffness);
            if (part + 1 < 1 << stiffness) {
                workers.threads.run(movePartJob, tier.size(), Workers.LIGHT);
                solver.relax(stiffness);
            }
        }
    }

    private void acceleratePlain(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            awake.prefetch.kicks(i, from, to);
            RigidBody body = awake.bodies.get(i);
            if (body.moves && body.stiffness == 0 && !body.coasting) {
                integrator.accelerate(body, substep, 0);
            }
        }
    }

    private void accelerate(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            integrator.accelerate(tier.get(i), substep, part);
        }
    }

    private void movePart(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            integrator.movePart(tier.get(i), part);
        }
    }

    private void plan(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.bodies(i, from, to);
            RigidBody body = awake.bodies.get(i);
            if (body.moves && tools.integrator.plan(body, substep)) {
                tools.found.add(i);
            }
        }
    }

    private void collide() {
        host.begin("narrow phase");
        events.harvestAll(solver);
        workers.run(storeJob, awake.bodies.size(), Workers.LIGHT);
        narrowPhase.finish();
    }

    private void store(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            workers.get(worker).bodyLoader.store(awake.bodies.get(i));
        }
    }

    private void report() {
        host.begin("events and sleep");
        touching.clear();
        for (int i = 0; i < awake.pairs.size(); i++) {
            awake.prefetch.pairs(i, 0, awake.pairs.size());
            ActivePair pair = awake.pairs.get(i);
            if (!pair.sensing && (pair.touching || pair.pushed)) {
                report(pair);
            }
        }
        events.publish();
        sensors.publish();
        workers.run(groundJob, awake.bodies.size(), Workers.LIGHT);
        if (state.globals.is(Globals.SLEEP_ALLOWED)) {
            sleep.run(touching);
        }
        joints.finish();
        if (defragmenter.run()) {
            forgetContacts();
        }
    }

    private void report(ActivePair pair) {
        Ground.offer(pair);
        if (pair.touching) {
            touching.add(pair.index);
            if (!pair.wasTouching && !pair.pushed) {
                events.addArrival(pair);
            }
        }
    }

    private void storeGround(int from, int to, int worker) {
        for (int i = from; i < to; i++) {
            awake.prefetch.grounds(i, from, to);
            RigidBody body = awake.bodies.get(i);
            if (body.isDynamic()) {
                workers.get(worker)
                        .ground
                        .store(body, body.groundPair == NONE ? null : awake.pairs.get(body.groundPair));
            }
        }
    }
}
