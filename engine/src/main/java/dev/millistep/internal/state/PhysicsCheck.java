package dev.millistep.internal.state;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.portable.Ranges;

/** Checks what a step writes, in tables from a stranger's bytes, against what a step relies on. It links their rows too. */
final class PhysicsCheck {
    /** Rounding may leave a held speed or spin a little over its cap. */
    private static final int CAP_SLACK_BITS = 10;

    private static final long MAX_KINEMATIC_POSITION = Scales.position(Scales.USUAL_POSITION);
    private static final long ARM_SLACK = Scales.length(20);

    private final State state;
    private final Colliders colliders;
    private final Vec3 vector = new Vec3();
    private final Quat rotation = new Quat();

    PhysicsCheck(State state) {
        this.state = state;
        colliders = state.colliders;
    }

    void check(Table table, int[] ordered) {
        if (table instanceof Bodies bodies) {
            for (int row : ordered) {
                linkBody(bodies, row);
                checkPose(bodies, row);
                checkMotion(bodies, row);
            }
        } else if (table.equals(colliders)) {
            linkColliders(ordered);
        } else if (table instanceof Pairs pairs) {
            boolean old = !Traits.of(state.globals).extended();
            pairs.require(ordered.length == 0 || old == pairs instanceof Revision1Pairs, "it is of another revision");
            linkPairs(pairs, ordered);
        } else if (table.equals(state.contacts)) {
            requireBodies(table, ordered, ContactEvents.ID_A, ContactEvents.ID_B);
        } else if (table instanceof SensorEvents) {
            requireBodies(table, ordered, SensorEvents.SENSOR_ID, SensorEvents.OTHER_ID);
        } else if (table.equals(state.strays)) {
            requireBodies(table, ordered, Strays.ID, Strays.ID);
        }
    }

    private void linkBody(Bodies bodies, int row) {
        int entity = state.entities.find(bodies.id(row));
        bodies.require(entity != NONE, "it has no entity");
        bodies.require(state.entities.isDestroyed(entity) == bodies.equals(state.graves), "it is in the wrong table");
        bodies.requireRange(row, Bodies.TYPE, 1, Bodies.STATIC, Bodies.DYNAMIC);
        state.entities.set(entity, Entities.BODY, row);
    }

    private void checkPose(Bodies bodies, int row) {
        bodies.require(
                isTurn(bodies, row, Bodies.ROTATION) && isTurn(bodies, row, Bodies.LAST_ROTATION),
                "it has no rotation");
        if (bodies.type(row) != Bodies.DYNAMIC) {
            boolean far = state.globals.is(Globals.FAR);
            requireWithin(bodies, row, Bodies.POSITION, far ? 2 * Scales.MAX_POSITION : MAX_KINEMATIC_POSITION);
        }
        if (bodies.type(row) == Bodies.KINEMATIC) {
            boolean still = same(bodies, row, Bodies.POSITION, Bodies.NEXT_POSITION, 6)
                    && same(bodies, row, Bodies.ROTATION, Bodies.NEXT_ROTATION, 4);
            bodies.require(still, "it is in the middle of a move");
        }
        if (state.globals.is(Globals.PLANAR)) {
            bodies.getRotation(row, Bodies.ROTATION, rotation);
            bodies.require((rotation.x | rotation.y) == 0, "it is turned out of the plane");
        }
    }

    private boolean isTurn(Bodies bodies, int row, int column) {
        bodies.getRotation(row, column, rotation);
        return (rotation.x | rotation.y | rotation.z | rotation.w) != 0;
    }

    private static boolean same(Table table, int row, int column, int other, int ints) {
        int start = row * table.stride;
        return Ranges.equal(table.cells, start + column, table.cells, start + other, ints);
    }

    private void checkMotion(Bodies bodies, int row) {
        boolean moves = bodies.type(row) != Bodies.STATIC;
        requireLength(bodies, row, Bodies.VELOCITY, moves ? Scales.MAX_SPEED : 0);
        requireLength(bodies, row, Bodies.SPIN, moves && !bodies.is(row, Bodies.LOCKED) ? spinCap(bodies, row) : 0);
        requireWithin(bodies, row, Bodies.FORCED_VELOCITY, 0);
        requireWithin(bodies, row, Bodies.FORCED_SPIN, 0);
        requireWithin(bodies, row, Bodies.GROUND_VELOCITY, Scales.velocity(Integer.MAX_VALUE));
        bodies.requireRange(row, Bodies.STIFFNESS, 1, 0, Bodies.MAX_STIFFNESS);
        bodies.requireRange(row, Bodies.CALM_TICKS, 1, 0, Integer.MAX_VALUE / 2);
        if (state.globals.is(Globals.PLANAR)) {
            long outOfPlane = bodies.getLongs(row, Bodies.VELOCITY, vector).z;
            outOfPlane |= bodies.getLongs(row, Bodies.SPIN, vector).x | vector.y;
            bodies.require(outOfPlane == 0, "it moves out of the plane");
        }
    }

