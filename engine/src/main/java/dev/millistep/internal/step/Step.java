package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairFinder;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.resources.Host;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.walking.Footfall;
import java.util.List;

/** One tick, as a list of stages. */
final class Step {
    private static final int WORK_PER_BODY = 30;

    final AwakeSet awake;
    final Workers workers;
    final Sensors sensors;
    final JointSolver joints;

    private final State state;
    private final Host host;
    private final ContactCache cache;
    final PairFinder finder;
    private final ContactSolver solver;

    private final Tiers tiers = new Tiers();
    private final Velocities velocities;
    private final Coasting coasting;
    final LoneCoasting lone;
    private final NarrowPhase narrowPhase;
    private final ContactEventCollector events;
    private final ContactGraph graph;
    private final ContinuousCollision continuous;
    private final Footfall footfall;
    private final Sleep sleep;
    private final Defragmenter defragmenter;

    private final ParallelFor.Job loadJob = this::load;
    private final ParallelFor.Job accelerateJob = this::accelerate;
    private final ParallelFor.Job acceleratePartJob = this::acceleratePart;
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

    Step(State state, Grid grid) {
        this.state = state;
        host = state.host;
        Velocities numbers = new Velocities(state.work);
        velocities = numbers;
        Islands islands = new Islands();
        AwakeSet set = new AwakeSet(state, velocities);
        ContactCache contacts = new ContactCache(state.work);
        awake = set;
        cache = contacts;
        workers = new Workers(state, () -> new Worker(state, numbers, set, contacts));
        finder = new PairFinder(state, grid, awake.order);
        solver = new ContactSolver(state, velocities, workers.threads);
        coasting = new Coasting(state, awake, workers.main.integrator);
        lone = new LoneCoasting(state, awake, workers.main.bounds);
        joints = new JointSolver(state, velocities, awake, solver, workers.main.integrator);
        narrowPhase = new NarrowPhase(state, awake, workers, solver);
        events = new ContactEventCollector(state, awake, workers.main.ground);
        sensors = new Sensors(state, awake, workers.main.distance);
        graph = new ContactGraph(
                state,
                velocities,
                awake,
                workers,
                cache,
                solver,
                narrowPhase,
                islands,
                tiers,
                coasting,
                events,
                joints);
        continuous = new ContinuousCollision(state, velocities, awake, workers, finder, solver, joints, graph, sensors);
        Relocation relocation = new Relocation(state, awake, workers, finder, narrowPhase, sensors);
        footfall = new Footfall(state, velocities, awake, workers.main.distance, relocation);
        sleep = new Sleep(state, velocities, awake, islands, joints);
        defragmenter = new Defragmenter(state, awake);
    }

    /** Takes the rows of the active bodies, in order of id. */
    void run(IntList active) {
        velocities.rate = state.globals.rate();
        try {
            findPairs(active);
            makeContacts();
            for (substep = 0; substep < velocities.rate.substeps; substep++) {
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
        lone.begin();
        scenery.clear();
        boolean allFresh = active.size() == state.bodies.size();
        for (int i = 0; i < active.size(); i++) {
            int row = active.get(i);
            allFresh = allFresh && state.bodies.is(row, Bodies.FRESH);
            if (state.bodies.type(row) == Bodies.STATIC) {
                scenery.add(row);
            } else if (!lone.offer(row)) {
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
            findPairsOfScenery(scenery.get(i), allFresh);
        }
    }

    /**
     * A static body is active when it is new or has been changed. Most of a level is near nothing, and takes no further part.
     * When the whole world is new, all that a solid one can meet looks for it anyway.
     */
    private void findPairsOfScenery(int row, boolean allFresh) {
        Bodies bodies = state.bodies;
        boolean complete = !bodies.is(row, Bodies.FRESH) || (allFresh && !hasSensor(row)) || finder.find(row);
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

    private boolean hasSensor(int body) {
        int c = state.bodies.get(body, Bodies.FIRST_COLLIDER);
        while (c != NONE && !state.colliders.is(c, Colliders.SENSOR)) {
            c = state.colliders.next(c);
        }
        return c != NONE;
    }

    private void load(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.bodies(i, from, to);
            RigidBody body = awake.bodies.get(i);
            tools.bodyLoader.load(body);
            if (tools.bounds.fitCourse(body, velocities.rate) || body.fresh) {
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
        coasting.planned = substep + 1;
        joints.hard.endSeparating();
        host.begin("sweep");
        continuous.run(substep, restless);
        sensors.followAll(substep);
        host.begin("solve");
        joints.relaxMild();
        for (int stiffness = 0; stiffness < Tiers.COUNT; stiffness++) {
            solver.relax(stiffness);
        }
        joints.relaxHard();
        if (substep < velocities.rate.substeps - 1) {
            continuous.renewOutrun();
        }
    }

    /** Speeds up every body, and makes the first pass for those that do not divide the substep. */
    private void pushPlain() {
        joints.hard.refresh();
        host.begin("integrate");
        workers.threads.run(accelerateJob, awake.bodies.size(), Workers.LIGHT);
        host.begin("solve");
        joints.push();
        solver.push(0);
    }

    /** All of a substep for the bodies of one stiffness, up to their last move. */
    private void pushStiff(int stiffness) {
        tier = tiers.of(stiffness);
        for (part = 0; part < 1 << stiffness; part++) {
            if (part > 0) {
                workers.threads.run(acceleratePartJob, tier.size(), Workers.LIGHT);
            }
            solver.push(stiffness);
            if (part + 1 < 1 << stiffness) {
                workers.threads.run(movePartJob, tier.size(), Workers.LIGHT);
                solver.relax(stiffness);
            }
        }
    }

    private void accelerate(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            if (velocities.isChanging(i)) {
                integrator.prepare(awake.bodies.get(i), substep, 0);
            }
        }
        velocities.accelerate(from, to);
    }

    private void acceleratePart(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            RigidBody body = tier.get(i);
            integrator.prepare(body, substep, part);
            velocities.accelerate(body.index, body.index + 1);
        }
    }

    private void movePart(int from, int to, int worker) {
        Integrator integrator = workers.get(worker).integrator;
        for (int i = from; i < to; i++) {
            integrator.movePart(tier.get(i), part);
        }
    }

    private void plan(int from, int to, int worker) {
        long elapsed = velocities.rate.elapsed(substep + 1);
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.bodies(i, from, to);
            if (awake.bodies.get(i).moves && tools.integrator.plan(awake.bodies.get(i), elapsed)) {
                tools.found.add(i);
            }
        }
    }

    private void collide() {
        host.begin("narrow phase");
        lone.move();
        events.harvestAll(solver);
        workers.run(storeJob, awake.bodies.size(), Workers.LIGHT);
        narrowPhase.finish();
        footfall.run();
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
            report(i, narrowPhase.outcome(i));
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

    private void report(int pair, int outcome) {
        if ((outcome & NarrowPhase.TOUCHING) != 0) {
            touching.add(pair);
        }
        if ((outcome & NarrowPhase.LEVEL) != 0) {
            Ground.offer(awake.pairs.get(pair));
        }
        if ((outcome & NarrowPhase.ARRIVED) != 0) {
            events.addArrival(awake.pairs.get(pair));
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
