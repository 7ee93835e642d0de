package dev.millistep;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Options;
import dev.millistep.internal.diff.SnapshotDiff;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.snapshot.SavedState;
import dev.millistep.internal.snapshot.SnapshotFormat;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.timeline.ControlledParts;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A simulation. The same calls give the same bits on every JVM and CPU. One thread at a time may use a world, and
 * separate worlds share nothing mutable.
 *
 * <pre>{@code
 * World g = World.builder().gravity(0, -40000, 0).build();
 * g.staticBody(body().at(0, -500, 0).collider(box(20000, 1000, 20000)));
 * Entity runner = g.dynamicBody(body().at(0, 2000, 0).lockRotations(true).collider(capsule(300, 200)));
 *
 * g.setVelocity(runner, 4000, runner.vy(), 0);
 * g.step();
 * }</pre>
 *
 * <p>1000 stands for 1 in every length, speed, acceleration, mass, force, impulse, torque and coefficient, so 1000 <em>length
 * units</em> are 1. Rates are per second. Angles are in tenths of a degree, and vectors are along the world's axes, with +y up. A
 * position is within ±500,000 on each axis, or within ±1,000,000,000 once anything in a world of physics revision 2 has reached
 * past that.
 *
 * <p>Creating, destroying and changing fields act at once. <em>Commands</em> are queued, up to 1,048,576 a tick, and take
 * effect in call order when the next step begins. A call that breaks the contract throws {@link ContractException} and
 * changes nothing: a value out of range, a body of the wrong kind, a destroyed entity or another world's.
 */
public final class World {
    /** How many steps make a second by default: see {@link #tickRate()}. */
    public static final int TICKS_PER_SECOND = Scales.TICKS_PER_SECOND;

    final State state = new State();
    private final WorldParts parts = new WorldParts(this, state);

    /** {@code WorldControl.of} reads this by name, so that no public member has to lead to it. */
    final ControlledParts<Shape> control = parts.control;

    /** Makes one with no options. */
    private World() {}

    /** Reads a stranger's snapshot. It takes a world of its own, so that its contents pass the checks of a game's calls. */
    static State load(byte[] bytes, long maxMemory, Function<String, @Nullable Geometry> known) {
        World world = new World();
        world.state.work.limitMemory(maxMemory);
        SnapshotFormat.read(bytes, known, world.state);
        world.parts.snapshotCheck.get().run();
        return world.state;
    }

    /** Returns a private copy of a snapshot's tables, to compare and not to step. */
    static SnapshotDiff.Side open(SavedState saved) {
        World world = new World();
        world.state.restore(saved.image);
        return new SnapshotDiff.Side(world.state, world.parts.calls);
    }

    /** Starts describing a world. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns a new world that carries on from a snapshot, with the snapshot's options.
     *
     * @throws ContractException if the snapshot is empty
     */
    public static World from(Snapshot snapshot) {
        World world = new World();
        world.restore(snapshot);
        return world;
    }

    /** Returns the newest physics revision that this build has. It has every one from 1 up to that. */
    public static int newestPhysicsRevision() {
        return Revisions.NEWEST;
    }

    // Options

    /** Returns the gravity of the last step, in length units a second squared, or null if none was declared. */
    public @Nullable Vec gravity() {
        return state.globals.is(Globals.HAS_GRAVITY) ? vector(Globals.GRAVITY) : null;
    }

    /** Returns the names of the layers, in the order they were declared. */
    public List<String> layers() {
        return parts.layers.declared();
    }

    /** Returns whether resting bodies may sleep. */
    public boolean sleep() {
        return state.globals.is(Globals.SLEEP_ALLOWED);
    }

    /** Returns the box that dynamic bodies must stay in, or null. */
    public @Nullable Bounds bounds() {
        return state.globals.is(Globals.BOUNDED)
                ? new Bounds(vector(Globals.BOUNDS), vector(Globals.BOUNDS + 3))
                : null;
    }

    private Vec vector(int column) {
        return Vec.at(state.globals, Globals.ROW, column);
    }

    /** Returns whether bodies keep to the x-y plane. */
    public boolean plane() {
        return state.globals.is(Globals.PLANAR);
    }

    /** Returns the revision that fixes this world's results. */
    public int physicsRevision() {
        return state.globals.get(Globals.ROW, Globals.REVISION);
    }

