package dev.millistep.gdx;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import dev.millistep.Shape;

/** Lets a ball, a capsule and a segment all be drawn as a capsule along y. */
final class Capsules {
    private Capsules() {}

    /** Returns half the straight part in units of libGDX, and sets {@code frame} to where that capsule lies in the shape. */
    static float half(Shape shape, Matrix4 frame) {
        frame.idt();
        if (shape.type() != Shape.Type.SEGMENT) return shape.half() / Poses.SCALE;
        Vector3 from = Poses.toVector(shape.from(), new Vector3());
        Vector3 along = Poses.toVector(shape.to(), new Vector3()).sub(from).scl(0.5f);
        float half = along.len();
        Vector3 centre = from.add(along);
        // Both ends are alike, so it never needs the half turn, which has no one axis.
        if (along.y < 0) along.scl(-1);
        along.nor();
        frame.set(centre, new Quaternion(along.z, 0, -along.x, 1 + along.y).nor());
        return half;
    }
}
