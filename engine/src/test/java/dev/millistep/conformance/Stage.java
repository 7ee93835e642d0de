package dev.millistep.conformance;

import dev.millistep.BodyDef;
import dev.millistep.Contact;
import dev.millistep.Entity;
import dev.millistep.SensorEvent;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** A world that remembers every tick's reads and events. */
final class Stage {
    record Hit(long tick, Contact contact) {}

    record Visit(long tick, Entity sensor, int collider, Entity other, boolean entered) {}

    final World world;
    final List<Visit> visits = new ArrayList<>();
    final List<Entity> leftBounds = new ArrayList<>();

    private final List<Hit> hits = new ArrayList<>();
    private final Map<Entity, List<Reading>> paths = new HashMap<>();

    private Stage(World.Builder options) {
        world = options.build();
    }

    static Stage earth() {
        return earth(options -> options);
    }

    static Stage earth(UnaryOperator<World.Builder> more) {
        return new Stage(more.apply(World.builder().gravity(0, -40000, 0)));
    }

    static Stage space() {
        return space(options -> options);
    }

    static Stage space(UnaryOperator<World.Builder> more) {
        return new Stage(more.apply(World.builder().gravity(0, 0, 0)));
    }

    Entity dynamic(BodyDef def) {
        return watch(world.dynamicBody(def));
    }

    Entity kinematic(BodyDef def) {
        return watch(world.kinematicBody(def));
    }

    Entity fixed(BodyDef def) {
        return world.staticBody(def);
    }

    private Entity watch(Entity body) {
        paths.put(body, new ArrayList<>(List.of(Reading.of(body))));
        return body;
    }

    /** Steps until the world is at this tick. */
    void runTo(int tick) {
        runTo(tick, now -> {});
    }

    /** Steps until the world is at this tick, and runs a script before each step. */
    void runTo(int tick, IntConsumer script) {
        while (world.tick() < tick) {
            script.accept((int) world.tick());
            world.step();
            paths.forEach((body, path) -> {
                if (body.isAlive()) path.add(Reading.of(body));
            });
            for (Contact contact : world.contacts()) hits.add(new Hit(world.tick(), contact));
            for (SensorEvent event : world.sensorEvents()) {
                visits.add(new Visit(world.tick(), event.sensor(), event.collider(), event.other(), event.entered()));
            }
            leftBounds.addAll(world.leftBounds());
        }
    }

    /** Returns a body's reads at every tick of its life. */
    List<Reading> path(Entity body) {
        return paths.get(body);
    }

    List<Reading> pathFrom(int tick, Entity body) {
        return path(body).subList(tick, path(body).size());
    }

    Reading at(int tick, Entity body) {
        return path(body).get(tick);
    }

    double highestFrom(int tick, Entity body, ToDoubleFunction<Reading> read) {
        return pathFrom(tick, body).stream().mapToDouble(read).max().orElseThrow();
    }

    double highest(Entity body, ToDoubleFunction<Reading> read) {
        return highestFrom(0, body, read);
    }

    /** How far from its start the body is that has gone farthest. */
    double farthestMove() {
        return paths.entrySet().stream()
                .mapToDouble(e -> e.getValue().get(0).distanceTo(Kit.position(e.getKey())))
                .max()
                .orElseThrow();
    }

    /** The same, sideways only: a stack may settle, but not lean or fall. */
    double farthestSway() {
        return paths.entrySet().stream()
                .mapToDouble(e -> Math.hypot(
                        e.getKey().x() - e.getValue().get(0).x(),
                        e.getKey().z() - e.getValue().get(0).z()))
                .max()
                .orElseThrow();
    }

    List<Hit> contactsOf(Entity body) {
        return hits.stream()
                .filter(hit -> hit.contact.a().equals(body) || hit.contact.b().equals(body))
                .toList();
    }

    /** Returns true for each entry of a body into a sensor and false for each exit, in order. */
    List<Boolean> visitsOf(Entity body) {
        return visits.stream()
                .filter(visit -> visit.other.equals(body))
                .map(Visit::entered)
                .toList();
    }
}