    /** Returns how many steps make a second: 20, 30, 60 or 120. */
    public int tickRate() {
        return state.globals.rate().perSecond;
    }

    /** Returns the cap on pairs of colliders that touch or nearly touch, or 0 if it follows the number of bodies. */
    public int maxPairs() {
        return state.globals.get(Globals.ROW, Globals.MAX_PAIRS);
    }

    // Entities

    /**
     * Makes a body that physics moves. No point of it may be over 100,000 from its origin. The world needs gravity, and
     * may have 262,144 live entities.
     *
     * @throws ContractException if the definition has a value out of range, a name in use or an undeclared layer, or
     *     the world is full or has no gravity
     */
    public Entity dynamicBody(BodyDef def) {
        return parts.entityCalls.create(Call.DYNAMIC_BODY, BodyType.DYNAMIC, def);
    }

    /**
     * Makes a body that the game moves, with {@link #setNextPosition}, and that nothing pushes.
     *
     * @throws ContractException as {@link #dynamicBody} does, and if the definition has a value that only a dynamic
     *     body may
     */
    public Entity kinematicBody(BodyDef def) {
        return parts.entityCalls.create(Call.KINEMATIC_BODY, BodyType.KINEMATIC, def);
    }

    /**
     * Makes a body that never moves.
     *
     * @throws ContractException as {@link #dynamicBody} does, and if the definition has a value that only a dynamic
     *     body may
     */
    public Entity staticBody(BodyDef def) {
        return parts.entityCalls.create(Call.STATIC_BODY, BodyType.STATIC, def);
    }

    /**
     * Makes an entity with no body, to hold fields. It needs no gravity.
     *
     * @throws ContractException if the world has 262,144 live entities
     */
    public Entity spawn() {
        return spawn(BodyDef.body());
    }

    /**
     * Makes an entity with no body from a definition that has only a name, kind, owner and fields.
     *
     * @throws ContractException if the definition has more or a name in use, or the world is full
     */
    public Entity spawn(BodyDef def) {
        return parts.entityCalls.create(Call.SPAWN, BodyType.NONE, def);
    }

    /**
     * Removes an entity with its body and joints, and drops the commands queued for it. Returns false if it was not
     * alive.
     *
     * @throws ContractException if it belongs to another world
     */
    public boolean destroy(Entity e) {
        return parts.entityCalls.destroy(e);
    }

    /** Returns the live entity with this id, or null. */
    public @Nullable Entity entity(long id) {
        return parts.entities.alive(state.entities.find(id));
    }

    /** Returns the live entity with this name, or null. */
    public @Nullable Entity named(String name) {
        return parts.entities.alive(state.entities.named(name));
    }

    /** Returns the entities of this kind that are alive now, in id order. */
    public List<Entity> ofKind(String kind) {
        return parts.entities.ofKind(kind);
    }

    /** Returns the entities that are alive now, in id order. */
    public List<Entity> entities() {
        return parts.entities.all();
    }

    /** Returns how many entities are alive. */
    public int entityCount() {
        return state.entities.aliveCount();
    }

    /** Returns the hulls, meshes and heightfields of the entities that can be read, each once and in order of id. */
    public List<Shape> shapes() {
        state.work.charge(Costs.LIST_ITEM, state.geometries.size());
        return Shape.listOf(state.geometries.all());
    }

    /** Returns the game's own values. */
    public Fields state() {
        return parts.gameState;
    }

    /** Returns the world's random generator. */
    public WorldRandom random() {
        return parts.random;
    }

    // Commands that move a body

    /**
     * Pushes a dynamic body for the next tick only. Its velocity changes by force × 1000 ÷ mass ÷ the tick rate. Any {@code int}s
     * will do.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world
     */
    public void applyForce(Entity e, int x, int y, int z) {
        parts.commands.applyForce(parts.entities.target(Call.APPLY_FORCE, e), x, y, z);
    }

    /**
     * Turns a dynamic body about the world's axes for the next tick only. A torque is force × length ÷ 1000, and any
     * {@code int}s will do.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or its rotations are locked and
     *     the torque is not 0
     */
    public void applyTorque(Entity e, int x, int y, int z) {
        parts.commands.applyTorque(parts.entities.target(Call.APPLY_TORQUE, e), x, y, z);
    }

