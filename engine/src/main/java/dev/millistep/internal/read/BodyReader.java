package dev.millistep.internal.read;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.State;

/** Reads one body at a time, alive or lately destroyed, in contract units. Choose the body with {@link #of}. */
public final class BodyReader {
    /** The fraction that stands for the end of the last step. */
    private static final int WHOLE_TICK = 1000;

    private final State state;
    private final Check check;
    private final Touches touches;
    private final Origins liveOrigins;
    private final Origins graveOrigins;
    private final Vec3 vector = new Vec3();
    private final Vec3 start = new Vec3();
    private final Quat rotation = new Quat();
    private final Quat startRotation = new Quat();
    private final Mat3 axes = new Mat3();

    private Bodies table;
    private Origins origins;
    private boolean alive;
    private int body;

    public BodyReader(State state, Check check, Touches touches) {
        this.state = state;
        this.check = check;
        this.touches = touches;
        liveOrigins = new Origins(state.bodies);
        graveOrigins = new Origins(state.graves);
        table = state.bodies;
        origins = liveOrigins;
    }

    /** Chooses a row in the bodies or, for a destroyed body, in the graves. */
    public BodyReader of(int row, boolean isAlive) {
        body = row;
        alive = isAlive;
        table = alive ? state.bodies : state.graves;
        origins = alive ? liveOrigins : graveOrigins;
        return this;
    }

    public int position(int axis) {
        return (int)
                Fixed.clamp(Scales.readPosition(origins.get(body, vector).get(axis)), ContractLimits.MAX_FAR_POSITION);
    }

    public int velocity(int axis) {
        return (int) Scales.readVelocity(table.getLong(body, Bodies.VELOCITY + 2 * axis));
    }

    public int spin(int axis) {
        return (int) Scales.readSpin(table.getLong(body, Bodies.SPIN + 2 * axis));
    }

    public int groundVelocity(int axis) {
        return is(Bodies.GROUNDED)
                ? (int) Scales.readVelocity(table.getLong(body, Bodies.GROUND_VELOCITY + 2 * axis))
                : 0;
    }

    /** Yaw, pitch or roll. */
    public int facing(int index) {
        return (int) Rotations.toFacing(table.getRotation(body, Bodies.ROTATION, rotation), vector)
                .get(index);
    }

    /** For a column that is in contract units. */
    public int number(int column) {
        return table.get(body, column);
    }

    public boolean is(int flags) {
        return table.is(body, flags);
    }

    public boolean grounded() {
        return table.type(body) == Bodies.DYNAMIC ? is(Bodies.GROUNDED) : alive && touches.touchesGround(body);
    }

    /** The row of the body that it stands on, or NONE. It leaves that one's normal in {@link #vector}. */
    public int ground() {
        vector.clear();
        if (!alive || !grounded()) {
            return NONE;
        }
        int row = state.characters.of(body);
        if (row == NONE) {
            return touches.findGround(body, vector);
        }
        int ground = state.entities.bodyOf(state.characters.getLong(row, Characters.GROUND));
        if (ground != NONE) {
            Vec3 up = state.characters.getInts(row, Characters.GROUND_NORMAL, vector);
            vector.set(Scales.readDirection(up.x), Scales.readDirection(up.y), Scales.readDirection(up.z));
        }
        return ground;
    }

    /** Returns a vector that is reused. */
    public Vec3 groundNormal() {
        ground();
        return vector;
    }

    /** Returns a vector that is reused. */
    public Vec3 forward() {
        Vec3 front = axes.set(table.getRotation(body, Bodies.ROTATION, rotation)).x;
        return vector.set(Scales.readDirection(front.x), Scales.readDirection(front.y), Scales.readDirection(front.z));
    }

    /**
     * Works out the pose part of the way through the last step, for {@link #origin} and {@link #turn}. The centre of mass
     * goes in a straight line, so that a tumbling body does not wobble between ticks.
     */
    public BodyReader interpolate(int fraction) {
        check.range("fraction", fraction, 0, WHOLE_TICK);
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
        return this;
    }

    /** This and {@link #turn} hold until the next read. */
    public Vec3 origin() {
        return vector;
    }

    public Quat turn() {
        return rotation;
    }
}
