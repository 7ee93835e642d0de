package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.hinge;

import dev.millistep.Entity;
import dev.millistep.FrictionCombine;
import dev.millistep.Snapshot;
import java.util.List;
import java.util.Objects;

/** Makes every call, spawns and destroys all the time, and rolls back. */
final class ChangesScript extends Script {
    private static final int TICKS = 60;

    ChangesScript(int revision) {
        super(revision, falling().layers("solid", "ghost", "débris").bounds(-9000, -5000, -9000, 9000, 20000, 9000));
    }

    @Override
    void play() {
        setUp();
        while (g.tick() < TICKS) {
            if (g.tick() % 10 == 5) mispredict();
            tick();
        }
    }

    /** Plays ticks that never happened, with a rollback inside the rollback. */
    private void mispredict() {
        Snapshot outer = g.snapshot();
        g.applyImpulse(named("hero"), 3000, 9000, 0);
        tick();
        Snapshot inner = g.snapshot();
        g.destroy(named("zone"));
        tick();
        g.restore(inner);
        tick();
        g.restore(outer);
    }

    void setUp() {
        floor();
        g.random().seed(-7);
        g.staticBody(body().name("zone")
                .at(0, 1500, 3000)
                .collider(box(5000, 3000, 3000).sensor(true)));
        g.kinematicBody(body().name("lift").at(-4000, 200, 0).collider(box(2000, 400, 2000)));
        Entity hero = g.dynamicBody(body().name("hero")
                .kind("Işık")
                .owner(1)
                .at(0, 500, 0)
                .lockRotations(true)
                .frictionCombine(FrictionCombine.MIN)
                .field("hp", 3)
                .field("title", "勇者 🎲")
                .collider(capsule(300, 200)));
        Entity crate = g.dynamicBody(body().name("crate")
                .at(2000, 500, 0)
                .damping(200)
                .angularDamping(300)
                .gravityScale(900)
                .acceleration(100, 0, 0)
                .collider(box(1000, 1000, 1000).friction(700).restitution(100))
                .collider(ball(300).at(0, 700, 0).layer("débris").hits("solid", "débris")));
        g.dynamicBody(body().name("spare").at(-4000, 1000, 0).enabled(false).collider(ball(400)));
        Entity vane = g.dynamicBody(body().at(5000, 600, -3000).collider(box(1500, 200, 200)));
        g.joint(hinge(vane).name("mill").axis(0, 1, 0).motor(900, 50_000));
        g.spawn(body().name("team").field("captain", hero).field("scores", new int[] {1, -2, Integer.MAX_VALUE}));
        g.ignorePair(vane, crate, true);
        g.state().set("round", Long.MIN_VALUE);
        g.state().set("open", true);
    }

    /** Makes the present tick's calls, and steps. */
    void tick() {
        calls();
        g.step();
    }

    void calls() {
        int tick = (int) g.tick();
        g.dynamicBody(body().kind("shot")
                .at(g.random().between(-2000, 2000), 1500, 1000)
                .velocity(0, g.random().nextInt(5000), tick % 3 == 0 ? 60000 : 5000)
                .collider(shape(tick).layer("débris")));
        List<Entity> shots = g.ofKind("shot");
        if (shots.size() > 5) g.destroy(shots.get(0));
        g.setNextPosition(named("lift"), -4000, 200 + 20 * tick, 0);
        g.state()
                .set(
                        "entered",
                        g.state().getInt("entered", 0) + g.sensorEvents().size());
        move(tick, named("hero"), named("crate"));
        change(tick, named("hero"), named("crate"));
    }

    private void move(int tick, Entity hero, Entity crate) {
        switch (tick % 12) {
            case 0 -> g.setVelocity(hero, 1500, hero.vy(), 500);
            case 1 -> g.applyForce(crate, -40000, 0, 9000);
            case 2 -> g.applyTorque(crate, 0, 30000, 5000);
            case 3 -> g.applyImpulseAt(crate, 0, 3000, 0, crate.x() + 400, crate.y(), crate.z() - 300);
            case 4 -> g.setVelocityXZ(hero, 2000, -300);
            case 5 -> g.setAngularVelocity(crate, 300, -900, 0);
            case 6 -> g.setAcceleration(hero, 0, 100 * tick, 0);
            case 7 -> g.setFacing(hero, 30 * tick, 0, 0);
            case 8 -> g.applyImpulse(hero, 0, 1500, 0);
            case 9 -> g.teleport(hero, 1500, 700, 0);
            case 10 -> g.setGravity(500, -40000 + 100 * tick, 0);
            default -> g.setMotorSpeed(Objects.requireNonNull(g.jointNamed("mill")), -40 * tick);
        }
    }

    private void change(int tick, Entity hero, Entity crate) {
        switch (tick) {
            case 8 -> g.setEnabled(named("spare"), true);
            case 10 -> g.ignorePair(hero, crate, true);
            case 12 -> g.setColliderEnabled(crate, 1, false);
            case 14 -> g.ignorePair(hero, crate, false);
            case 16 -> g.setFriction(crate, 100);
            case 18 -> g.setRestitution(hero, 400);
            case 20 -> g.setColliderEnabled(crate, 1, true);
            case 22 -> g.setDamping(hero, 500);
            case 24 -> g.setAngularDamping(crate, 2000);
            case 26 -> g.setGravityScale(hero, 1500);
            case 28 -> g.setMass(crate, 4000);
            case 30 -> g.setLayer(hero, "ghost");
            case 32 -> g.setLayer(crate, 1, "ghost");
            case 34 -> g.setHits(hero, List.of("solid"));
            case 36 -> g.setHits(crate, 1, List.of("ghost"));
            case 38 -> g.lockRotations(hero, false);
            case 40 ->
                g.joint(distance(crate, named("spare")).name("leash").min(0).collide(true));
            case 42 -> g.setMotor(Objects.requireNonNull(g.jointNamed("mill")), 100, 10_000_000_000L);
            case 44 -> g.setEnabled(named("spare"), false);
            case 48 -> g.destroy(Objects.requireNonNull(g.jointNamed("leash")));
            case 50 -> hero.fields().remove("title");
            case 52 -> named("team").fields().set("motto", "ǅ İ ß");
            default -> hero.fields().set("hp", tick);
        }
    }

    private Entity named(String name) {
        return Objects.requireNonNull(g.named(name), name);
    }
}
