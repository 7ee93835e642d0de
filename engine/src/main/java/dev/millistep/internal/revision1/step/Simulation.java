package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.physics.Physics;
import dev.millistep.internal.revision1.joint.JointSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import java.util.function.IntConsumer;

/** The physics of one world, and all that the rest of the engine calls of it. Bodies are named by their rows. */
public final class Simulation implements Physics {
    private final Grid grid;
    private final JointSolver joints;

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Revision1Pairs pairs;
    private final Step step;
    private final IntList.Order byId;
    private final IntConsumer refresher = this::refresh;

    /** Every body that has the ACTIVE flag. Until a step tidies it, it may also hold dead rows and repeats. */
    private final IntList active = new IntList();

    private final IntConsumer activeAdder = active::add;

    /** The bodies of the step that is running, or of one that was cut short. */
    private final IntList stepping = new IntList();

    public Simulation(State state, Grid grid) {
        this.state = state;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.revision1Pairs;
        this.grid = grid;
        joints = new JointSolver(state);
        step = new Step(state, grid, joints);
        byId = (a, b) -> Long.compare(bodies.id(a), bodies.id(b));
    }

    @Override
    public void step() {
        tidyActive();
        stepping.takeAll(active);
        step.run(stepping);
        stepping.clear();
        for (int i = 0; i < movedCount(); i++) {
            carryOver(step.roster.bodies.get(i));
        }
        joints.forEachFreedBody(refresher);
    }

    private void tidyActive() {
        int kept = 0;
        boolean sorted = true;
        for (int i = 0; i < active.size(); i++) {
            int body = active.get(i);
            if (bodies.isLive(body) && bodies.is(body, Bodies.ACTIVE)) {
                sorted &= kept == 0 || byId.compare(active.get(kept - 1), body) < 0;
                active.set(kept++, body);
            }
        }
        active.setSize(kept);
        if (!sorted) {
            active.sort(byId);
            kept = 1;
            for (int i = 1; i < active.size(); i++) {
                if (active.get(i) != active.get(kept - 1)) {
                    active.set(kept++, active.get(i));
                }
            }
            active.setSize(kept);
        }
    }

    /** A kinematic body that has moved stays for one more step, which brings its velocity back to 0. */
    private void carryOver(Body body) {
        boolean stays = (body.moves && !body.asleep) || body.incomplete;
        int flags = bodies.get(body.row, Bodies.FLAGS);
        int next = (flags & ~(Bodies.ACTIVE | Bodies.FRESH | Bodies.SLEEPING))
                | (stays ? Bodies.ACTIVE : body.asleep ? Bodies.SLEEPING : 0)
                | (body.incomplete ? Bodies.FRESH : 0);
        if (!body.moves) {
            next &= ~Bodies.GROUNDED;
        }
        if (next != flags) {
            bodies.set(body.row, Bodies.FLAGS, next);
        }
        if (stays) {
            active.add(body.row);
        }
    }

    @Override
    public void added(int body) {
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            step.workers.main.fitter.wrap(c);
            grid.update(c);
        }
        refresh(body);
    }

    @Override
    public void removing(int body) {
        wakeTouching(body);
        joints.removing(body, refresher);
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            for (int pair = pairs.first(c); pair != NONE; pair = pairs.first(c)) {
                if (pairs.is(pair, Revision1Pairs.SENSING)) {
                    step.sensors.endBetweenSteps(pair);
                }
                pairs.remove(pair);
            }
            grid.remove(c);
        }
        // A world that creates and destroys without stepping must not grow.
        if (active.size() > 2 * bodies.size() + Long.SIZE) {
            tidyActive();
        }
    }

    @Override
    public void wake(int body) {
        if (bodies.get(body, Bodies.CALM_TICKS) != 0) {
            bodies.set(body, Bodies.CALM_TICKS, 0);
        }
        if (!bodies.is(body, Bodies.ACTIVE)) {
            bodies.setBits(body, Bodies.FLAGS, Bodies.ACTIVE, true);
            active.add(body);
        }
    }

    @Override
    public void refresh(int body) {
        wake(body);
        if (!bodies.is(body, Bodies.FRESH)) {
            bodies.setBits(body, Bodies.FLAGS, Bodies.FRESH, true);
            wakeTouching(body);
        }
    }

    private void wakeTouching(int body) {
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            for (int pair = pairs.first(c); pair != NONE; pair = pairs.next(pair, c)) {
                int other = colliders.body(pairs.other(pair, c));
                if (pairs.is(pair, Revision1Pairs.TOUCHING)
                        && !pairs.is(pair, Revision1Pairs.SENSING)
                        && bodies.type(other) == Bodies.DYNAMIC) {
                    wake(other);
                }
            }
        }
    }

    @Override
    public void resume() {
        for (int body = 0; body < bodies.end(); body++) {
            active.add(body);
        }
        tidyActive();
    }

    @Override
    public Revision1Pairs pairs() {
        return pairs;
    }

    @Override
    public void restored() {
        step.roster.forgetPairs();
        active.takeAll(stepping);
        state.forEachRestored(bodies, activeAdder);
        tidyActive();
    }

    @Override
    public int movedCount() {
        return step.roster.bodies.size();
    }

    @Override
    public int moved(int index) {
        return step.roster.bodies.get(index).row;
    }
}
