package dev.millistep.internal.step;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.Objects;

/**
 * Finds the bodies whose one contact, with a still face, is in balance: they roll, glide or rest. Solving that contact would
 * change nothing, so it is left out until something disturbs the body.
 *
 * <p>Nothing reads the path of such a body while it is <em>alone</em>, so it makes the whole tick's move at once.
 */
final class Coasting {
    /** How far, as a length, rounding can take a body off a course that it keeps to. */
    private static final int ROUNDING = 2;

    private final Globals globals;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final Integrator integrator;

    /** The places of the pairs whose bodies coast if they get no other contact. */
    private final IntList candidates = new IntList();

    /** By a body's place. */
    private boolean[] alone = new boolean[0];

    /** How many substeps the other bodies have planned. */
    int planned;

    Coasting(State state, AwakeSet awake, Integrator integrator) {
        globals = state.globals;
        manifolds = state.manifolds;
        this.awake = awake;
        this.integrator = integrator;
    }

    void clear() {
        candidates.clear();
        planned = 0;
        if (alone.length < awake.bodies.size()) {
            alone = new boolean[awake.bodies.size() * 3 / 2];
        }
        Arrays.fill(alone, false);
    }

    /** Takes a pair that wants a contact at the start of a step, and returns whether it must wait for {@link #start}. */
    boolean offer(ActivePair pair) {
        RigidBody body = pair.a;
        boolean balanced = body.uniform
                && pair.b.isStill()
                && pair.wasTouching
                && !body.jointed
                && !body.fresh
                && body.stiffness == 0
                && (globals.tick() + body.index) % Tuning.COASTING_TICKS != 0
                && manifolds.get(pair.manifold, Manifolds.FLAT) != 0
                && manifolds.load(pair.manifold) != 0;
        if (balanced) {
            candidates.add(pair.index);
        }
        return balanced;
    }

    /** Call once every contact has been counted. */
    void start(FirstContacts contacts) {
        int substeps = globals.rate().substeps;
        for (int i = 0; i < candidates.size(); i++) {
            ActivePair pair = awake.pairs.get(candidates.get(i));
            RigidBody body = pair.a;
            if (body.contactCount > 1) {
                contacts.add(pair);
                continue;
            }
            contacts.limitSlack(pair);
            pair.coasting = true;
            integrator.setCoasting(body, true);
            if (!body.accompanied && body.index < alone.length && body.wobbleRate * substeps + ROUNDING < body.slack) {
                alone[body.index] = true;
                Integrator.coast(body, substeps);
            }
        }
    }

    boolean isAlone(int body) {
        return body < alone.length && alone[body];
    }

    /** Ends a body's coasting, and returns the pair that now needs its contact. */
    ActivePair stop(RigidBody body) {
        integrator.setCoasting(body, false);
        if (isAlone(body.index)) {
            alone[body.index] = false;
            Integrator.coast(body, planned);
        }
        ActivePair pair = Objects.requireNonNull(awake.first(body));
        while (!pair.coasting) {
            pair = Objects.requireNonNull(awake.next(body, pair));
        }
        pair.coasting = false;
        pair.notePush();
        return pair;
    }
}
