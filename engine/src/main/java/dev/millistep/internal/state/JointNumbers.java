package dev.millistep.internal.state;

import static dev.millistep.internal.state.Joints.AXIS;
import static dev.millistep.internal.state.Joints.BALL;
import static dev.millistep.internal.state.Joints.COLLIDES;
import static dev.millistep.internal.state.Joints.CONE;
import static dev.millistep.internal.state.Joints.DAMPING_RATIO;
import static dev.millistep.internal.state.Joints.DISTANCE;
import static dev.millistep.internal.state.Joints.FIXED;
import static dev.millistep.internal.state.Joints.FORCE;
import static dev.millistep.internal.state.Joints.FREQUENCY;
import static dev.millistep.internal.state.Joints.GIVEN_UP;
import static dev.millistep.internal.state.Joints.HALF_TURN;
import static dev.millistep.internal.state.Joints.HAS_AXIS;
import static dev.millistep.internal.state.Joints.HAS_HIGH;
import static dev.millistep.internal.state.Joints.HAS_LOW;
import static dev.millistep.internal.state.Joints.HAS_MOTOR;
import static dev.millistep.internal.state.Joints.HINGE;
import static dev.millistep.internal.state.Joints.IMPULSES;
import static dev.millistep.internal.state.Joints.LIMITS;
import static dev.millistep.internal.state.Joints.LOCAL_A;
import static dev.millistep.internal.state.Joints.LOCAL_B;
import static dev.millistep.internal.state.Joints.MAX_CONE;
import static dev.millistep.internal.state.Joints.MAX_DAMPING_RATIO;
import static dev.millistep.internal.state.Joints.MAX_FORCE;
import static dev.millistep.internal.state.Joints.MAX_FREQUENCY;
import static dev.millistep.internal.state.Joints.MAX_IMPULSE;
import static dev.millistep.internal.state.Joints.MAX_ROWS;
import static dev.millistep.internal.state.Joints.MAX_SPAN;
import static dev.millistep.internal.state.Joints.MAX_TRAVEL;
import static dev.millistep.internal.state.Joints.MIN_FREQUENCY;
import static dev.millistep.internal.state.Joints.MOTOR_FORCE;
import static dev.millistep.internal.state.Joints.MOTOR_SPEED;
import static dev.millistep.internal.state.Joints.SLIDER;
import static dev.millistep.internal.state.Joints.START_DISTANCE;
import static dev.millistep.internal.state.Joints.STRENGTH;
import static dev.millistep.internal.state.Joints.TARGET;
import static dev.millistep.internal.state.Joints.TRAVEL;
import static dev.millistep.internal.state.Joints.TYPE;
import static dev.millistep.internal.state.Joints.UP;
import static dev.millistep.internal.state.Joints.WHEEL;
import static dev.millistep.internal.state.Joints.maxMotorSpeed;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;

/**
 * Checks that the numbers of a joint from a snapshot suit its type.
 *
 * @param extended the world's physics revision has wheels, servos, limits on ball joints and local anchors
 */
record JointNumbers(Joints table, int joint, boolean extended) {
    void check() {
        table.requireRange(joint, TYPE, 1, DISTANCE, extended ? WHEEL : FIXED);
        int type = table.type(joint);
        boolean driven = type == HINGE || type == SLIDER || type == WHEEL;
        boolean swivels = extended && type == BALL;
        int flags = COLLIDES
                | (type == DISTANCE || driven || swivels ? HAS_LOW | HAS_HIGH : 0)
                | (driven ? HAS_MOTOR : 0)
                | (extended ? LOCAL_A | LOCAL_B : 0)
                | (swivels ? HAS_AXIS : 0);
        table.require(!table.is(joint, ~flags), "flags that its type cannot have");
        checkLimits(type);
        table.requireRange(
                joint,
                FREQUENCY,
                1,
                type == WHEEL ? MIN_FREQUENCY : 0,
                type == DISTANCE || (driven && extended) ? MAX_FREQUENCY : 0);
        table.requireRange(joint, DAMPING_RATIO, 1, 0, MAX_DAMPING_RATIO);
        table.requireRange(joint, MOTOR_SPEED, 1, -maxMotorSpeed(type), maxMotorSpeed(type));
        table.requireLongs(joint, MOTOR_FORCE, 3, 0, MAX_FORCE);
        table.requireLongs(joint, START_DISTANCE, 1, 0, Scales.position(MAX_SPAN));
        table.requireLongs(joint, TRAVEL, 1, -MAX_TRAVEL, MAX_TRAVEL);
        table.requireLongs(joint, FORCE, 2, 0, Long.MAX_VALUE);
        table.requireLongs(joint, IMPULSES, MAX_ROWS, -MAX_IMPULSE, MAX_IMPULSE);
        boolean servo = table.hasServo(joint);
        if (!servo) table.requireRange(joint, TARGET, 1, type == WHEEL ? -HALF_TURN : 0, type == WHEEL ? HALF_TURN : 0);
        table.requireRange(joint, CONE, 1, 0, swivels ? MAX_CONE : 0);
        table.requireLongs(joint, STRENGTH, 1, 0, servo || swivels || type == WHEEL ? MAX_FORCE : 0);
        checkUp(type);
    }

    private void checkLimits(int type) {
        if (type == DISTANCE) {
            table.requireRange(joint, LIMITS, 2, 0, MAX_SPAN);
        } else if (type != FIXED && (type != BALL || extended)) {
            table.require(table.is(joint, HAS_LOW) == table.is(joint, HAS_HIGH), "one limit without the other");
            table.require(table.get(joint, LIMITS) <= table.get(joint, LIMITS + 1), "the limits are out of order");
            if (type == BALL) table.requireRange(joint, LIMITS, 2, -HALF_TURN, HALF_TURN);
        }
    }

    private void checkUp(int type) {
        if (type != WHEEL) {
            table.requireRange(joint, GIVEN_UP, 6, 0, 0);
            return;
        }
        Vec3 up = table.getInts(joint, UP, new Vec3());
        long slack = Scales.ONE >> 16;
        table.require(
                Math.abs(up.length() - Scales.ONE) < slack
                        && (table.isBroken(joint)
                                || Math.abs(up.along(table.getInts(joint, AXIS, new Vec3()))) < slack),
                "up is not a direction across the axis");
    }
}
