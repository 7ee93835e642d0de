package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;

import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Shape;
import java.util.ArrayList;
import java.util.List;

/** A character, a conveyor, a one-way platform, a car, a limb and a servo, at 60 ticks a second and with a skipped step. */
final class GameplayScript extends Script {
    GameplayScript(int revision) {
        super(revision, falling().tickRate(60));
    }

    @Override
    void play() {
        floor();
        surfaces();
        List<Joint> wheels = car();
        Joint servo = limb();
        Entity hero = g.dynamicBody(body().at(0, 800, 0)
                .mass(1000)
                .lockRotations(true)
                .character(350, 450)
                .collider(capsule(300, 500)));
        for (int tick = 0; tick < 70; tick++) {
            g.walk(hero, 6000, 300);
            if (tick == 20) g.skipStep();
            if (tick == 30) wheels.subList(0, 2).forEach(wheel -> g.setSteering(wheel, 250));
            if (tick == 45) g.jump(hero, 9000);
            g.step();
        }
        g.setServoTarget(servo, -600);
        wheels.forEach(wheel -> g.setBrake(wheel, 3_000_000));
        g.setShape(hero, 0, Shape.capsule(300, 200), 0, -300, 0);
        g.setCharacter(hero, new CharacterDef(200, 300));
        steps(15);
        g.setType(hero, BodyType.KINEMATIC);
        steps(5);
    }

    private void surfaces() {
        g.staticBody(body().at(4000, 100, 0).collider(box(5000, 200, 6000).surfaceVelocity(0, 0, 1500)));
        g.dynamicBody(body().at(4000, 600, -2000).collider(box(700, 700, 700)));
        g.staticBody(body().at(-5000, 1200, 0).collider(box(3000, 100, 3000).oneWay(true)));
        g.dynamicBody(body().at(-5000, 300, 0)
                .velocity(900, 12_000, 0)
                .rollingResistance(80)
                .collider(ball(300)));
    }

    private List<Joint> car() {
        Entity chassis =
                g.dynamicBody(body().at(0, 900, -20_000).mass(1_000_000).collider(box(3600, 400, 1500)));
        List<Joint> wheels = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Entity wheel = g.dynamicBody(body().at(i < 2 ? 1300 : -1300, 400, -21_000 + i % 2 * 2000)
                    .mass(25_000)
                    .friction(1000)
                    .rollingResistance(20)
                    .collider(cylinder(400, 120).facing(0, 900, 0)));
            wheels.add(g.joint(JointDef.wheel(wheel, chassis)
                    .axis(0, 0, -1)
                    .spring(2500, 600)
                    .limits(-100, 200)
                    .motor(20_000, 2_000_000)));
        }
        return wheels;
    }

    private Joint limb() {
        Entity turret = g.dynamicBody(body().at(0, 3000, 20_000).collider(box(1000, 1000, 1000)));
        Entity arm = g.dynamicBody(
                body().at(1300, 3000, 20_000).angularVelocity(9000, 0, 0).collider(box(1500, 300, 300)));
        g.joint(JointDef.ball(arm, turret)
                .localA(-800, 0, 0)
                .localB(500, 0, 0)
                .axis(1, 0, 0)
                .cone(400)
                .twist(-200, 300)
                .friction(50));
        return g.joint(JointDef.hinge(turret).axis(0, 1, 0).servo(900, 2000, 800, 100_000));
    }
}