    /**
     * Changes a dynamic body's velocity by impulse × 1000 ÷ mass. Any {@code int}s will do.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world
     */
    public void applyImpulse(Entity e, int x, int y, int z) {
        parts.commands.applyImpulse(parts.entities.target(Call.APPLY_IMPULSE, e), x, y, z);
    }

    /**
     * Applies an impulse, as {@link #applyImpulse} does, at a world point in length units, so that it spins too.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or the point is out of range
     */
    public void applyImpulseAt(Entity e, int x, int y, int z, int px, int py, int pz) {
        parts.commands.applyImpulseAt(parts.entities.target(Call.APPLY_IMPULSE_AT, e), x, y, z, px, py, pz);
    }

    /**
     * Replaces a dynamic body's velocity, in length units a second, erasing the impulses queued before. The speed may
     * be up to 200,000, or up to the body's present speed. Steering a falling body always passes: if {@code y} is
     * {@link Entity#vy()} and (x, z) is no longer than 200,000, the velocity is scaled down to fit.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or the speed is too high
     */
    public void setVelocity(Entity e, int x, int y, int z) {
        parts.commands.setVelocity(parts.entities.target(Call.SET_VELOCITY, e), x, y, z);
    }

    /**
     * Replaces a dynamic body's level velocity and leaves its vy alone, in the units and limits of {@link #setVelocity}.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or the speed is too high
     */
    public void setVelocityXZ(Entity e, int x, int z) {
        parts.commands.setVelocityXZ(parts.entities.target(Call.SET_VELOCITY_XZ, e), x, z);
    }

    /**
     * Replaces a dynamic body's spin about the world's axes, in tenths of a degree a second, of length up to 72,000.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or the spin is too fast, or its
     *     rotations are locked and the spin is not 0
     */
    public void setAngularVelocity(Entity e, int x, int y, int z) {
        parts.commands.setAngularVelocity(parts.entities.target(Call.SET_ANGULAR_VELOCITY, e), x, y, z);
    }

    /**
     * Replaces the lasting acceleration that a dynamic body adds to gravity: within ±1,000,000 length units a second squared on each axis.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setAcceleration(Entity e, int x, int y, int z) {
        parts.commands.setAcceleration(parts.entities.target(Call.SET_ACCELERATION, e), x, y, z);
    }

    /**
     * Stops a dynamic body's spin and keeps collisions from turning it, or lets them again.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world
     */
    public void lockRotations(Entity e, boolean on) {
        parts.commands.lockRotations(parts.entities.target(Call.LOCK_ROTATIONS, e), on);
    }

    /**
     * Makes a dynamic or kinematic body jump to a position in length units, touching nothing on the way. A
     * dynamic body keeps its velocity.
     *
     * @throws ContractException if {@code e} is not a live dynamic or kinematic body of this world, or the position is
     *     out of range
     */
    public void teleport(Entity e, int x, int y, int z) {
        parts.commands.teleport(parts.entities.target(Call.TELEPORT, e), x, y, z);
    }

    /**
     * Turns a body about its origin, to a {@link Facing} in tenths of a degree. A dynamic body turns at once. A
     * kinematic one turns during the tick, the short way, pushing what it meets. In a plane, yaw and pitch must be 0.
     *
     * @throws ContractException if {@code e} is not a live dynamic or kinematic body of this world, or the turn leaves
     *     the plane
     */
    public void setFacing(Entity e, int yaw, int pitch, int roll) {
        parts.commands.setFacing(parts.entities.target(Call.SET_FACING, e), yaw, pitch, roll);
    }

    /**
     * Turns a body to a quaternion, as {@link #setFacing(Entity, int, int, int)} does to angles. In a plane, its x and y must
     * be 0.
     *
     * @throws ContractException as that method does, and in a world of physics revision 1
     */
    public void setFacing(Entity e, Quaternion facing) {
        parts.commands.setFacing(
                parts.entities.target(Call.SET_QUATERNION, e), facing.x(), facing.y(), facing.z(), facing.w());
    }

    /**
     * Makes a kinematic body travel to a position in length units during the tick, pushing and carrying. The speed of the move
     * is at most 1,000,000 length units a second.
     *
     * @throws ContractException if {@code e} is not a live kinematic body of this world, or the position or speed is
     *     out of range
     */
    public void setNextPosition(Entity e, int x, int y, int z) {
        parts.commands.setNextPosition(parts.entities.target(Call.SET_NEXT_POSITION, e), x, y, z);
    }

