package dev.millistep.bench;

import static dev.millistep.bench.Layout.Shape.ball;
import static dev.millistep.bench.Layout.Shape.box;
import static dev.millistep.bench.Layout.Shape.capsule;
import static dev.millistep.bench.Layout.Shape.cylinder;

import dev.millistep.bench.Layout.Body;
import dev.millistep.bench.Layout.Joint;
import dev.millistep.bench.Layout.Line;
import dev.millistep.bench.Layout.Meta;
import dev.millistep.bench.Layout.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The benchmark scenes. */
public enum StandardScene {
    /** A match: 16 runners and two spinning bars keep 160 props moving. It does not scale. */
    ARENA,
    /** Five flat pyramids of 210 cubes, never asleep: the contact solver's test. */
    PYRAMIDS,
    /** 1,960 bodies of all four shapes fall into a bin: the narrow phase's test. */
    PILE,
    /** 10,240 balls fall into a bin: the broad phase's test. */
    BALLS,
    /** A map as wide as the contract allows, with 20,000 static obstacles and 1,000 rolling balls. */
    FIELD,
    /** A battle: 2,025 units in a plane all push towards the middle. */
    CROWD,
    /** 100 figures of ten bodies and nine joints fall over: the joints' test. */
    RAGDOLLS,
    /** 1,024 rocks and props tumble into a valley of 32,768 triangles: the test of hulls and heightfields. */
    TERRAIN;

    static final int ARENA_TICKS = 900;
    static final int BALLS_TICKS = 150;
    static final int CROWD_TICKS = 200;
    static final int RAGDOLLS_TICKS = 200;
    static final int USUAL_TICKS = 300;

    private static final List<Shape> MIXED =
            List.of(box(800, 800, 800), ball(450), capsule(300, 250), cylinder(400, 350));

    /** A part of a ragdoll, with the place of its centre and the height of the joint to its parent. */
    private record Limb(String name, String parent, Shape shape, boolean hinged, int x, int y, int jointY) {}

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    int ticks() {
        return switch (this) {
            case ARENA -> ARENA_TICKS;
            case BALLS -> BALLS_TICKS;
            case CROWD -> CROWD_TICKS;
            case RAGDOLLS -> RAGDOLLS_TICKS;
            case PYRAMIDS, PILE, FIELD, TERRAIN -> USUAL_TICKS;
        };
    }

    /** Returns the scene with its body count multiplied by {@code scale}. */
    Layout layout(double scale) {
        return switch (this) {
            case ARENA -> arena();
            case PYRAMIDS -> pyramids((int) Math.round(5 * scale));
            case PILE -> {
                ParkMiller random = new ParkMiller(2);
                yield dropped(14 * Math.sqrt(scale), () -> MIXED.get(random.next(0, 3)), random, USUAL_TICKS);
            }
            case BALLS -> dropped(32 * Math.sqrt(scale), () -> ball(500), new ParkMiller(3), BALLS_TICKS);
            case FIELD -> field(scale);
            case TERRAIN -> Landscapes.terrain((int) Math.round(Math.sqrt(1000 * scale)), MIXED);
            case CROWD -> crowd((int) Math.round(Math.sqrt(2000 * scale)));
            case RAGDOLLS -> ragdolls((int) Math.round(100 * scale));
        };
    }

    private static Layout arena() {
        ParkMiller random = new ParkMiller(1);
        List<Body> bodies = bin(30000, 30000);
        List<Line> script = new ArrayList<>();
        for (int i = 0; i < 160; i++) {
            bodies.add(Body.of(
                    "dynamic", MIXED.get(i % 4), i % 16 * 1700 - 12750, 3000 + i % 3 * 1200, i / 16 * 2400 - 10800));
        }
        for (int i = 0; i < 16; i++) {
            String name = "runner" + i;
            int z = i % 2 == 0 ? -13500 : 13500;
            bodies.add(Body.of("dynamic", capsule(300, 200), i * 1700 - 12750, 600, z)
                    .named(name)
                    .asRunner());
            for (int tick = 0; tick < ARENA_TICKS; tick += 30) {
                List<Integer> force = List.of(random.next(-40000, 40000), 0, random.next(-40000, 40000));
                script.add(new Line(tick, tick + 29, "applyForce", name, force, null));
            }
        }
        for (int i = 0; i < 2; i++) {
            String name = "bar" + i;
            int side = 2 * i - 1;
            bodies.add(Body.of("kinematic", box(12000, 800, 400), side * 7000, 500, 0)
                    .named(name));
            script.add(new Line(0, ARENA_TICKS - 1, "setFacing", name, List.of(0, 0, 0), List.of(side * 20, 0, 0)));
        }
        return new Layout(Meta.DEFAULT, ARENA_TICKS, bodies, script);
    }

    private static Layout pyramids(int count) {
        List<Body> bodies = floor(40000, count * 3000 + 10000);
        for (int pyramid = 0; pyramid < count; pyramid++) {
            int z = pyramid * 3000 - count * 1500;
            for (int row = 0; row < 20; row++) {
                for (int i = 0; i < 20 - row; i++) {
                    bodies.add(Body.of(
                            "dynamic", box(1000, 1000, 1000), i * 1000 + row * 500 - 9500, row * 1000 + 500, z));
                }
            }
        }
        return new Layout(Meta.AWAKE, USUAL_TICKS, bodies, null);
    }

