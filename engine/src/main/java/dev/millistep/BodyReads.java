package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.State;

/** Reads one body at a time, alive or lately destroyed, in contract units. Choose it with {@link #of}. */
final class BodyReads {
    private static final int WHOLE_TICK = 1000;

    private final Internals world;
    private final State state;
    private final Vec3 vector = new Vec3();
    private final Vec3 start = new Vec3();
    private final Quat rotation = new Quat();
    private final Quat startRotation = new Quat();
    private final Mat3 axes = new Mat3();
    private Bodies table;
    private Origins origins;
    private boolean alive;
    private int body;

    BodyReads(Internals world) {
        this.world = world;
        state = world.state;
        table = state.bodies;
        origins = world.origins;
    }

    BodyReads of(Entity e, String read) {
        world.check.call(read, null);
        int row = world.entities.readable(e, "");
        body = world.entities.bodyOf(row, "");
        alive = !state.entities.isDestroyed(row);
        table = alive ? state.bodies : state.graves;
        origins = alive ? world.origins : world.graveOrigins;
        return this;
    }

    /** For a row in the entities. */
    BodyType typeOf(int row) {
        int bodyRow = state.entities.get(row, Entities.BODY);
        if (bodyRow == NONE) {
            return BodyType.NONE;
        }
        return type((state.entities.isDestroyed(row) ? state.graves : state.bodies).type(bodyRow));
    }

    static BodyType type(int code) {
        return switch (code) {
            case Bodies.DYNAMIC -> BodyType.DYNAMIC;
            case Bodies.KINEMATIC -> BodyType.KINEMATIC;
            case Bodies.STATIC -> BodyType.STATIC;
            default -> BodyType.NONE;
        };
    }

    int position(int axis) {
        return (int) Fixed.clamp(Scales.readPosition(origins.get(body, vector).get(axis)), Limits.MAX_FAR_POSITION);
    }

    int velocity(int axis) {
        return (int) Scales.readVelocity(table.getLong(body, Bodies.VELOCITY + 2 * axis));
    }

    int spin(int axis) {
        return (int) Scales.readSpin(table.getLong(body, Bodies.SPIN + 2 * axis));
    }

    int groundVelocity(int axis) {
        return is(Bodies.GROUNDED)
                ? (int) Scales.readVelocity(table.getLong(body, Bodies.GROUND_VELOCITY + 2 * axis))
                : 0;
    }

    /** Yaw, pitch or roll. */
    int facing(int index) {
        return (int) Rotations.toFacing(table.getRotation(body, Bodies.ROTATION, rotation), vector)
                .get(index);
    }

    /** For a column that is in contract units. */
    int number(int column) {
        return table.get(body, column);
    }

    boolean is(int flags) {
        return table.is(body, flags);
    }

    boolean grounded() {
        return table.type(body) == Bodies.DYNAMIC ? is(Bodies.GROUNDED) : alive && world.events.touchesGround(body);
    }

    Vec forward() {
        Vec3 front = axes.set(table.getRotation(body, Bodies.ROTATION, rotation)).x;
        return new Vec(Scales.readDirection(front.x), Scales.readDirection(front.y), Scales.readDirection(front.z));
    }

    /** The centre of mass goes in a straight line, so that a tumbling body does not wobble between ticks. */
    Pose pose(int fraction, Pose into) {
        world.check.range("fraction", fraction, 0, WHOLE_TICK);
        table.getLongs(body, Bodies.POSITION, vector);
        table.getRotation(body, Bodies.ROTATION, rotation);
        if (fraction < WHOLE_TICK && !is(Bodies.SLEEPING)) {
            long part = Fixed.fraction(fraction, WHOLE_TICK);
            table.getLongs(body, Bodies.LAST_POSITION, start);
            vector.subtract(start).scale(part, Scales.UNIT_BITS).add(start);
            Rotations.interpolate(
                    table.getRotation(body, Bodies.LAST_ROTATION, startRotation), rotation, part, rotation);
        }
        Origins.inUnits(vector.subtract(origins.toCentre(body, rotation)));
        into.setPosition((int) vector.x, (int) vector.y, (int) vector.z);
        into.setTurn(
                quaternionPart(rotation.x),
                quaternionPart(rotation.y),
                quaternionPart(rotation.z),
                quaternionPart(rotation.w));
        return into;
    }

    private static int quaternionPart(long value) {
        return (int) Fixed.clamp(value, Pose.ONE);
    }
}