    /**
     * Gives a character the level velocity that it wants for one tick, relative to its ground: up to 200,000 length units a
     * second. Without this it stands still on the ground, and keeps its velocity in the air.
     *
     * @throws ContractException if {@code e} is not a live character of this world, or the speed is out of range
     */
    public void walk(Entity e, int vx, int vz) {
        parts.commands.walk(parts.entities.target(Call.WALK, e), vx, vz);
    }

    /**
     * Sets a grounded character's vy to its ground's plus 0 to 200,000 length units a second. In the air it does nothing.
     *
     * @throws ContractException if {@code e} is not a live character of this world, or the speed is out of range
     */
    public void jump(Entity e, int speed) {
        parts.commands.jump(parts.entities.target(Call.JUMP, e), speed);
    }

    /**
     * Replaces the gravity: within ±1,000,000 length units a second squared on each axis.
     *
     * @throws ContractException if a value is out of range, or the world declared no gravity
     */
    public void setGravity(int x, int y, int z) {
        parts.commands.setGravity(x, y, z);
    }

    // Commands that change a body

    /**
     * Switches a body off or on. While off it keeps its pose and velocity but does not move, meets nothing and is
     * missed by queries. Sensors report it leaving, and entering again.
     *
     * @throws ContractException if {@code e} is not a live body of this world
     */
    public void setEnabled(Entity e, boolean on) {
        parts.commands.setEnabled(parts.entities.target(Call.SET_ENABLED, e), on);
    }

    /**
     * Switches one of a body's colliders off or on. The body's mass does not change.
     *
     * @throws ContractException if {@code e} is not a live body of this world, or has no collider of that index
     */
    public void setColliderEnabled(Entity e, int collider, boolean on) {
        parts.commands.setColliderEnabled(parts.entities.target(Call.SET_COLLIDER_ENABLED, e), collider, on);
    }

    /**
     * Moves all of a body's colliders to a declared layer.
     *
     * @throws ContractException if {@code e} is not a live body of this world, or a layer is not declared
     */
    public void setLayer(Entity e, String layer) {
        parts.commands.setLayer(parts.entities.target(Call.SET_LAYER, e), layer);
    }

    /**
     * Moves one of a body's colliders to a declared layer.
     *
     * @throws ContractException if {@code e} is not a live body of this world or has no collider of that index, or a
     *     layer is not declared
     */
    public void setLayer(Entity e, int collider, String layer) {
        parts.commands.setLayer(parts.entities.target(Call.SET_COLLIDER_LAYER, e), collider, layer);
    }

    /**
     * Replaces the layers that each of a body's colliders meets.
     *
     * @throws ContractException if {@code e} is not a live body of this world, or a layer is not declared
     */
    public void setHits(Entity e, List<String> layers) {
        parts.commands.setHits(parts.entities.target(Call.SET_HITS, e), layers);
    }

    /**
     * Replaces the layers that one of a body's colliders meets.
     *
     * @throws ContractException if {@code e} is not a live body of this world or has no collider of that index, or a
     *     layer is not declared
     */
    public void setHits(Entity e, int collider, List<String> layers) {
        parts.commands.setHits(parts.entities.target(Call.SET_COLLIDER_HITS, e), collider, layers);
    }

    /**
     * Replaces a body's friction: 0 to 10,000, where 1000 is a coefficient of 1. Colliders that have their own keep it.
     *
     * @throws ContractException if {@code e} is not a live body of this world, or the value is out of range
     */
    public void setFriction(Entity e, int friction) {
        parts.commands.setFriction(parts.entities.target(Call.SET_FRICTION, e), friction);
    }

    /**
     * Replaces a body's restitution: 0 to 1000, which keeps all the speed. Colliders that have their own keep it.
     *
     * @throws ContractException if {@code e} is not a live body of this world, or the value is out of range
     */
    public void setRestitution(Entity e, int restitution) {
        parts.commands.setRestitution(parts.entities.target(Call.SET_RESTITUTION, e), restitution);
    }

