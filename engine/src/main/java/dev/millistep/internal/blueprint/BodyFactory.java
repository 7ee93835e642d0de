package dev.millistep.internal.blueprint;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.MassProperties;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Geometries;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Traits;

/** Works out a body's and its colliders' rows from its blueprint: {@link #gather}, {@link #weigh}, {@link #add}. */
public final class BodyFactory {
    private final State state;
    private final Geometries geometries;
    private final MassProperties properties = new MassProperties();
    private final Solid solid = new Solid();
    private final Quat rotation = new Quat();
    private final Quat scratch = new Quat();
    private final Vec3 vector = new Vec3();
    private long reachFromOrigin;

    public BodyFactory(State state) {
        this.state = state;
        geometries = state.geometries;
    }

    /** Takes the colliders, and returns how far they reach from the origin, as a length. */
    public long gather(BodySpec spec) {
        int[] blueprint = spec.blueprint;
        properties.clear();
        for (int i = 0; i < Blueprint.colliderCount(blueprint); i++) {
            properties.add(solidOf(spec, i), Blueprint.has(blueprint, i, Blueprint.SENSOR));
        }
        reachFromOrigin = properties.reachFromOrigin();
        return reachFromOrigin;
    }

    /** For a dynamic body. Returns its mass at the contract's density. */
    public long weigh() {
        properties.measure(
                state.globals.is(Globals.PLANAR), Traits.of(state.globals).slenderness());
        return properties.mass;
    }

    /** Works out every dynamic body's radii of gyration again, after a move from a revision that had only primitives. */
    public void reweighAll() {
        Entities entities = state.entities;

        for (int row = 0; row < entities.end(); row++) {
            int[] blueprint = entities.isLive(row) ? entities.getArray(row, Entities.BLUEPRINT) : null;
            Bodies bodies = blueprint != null && entities.isDestroyed(row) ? state.graves : state.bodies;
            if (blueprint != null && bodies.type(entities.get(row, Entities.BODY)) == Bodies.DYNAMIC) {
                gather(new BodySpec(Bodies.DYNAMIC, blueprint));
                weigh();
                bodies.setInts(entities.get(row, Entities.BODY), Bodies.GYRATION, properties.gyration);
            }
        }
    }

    /** Adds the rows of what was last gathered, with everything but its pose and its motion. Returns the body's. */
    public int add(long id, BodySpec spec, Bodies bodies, Colliders colliders) {
        int[] blueprint = spec.blueprint;
        int body = bodies.addRow(spec.type == Bodies.STATIC);
        bodies.setLong(body, Bodies.ID, id);
        bodies.set(body, Bodies.FIRST_JOINT, NONE);
        fillBody(spec, bodies, body);
        int last = NONE;
        for (int i = 0; i < Blueprint.colliderCount(blueprint); i++) {
            int row = colliders.addRow(spec.type == Bodies.STATIC);
            colliders.set(row, Colliders.BODY, body);
            colliders.set(row, Colliders.INDEX, i);
            colliders.set(row, Colliders.LAYER, 1 << Blueprint.layer(blueprint, i));
            colliders.set(row, Colliders.HITS, Blueprint.hits(blueprint, i));
            colliders.set(row, Colliders.NEXT, NONE);
            colliders.set(row, Colliders.FIRST_PAIR, NONE);
            fillCollider(spec, bodies, colliders, row);
            if (last == NONE) {
                bodies.set(body, Bodies.FIRST_COLLIDER, row);
            } else {
                colliders.set(last, Colliders.NEXT, row);
            }
            last = row;
        }
        return body;
    }

    /** Writes what was last gathered over the rows of a live body that has as many colliders. */
    public void refill(BodySpec spec, int body) {
        Bodies bodies = state.bodies;
        for (int column = Bodies.MASS; column < Bodies.REACH; column++) {
            bodies.set(body, column, 0);
        }
        bodies.setBits(body, Bodies.FLAGS, Bodies.LOCKED, false);
        fillBody(spec, bodies, body);
        for (int row = bodies.get(body, Bodies.FIRST_COLLIDER); row != NONE; row = state.colliders.next(row)) {
            fillCollider(spec, bodies, state.colliders, row);
        }
    }

    private void fillBody(BodySpec spec, Bodies bodies, int body) {
        bodies.set(body, Bodies.TYPE, spec.type);
        bodies.setBits(body, Bodies.FLAGS, Bodies.DISABLED, !spec.enabled);
        if (spec.type == Bodies.DYNAMIC) {
            fillDynamic(spec, bodies, body);
        } else {
            bodies.setLong(body, Bodies.REACH, reachFromOrigin);
        }
    }

    private void fillCollider(BodySpec spec, Bodies bodies, Colliders colliders, int row) {
        int index = colliders.get(row, Colliders.INDEX);
        Geometry geometry = spec.geometry[index];
        colliders.set(row, Colliders.GEOMETRY, geometry == null ? NONE : geometries.find(geometry.id));
        fillShape(solidOf(spec, index), bodies.getInts(colliders.body(row), Bodies.CENTRE, vector), colliders, row);
        fillSurface(spec, index, colliders, row);
        fillSurfaceMotion(spec.blueprint, index, colliders, row);
    }

