package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.Collider.segment;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.JointDef.slider;

import dev.millistep.Entity;
import dev.millistep.World;

/** In 2D, shapes fall over pegs, a slope and a paddle, and some leave the world. */
final class PlaneScript extends Script {
    PlaneScript(int revision) {
        super(
                revision,
                World.builder().plane(true).gravity(0, -20000, 0).bounds(-15000, -3000, -1000, 15000, 30000, 1000));
    }

    @Override
    void play() {
        g.staticBody(body().restitution(500).collider(segment(-9000, 2000, 0, 2000, 0, 0, 0)));
        g.staticBody(body().at(9000, -500, 0).collider(box(6000, 1000, 1000)));
        for (int i = 0; i < 6; i++) {
            g.staticBody(body().at(2200 * i - 8000, 5000, 0).collider(ball(200)));
        }
        for (int i = 0; i < 15; i++) {
            g.dynamicBody(body().at(1500 * (i % 8) - 8200, 7000 + 1600 * (i / 8), 0)
                    .facing(0, 0, 110 * i)
                    .restitution(60 * i)
                    .collider(shape(i)));
        }
        for (int level = 0; level < 4; level++) {
            g.dynamicBody(body().at(10500, 400 + 800 * level, 0).collider(box(800, 800, 800)));
        }
        Entity paddle = g.dynamicBody(body().at(4000, 1000, 0).collider(box(3000, 200, 1000)));
        g.joint(hinge(paddle).motor(-2400, 5_000_000));
        Entity sled = g.dynamicBody(body().at(7000, 6000, 0).collider(box(600, 300, 600)));
        Entity wheel = g.dynamicBody(
                body().at(9000, 6000, 0).collider(cylinder(500, 200).facing(0, 900, 0)));
        g.joint(slider(sled).axis(3, -1, 0).limits(-500, 2000));
        g.joint(distance(wheel, sled).at(9000, 6300, 0));
        // These start inside each other, and not all at one depth.
        for (int i = 0; i < 6; i++) {
            g.dynamicBody(body().at(7500, 10000, 150 * (i / 2)).collider(shape(i)));
        }
        steps(90);
    }
}