    /**
     * Replaces a dynamic body's damping: 0 to 1,000,000. Each tick divides the velocity by 1 + damping ÷ 1000 ÷ the tick rate.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setDamping(Entity e, int damping) {
        parts.commands.setDamping(parts.entities.target(Call.SET_DAMPING, e), damping);
    }

    /**
     * Replaces a dynamic body's angular damping: 0 to 1,000,000. Each tick divides the spin by 1 + angularDamping ÷
     * 1000 ÷ the tick rate.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setAngularDamping(Entity e, int angularDamping) {
        parts.commands.setAngularDamping(parts.entities.target(Call.SET_ANGULAR_DAMPING, e), angularDamping);
    }

    /**
     * Replaces a dynamic body's share of gravity: within ±100,000, where 1000 is all of it.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setGravityScale(Entity e, int gravityScale) {
        parts.commands.setGravityScale(parts.entities.target(Call.SET_GRAVITY_SCALE, e), gravityScale);
    }

    /**
     * Replaces a dynamic body's mass, 1 to 1,000,000,000 where 1000 is 1, and scales its inertia to match. It keeps its velocity.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setMass(Entity e, int mass) {
        parts.commands.setMass(parts.entities.target(Call.SET_MASS, e), mass);
    }

    /**
     * Keeps two bodies from meeting, sensors included, such as a bullet and its shooter; or lets them meet again. It
     * lasts until either is destroyed.
     *
     * @throws ContractException unless they are two live bodies of this world
     */
    public void ignorePair(Entity a, Entity b, boolean ignore) {
        parts.check.call(Call.IGNORE_PAIR.method, a);
        parts.commands.ignorePair(parts.entities.liveBody(a, "a"), parts.entities.liveBody(b, "b"), ignore);
    }

    /**
     * Changes a body's type at once, and drops its queued commands that the new type cannot take. A kinematic body that
     * becomes dynamic goes on as it last moved, with the mass and other values that it had when it was last dynamic.
     *
     * @throws ContractException unless {@code e} is a live body of this world whose colliders suit the type, and the
     *     world has physics revision 2 or later
     */
    public void setType(Entity e, BodyType type) {
        parts.entityCalls.setType(e, type);
    }

    /**
     * Gives a collider another shape at once, at a place in length units on its body. The body's origin and mass stay.
     *
     * @throws ContractException unless {@code e} is a live body of this world that could have such a collider, and
     *     the world has physics revision 2 or later
     */
    public void setShape(Entity e, int collider, Shape shape, int x, int y, int z) {
        parts.entityCalls.setShape(e, collider, shape, x, y, z);
    }

    /**
     * Makes a dynamic body a character at once, which locks its rotations. With null, it stops being one. It needs physics
     * revision 2.
     *
     * @throws ContractException if {@code e} is not a live dynamic body of this world, or a value is out of range
     */
    public void setCharacter(Entity e, @Nullable CharacterDef character) {
        parts.entityCalls.setCharacter(e, character);
    }

    // Joints

    /**
     * Makes a joint, at once. Its bodies are two, at least one of them dynamic, and each within 2,000,000 of its
     * anchor. A world may have 262,144 joints.
     *
     * @throws ContractException if that is not so, or the definition has a value that is out of range or not of its
     *     type, or a name in use
     */
    public Joint joint(JointDef def) {
        return parts.jointCalls.create(def);
    }

    /**
     * Removes a joint, at once, and drops the commands queued for it. Returns false if it was not alive.
     *
     * @throws ContractException if it belongs to another world
     */
    public boolean destroy(Joint joint) {
        return parts.jointCalls.destroy(joint);
    }

    /** Returns the live joint with this id, or null. */
    public @Nullable Joint joint(long id) {
        return parts.joints.alive(state.joints.find(id));
    }

    /** Returns the live joint with this name, or null. */
    public @Nullable Joint jointNamed(String name) {
        return parts.joints.alive(state.joints.named(name));
    }

    /** Returns the joints that are alive now, in id order. */
    public List<Joint> joints() {
        return parts.joints.all(false);
    }

    /**
     * Returns the live joints of a body, in id order.
     *
     * @throws ContractException if {@code e} is not a live body of this world
     */
    public List<Joint> joints(Entity e) {
        return parts.joints.of(e);
    }

    /** Returns the joints that broke in the last step, in id order. Each can be read until the next step. */
    public List<Joint> brokenJoints() {
        return parts.joints.all(true);
    }