    /** Colliders are not linked yet, so this allows what the smallest ball may have. A step holds each body to its own cap. */
    private long spinCap(Bodies bodies, int row) {
        return Traits.of(state.globals).extended() && bodies.type(row) == Bodies.DYNAMIC
                ? Colliders.MOST_ROLLING_SPIN
                : Scales.MAX_SPIN;
    }

    private void requireLength(Table table, int row, int column, long cap) {
        long limit = cap + (cap >> CAP_SLACK_BITS);
        requireWithin(table, row, column, limit);
        table.require(vector.length() <= limit, "it is too fast");
    }

    /** Leaves the column in {@link #vector}. */
    private void requireWithin(Table table, int row, int column, long limit) {
        table.getLongs(row, column, vector);
        for (int axis = 0; axis < 3; axis++) {
            if (vector.get(axis) < -limit || vector.get(axis) > limit) {
                table.require(false, table.schema().nameAt(column) + " is out of range");
            }
        }
    }

    private void linkColliders(int[] ordered) {
        int last = NONE;
        for (int row : ordered) {
            int body = colliders.body(row);
            boolean first = last == NONE || colliders.body(last) != body;
            int index = first ? 0 : colliders.get(last, Colliders.INDEX) + 1;
            colliders.requireRange(row, Colliders.INDEX, 1, index, index);
            for (int low = Colliders.BOUNDS; low < Colliders.BOUNDS + 3; low++) {
                colliders.requireRange(row, low + 3, 1, colliders.get(row, low), Integer.MAX_VALUE);
            }
            if (first) {
                state.bodies.set(body, Bodies.FIRST_COLLIDER, row);
            } else {
                colliders.set(last, Colliders.NEXT, row);
            }
            last = row;
        }
    }

    private void linkPairs(Pairs pairs, int[] ordered) {
        RowIndex ends = new RowIndex();
        for (int i = 0; i < ordered.length; i++) {
            int a = pairs.get(ordered[i], Pairs.A);
            int b = pairs.get(ordered[i], Pairs.B);
            pairs.require(a != NONE && b != NONE && colliders.body(a) != colliders.body(b), "it needs two bodies");
            checkPair(pairs, ordered[i], a, b);
            long both = ((long) Math.min(a, b) << Integer.SIZE) | Math.max(a, b);
            int triangle = pairs instanceof Revision1Pairs ? NONE : pairs.triangle(ordered[i]);
            pairs.require(ends.add(both, "", triangle, i), "two colliders are paired twice");
            pairs.link(ordered[i]);
        }
    }

    private void checkPair(Pairs pairs, int row, int a, int b) {
        long serial = pairs.getLong(row, Pairs.SERIAL);
        pairs.require(
                serial >= 0 && serial <= state.globals.getLong(Globals.ROW, Globals.PAIRS_MADE),
                "it was made in the future");
        boolean sensing = colliders.is(a, Colliders.SENSOR) || colliders.is(b, Colliders.SENSOR);
        pairs.require(pairs.is(row, Pairs.SENSING) == sensing, "it is of the wrong sort");
        pairs.require(sensing || isDynamic(a), "nothing in it can be pushed");
        if (pairs instanceof Revision1Pairs old) {
            checkPoints(old, row, a);
        } else {
            pairs.require(
                    pairs.is(row, Pairs.BOTH_DYNAMIC) == (isDynamic(a) && isDynamic(b)), "it is of the wrong sort");
        }
    }

    private boolean isDynamic(int collider) {
        return state.bodies.type(colliders.body(collider)) == Bodies.DYNAMIC;
    }

    private void checkPoints(Revision1Pairs pairs, int row, int a) {
        pairs.requireRange(row, Revision1Pairs.POINT_COUNT, 1, 0, Revision1Pairs.MAX_POINTS);
        // The step holds each arm to twice the body's reach.
        int arm = Fixed.saturate(2 * state.bodies.getLong(colliders.body(a), Bodies.REACH) + ARM_SLACK);
        pairs.requireRange(row, Revision1Pairs.POINT_ARMS, 3 * Revision1Pairs.MAX_POINTS, -arm, arm);
    }

    private void requireBodies(Table table, int[] ordered, int column, int otherColumn) {
        for (int row : ordered) {
            table.require(
                    hasBody(table.getLong(row, column)) && hasBody(table.getLong(row, otherColumn)),
                    "it names a body that is not there");
        }
    }

    private boolean hasBody(long id) {
        int entity = state.entities.find(id);
        return entity != NONE && state.entities.getArray(entity, Entities.BLUEPRINT) != null;
    }
}
