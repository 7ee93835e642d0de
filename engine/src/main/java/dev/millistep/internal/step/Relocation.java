package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.collision.PairFinder;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.State;
import dev.millistep.internal.walking.Surroundings;

/** Keeps a character's bounds, pairs and sensors true while it is moved after the last substep. */
final class Relocation implements Surroundings {
    private final Bodies bodies;
    private final AwakeSet awake;
    private final Workers workers;
    private final PairFinder finder;
    private final NarrowPhase narrowPhase;
    private final Sensors sensors;
    private final Vec3 position = new Vec3();

    Relocation(
            State state, AwakeSet awake, Workers workers, PairFinder finder, NarrowPhase narrowPhase, Sensors sensors) {
        bodies = state.bodies;
        this.awake = awake;
        this.workers = workers;
        this.finder = finder;
        this.narrowPhase = narrowPhase;
        this.sensors = sensors;
    }

    @Override
    public boolean makeRoom(RigidBody body, Vec3 move) {
        if (!workers.main.bounds.widen(body, move)) {
            return false;
        }
        finder.updateGrid(body.row);
        body.incomplete |= !finder.find(body.row);
        for (int i = 0; i < finder.made.size(); i++) {
            awake.add(finder.made.get(i));
        }
        return !finder.made.isEmpty();
    }

    @Override
    public boolean describe(ActivePair pair) {
        return narrowPhase.update(pair, WHOLE, Tuning.NEAR_GAP);
    }

    @Override
    public void settle(RigidBody body) {
        bodies.setLongs(body.row, Bodies.POSITION, body.positionAt(WHOLE, position));
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            narrowPhase.finishAgain(pair);
        }
        sensors.followJump(body);
        workers.chargeMeasures();
    }

    @Override
    public Vec3 surfaceUnder(ActivePair pair, RigidBody body, Vec3 point, Vec3 out) {
        return workers.main.ground.surfaceUnder(pair, body, point, out);
    }
}
