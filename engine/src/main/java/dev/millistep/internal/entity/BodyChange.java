package dev.millistep.internal.entity;

import static dev.millistep.internal.math.Scales.LENGTH_SHIFT;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.math.Scales.MAX_SPIN;
import static dev.millistep.internal.math.Scales.SPIN_ARM_SHIFT;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.blueprint.BodyFactory;
import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;

/** Gives a live body another type or other shapes. Its origin, its joints' anchors and its motion stay as they are in the world. */
final class BodyChange {
    private final State state;
    private final Bodies bodies;
    private final int body;
    private final Vec3 vector = new Vec3();
    private final Quat rotation = new Quat();

    BodyChange(State state, int body) {
        this.state = state;
        this.body = body;
        bodies = state.bodies;
    }

    void make(BodySpec spec, BodyFactory factory) {
        int oldType = bodies.type(body);
        Vec3 shift = bodies.getInts(body, Bodies.CENTRE, new Vec3());
        moveCentres(-1);
        factory.refill(spec, body);
        moveCentres(1);
        shiftAnchors(shift.subtract(bodies.getInts(body, Bodies.CENTRE, vector)));
        if (spec.walks) {
            state.characters.put(body, spec.stepHeight, spec.maxSlope);
        } else {
            state.characters.removeOf(body);
        }
        new Mat3().set(bodies.getRotation(body, Bodies.ROTATION, rotation)).toWorld(shift, shift);
        if (spec.walks && state.characters.isOnGround(state.characters.of(body))) {
            int row = state.characters.of(body);
            state.characters.getInts(row, Characters.FOOT, vector).add(shift).limitLength(Characters.FARTHEST_FOOT);
            state.characters.setInts(row, Characters.FOOT, vector);
        }
        if (spec.type != oldType) {
            beginAs(spec.type, shift);
        }
        if (spec.type == Bodies.DYNAMIC) {
            // Its new shape may not be one that can roll past the cap.
            bodies.getLongs(body, Bodies.SPIN, vector).limitLength(bodies.is(body, Bodies.LOCKED) ? 0 : MAX_SPIN);
            bodies.setLongs(body, Bodies.SPIN, vector);
        }
    }

    /** With -1, takes the present and the last position from the centre of mass to the origin, and with 1 back. */
    private void moveCentres(int sign) {
        moveCentre(Bodies.POSITION, Bodies.ROTATION, sign);
        moveCentre(Bodies.LAST_POSITION, Bodies.LAST_ROTATION, sign);
    }

    private void moveCentre(int position, int turn, int sign) {
        Vec3 way = new Origins(bodies).toCentre(body, bodies.getRotation(body, turn, rotation));
        bodies.setLongs(body, position, bodies.getLongs(body, position, vector).add(sign < 0 ? way.negate() : way));
    }

    /** Takes the way from the new centre to the old, on the body's own axes. */
    private void shiftAnchors(Vec3 shift) {
        Joints joints = state.joints;
        Vec3 way = new Vec3().set(shift).scaleByPowerOfTwo(LENGTH_SHIFT);
        for (int joint = joints.first(body); joint != NONE; joint = joints.next(joint, body)) {
            state.work.charge(Costs.LIST_ITEM);
            int column = joints.bodyA(joint) == body ? Joints.ANCHOR_A : Joints.ANCHOR_B;
            joints.getLongs(joint, column, vector).add(way).limitLength(Scales.position(Joints.MAX_SPAN));
            joints.setLongs(joint, column, vector);
        }
    }

    /** A body that was kinematic goes on as it last moved. Any other new type starts at rest. */
    private void beginAs(int type, Vec3 shift) {
        Vec3 spin = new Vec3();
        vector.clear();
        if (type == Bodies.DYNAMIC) {
            bodies.getLongs(body, Bodies.SPIN, spin).limitLength(MAX_SPIN);
            vector.setCross(shift, spin, SPIN_ARM_SHIFT).add(bodies.getLongs(body, Bodies.VELOCITY, shift));
        }
        bodies.setLongs(body, Bodies.VELOCITY, vector.limitLength(MAX_SPEED));
        bodies.setLongs(body, Bodies.SPIN, spin);
        bodies.setLongs(body, Bodies.GROUND_VELOCITY, vector.clear());
        bodies.set(body, Bodies.STIFFNESS, 0);
        bodies.setBits(body, Bodies.FLAGS, Bodies.SLEEPING | Bodies.GROUNDED | Bodies.HARD, false);

        bodies.getLongs(body, Bodies.POSITION, vector);
        bodies.getRotation(body, Bodies.ROTATION, rotation);
        if (type != Bodies.DYNAMIC) {
            bodies.setLongs(body, Bodies.LAST_POSITION, vector);
            bodies.setRotation(body, Bodies.LAST_ROTATION, rotation);
        }
        boolean driven = type == Bodies.KINEMATIC;
        bodies.setLongs(body, Bodies.NEXT_POSITION, driven ? vector : vector.clear());
        bodies.setRotation(body, Bodies.NEXT_ROTATION, driven ? rotation : rotation.set(0, 0, 0, 0));
    }
}
