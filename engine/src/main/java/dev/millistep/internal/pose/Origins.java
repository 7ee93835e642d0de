package dev.millistep.internal.pose;

import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Bodies;

/** Converts between a body's origin, which games speak of, and its centre of mass, which the table holds. */
public final class Origins {
    private final Bodies bodies;
    private final Mat3 axes = new Mat3();
    private final Quat rotation = new Quat();
    private final Vec3 offset = new Vec3();

    public Origins(Bodies bodies) {
        this.bodies = bodies;
    }

    /** Writes the origin, as a position. */
    public Vec3 get(int body, Vec3 out) {
        bodies.getLongs(body, Bodies.POSITION, out);
        return out.subtract(toCentre(body, bodies.getRotation(body, Bodies.ROTATION, rotation)));
    }

    /** Writes the origin, in contract units. */
    public Vec3 read(int body, Vec3 out) {
        return inUnits(get(body, out));
    }

    public static Vec3 inUnits(Vec3 position) {
        return position.set(
                Scales.readPosition(position.x), Scales.readPosition(position.y), Scales.readPosition(position.z));
    }

    public static Vec3 position(long x, long y, long z, Vec3 out) {
        return out.set(Scales.position(x), Scales.position(y), Scales.position(z));
    }

    /** Puts a body at a pose with no move that leads there, and none to come. */
    public void place(int body, Vec3 origin, Quat turn) {
        Vec3 centre = toCentre(body, turn).add(origin);
        bodies.setLongs(body, Bodies.POSITION, centre);
        bodies.setLongs(body, Bodies.LAST_POSITION, centre);
        bodies.setRotation(body, Bodies.ROTATION, turn);
        bodies.setRotation(body, Bodies.LAST_ROTATION, turn);
        if (bodies.type(body) == Bodies.KINEMATIC) {
            bodies.setLongs(body, Bodies.NEXT_POSITION, centre);
        }
    }

    /** Returns the way from the origin to the centre of mass at some rotation, as a position, in a vector that is reused. */
    public Vec3 toCentre(int body, Quat turn) {
        if (bodies.getInts(body, Bodies.CENTRE, offset).isZero()) {
            return offset;
        }
        return axes.set(turn).toWorld(offset, offset).scaleByPowerOfTwo(Scales.LENGTH_SHIFT);
    }
}
