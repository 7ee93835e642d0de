package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.hinge;

import dev.millistep.Entity;

/** The largest and smallest of everything, where products come nearest to overflow, and then too many pairs. */
final class ExtremesScript extends Script {
    private static final int FAR = 499_000;

    ExtremesScript(int revision) {
        super(revision, falling().sleep(false).maxPairs(200));
    }

    @Override
    void play() {
        g.staticBody(body().at(0, -500_000, 0).collider(box(1_000_000, 1_000_000, 1_000_000)));
        Entity giant = g.dynamicBody(body().at(0, 70_000, 0)
                .facing(300, 200, 100)
                .mass(1_000_000_000)
                .friction(10_000)
                .velocity(0, -150_000, 0)
                .collider(box(110_000, 60_000, 110_000)));
        g.dynamicBody(body().at(-250_000, 100_000, 0)
                .mass(900_000_000)
                .angularVelocity(0, 72_000, 0)
                .collider(ball(100_000)));
        g.dynamicBody(body().at(250_000, 95_000, 0).facing(0, 0, 200).collider(cylinder(10, 99_000)));
        Entity gnat = g.dynamicBody(body().at(0, 130_000, 0).mass(1).collider(ball(10)));
        g.joint(distance(gnat, giant).min(0).max(2_000_000));
        Entity rotor =
                g.dynamicBody(body().at(0, 150_000, 300_000).mass(1_000_000_000).collider(capsule(20_000, 70_000)));
        g.joint(hinge(rotor).axis(1, 1, 1).motor(72_000, 10_000_000_000_000L));

        for (int level = 0; level < 4; level++) {
            g.dynamicBody(body().at(FAR, 5 + 10 * level, -FAR).collider(box(10, 10, 10)));
        }
        g.dynamicBody(body().at(FAR, 200, FAR)
                .damping(1_000_000)
                .angularDamping(1_000_000)
                .collider(capsule(10, 0)));
        Entity rocket = g.dynamicBody(body().at(-FAR, FAR, -FAR)
                .mass(1)
                .gravityScale(-100_000)
                .acceleration(1_000_000, 1_000_000, -1_000_000)
                .collider(box(10, 20, 5000)));
        Entity ram = g.kinematicBody(body().at(-FAR, 1000, 200_000).collider(box(2000, 1900, 9000)));
        g.dynamicBody(body().at(-400_000, 500, 200_000).collider(box(1000, 1000, 1000)));
        Entity press = g.kinematicBody(body().at(300_000, 3000, 300_000).collider(box(9000, 2000, 9000)));
        g.staticBody(body().at(300_000, 1000, 300_000).collider(box(9000, 10, 9000)));
        for (int i = 0; i < 3; i++) {
            g.dynamicBody(body().at(298_000 + 2000 * i, 1500, 300_000).collider(shape(i)));
        }

        for (int tick = 0; tick < 30; tick++) {
            g.applyImpulse(rocket, Integer.MAX_VALUE, 0, Integer.MIN_VALUE);
            g.applyTorque(rocket, Integer.MIN_VALUE, Integer.MAX_VALUE, 1);
            g.applyForce(giant, Integer.MAX_VALUE, 0, 0);
            if (tick < 10) g.setNextPosition(press, 300_000, 3000 - 300 * tick, 300_000);
            if (tick < 8) g.setNextPosition(ram, -FAR + 33_000 * tick, 1000, 200_000);
            g.step();
        }
        for (int i = 0; i < 24; i++) {
            g.dynamicBody(body().at(20 * i, 600, -300_000).collider(shape(i)));
        }
        steps(2);
        g.applyImpulse(lattice(), 0, 50, 20);
        steps(1);
    }

    /** Returns a corner of a lattice, which has too many loops for its joints to be solved as one system. */
    private Entity lattice() {
        int side = 6;
        Entity[] knots = new Entity[side * side * side];
        for (int i = 0; i < knots.length; i++) {
            knots[i] = g.dynamicBody(
                    body().at(900 * (i % side), 300_000 + 900 * (i / side % side), 900 * (i / side / side))
                            .collider(ball(100)));
            for (int stride = 1; stride < knots.length; stride *= side) {
                if (i / stride % side > 0) g.joint(distance(knots[i], knots[i - stride]));
            }
        }
        return knots[0];
    }
}
