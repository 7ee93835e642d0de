package dev.millistep.internal.step;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.state.Bodies;
import java.util.ArrayList;
import java.util.List;

/** The bodies of each stiffness above 0. Those of one stiffness share no contact with the others, and are solved on their own. */
final class Tiers {
    static final int COUNT = Bodies.MAX_STIFFNESS + 1;

    private final List<List<RigidBody>> tiers = new ArrayList<>();

    Tiers() {
        for (int stiffness = 0; stiffness < COUNT; stiffness++) {
            tiers.add(new ArrayList<>());
        }
    }

    List<RigidBody> of(int stiffness) {
        return tiers.get(stiffness);
    }

    void clear() {
        for (int stiffness = 0; stiffness < COUNT; stiffness++) {
            of(stiffness).clear();
        }
    }

    void add(RigidBody body) {
        if (body.stiffness != 0) {
            body.tierSlot = of(body.stiffness).size();
            of(body.stiffness).add(body);
        }
    }

    void move(RigidBody body, int stiffness, Integrator integrator) {
        if (body.stiffness != 0) {
            List<RigidBody> tier = of(body.stiffness);
            RigidBody last = tier.get(tier.size() - 1);
            last.tierSlot = body.tierSlot;
            tier.set(body.tierSlot, last);
            tier.remove(tier.size() - 1);
        }
        integrator.restiffen(body, stiffness);
        add(body);
    }
}
