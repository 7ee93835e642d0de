package dev.millistep.guides;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static dev.millistep.JointDef.ball;
import static dev.millistep.JointDef.distance;
import static dev.millistep.JointDef.hinge;
import static dev.millistep.JointDef.wheel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.Vec;
import dev.millistep.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JointsGuideTest {
    private final List<Vec> sparks = new ArrayList<>();

    private void sparksAt(Vec place) {
        sparks.add(place);
    }

    @Test
    void theHeadStopsAtItsTwistAndTheWheelSteersLeftAndSpins() {
        World g = World.builder().gravity(0, 0, 0).build();
        Entity chest = g.staticBody(body().at(0, 1300, 0).collider(box(200, 400, 400)));
        Entity head = g.dynamicBody(
                body().at(0, 1700, 0).mass(5000).angularVelocity(0, 30_000, 0).collider(box(240, 240, 240)));
        Entity car = g.staticBody(body().at(9000, 0, 0).collider(box(4000, 400, 1600)));
        Entity tyre = g.dynamicBody(body().at(10_400, -400, 1000).collider(box(600, 600, 200)));

        g.joint(ball(head, chest)
                .at(0, 1560, 0)
                .axis(0, 1, 0)
                .cone(400)
                .twist(-700, 700)
                .friction(2000));
        Joint front = g.joint(wheel(tyre, car)
                .axis(0, 0, -1)
                .spring(2500, 700)
                .limits(-200, 400)
                .motor(0, 0));

        g.setMotor(front, 20_000, 1_500_000);
        g.setSteering(front, 150);
        g.setBrake(front, 0);
        for (int i = 0; i < 30; i++) g.step();

        assertThat(head.yaw()).isBetween(698, 700);
        assertThat(front.axis()).isEqualTo(new Vec(-259, 0, -966));
        assertThat(Math.hypot(tyre.wx(), tyre.wz())).isBetween(19_990.0, 20_010.0);
    }

    @Test
    void theDoorHoldsTheWheelTurnsAndAHeavyLampBreaksItsRope() {
        World g = World.builder().gravity(0, -40000, 0).build();
        Entity frame = g.staticBody(body().at(-100, 0, 0).collider(box(100, 2000, 100)));
        Entity leaf = g.dynamicBody(body().at(500, 0, 0).collider(box(1000, 2000, 50)));
        Entity lamp = g.dynamicBody(body().at(0, 3000, 0).mass(10_000).collider(box(300, 300, 300)));
        Entity chassis = g.staticBody(body().at(9000, 0, 0).collider(box(2000, 200, 500)));
        Entity wheel = g.dynamicBody(body().at(9000, 0, 500).collider(box(600, 600, 200)));

        Joint door = g.joint(hinge(leaf, frame).at(0, 0, 0).axis(0, 1, 0).limits(-300, 900));
        Joint rope = g.joint(distance(lamp).to(0, 5000, 0).min(0).breakForce(200_000));
        Joint axle = g.joint(hinge(wheel, chassis).axis(0, 0, -1).motor(0, 300_000));

        g.setMotorSpeed(axle, 7200);
        g.step();
        for (Joint broken : g.brokenJoints()) sparksAt(broken.anchorA());

        assertThat(g.joints()).containsExactly(door, axle);
        assertThat(wheel.wz()).isBetween(-7210, -7190);
        assertThat(g.brokenJoints()).containsExactly(rope);
        assertThat(sparks).containsExactly(new Vec(lamp.x(), lamp.y(), lamp.z()));
    }
}
