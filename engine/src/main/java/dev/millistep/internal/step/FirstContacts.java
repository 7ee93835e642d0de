package dev.millistep.internal.step;

import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/** The contacts with which a step starts. They are listed first, and loaded once their islands and colours are known. */
final class FirstContacts {
    private final Colliders colliders;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final Workers workers;
    private final ContactCache cache;
    private final ContactSolver solver;
    private final JointSolver joints;
    private final Stiffness stiffness;
    private final Overlaps overlaps = new Overlaps();
    private final ParallelFor.Job loadJob = this::load;

    /** The places of their pairs. */
    private final IntList places = new IntList();

    FirstContacts(
            State state,
            AwakeSet awake,
            Workers workers,
            ContactCache cache,
            ContactSolver solver,
            JointSolver joints,
            Stiffness stiffness) {
        colliders = state.colliders;
        manifolds = state.manifolds;
        this.awake = awake;
        this.workers = workers;
        this.cache = cache;
        this.solver = solver;
        this.joints = joints;
        this.stiffness = stiffness;
    }

    void clear() {
        places.clear();
        solver.clear();
    }

    void add(ActivePair pair) {
        long load = stiffness.measure(pair, limitSlack(pair));
        joints.noteLoad(pair.a, load);
        joints.noteLoad(pair.b, load);
        places.add(pair.index);
        solver.announce(pair.a, pair.b, manifolds.pointCount(pair.manifold));
    }

    /** Keeps a pair's bodies within what its points can describe. Returns its thickness. */
    int limitSlack(ActivePair pair) {
        int thickness = pair.thickness(colliders);
        pair.limitSlide(manifolds, colliders);
        pair.limitSlack(thickness / Tuning.MAX_DEPTH_DIVISOR, ContinuousCollision.safeWobble(pair, thickness));
        return thickness;
    }

    /** Once all have been added: stiffens their islands, and gives each contact to the solver. */
    void load(Tiers tiers) {
        if (stiffness.decide(tiers, joints.hard)) {
            for (int i = 0; i < places.size(); i++) {
                solver.setStiffness(i, awake.pairs.get(places.get(i)).a.stiffness);
            }
        }
        joints.judge(true);
        solver.layOut();
        cache.reserve(manifolds.end());
        IntList special = workers.run(loadJob, places.size(), Workers.LIGHT);
        for (int i = 0; i < special.size(); i++) {
            ActivePair pair = awake.pairs.get(places.get(special.get(i)));
            ContactConstraint contact = cache.of(pair.manifold);
            if (!contact.isInLanes()) {
                solver.add(contact);
            }
            overlaps.add(pair, contact);
        }
        overlaps.finish();
        solver.begin();
    }

    private void load(int from, int to, int worker) {
        Worker tools = workers.get(worker);
        for (int i = from; i < to; i++) {
            awake.prefetch.contacts(places, i, from, to, cache);
            ActivePair pair = awake.pairs.get(places.get(i));
            ContactConstraint contact = pair.attach(cache);
            if (!solver.load(i, contact, tools.contactLoader) || contact.separation > 0) {
                tools.found.add(i);
            }
            if (!pair.wasTouching) {
                tools.contactLoader.noteApproach(contact);
            }
        }
    }
}