    /**
     * Commands a new speed for a joint that was defined with a motor: a hinge's within ±72,000 tenths of a degree a
     * second, a wheel's within ±288,000, and a slider's within ±200,000 length units a second.
     *
     * @throws ContractException if the joint is not alive in this world or has no motor, or a value is out of range
     */
    public void setMotorSpeed(Joint joint, int speed) {
        parts.commands.setMotorSpeed(parts.joints.live(Call.SET_MOTOR_SPEED, joint), speed);
    }

    /**
     * Commands a new speed, as {@link #setMotorSpeed} does, and a new maxForce, 0 to 10¹³ where 1000 is 1, for a joint that was
     * defined with a motor. At 0 it coasts.
     *
     * @throws ContractException if the joint is not alive in this world or has no motor, or a value is out of range
     */
    public void setMotor(Joint joint, int speed, long maxForce) {
        parts.commands.setMotor(parts.joints.live(Call.SET_MOTOR, joint), speed, maxForce);
    }

    /**
     * Commands a new target for a servo: a hinge's angle in tenths of a degree, or a slider's travel in length units.
     *
     * @throws ContractException if the joint is not alive in this world or has no servo
     */
    public void setServoTarget(Joint joint, int target) {
        parts.commands.setServoTarget(parts.joints.live(Call.SET_SERVO_TARGET, joint), target);
    }

    /**
     * Commands a wheel to steer by a right-handed turn about its {@code up}: within ±1800 tenths of a degree, and 0 in a plane.
     *
     * @throws ContractException if it is not a live wheel joint of this world, or the angle is out of range
     */
    public void setSteering(Joint wheel, int angle) {
        parts.commands.setSteering(parts.joints.live(Call.SET_STEERING, wheel), angle);
    }

    /**
     * Commands the most torque of a wheel's brake, in the units of {@link #applyTorque}: from 0, which releases it, to 10¹³.
     *
     * @throws ContractException if it is not a live wheel joint of this world, or the torque is out of range
     */
    public void setBrake(Joint wheel, long torque) {
        parts.commands.setBrake(parts.joints.live(Call.SET_BRAKE, wheel), torque);
    }

    // The step and its events

    /**
     * Applies the queued commands and advances by one tick, which is 1/30 s by default.
     *
     * @throws IllegalStateException if called from a game's rules, or after a step that an error such as
     *     {@link OutOfMemoryError} cut short, until a snapshot is restored
     */
    public void step() {
        parts.timeline.step();
    }

    /**
     * Makes the next step count its tick and move nothing, for hit-stop or a pause. Its commands still take effect, but forces
     * lapse, and kinematic bodies jump to where they were sent. It has no contacts. Rules may call this.
     *
     * @throws ContractException in a world of physics revision 1
     */
    public void skipStep() {
        parts.timeline.skipStep();
    }

    /** Returns the number of steps so far. */
    public long tick() {
        return state.globals.tick();
    }

    /** Returns the pairs of bodies that began to touch in the last step, ordered by ids. Sensors are left out. */
    public List<Contact> contacts() {
        return parts.events.contacts();
    }

    /** Returns what entered and left sensors in the last step, ordered by sensor id, collider, other id and time. */
    public List<SensorEvent> sensorEvents() {
        return parts.events.sensorEvents();
    }

    /**
     * Returns what a body touches now, in id order: one entry for each other body and distinct normal.
     *
     * @throws ContractException if {@code e} has no body, is another world's or can no longer be read
     */
    public List<Touch> touching(Entity e) {
        return parts.events.touching(e);
    }

    /** Returns the bodies that the last step destroyed for leaving the {@link #bounds()}, in id order. */
    public List<Entity> leftBounds() {
        return parts.events.leftBounds();
    }

    /** Returns whether the last step dropped pairs to stay within its cap. */
    public boolean overloaded() {
        return state.globals.is(Globals.OVERLOADED);
    }

    // Queries

    /**
     * Returns the first collider along a ray, or null. Rays hit sensors, and hit at 0 a shape that they start in. The origin is
     * within ±1,000,000,000 length units on each axis, the direction has any length but 0, and {@code maxDist} is 0 to 2,000,000
     * length units.
     *
     * @throws ContractException if a value is out of range
     */
    public @Nullable RayHit rayHit(int ox, int oy, int oz, int dx, int dy, int dz, int maxDist) {
        return rayHit(ox, oy, oz, dx, dy, dz, maxDist, null);
    }

