package dev.millistep.internal.step;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactConstraint;
import java.util.ArrayList;
import java.util.List;

/** Tells bodies how to move out of overlaps that no load explains (contract 9.4). */
final class Overlaps {
    private final List<RigidBody> separating = new ArrayList<>();
    private final Vec3 scratch = new Vec3();

    /** Takes each loaded contact that may be too deep, at the start of a step. */
    void add(ActivePair pair, ContactConstraint contact) {
        long ofB = contact.partOfB(contact.separation);
        separate(pair.a, pair, contact.separation - ofB);
        separate(pair.b, pair, -ofB);
    }

    /** Overlaps that agree do not add up, so a body moves no faster than one of them asks. */
    void finish() {
        for (int i = 0; i < separating.size(); i++) {
            RigidBody body = separating.get(i);
            scratch.set(body.separationX, body.separationY, body.separationZ).limitLength(body.mostSeparation);
            setSeparation(body, scratch);
        }
        separating.clear();
    }

    private void separate(RigidBody body, ActivePair pair, long amount) {
        if (amount != 0) {
            if (body.mostSeparation == 0) {
                separating.add(body);
            }
            long most = Math.min(Math.abs(amount), pair.b.isDynamic() ? Tuning.MAX_PUSH_OUT / 2 : Tuning.MAX_PUSH_OUT);
            body.mostSeparation = (int) Math.max(body.mostSeparation, most);
            pair.normal(scratch).setAlong(scratch, amount);
            scratch.set(scratch.x + body.separationX, scratch.y + body.separationY, scratch.z + body.separationZ);
            setSeparation(body, scratch.limitLength(Integer.MAX_VALUE / 2));
        }
    }

    private static void setSeparation(RigidBody body, Vec3 separation) {
        body.separationX = (int) separation.x;
        body.separationY = (int) separation.y;
        body.separationZ = (int) separation.z;
    }
}
