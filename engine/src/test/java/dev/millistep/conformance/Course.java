package dev.millistep.conformance;

import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.atOrigin;

import dev.millistep.BodyDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import java.util.stream.IntStream;

/** A character and the ground that it walks, which is level along z and has a profile along x. */
final class Course {
    enum Ground {
        BOXES,
        HULLS,
        MESH,
        HEIGHTFIELD
    }

    enum Figure {
        CAPSULE(capsule(300, 500), 800),
        SLIM(capsule(150, 300), 450),
        STOUT(capsule(500, 400), 900),
        CYLINDER(cylinder(300, 800), 800),
        BOX(box(500, 1600, 500), 800);

        final Collider collider;
        final int half;

        Figure(Collider collider, int half) {
            this.collider = collider;
            this.half = half;
        }

        BodyDef standingAt(int x, int y, int z, int stepHeight) {
            return at(x, y + half, z, collider).lockRotations(true).mass(1000).character(stepHeight, 450);
        }
    }

    private static final int END = 60_000;
    private static final int SIDE = 12_000;

    /** A heightfield's risers lean by this much. */
    private static final int CELL = 50;

    private Course() {}

    static BodyDef hero(int x, int y, int z) {
        return Figure.CAPSULE.standingAt(x, y, z, 350);
    }

    /** Lays a floor at 0, and from x = 2000 a flight of steps whose top goes on. */
    static void stairs(Stage s, Ground ground, int count, int rise, int tread) {
        if (ground == Ground.MESH) {
            int[] profile = IntStream.range(0, count)
                    .flatMap(i -> IntStream.of(2000 + i * tread, i * rise, 2000 + i * tread, (i + 1) * rise))
                    .toArray();
            s.fixed(atOrigin(strip(profile)));
        } else if (ground == Ground.HEIGHTFIELD) {
            int columns = 900;
            int[] heights = IntStream.range(0, columns * 21)
                    .map(i -> i % columns * CELL - 3000)
                    .map(x -> x <= 2000 ? 0 : rise * Math.min(count, (x - 2001) / tread + 1))
                    .toArray();
            s.fixed(at(-3000, 0, -500, Collider.heightfield(CELL, columns, heights)));
        } else {
            s.fixed(Kit.floor());
            for (int i = 0; i < count; i++) {
                Collider step = ground == Ground.BOXES
                        ? box(END, rise, 2 * SIDE)
                        : Collider.hull(Surfaces.boxCorners(END / 2, rise / 2, SIDE));
                s.fixed(at(2000 + i * tread + END / 2, (i + 1) * rise - rise / 2, 0, step));
            }
        }
    }

    /** Lays a floor at 0, and from x = 2000 a slope that levels off at a height. */
    static void ramp(Stage s, Ground ground, int degrees, int height) {
        int run = (int) Math.round(height / Math.tan(Math.toRadians(degrees)));
        switch (ground) {
            case MESH -> s.fixed(atOrigin(strip(2000, 0, 2000 + run, height)));
            case HEIGHTFIELD -> {
                int[] heights = IntStream.range(0, 130 * 11)
                        .map(i -> (int) Math.min(height, Math.max(0, i % 130 - 10) * 500L * height / run))
                        .toArray();
                s.fixed(at(-3000, 0, -2400, Collider.heightfield(500, 130, heights)));
            }
            case HULLS -> {
                s.fixed(Kit.floor());
                int[] profile = {2000, 0, 2000 + run, height, END, height, END, 0};
                s.fixed(atOrigin(Collider.hull(extrude(profile))));
            }
            case BOXES -> {
                s.fixed(Kit.floor());
                double angle = Math.toRadians(degrees);
                int length = (int) Math.round(Math.hypot(run, height));
                int x = (int) Math.round(2000 + run / 2.0 + 100 * Math.sin(angle));
                int y = (int) Math.round(height / 2.0 - 100 * Math.cos(angle));
                s.fixed(at(x, y, 0, box(length, 200, 2 * SIDE)).facing(0, 0, 10 * degrees));
                s.fixed(at(2000 + run + END / 2, height - 100, 0, box(END, 200, 2 * SIDE)));
            }
        }
    }

    /** A mesh through some x and y, which goes on level at both ends. */
    static Collider strip(int... corners) {
        int[] profile = IntStream.concat(
                        IntStream.concat(IntStream.of(-END, corners[1]), IntStream.of(corners)),
                        IntStream.of(END, corners[corners.length - 1]))
                .toArray();
        int[] triangles = IntStream.range(0, profile.length / 2 - 1)
                .flatMap(i -> IntStream.of(2 * i, 2 * i + 1, 2 * i + 2, 2 * i + 1, 2 * i + 3, 2 * i + 2))
                .toArray();
        return Collider.mesh(extrude(profile), triangles);
    }

    private static int[] extrude(int[] profile) {
        return IntStream.range(0, profile.length)
                .flatMap(i -> IntStream.of(profile[i / 2 * 2], profile[i / 2 * 2 + 1], i % 2 == 0 ? -SIDE : SIDE))
                .toArray();
    }

    /** Has a character walk on every step up to a tick, from the third on. */
    static void walk(Stage s, Entity hero, int until, int vx, int vz) {
        s.runTo(until, tick -> {
            if (tick >= 2) s.world.walk(hero, vx, vz);
        });
    }

    static long ticksInTheAir(Stage s, Entity hero) {
        return s.pathFrom(3, hero).stream().filter(read -> !read.grounded()).count();
    }
}
