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

/** Characters, surfaces, a car, a ragdoll and a servo, with all else that a tick's length enters into, and a skipped step. */
final class GameplayScript extends Script {
    /** The script counts twentieths of a second, which are whole ticks at each rate that it is played at. */
    private static final int BEATS_PER_SECOND = 20;

    GameplayScript(int revision, int tickRate) {
        super(revision, falling().tickRate(tickRate));
    }

    @Override
    void play() {
        floor();
        surfaces();
        ragdoll();
        shot();
        List<Joint> wheels = car();
        Joint servo = limb();
        Entity hero = character(0, 0);
        Entity climber = stairs();
        Entity jumper = character(-4200, 900);
        Entity lift = g.kinematicBody(body().at(-15_000, 100, 0).collider(cylinder(2000, 100)));
        Entity rider = character(-14_000, 0);
        Entity sled = g.dynamicBody(body().at(15_000, 200, 0).damping(500).collider(box(800, 400, 800)));
        g.dynamicBody(body().at(20_000, 200, 0).collider(box(400, 400, 400)));
        int ticksPerBeat = g.tickRate() / BEATS_PER_SECOND;
        for (int beat = 0; beat < 24; beat++) {
            if (beat == 4) g.jump(jumper, 12_000);
            if (beat == 7) g.skipStep();
            if (beat == 10) wheels.subList(0, 2).forEach(wheel -> g.setSteering(wheel, 250));
            if (beat == 15) g.jump(hero, 9000);
            if (beat == 18) g.jump(rider, 3000);
            for (int tick = beat * ticksPerBeat; tick < (beat + 1) * ticksPerBeat; tick++) {
                g.walk(hero, 6000, 300);
                g.walk(climber, 5000, 0);
                g.setNextPosition(lift, -15_000, 100 + 600 * tick / g.tickRate(), 0);
                g.setFacing(lift, 900 * tick / g.tickRate(), 0, 0);
                g.applyForce(sled, 30_000, 0, 0);
                g.step();
            }
        }
        g.setServoTarget(servo, -600);
        wheels.forEach(wheel -> g.setBrake(wheel, 3_000_000));
        g.setShape(hero, 0, Shape.capsule(300, 200), 0, -300, 0);
        g.setCharacter(hero, new CharacterDef(200, 300));
        steps(5 * ticksPerBeat);
        g.setType(hero, BodyType.KINEMATIC);
        steps(ticksPerBeat);
    }

    private Entity character(int x, int z) {
        return g.dynamicBody(body().at(x, 1000, z)
                .mass(1000)
                .lockRotations(true)
                .character(350, 450)
                .collider(capsule(300, 500)));
    }

    /** Returns a character that faces two steps, a crate to push, and a slope that is too steep for it. */
    private Entity stairs() {
        g.staticBody(body().at(4000, 125, 10_000).collider(box(6000, 250, 2000)));
        g.staticBody(body().at(4400, 375, 10_000).collider(box(5200, 250, 2000)));
        g.dynamicBody(body().at(3200, 950, 10_550).mass(500).collider(box(700, 900, 700)));
        g.staticBody(body().at(5500, 1000, 9300).facing(0, 0, 600).collider(box(3000, 200, 1600)));
        return character(0, 10_000);
    }

    /** Its like links are iterated as they fly. */
    private void ragdoll() {
        Entity last = null;
        for (int i = 0; i < 8; i++) {
            Entity link = g.dynamicBody(body().at(600 * i, 4000, 30_000)
                    .velocity(0, 300 * i, 150 * (i % 3))
                    .collider(box(500, 250, 250)));
            if (last != null) {
                JointDef joint = switch (i % 3) {
                    case 0 -> JointDef.fixed(link, last);
                    case 1 ->
                        JointDef.ball(link, last)
                                .axis(1, 0, 0)
                                .cone(100)
                                .twist(-50, 50)
                                .friction(20);
                    default -> JointDef.hinge(link, last).axis(0, 0, 1).limits(-30, 30);
                };
                g.joint(joint.at(600 * i - 300, 4000, 30_000));
            }
            last = link;
        }
    }

    /** A ball crosses a sensor, knocks a sign off its post and bounces. */
    private void shot() {
        g.staticBody(
                body().at(6000, 2000, -10_000).collider(box(100, 2000, 2000).sensor(true)));
        Entity sign = g.dynamicBody(body().at(12_000, 1600, -10_000).mass(1000).collider(box(100, 1500, 1500)));
        g.joint(JointDef.fixed(sign).breakForce(200_000));
        g.dynamicBody(body().at(0, 2000, -10_000)
                .mass(1000)
                .velocity(120_000, 0, 0)
                .restitution(600)
                .collider(ball(150)));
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