    /**
     * Returns the first collider along a ray that does not belong to {@code ignore}, or null.
     *
     * @throws ContractException if a value is out of range, or {@code ignore} is another world's
     */
    public @Nullable RayHit rayHit(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable Entity ignore) {
        return parts.queries.rayHit(ox, oy, oz, dx, dy, dz, maxDist, ignore);
    }

    /**
     * Fills {@code into} with the first collider along a ray that a filter sees, or with none, and returns it.
     *
     * @throws ContractException if a value is out of range, or the filter names an undeclared layer or another world's
     *     entity
     */
    public RayHits rayHit(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable QueryFilter filter, RayHits into) {
        return parts.queries.rayHit(ox, oy, oz, dx, dy, dz, maxDist, filter, into);
    }

    /**
     * Returns where a ray first meets each collider along it, nearest first. The units and ranges are those of {@link #rayHit}.
     *
     * @throws ContractException if a value is out of range
     */
    public List<RayHit> rayHits(int ox, int oy, int oz, int dx, int dy, int dz, int maxDist) {
        return rayHits(ox, oy, oz, dx, dy, dz, maxDist, null, new RayHits()).toList();
    }

    /**
     * Fills {@code into} with every collider along a ray that a filter sees, and returns it.
     *
     * @throws ContractException if a value is out of range, or the filter names an undeclared layer or another world's
     *     entity
     */
    public RayHits rayHits(
            int ox, int oy, int oz, int dx, int dy, int dz, int maxDist, @Nullable QueryFilter filter, RayHits into) {
        return parts.queries.rayHits(ox, oy, oz, dx, dy, dz, maxDist, filter, into);
    }

    /**
     * Returns the bodies that hold a point, in id order. A collider includes its surface, and sensors count. The point is within
     * ±1,000,000,000 length units on each axis.
     *
     * @throws ContractException if a value is out of range
     */
    public List<Entity> containing(int x, int y, int z) {
        return containing(x, y, z, null, new Hits()).entities();
    }

    /**
     * Fills {@code into} with the colliders that a filter sees and that hold a point, and returns it.
     *
     * @throws ContractException if a value is out of range, or the filter names an undeclared layer or another world's
     *     entity
     */
    public Hits containing(int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        return parts.queries.containing(x, y, z, filter, into);
    }

    /**
     * Returns the bodies that a shape would overlap with its origin at a point, in id order. Sensors count, and shapes that are
     * only flush do not. The point is within ±1,000,000,000 length units on each axis. The shape is not a mesh or a heightfield,
     * and a segment needs a radius.
     *
     * @throws ContractException if a value is out of range
     */
    public List<Entity> overlapping(Shape shape, int x, int y, int z) {
        return overlapping(shape, Facing.ZERO, x, y, z, null, new Hits()).entities();
    }

    /**
     * Fills {@code into} with the colliders that a filter sees and that a turned shape overlaps, and returns it.
     *
     * @throws ContractException if a value is out of range, or the filter names an undeclared layer or another world's
     *     entity
     */
    public Hits overlapping(Shape shape, Facing facing, int x, int y, int z, @Nullable QueryFilter filter, Hits into) {
        return parts.queries.overlapping(shape, facing, x, y, z, filter, into);
    }

    /**
     * Returns the first collider that stops a shape as it slides along a ray, or null. Its {@code dist} is how far the
     * shape gets. One that it overlaps from the start is hit at 0, with the normal of the shortest way out, and one
     * that it only grazes is not hit. The shape may reach up to 100,000 from its middle, and is otherwise as for
     * {@link #overlapping}.
     * The units and other ranges are those of {@link #rayHit}.
     *
     * @throws ContractException if a value is out of range
     */
    public @Nullable RayHit shapeHit(Shape shape, int ox, int oy, int oz, int dx, int dy, int dz, int maxDist) {
        return shapeHit(shape, Facing.ZERO, ox, oy, oz, dx, dy, dz, maxDist, null, new RayHits())
                .first();
    }

    /**
     * Fills {@code into} with the first collider that a filter sees and that stops a turned shape, and returns it.
     *
     * @throws ContractException if a value is out of range, or the filter names an undeclared layer or another world's
     *     entity
     */
    public RayHits shapeHit(
            Shape shape,
            Facing facing,
            int ox,
            int oy,
            int oz,
            int dx,
            int dy,
            int dz,
            int maxDist,
            @Nullable QueryFilter filter,
            RayHits into) {
        return parts.queries.shapeHit(shape, facing, ox, oy, oz, dx, dy, dz, maxDist, filter, into);
    }