    /** Writes one of a spec's colliders as it would stand on a live body. */
    public Solid place(BodySpec spec, int index, int body, Solid out) {
        out.set(solidOf(spec, index));
        Quat turn = state.bodies.getRotation(body, Bodies.ROTATION, new Quat());
        out.axes.set(turn).toWorld(out.centre, out.centre);
        out.centre.add(new Origins(state.bodies).get(body, vector).scaleByPowerOfTwo(-Scales.LENGTH_SHIFT));
        out.axes.set(turn.setProduct(turn, rotation));
        return out;
    }

    private void fillDynamic(BodySpec spec, Bodies bodies, int body) {
        bodies.setBits(body, Bodies.FLAGS, Bodies.LOCKED, spec.lockRotations);
        bodies.set(body, Bodies.MASS, spec.mass);
        bodies.set(body, Bodies.DAMPING, spec.damping);
        bodies.set(body, Bodies.ANGULAR_DAMPING, spec.angularDamping);
        bodies.set(body, Bodies.GRAVITY_SCALE, spec.gravityScale);
        bodies.setInts(body, Bodies.ACCELERATION, spec.acceleration);
        bodies.setInts(body, Bodies.CENTRE, properties.centre);
        bodies.setRotation(body, Bodies.INERTIA_AXES, properties.axes);
        bodies.setInts(body, Bodies.GYRATION, properties.gyration);
        bodies.setLong(body, Bodies.REACH, properties.reach);
    }

    private void fillShape(Solid shape, Vec3 centreOfMass, Colliders colliders, int row) {
        colliders.set(row, Colliders.SHAPE, shape.kind);
        colliders.setInts(row, Colliders.HALF, shape.half);
        colliders.set(row, Colliders.RADIUS, Fixed.narrow(shape.radius));
        colliders.setInts(row, Colliders.OFFSET, shape.centre.subtract(centreOfMass));
        colliders.setRotation(row, Colliders.ROTATION, rotation);
    }

    private static void fillSurface(BodySpec spec, int index, Colliders colliders, int row) {
        int[] blueprint = spec.blueprint;
        int start = index * Blueprint.WIDTH;
        boolean off = Blueprint.has(blueprint, index, Blueprint.OFF);
        boolean lowerFriction = Blueprint.has(blueprint, index, Blueprint.OWN_MIN)
                || (spec.lowerFriction && !Blueprint.has(blueprint, index, Blueprint.OWN_AVERAGE));
        boolean ownFriction = Blueprint.has(blueprint, index, Blueprint.OWN_FRICTION);
        boolean ownRestitution = Blueprint.has(blueprint, index, Blueprint.OWN_RESTITUTION);
        colliders.setBits(row, Colliders.FLAGS, Colliders.SENSOR, Blueprint.has(blueprint, index, Blueprint.SENSOR));
        colliders.setBits(row, Colliders.FLAGS, Colliders.ONE_WAY, Blueprint.has(blueprint, index, Blueprint.ONE_WAY));
        // A character grips by walking, and friction would only make it cling to walls.
        colliders.setBits(row, Colliders.FLAGS, Colliders.LOWER_FRICTION, lowerFriction || spec.walks);
        colliders.setBits(row, Colliders.FLAGS, Colliders.SWITCHED_OFF, off);
        colliders.setBits(row, Colliders.FLAGS, Colliders.ABSENT, off || !spec.enabled);
        int friction = ownFriction ? blueprint[start + Blueprint.FRICTION] : spec.friction;
        colliders.set(row, Colliders.FRICTION, spec.walks ? 0 : friction);
        colliders.set(
                row,
                Colliders.RESTITUTION,
                ownRestitution ? blueprint[start + Blueprint.RESTITUTION] : spec.restitution);
    }

    private void fillSurfaceMotion(int[] blueprint, int index, Colliders colliders, int row) {
        int resistance = Blueprint.surface(blueprint, index, Blueprint.ROLLING_RESISTANCE);
        colliders.set(row, Colliders.ROLLING_RESISTANCE, resistance);
        colliders.setBits(row, Colliders.FLAGS, Colliders.RESISTS_ROLLING, resistance != 0);
        vector.set(
                Scales.velocity(Blueprint.surface(blueprint, index, 0)),
                Scales.velocity(Blueprint.surface(blueprint, index, 1)),
                Scales.velocity(Blueprint.surface(blueprint, index, 2)));
        colliders.setBits(row, Colliders.FLAGS, Colliders.CONVEYS, !vector.isZero());
        if (!vector.isZero()) {
            new Mat3().set(facingOf(blueprint, index)).toWorld(vector, vector);
        }
        colliders.setInts(row, Colliders.SURFACE_VELOCITY, vector);
    }

    private Quat facingOf(int[] blueprint, int index) {
        int facing = index * Blueprint.WIDTH + Blueprint.FACING;
        int[] parts = Blueprint.quaternion(blueprint, index);
        if (parts == null) {
            Rotations.fromFacing(blueprint[facing], blueprint[facing + 1], blueprint[facing + 2], rotation);
        } else {
            Rotations.fromQuaternion(parts[0], parts[1], parts[2], parts[3], rotation);
        }
        return rotation;
    }

    /** Also leaves the solid's turn in {@link #rotation}. */
    private Solid solidOf(BodySpec spec, int index) {
        int[] blueprint = spec.blueprint;
        int start = index * Blueprint.WIDTH;
        int at = start + Blueprint.AT;
        return Shapes.place(
                blueprint,
                start + Blueprint.SHAPE,
                spec.geometry[index],
                blueprint[at],
                blueprint[at + 1],
                blueprint[at + 2],
                facingOf(blueprint, index),
                scratch,
                solid);
    }
}
