package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.broadphase.Grid;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Physics;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Pairs;
import dev.millistep.internal.state.State;
import dev.millistep.internal.walking.Gait;
import java.util.function.IntConsumer;

/** The newest physics revision: keeps the list of active bodies between steps, and runs a {@link Step} over them. */
public final class Simulation implements Physics {
    private final Grid grid;

    private final State state;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Pairs pairs;
    private final Step step;
    private final Gait gait;
    private final IntConsumer waker = this::wake;
    private final IntList.Order byId;
    private final Vec3 vector = new Vec3();
    private final Quat rotation = new Quat();

    /** Every body that has the ACTIVE flag. Until a step tidies it, it may also hold dead rows and repeats. */
    private final IntList active = new IntList();

    private final IntConsumer activeAdder = active::add;

    /** The bodies of the step that is running, or of one that was cut short. */
    private final IntList stepping = new IntList();

    public Simulation(State state, Grid grid) {
        this.state = state;
        bodies = state.bodies;
        colliders = state.colliders;
        pairs = state.pairs;
        this.grid = grid;

        step = new Step(state, grid);
        gait = new Gait(state);
        byId = (a, b) -> Long.compare(bodies.id(a), bodies.id(b));
    }

    @Override
    public void step() {
        gait.wakeCarried(waker);
        tidyActive();
        stepping.takeAll(active);
        gait.begin(stepping);
        step.run(stepping);
        active.takeAll(stepping);
        for (int i = 0; i < step.awake.bodies.size(); i++) {
            carryOver(step.awake.bodies.get(i));
        }
        for (int i = 0; i < step.joints.count(); i++) {
            if (step.joints.isBroken(i)) {
                free(step.joints.bodyOf(i, true).row);
                free(step.joints.bodyOf(i, false).row);
            }
        }
    }

    /** For an end of a joint that has gone. A dynamic one may now fall, and collide with the other. */
    private void free(int body) {
        if (body != NONE && bodies.type(body) == Bodies.DYNAMIC) {
            refresh(body);
        }
    }

    @Override
    public void skip() {
        tidyActive();
        step.awake.bodies.clear();
        step.lone.rows.clear();
        state.contacts.clear();
        step.sensors.publishExits();
        state.joints.removeBroken();
        state.work.charge(active.size());
        for (int i = 0; i < active.size(); i++) {
            holdStill(active.get(i));
            gait.lapse(active.get(i));
        }
    }

    private void holdStill(int body) {
        if (bodies.type(body) == Bodies.KINEMATIC
                && (differ(body, Bodies.POSITION, Bodies.NEXT_POSITION, 6)
                        || differ(body, Bodies.ROTATION, Bodies.NEXT_ROTATION, 4))) {
            bodies.setLongs(body, Bodies.POSITION, bodies.getLongs(body, Bodies.NEXT_POSITION, vector));
            bodies.setRotation(body, Bodies.ROTATION, bodies.getRotation(body, Bodies.NEXT_ROTATION, rotation));
            refresh(body);
        }
        bodies.setLongs(body, Bodies.LAST_POSITION, bodies.getLongs(body, Bodies.POSITION, vector));
        bodies.setRotation(body, Bodies.LAST_ROTATION, bodies.getRotation(body, Bodies.ROTATION, rotation));
        bodies.setLongs(body, Bodies.FORCED_VELOCITY, vector.clear());
        bodies.setLongs(body, Bodies.FORCED_SPIN, vector);
        // Queries must find what has jumped.
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER);
                c != NONE && bodies.is(body, Bodies.FRESH);
                c = colliders.next(c)) {
            step.workers.main.bounds.wrap(c);
            grid.update(c);
        }
    }

    private boolean differ(int body, int column, int other, int ints) {
        for (int i = 0; i < ints; i++) {
            if (bodies.get(body, column + i) != bodies.get(body, other + i)) {
                return true;
            }
        }
        return false;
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
            active.sortNearlySorted(byId);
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
    private void carryOver(RigidBody body) {
        boolean stays = (body.moves && !body.asleep) || body.incomplete;
        int flags = bodies.get(body.row, Bodies.FLAGS);
        int next = (flags & ~(Bodies.ACTIVE | Bodies.FRESH | Bodies.SLEEPING | Bodies.UNIFORM | Bodies.HARD))
                | (body.hardIsland != NONE ? Bodies.HARD : 0)
                | (body.uniform && stays ? Bodies.UNIFORM : 0)
                | (stays ? Bodies.ACTIVE : body.asleep ? Bodies.SLEEPING : 0)
                | (body.incomplete ? Bodies.FRESH : 0);
        if (!body.moves) {
            next &= ~Bodies.GROUNDED;
        }
        if (next != flags) {
            bodies.set(body.row, Bodies.FLAGS, next);
        }
        if (stays && (flags & Bodies.ACTIVE) == 0) {
            active.add(body.row);
        }
    }

    @Override
    public void added(int body) {
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            step.workers.main.bounds.wrap(c);
        }
        step.finder.updateGrid(body);
        refresh(body);
    }

    @Override
    public void changed(int body) {
        wakeTouching(body);
        for (int joint = state.joints.first(body); joint != NONE; joint = state.joints.next(joint, body)) {
            free(state.joints.other(joint, body));
        }
        step.finder.remake(body);
        added(body);
    }

    @Override
    public void removing(int body) {
        wakeTouching(body);
        for (int joint = state.joints.first(body); joint != NONE; joint = state.joints.first(body)) {
            int other = state.joints.other(joint, body);
            state.joints.remove(joint);
            free(other);
        }
        for (int c = bodies.get(body, Bodies.FIRST_COLLIDER); c != NONE; c = colliders.next(c)) {
            for (int pair = pairs.first(c); pair != NONE; pair = pairs.first(c)) {
                if (pairs.is(pair, Pairs.SENSING)) {
                    step.sensors.endBetweenSteps(pair);
                }
                step.awake.order.noteChange(pair);
                state.manifolds.removeOf(pair);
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
        bodies.setBits(body, Bodies.FLAGS, Bodies.UNIFORM, false);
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
                if (pairs.is(pair, Pairs.TOUCHING)
                        && !pairs.is(pair, Pairs.SENSING)
                        && bodies.type(other) == Bodies.DYNAMIC) {
                    wake(other);
                }
            }
        }
    }

    @Override
    public void resume() {
        step.forgetContacts();
        for (int body = 0; body < bodies.end(); body++) {
            active.add(body);
        }
        tidyActive();
    }

    @Override
    public Pairs pairs() {
        return pairs;
    }

    @Override
    public void restored() {
        step.forgetContacts();
        active.takeAll(stepping);
        state.forEachRestored(bodies, activeAdder);
        tidyActive();
    }

    @Override
    public int movedCount() {
        return step.awake.bodies.size() + step.lone.rows.size();
    }

    @Override
    public int moved(int index) {
        int loaded = step.awake.bodies.size();
        return index < loaded ? step.awake.bodies.get(index).row : step.lone.rows.get(index - loaded);
    }
}