    /** Ten loose square layers of bodies above the floor of a bin. */
    private static Layout dropped(double bodiesAcross, Supplier<Shape> shapes, ParkMiller random, int ticks) {
        int side = (int) Math.round(bodiesAcross);
        List<Body> bodies = bin(side * 1400 + 1000, 24000);
        for (int i = 0; i < side * side * 10; i++) {
            int x = i % side * 1400 - (side - 1) * 700 + random.next(-100, 100);
            int z = i / side % side * 1400 - (side - 1) * 700 + random.next(-100, 100);
            int yaw = random.next(-1799, 1800);
            int pitch = random.next(-899, 899);
            int roll = random.next(-1799, 1800);
            bodies.add(Body.of("dynamic", shapes.get(), x, 1000 + i / side / side * 1400, z)
                    .turned(yaw, pitch, roll));
        }
        return new Layout(Meta.AWAKE, ticks, bodies, null);
    }

    /** A smaller one is as crowded. A larger one is more so, since it would pass the limit on places. */
    private static Layout field(double scale) {
        int half = (int) Math.round(400000 * Math.sqrt(Math.min(scale, 1)));
        ParkMiller random = new ParkMiller(4);
        List<Body> bodies = floor(1000000, 1000000);
        for (int i = 0; i < 20000 * scale; i++) {
            int x = random.next(-half, half);
            int z = random.next(-half, half);
            Shape obstacle = box(random.next(500, 4000), 2000, random.next(500, 4000));
            bodies.add(Body.of("static", obstacle, x, 1000, z).turned(random.next(0, 899), 0, 0));
        }
        for (int i = 0; i < 1000 * scale; i++) {
            bodies.add(Body.of("dynamic", ball(400), random.next(-half, half), 3000, random.next(-half, half))
                    .moving(random.next(-6000, 6000), 0, random.next(-6000, 6000)));
        }
        return new Layout(Meta.DEFAULT, USUAL_TICKS, bodies, null);
    }

    private static Layout crowd(int side) {
        ParkMiller random = new ParkMiller(5);
        List<Body> bodies = new ArrayList<>();
        List<Line> script = new ArrayList<>();
        for (int i = 0; i < side * side; i++) {
            String name = "unit" + i;
            int x = i % side * 1300 - (side - 1) * 650 + random.next(-100, 100);
            int y = i / side * 1300 - (side - 1) * 650 + random.next(-100, 100);
            bodies.add(Body.of("dynamic", ball(400), x, y, 0).named(name).asRunner());
            double distance = Math.sqrt((double) x * x + (double) y * y + 1);
            List<Integer> force =
                    List.of((int) Math.round(-12000.0 * x / distance), (int) Math.round(-12000.0 * y / distance), 0);
            script.add(new Line(0, CROWD_TICKS - 1, "applyForce", name, force, null));
        }
        return new Layout(Meta.FROM_ABOVE, CROWD_TICKS, bodies, script);
    }

    private static Layout ragdolls(int count) {
        ParkMiller random = new ParkMiller(6);
        int side = (int) Math.ceil(Math.sqrt(count));
        int lift = 1000;
        List<Body> bodies = bin(side * 3000 + 2000, 9000);
        List<Joint> joints = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int x = i % side * 3000 - (side - 1) * 1500;
            int z = i / side * 3000 - (side - 1) * 1500;
            bodies.add(Body.of("dynamic", box(440, 600, 240), x, lift + 1200, z)
                    .named("chest " + i)
                    .moving(random.next(-9000, 9000), 0, random.next(-9000, 9000)));
            for (Limb limb : limbs()) {
                String name = limb.name + " " + i;
                String parent = limb.parent + " " + i;
                List<Integer> at = List.of(x + limb.x, lift + limb.jointY, z);
                bodies.add(Body.of("dynamic", limb.shape, x + limb.x, lift + limb.y, z)
                        .named(name));
                joints.add(limb.hinged ? Joint.hinge(name, parent, at) : Joint.ball(name, parent, at));
            }
        }
        return new Layout(Meta.AWAKE, RAGDOLLS_TICKS, bodies, null, joints);
    }

    private static List<Limb> limbs() {
        Shape bone = capsule(90, 90);
        List<Limb> limbs = new ArrayList<>(List.of(new Limb("head", "chest", ball(150), false, 0, 1680, 1520)));
        for (int side : new int[] {-1, 1}) {
            limbs.add(new Limb("arm" + side, "chest", bone, false, side * 330, 1270, 1450));
            limbs.add(new Limb("hand" + side, "arm" + side, bone, true, side * 330, 890, 1080));
            limbs.add(new Limb("thigh" + side, "chest", bone, false, side * 120, 680, 870));
            limbs.add(new Limb("shin" + side, "thigh" + side, bone, true, side * 120, 280, 480));
        }
        return limbs;
    }

    private static List<Body> floor(int width, int depth) {
        return new ArrayList<>(List.of(Body.of("static", box(width, 2000, depth), 0, -1000, 0)));
    }

    private static List<Body> bin(int width, int height) {
        int edge = width / 2 + 1000;
        int span = width + 4000;
        List<Body> bodies = floor(span, span);
        for (int x : new int[] {edge, -edge}) bodies.add(Body.of("static", box(2000, height, span), x, height / 2, 0));
        for (int z : new int[] {edge, -edge}) bodies.add(Body.of("static", box(span, height, 2000), 0, height / 2, z));
        return bodies;
    }
}
