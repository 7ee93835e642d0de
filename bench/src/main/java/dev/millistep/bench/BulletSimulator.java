package dev.millistep.bench;

import com.bulletphysics.collision.broadphase.DbvtBroadphase;
import com.bulletphysics.collision.dispatch.CollisionDispatcher;
import com.bulletphysics.collision.dispatch.CollisionFlags;
import com.bulletphysics.collision.dispatch.CollisionObject;
import com.bulletphysics.collision.dispatch.CollisionWorld.ClosestRayResultCallback;
import com.bulletphysics.collision.dispatch.DefaultCollisionConfiguration;
import com.bulletphysics.collision.shapes.BoxShape;
import com.bulletphysics.collision.shapes.CapsuleShape;
import com.bulletphysics.collision.shapes.CollisionShape;
import com.bulletphysics.collision.shapes.CylinderShape;
import com.bulletphysics.collision.shapes.SphereShape;
import com.bulletphysics.dynamics.DiscreteDynamicsWorld;
import com.bulletphysics.dynamics.RigidBody;
import com.bulletphysics.dynamics.RigidBodyConstructionInfo;
import com.bulletphysics.dynamics.constraintsolver.SequentialImpulseConstraintSolver;
import com.bulletphysics.linearmath.DefaultMotionState;
import com.bulletphysics.linearmath.Transform;
import dev.millistep.Vec;
import java.util.List;
import java.util.function.IntSupplier;
import javax.vecmath.Matrix4f;
import javax.vecmath.Quat4f;
import javax.vecmath.Vector3f;

/** jbullet, the pure Java port of Bullet, at the cheapest setting found that passes the {@link Gate}. */
final class BulletSimulator extends ScriptedPeer {
    private static final int SUBSTEPS = 8;
    private static final int ITERATIONS = 10;

    private final DiscreteDynamicsWorld world;
    private final List<RigidBody> bodies;

    BulletSimulator(Layout layout) {
        super(layout);
        DefaultCollisionConfiguration configuration = new DefaultCollisionConfiguration();
        world = new DiscreteDynamicsWorld(
                new CollisionDispatcher(configuration),
                new DbvtBroadphase(),
                new SequentialImpulseConstraintSolver(),
                configuration);
        world.setGravity(Metric.vector(layout.meta().gravity()));
        world.getSolverInfo().numIterations = ITERATIONS;
        bodies = layout.bodies().stream()
                .map(body -> create(body, layout.meta().maySleep()))
                .toList();
    }

    private RigidBody create(Layout.Body body, boolean maySleep) {
        CollisionShape shape = shape(body.shape());
        float mass = body.dynamic() ? Metric.mass(body) : 0;
        Vector3f inertia = new Vector3f();
        if (body.dynamic() && body.lockRotations() == null) shape.calculateLocalInertia(mass, inertia);
        Transform pose = new Transform(new Matrix4f(Metric.rotation(body.facing()), Metric.vector(body.at()), 1));
        RigidBodyConstructionInfo info =
                new RigidBodyConstructionInfo(mass, new DefaultMotionState(pose), shape, inertia);
        // Bullet multiplies two frictions.
        info.friction = (float) Math.sqrt(Metric.friction(body));
        // Bullet's damping is the share of the velocity that is lost in a second.
        info.linearDamping = 1 - (float) Math.exp(-Metric.scalar(body.damping()));
        RigidBody made = new RigidBody(info);
        if (body.dynamic()) made.setLinearVelocity(Metric.vector(body.velocity()));
        if (body.kinematic()) made.setCollisionFlags(CollisionFlags.KINEMATIC_OBJECT);
        if (body.kinematic() || (body.dynamic() && !maySleep)) {
            made.setActivationState(CollisionObject.DISABLE_DEACTIVATION);
        }
        world.addRigidBody(made);
        return made;
    }

    private static CollisionShape shape(Layout.Shape shape) {
        float r = Metric.scalar(shape.r());
        float half = Metric.scalar(shape.half());
        return switch (shape.type()) {
            case "box" -> new BoxShape(Metric.halfSize(shape));
            case "ball" -> new SphereShape(r);
            case "capsule" -> new CapsuleShape(r, 2 * half);
            default -> new CylinderShape(new Vector3f(r, half, r));
        };
    }

    @Override
    void applyForce(int body, Vector3f force) {
        bodies.get(body).activate();
        bodies.get(body).applyCentralForce(force);
    }

    @Override
    void turnKinematic(int body, Quat4f rotation) {
        Transform pose = bodies.get(body).getWorldTransform(new Transform());
        pose.setRotation(rotation);
        bodies.get(body).getMotionState().setWorldTransform(pose);
    }

    @Override
    void step() {
        world.stepSimulation(Metric.TICK, SUBSTEPS, Metric.TICK / SUBSTEPS);
    }

    @Override
    public Vec position(int body) {
        Vector3f at = bodies.get(body).getCenterOfMassPosition(new Vector3f());
        return Metric.thousandths(at.x, at.y, at.z);
    }

    @Override
    public IntSupplier prepare(List<SightLine> rays) {
        return () -> (int) rays.stream().filter(this::hits).count();
    }

    private boolean hits(SightLine ray) {
        Vector3f from = Metric.vector(ray.origin());
        Vector3f to = Metric.span(ray);
        to.add(from);
        ClosestRayResultCallback nearest = new ClosestRayResultCallback(from, to);
        world.rayTest(from, to, nearest);
        return nearest.hasHit();
    }

    @Override
    public void close() {
        world.destroy();
    }
}
