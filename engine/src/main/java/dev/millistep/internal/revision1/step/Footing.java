package dev.millistep.internal.revision1.step;

import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.solver.Tuning;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;
import org.jspecify.annotations.Nullable;

/** What the end of a step says of one dynamic body: whether it is on the ground, and whether it is calm. */
final class Footing {
    private final Bodies bodies;
    private final Revision1Pairs pairs;
    private final Vec3 point = new Vec3();
    private final Vec3 velocity = new Vec3();

    Footing(State state) {
        bodies = state.bodies;
        pairs = state.revision1Pairs;
    }

    /** Shows a finished link to its bodies. The ground of each is what has the most upward normal. */
    static void offerAsGround(Link link) {
        if (link.touching || link.pushed) {
            offerAsGround(link, link.a);
            offerAsGround(link, link.b);
        }
    }

    private static void offerAsGround(Link link, Body body) {
        long up = link.upwardness(body);
        if (up > body.groundHeight) {
            body.groundHeight = up;
            body.groundLink = link.index;
        }
    }

    void storeGround(Body body, @Nullable Link ground) {
        velocity.clear();
        if (ground != null && !ground.other(body).isStill()) {
            groundPoint(ground, body);
            ground.other(body).velocityAt(point, velocity);
        }
        bodies.setBits(body.row, Bodies.FLAGS, Bodies.GROUNDED, ground != null);
        bodies.setLongs(body.row, Bodies.GROUND_VELOCITY, velocity);
    }

    private void groundPoint(Link ground, Body body) {
        Vec3 origin = ground.touching && !ground.a.isStill() ? ground.a.position : body.position;
        if (ground.touching) {
            pairs.nearestPoint(ground.pair, point);
        } else {
            point.clear();
        }
        point.add(velocity.set(positionToLength(origin.x), positionToLength(origin.y), positionToLength(origin.z)));
    }

    /** Returns whether it has now been calm for long enough to sleep. Being pushed out of an overlap counts as speed. */
    boolean countCalm(Body body) {
        long turning = (body.spin(velocity).length() * body.reach) >> Scales.SPIN_ARM_SHIFT;
        long travel = Scales.lengthToPosition(
                velocity.set(body.travelX, body.travelY, body.travelZ).length());
        long speed = Math.max(body.velocity(velocity).length(), travel / Scales.SUBSTEPS);
        int ticks = speed + turning < Tuning.SLEEP_SPEED ? bodies.get(body.row, Bodies.CALM_TICKS) + 1 : 0;
        bodies.set(body.row, Bodies.CALM_TICKS, Math.min(ticks, Tuning.SLEEP_TICKS));
        return ticks >= Tuning.SLEEP_TICKS;
    }
}
