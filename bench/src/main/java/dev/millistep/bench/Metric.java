package dev.millistep.bench;

import dev.millistep.Vec;
import java.util.List;
import java.util.Objects;
import javax.vecmath.AxisAngle4f;
import javax.vecmath.Quat4f;
import javax.vecmath.Vector3f;
import org.jspecify.annotations.Nullable;

/** A layout's values as float engines take them: metres, kilograms and quaternions, with Millistep's defaults. */
final class Metric {
    static final float TICK = 1f / 30;

    private Metric() {}

    static float scalar(@Nullable Integer thousandths) {
        return thousandths == null ? 0 : thousandths / 1000f;
    }

    static Vector3f vector(@Nullable List<Integer> v) {
        return v == null ? new Vector3f() : new Vector3f(scalar(v.get(0)), scalar(v.get(1)), scalar(v.get(2)));
    }

    static Vector3f vector(Vec v) {
        return vector(List.of(v.x(), v.y(), v.z()));
    }

    static Vec thousandths(float x, float y, float z) {
        return new Vec(Math.round(x * 1000), Math.round(y * 1000), Math.round(z * 1000));
    }

    /** Returns the vector from a ray's origin to its far end. */
    static Vector3f span(SightLine ray) {
        Vector3f span = vector(ray.direction());
        span.scale(scalar(SightLine.LENGTH) / span.length());
        return span;
    }

    static Quat4f rotation(@Nullable List<Integer> facing) {
        Quat4f rotation = new Quat4f(0, 0, 0, 1);
        if (facing == null) return rotation;
        Vector3f[] axes = {new Vector3f(0, 1, 0), new Vector3f(1, 0, 0), new Vector3f(0, 0, 1)};
        for (int i = 0; i < axes.length; i++) {
            Quat4f turn = new Quat4f();
            turn.set(new AxisAngle4f(axes[i], (float) Math.toRadians(facing.get(i) / 10.0)));
            rotation.mul(turn);
        }
        return rotation;
    }

    static Vector3f halfSize(Layout.Shape box) {
        Vector3f half = vector(box.size());
        half.scale(0.5f);
        return half;
    }

    static float friction(Layout.Body body) {
        return scalar(Objects.requireNonNullElse(body.friction(), 500));
    }

    static float mass(Layout.Body body) {
        if (body.mass() != null) return scalar(body.mass());
        Layout.Shape shape = body.shape();
        Vector3f size = vector(shape.size());
        float r = scalar(shape.r());
        float ends = shape.type().equals("cylinder") ? 0 : 4 * r / 3;
        return size.x * size.y * size.z + (float) Math.PI * r * r * (2 * scalar(shape.half()) + ends);
    }
}