    /**
     * Returns whether {@link #setShape} would leave a collider clear of all that is solid to it, such as a low ceiling. The place
     * is in length units on the body.
     *
     * @throws ContractException if that would, or the shape is a mesh or a heightfield
     */
    public boolean hasRoom(Entity e, int collider, Shape shape, int x, int y, int z) {
        return parts.queries.hasRoom(e, collider, parts.entityCalls.tryShape(e, collider, shape, x, y, z));
    }

    // Snapshots

    /**
     * Returns a hash of all that a snapshot would hold. It detects desyncs, and is no defence against forgery. Its
     * cost follows what moves, not the size of the map.
     */
    public long hash() {
        return parts.timeline.hash();
    }

    /** Returns a new snapshot of the world as it is. One may be taken between any two calls. */
    public Snapshot snapshot() {
        return snapshot(new Snapshot());
    }

    /** Fills a snapshot again, and returns it. That allocates nothing once the snapshot has been this large. */
    public Snapshot snapshot(Snapshot into) {
        parts.timeline.snapshot(into.saved);
        return into;
    }

    /**
     * Returns to a snapshot of this world or any other, options and ids included. Handles to the entities that are
     * alive in it work again, and handles to those made since do not.
     *
     * @throws ContractException if the snapshot is empty
     * @throws IllegalStateException if called from a game's rules
     */
    public void restore(Snapshot snapshot) {
        parts.timeline.restore(snapshot.saved);
    }

    /** A world's options. Each setter checks its values at once, and throws {@link ContractException}. */
    public static final class Builder {
        private final Check check = ContractException.newCheck();
        private final Options options = new Options(check);
        private int workers = 1;
        private Executor executor = Runnable::run;

        private Builder() {}

        /**
         * Declares gravity, within ±1,000,000 length units a second squared on each axis. A world with bodies needs it: try
         * (0, -40000, 0).
         */
        public Builder gravity(int x, int y, int z) {
            options.setGravity(x, y, z);
            return this;
        }

        /** Declares up to 32 distinct layers, none empty or starting with #. The first is the default layer. */
        public Builder layers(String... names) {
            options.setLayers(List.of(names));
            return this;
        }

        /** Says whether resting bodies may sleep, which they do by default. */
        public Builder sleep(boolean on) {
            options.sleep = on;
            return this;
        }

        /**
         * Destroys any dynamic body whose origin leaves this box, and reports it in {@link World#leftBounds()}. The
         * corners are within ±1,000,000,000 length units.
         */
        public Builder bounds(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
            options.setBounds(minX, minY, minZ, maxX, maxY, maxZ);
            return this;
        }

        /** With true, makes a 2D world: every body keeps its z and turns only about z. */
        public Builder plane(boolean on) {
            options.plane = on;
            return this;
        }

        /** Pins the results to a revision from 1 to {@link World#newestPhysicsRevision()}, which is the default. */
        public Builder physicsRevision(int revision) {
            options.setRevision(revision);
            return this;
        }

        /** Sets how many steps make a second: 20, 30 (the default), 60 or 120. Speeds, forces and damping stay per second. */
        public Builder tickRate(int ticksPerSecond) {
            options.setTickRate(ticksPerSecond);
            return this;
        }

        /**
         * Caps the pairs of colliders that touch or nearly touch, at up to 16,777,216: see {@link World#overloaded()}.
         * The default, 0, is a cap of 65,536 and 32 more for each body, and 1,048,576 more where there are {@link World#shapes()}.
         */
        public Builder maxPairs(int pairs) {
            options.setMaxPairs(pairs);
            return this;
        }

        /**
         * Splits each step between {@code count} threads, 1 to 64: the caller's, and others from the executor. The results
         * are the same for any count. The default is 1.
         */
        public Builder workers(int count, Executor executor) {
            check.call("workers", null).range("count", count, 1, ContractLimits.MAX_WORKERS);
            this.executor = Objects.requireNonNull(executor, "executor");
            workers = count;
            return this;
        }

        /** Returns a new, empty world. */
        public World build() {
            World world = new World();
            options.writeTo(world.state);
            world.state.host.workers = workers;
            world.state.host.executor = executor;
            return world;
        }
    }
}
