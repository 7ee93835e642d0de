package dev.millistep.internal.step;

import static dev.millistep.internal.math.Scales.MAX_SPEED;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactConstraint;

/**
 * Damping takes an even part of the velocity with which a tick began (contract 6.6). If a surface stops the body meanwhile,
 * the rest of that drag would pull it off again, so it is limited by the speed at which the body still follows the surface.
 */
final class SurfaceDrag implements Integrator.DragLimit {
    private final AwakeSet awake;
    private final Velocities velocities;
    private final Vec3 normal = new Vec3();
    private final Vec3 velocity = new Vec3();

    SurfaceDrag(AwakeSet awake, Velocities velocities) {
        this.awake = awake;
        this.velocities = velocities;
    }

    @Override
    public void trim(RigidBody body, Vec3 drag, long rate) {
        velocities.get(body.at, velocity).limitLength(MAX_SPEED);
        // No surface can find more excess than the drag has over what the present velocity explains.
        if (normal.setAlong(velocity, rate).add(drag).lengthBound() <= Tuning.SLIGHT_DRAG) {
            return;
        }
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            ContactConstraint contact = pair.contact();
            if (contact != null && (pair.wasTouching || pair.pushed || contact.pushed)) {
                pair.normal(normal);
                if (body == pair.b) {
                    normal.negate();
                }
                long excess = drag.along(normal) - Fixed.mulUnit(Math.max(0, -velocity.along(normal)), rate);
                if (excess > 0) {
                    drag.addAlong(normal, -excess);
                }
            }
        }
    }
}
