package dev.millistep.selftest;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.Collider.capsule;
import static dev.millistep.Collider.cylinder;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.fixed;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.JointDef.slider;

import dev.millistep.Entity;
import dev.millistep.GameMath;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import java.util.Objects;

/** Every kind of joint under load, with springs, limits, motors, loops and breaks. */
final class JointsScript extends Script {
    JointsScript(int revision) {
        super(revision, falling());
    }

    @Override
    void play() {
        floor();
        hangers();
        chain();
        bridge();
        Joint axle = cart();

        Entity door = g.dynamicBody(
                body().at(600, 1500, 20000).angularVelocity(0, 3000, 0).collider(box(1000, 2000, 100)));
        g.joint(hinge(door).at(0, 1500, 20000).axis(0, 1, 0).limits(-300, 900));
        Entity piston = g.dynamicBody(body().at(5000, 600, 20000).collider(cylinder(400, 300)));
        Joint lift = g.joint(slider(piston).axis(1, 4, 0).limits(0, 1500).motor(2000, 900_000));
        g.dynamicBody(body().at(5000, 1300, 20000).collider(box(700, 700, 700)));
        Entity arm = g.dynamicBody(body().at(11000, 3000, 20000).collider(box(2000, 200, 200)));
        Entity hand = g.dynamicBody(body().at(12300, 3000, 20000).collider(ball(300)));
        g.joint(fixed(arm).at(10000, 3000, 20000).breakTorque(2_000_000));
        Joint wrist = g.joint(fixed(hand, arm));

        steps(12);
        g.setMotorSpeed(axle, 7200);
        g.applyImpulse(hand, 0, -900_000, 300_000);
        steps(14);
        g.setMotor(lift, -3000, 10_000);
        g.dynamicBody(
                body().at(4000, 6000, 10000).mass(40_000).velocity(0, -9000, 0).collider(ball(600)));
        steps(16);
        g.destroy(wrist);
        g.setMotor(axle, 0, 0);
        Entity knot = net();
        steps(4);
        g.destroy(knot);
        flail();
        steps(4);
    }

    private void hangers() {
        g.joint(distance(bob(0)).to(1500, 7000, 500));
        g.joint(distance(bob(6000)).at(6100, 5200, 0).to(7000, 6000, 0).min(0).max(2500));
        g.joint(distance(bob(12000)).to(12500, 7000, 0).spring(2000, 300));
        g.joint(distance(bob(18000)).to(18000, 6000, 300).min(0).spring(1000, 0));
    }

    private Entity bob(int x) {
        return g.dynamicBody(body().at(x, 5000, 0).collider(box(400, 500, 600)));
    }

    /** It starts level, with a heavy end, and whips down to the floor. */
    private void chain() {
        Entity last = null;
        for (int i = 0; i < 8; i++) {
            Entity link = g.dynamicBody(body().at(400 + 800 * i, 5500, -10000)
                    .facing(0, 0, 900)
                    .mass(i == 7 ? 20_000 : 200)
                    .collider(capsule(150, 200)));
            g.joint((last == null ? JointDef.ball(link) : JointDef.ball(link, last)).at(800 * i, 5500, -10000));
            last = link;
        }
    }

    /** Both ends are held, so it is a loop. */
    private void bridge() {
        Entity last = null;
        for (int i = 0; i < 7; i++) {
            int y = 3000 - GameMath.sin(225 * (i + 1), 600);
            Entity plank = g.dynamicBody(body().at(600 + 1200 * i, y, 10000).collider(box(1100, 200, 2000)));
            JointDef pin = (last == null ? hinge(plank) : hinge(plank, last))
                    .at(1200 * i, y, 10000)
                    .axis(0, 0, 1);
            g.joint(i == 4 ? pin.breakForce(3_000_000) : pin);
            last = plank;
        }
        g.joint(hinge(Objects.requireNonNull(last)).at(8400, 3000, 10000).axis(0, 0, 1));
    }

    /** Returns the middle knot of a net that hangs by a corner. */
    private Entity net() {
        Entity[] knots = new Entity[9];
        for (int i = 0; i < knots.length; i++) {
            knots[i] = g.dynamicBody(
                    body().at(-9000 + 700 * (i % 3), 4000, 700 * (i / 3)).collider(ball(200)));
            if (i % 3 > 0) g.joint(distance(knots[i], knots[i - 1]));
            if (i >= 3) g.joint(JointDef.ball(knots[i], knots[i - 3]));
        }
        g.joint(JointDef.ball(knots[0]));
        return knots[4];
    }

    /** A heavy end whirls on a light shaft, which rides on a slider. */
    private void flail() {
        Entity shaft = g.dynamicBody(body().at(-20000, 5000, 0).mass(20).collider(box(1000, 50, 50)));
        Entity carriage = g.dynamicBody(body().at(-20500, 5000, 0).mass(20).collider(ball(100)));
        Entity head = g.dynamicBody(
                body().at(-19200, 5000, 0).mass(20_000).velocity(0, 0, 150_000).collider(ball(300)));
        g.joint(slider(carriage).axis(0, 1, 0).limits(-100, 100));
        g.joint(JointDef.ball(shaft, carriage).at(-20500, 5000, 0));
        g.joint(hinge(head, shaft).at(-19500, 5000, 0).axis(0, 0, 1));
    }

    /** Returns the last axle of a cart with sprung wheels. */
    private Joint cart() {
        Entity chassis = g.dynamicBody(body().at(0, 1100, -20000).collider(box(3000, 400, 1200)));
        Joint axle = null;
        for (int i = 0; i < 4; i++) {
            int x = i < 2 ? -1100 : 1100;
            int z = -20000 + (i % 2 == 0 ? -900 : 900);
            Entity hub = g.dynamicBody(body().at(x, 450, z).mass(200).collider(ball(100)));
            Entity wheel = g.dynamicBody(body().at(x, 450, z)
                    .friction(1000)
                    .collider(cylinder(450, 100).facing(0, 900, 0)));
            g.joint(slider(hub, chassis).axis(0, 1, 0).limits(-200, 200));
            g.joint(distance(hub, chassis).to(x, 1100, z).spring(4000, 500));
            axle = g.joint(hinge(wheel, hub).axis(0, 0, -1).motor(1800, 30_000));
        }
        return Objects.requireNonNull(axle);
    }
}
