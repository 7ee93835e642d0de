package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.pose.Belts;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;
import org.jspecify.annotations.Nullable;

/** What the end of a step says of a dynamic body's ground: whether it has one, and how that moves (contract 5.2). */
final class Ground {
    /** Dropping so many bits makes room to multiply the spin of the smallest ball that rolls. */
    private static final int ROLLING_BITS = 8;

    private final Bodies bodies;
    private final Manifolds manifolds;
    private final Velocities velocities;
    private final Belts belts;
    private final Vec3 normal = new Vec3();
    private final Vec3 point = new Vec3();
    private final Vec3 velocity = new Vec3();
    private final Vec3 spin = new Vec3();

    Ground(State state, Velocities velocities) {
        bodies = state.bodies;
        belts = new Belts(state);
        manifolds = state.manifolds;
        this.velocities = velocities;
    }

    /** Shows a pair that touches or has pushed to its bodies. The ground of each is what has the most upward normal. */
    static void offer(ActivePair pair) {
        offer(pair, pair.a);
        offer(pair, pair.b);
    }

    private static void offer(ActivePair pair, RigidBody body) {
        int up = pair.upwardness(body);
        if (up >= Tuning.GROUND_NORMAL_Y && body.isDynamic() && up > body.groundHeight) {
            body.groundHeight = up;
            body.groundPair = pair.index;
        }
    }

    void store(RigidBody body, @Nullable ActivePair ground) {
        velocity.clear();
        if (ground != null && (!ground.other(body).isStill() || belts.conveys(colliderUnder(ground, body)))) {
            (ground.touching && !ground.a.isStill() ? ground.a : body).positionAt(WHOLE, point);
            point.set(positionToLength(point.x), positionToLength(point.y), positionToLength(point.z));
            if (ground.touching) {
                point.add(manifolds.nearestPoint(ground.manifold, velocity));
            }
            surfaceUnder(ground, body, point, velocity);
        }
        bodies.setBits(body.row, Bodies.FLAGS, Bodies.GROUNDED, ground != null);
        bodies.setLongs(body.row, Bodies.GROUND_VELOCITY, velocity);
    }

    private static int colliderUnder(ActivePair pair, RigidBody body) {
        return pair.a == body ? pair.colliderB : pair.colliderA;
    }

    /** The velocity of the surface that a body meets in a pair, at a point of the world, given as a length. */
    Vec3 surfaceUnder(ActivePair pair, RigidBody body, Vec3 at, Vec3 out) {
        velocityAt(pair.other(body), at, out);
        if (belts.conveys(colliderUnder(pair, body))) {
            out.add(belts.velocity(colliderUnder(pair, body), spin).flatten(pair.normal(normal)));
        }
        return out;
    }

    /** The velocity of a stored body at a point of the world, given as a length. */
    Vec3 velocityAt(RigidBody body, Vec3 at, Vec3 out) {
        if (body.isStill()) {
            return out.clear();
        }
        body.positionAt(WHOLE, out);
        out.set(at.x - positionToLength(out.x), at.y - positionToLength(out.y), at.z - positionToLength(out.z));
        int down = bodies.getLongs(body.row, Bodies.SPIN, spin).lengthBound() > 2 * MAX_SPIN ? ROLLING_BITS : 0;
        out.setCross(spin.scaleByPowerOfTwo(-down), out.limitLength(Integer.MAX_VALUE), SPIN_ARM_SHIFT - down);
        return out.add(velocities.get(body.at, spin)).limitLength(2 * MAX_SPEED);
    }
}
