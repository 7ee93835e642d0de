package dev.millistep.bench;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of the scene format that the benchmarks use. Every engine is built from one of these, or from its JSON. */
record Layout(
        Meta meta,
        int ticks,
        List<Body> bodies,
        @Nullable List<Line> script,
        @Nullable List<Joint> joints) {
    static final List<Integer> GRAVITY = List.of(0, -40000, 0);

    Layout(Meta meta, int ticks, List<Body> bodies, @Nullable List<Line> script) {
        this(meta, ticks, bodies, script, null);
    }

    /** The same seconds of play at twice the usual rate. A script's ticks are left as they are. */
    Layout atSixtyTicks() {
        return new Layout(
                new Meta(meta.gravity, meta.plane, meta.sleep, meta.format, 60), 2 * ticks, bodies, script, joints);
    }

    record Meta(
            List<Integer> gravity,
            @Nullable String plane,
            @Nullable Boolean sleep,
            @Nullable Integer format,
            @Nullable Integer tickRate) {
        static final Meta DEFAULT = new Meta(GRAVITY, null, null, null, null);
        static final Meta AWAKE = new Meta(GRAVITY, null, false, null, null);
        static final Meta FROM_ABOVE = new Meta(List.of(0, 0, 0), "xy", false, null, null);
        static final Meta LEVEL = new Meta(GRAVITY, null, false, 2, null);

        boolean maySleep() {
            return !Boolean.FALSE.equals(sleep);
        }
    }

    record Shape(
            String type,
            @Nullable List<Integer> size,
            @Nullable Integer r,
            @Nullable Integer half,
            @Nullable List<List<Integer>> points,
            @Nullable List<List<Integer>> triangles,
            @Nullable Integer cell,
            @Nullable List<List<Integer>> heights) {
        Shape(String type, @Nullable List<Integer> size, @Nullable Integer r, @Nullable Integer half) {
            this(type, size, r, half, null, null, null, null);
        }

        static Shape hull(List<List<Integer>> points) {
            return new Shape("hull", null, null, null, points, null, null, null);
        }

        static Shape mesh(List<List<Integer>> points, List<List<Integer>> triangles) {
            return new Shape("mesh", null, null, null, points, triangles, null, null);
        }

        static Shape heightfield(int cell, List<List<Integer>> heights) {
            return new Shape("heightfield", null, null, null, null, null, cell, heights);
        }

        static Shape box(int x, int y, int z) {
            return new Shape("box", List.of(x, y, z), null, null);
        }

        static Shape ball(int r) {
            return new Shape("ball", null, r, null);
        }

        static Shape capsule(int r, int half) {
            return new Shape("capsule", null, r, half);
        }

        static Shape cylinder(int r, int half) {
            return new Shape("cylinder", null, r, half);
        }
    }

    record Collider(Shape shape) {}

    record Body(
            String type,
            List<Integer> at,
            @Nullable String name,
            @Nullable Boolean lockRotations,
            @Nullable Integer mass,
            @Nullable Integer friction,
            @Nullable Integer damping,
            @Nullable List<Integer> facing,
            @Nullable List<Integer> velocity,
            List<Collider> colliders) {
        static Body of(String type, Shape shape, int x, int y, int z) {
            return new Body(
                    type, List.of(x, y, z), null, null, null, null, null, null, null, List.of(new Collider(shape)));
        }

        Body named(String newName) {
            return new Body(type, at, newName, lockRotations, mass, friction, damping, facing, velocity, colliders);
        }

        Body asRunner() {
            return new Body(type, at, name, true, 1000, 0, 3000, facing, velocity, colliders);
        }

        Body turned(int yaw, int pitch, int roll) {
            return new Body(
                    type,
                    at,
                    name,
                    lockRotations,
                    mass,
                    friction,
                    damping,
                    List.of(yaw, pitch, roll),
                    velocity,
                    colliders);
        }

        Body moving(int x, int y, int z) {
            return new Body(
                    type, at, name, lockRotations, mass, friction, damping, facing, List.of(x, y, z), colliders);
        }

        boolean dynamic() {
            return type.equals("dynamic");
        }

        boolean kinematic() {
            return type.equals("kinematic");
        }

        Shape shape() {
            return colliders.get(0).shape();
        }
    }

    record Line(
            int tick,
            int until,
            @JsonProperty("do") String command,
            String body,
            List<Integer> args,
            @Nullable List<Integer> add) {}

    record Joint(
            String type,
            String a,
            String b,
            List<Integer> at,
            @Nullable List<Integer> axis,
            @Nullable List<Integer> limits) {
        static Joint ball(String a, String b, List<Integer> at) {
            return new Joint("ball", a, b, at, null, null);
        }

        /** An elbow or a knee, which bends one way by up to 130 degrees. */
        static Joint hinge(String a, String b, List<Integer> at) {
            return new Joint("hinge", a, b, at, List.of(1, 0, 0), List.of(0, 1300));
        }
    }

    boolean has(String shapeType) {
        return bodies.stream().anyMatch(body -> body.shape().type().equals(shapeType));
    }

    boolean hasPlaneOrJoints() {
        return meta.plane() != null || joints != null;
    }

    byte[] toJson() {
        try {
            return JsonMapper.builder()
                    .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null))
                    .build()
                    .writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
