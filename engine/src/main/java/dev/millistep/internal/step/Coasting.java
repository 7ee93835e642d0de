package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;
import java.util.Objects;

/**
 * Finds the bodies whose one contact, with a still face, is in balance: they roll, glide or rest. Solving that contact would
 * change nothing, so it is left out until something disturbs the body.
 *
 * <p>One with nothing near it is left to {@link LoneCoasting}.
 */
final class Coasting {

    private final Globals globals;
    private final Bodies bodies;
    private final Manifolds manifolds;
    private final AwakeSet awake;
    private final Integrator integrator;

    /** The places of the pairs whose bodies coast if they get no other contact. */
    private final IntList candidates = new IntList();

    /** How many substeps the other bodies have planned. */
    int planned;

    Coasting(State state, AwakeSet awake, Integrator integrator) {
        globals = state.globals;
        bodies = state.bodies;
        manifolds = state.manifolds;
        this.awake = awake;
        this.integrator = integrator;
    }

    void clear() {
        candidates.clear();
        planned = 0;
    }

    /** Whether it is a body's turn to be solved. */
    static boolean isDue(Globals globals, Bodies bodies, int row) {
        return (globals.tick() + bodies.id(row)) % Tuning.COASTING_TICKS == 0;
    }

    static boolean bears(Manifolds manifolds, int manifold) {
        return manifolds.get(manifold, Manifolds.FLAT) != 0 && manifolds.load(manifold) != 0;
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
                && !isDue(globals, bodies, body.row)
                && bears(manifolds, pair.manifold);
        if (balanced) {
            candidates.add(pair.index);
        }
        return balanced;
    }

    /** Call once every contact has been counted. */
    void start(FirstContacts contacts) {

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
        }
    }

    /** For a body that was coasting alone, and has been loaded and linked in the middle of a substep. */
    void catchUp(RigidBody body) {
        ActivePair pair = Objects.requireNonNull(awake.first(body));
        while (pair.manifold == NONE) {
            pair = Objects.requireNonNull(awake.next(body, pair));
        }
        pair.coasting = true;
        body.contactCount = 1;
        integrator.setCoasting(body, true);
        Integrator.coast(body, planned);
    }

    /** Ends a body's coasting, and returns the pair that now needs its contact. */
    ActivePair stop(RigidBody body) {
        integrator.setCoasting(body, false);

        ActivePair pair = Objects.requireNonNull(awake.first(body));
        while (!pair.coasting) {
            pair = Objects.requireNonNull(awake.next(body, pair));
        }
        pair.coasting = false;
        pair.notePush();
        return pair;
    }
}
