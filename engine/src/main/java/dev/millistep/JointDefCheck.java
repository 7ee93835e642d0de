package dev.millistep;

import static dev.millistep.JointType.BALL;
import static dev.millistep.JointType.DISTANCE;
import static dev.millistep.JointType.FIXED;
import static dev.millistep.JointType.HINGE;
import static dev.millistep.JointType.SLIDER;
import static dev.millistep.JointType.WHEEL;
import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.joint.Stance;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Checks a joint's definition against the world as it stands, and works out what the definition leaves to defaults. */
final class JointDefCheck {
    final int bodyA;
    final int bodyB;

    /** The anchors as they were given, in the world or in their bodies' own frames, and then as positions in the world. */
    final Vec at;

    final Vec to;
    final Vec3 onA;
    final Vec3 onB;

    /** A wheel's, and otherwise zeros. */
    final Vec up;

    /** Within the plane, if there is one. It is +z for the types that have none. */
    final Vec axis;

    /** Between a distance joint's anchors, as a position. */
    final long distance;

    private final EntityHandles entities;
    private final State state;
    private final Check check;
    private final JointDef def;
    private final JointType type;

    JointDefCheck(State state, Check check, EntityHandles entities, JointDef def) {
        this.state = state;
        this.check = check;
        this.entities = entities;
        this.def = def;
        type = def.type();
        Entity b = def.b();
        bodyA = entities.liveBody(def.a(), "a");
        bodyB = b == null ? NONE : entities.liveBody(b, "b");
        checkBodies();
        checkName();
        checkKeys();
        Vec localA = def.localA();
        Vec localB = def.localB();
        boolean apart = type == DISTANCE;
        at = localA != null
                ? local("localA", localA)
                : localB != null && !apart ? Vec.ZERO : anchor("at", def.at(), bodyA);
        to = localB != null ? local("localB", localB) : apart ? anchor("to", def.to(), bodyB) : at;
        onA = localA != null ? inWorld(bodyA, at) : localB != null && !apart ? inWorld(bodyB, to) : position(at);
        onB = localB != null ? inWorld(bodyB, to) : apart ? position(to) : onA;
        checkArm(localA != null ? "localA" : "at", onA, bodyA);
        checkArm(localB != null ? "localB" : apart ? "to" : "at", onB, bodyB);
        axis = axis();
        up = type == WHEEL ? up() : Vec.ZERO;
        Vec3 gap = new Vec3().setDifference(onA, onB);
        distance = apart
                ? gap.set(gap.x, gap.y, state.globals.is(Globals.PLANAR) ? 0 : gap.z)
                        .length()
                : 0;
        checkDistances();
        checkNumbers();
    }

    private static Vec3 position(Vec point) {
        return Origins.position(point.x(), point.y(), point.z(), new Vec3());
    }

    private void checkBodies() {
        if (bodyA == bodyB) {
            throw check.refuse("b", "a and b are one body. To join it to the world, leave b out.");
        }
        if (state.bodies.type(bodyA) != Bodies.DYNAMIC
                && (bodyB == NONE || state.bodies.type(bodyB) != Bodies.DYNAMIC)) {
            throw check.refuse("a", "needs a dynamic body at one end at least, and " + def.a() + " is not dynamic.");
        }
    }

    private void checkName() {
        String name = def.name();
        if (name != null) {
            check.name("name", name);
            if (state.joints.named(name) != NONE) {
                throw check.refuse("name", "name is " + Names.quoted(name) + ", which a live joint already has.");
            }
        }
    }

    /** A definition may have only the values that its type and its world's physics revision take. */
    private void checkKeys() {
        only("to", def.to() != null, DISTANCE);
        only("min", def.min().isPresent(), DISTANCE);
        only("max", def.max().isPresent(), DISTANCE);
        only("spring", def.spring() != null, DISTANCE, WHEEL);
        only("axis", def.axis() != null, BALL, HINGE, SLIDER, WHEEL);
        only("limits", def.limits() != null, HINGE, SLIDER, WHEEL);
        only("motor", def.motor() != null, HINGE, SLIDER, WHEEL);
        only("breakTorque", def.breakTorque().isPresent(), HINGE, SLIDER, WHEEL, FIXED);
        later("type", type == WHEEL, WHEEL);
        later("cone", def.cone().isPresent(), BALL);
        later("twist", def.twist() != null, BALL);
        later("friction", def.friction().isPresent(), BALL);
        later("axis", type == BALL && def.axis() != null, BALL);
        later("servo", def.servo() != null, HINGE, SLIDER);
        later("up", def.up() != null, WHEEL);
        later("steering", def.steering().isPresent(), WHEEL);
        later("brake", def.brake().isPresent(), WHEEL);
        checkAnchors();
        if (type == WHEEL && def.spring() == null) {
            throw check.refuse(
                    "spring", "spring is missing, and a wheel needs one. For a wheel with no suspension, use a hinge.");
        }
    }

    private void checkAnchors() {
        later("localA", def.localA() != null, type);
        later("localB", def.localB() != null, type);
        notBoth("at", def.at() != null, "localA", def.localA() != null);
        notBoth("at", def.at() != null && type != DISTANCE, "localB", def.localB() != null);
        notBoth("to", def.to() != null, "localB", def.localB() != null);
    }

    private void notBoth(String inWorld, boolean given, String local, boolean localGiven) {
        if (given && localGiven) {
            throw check.refuse(local, inWorld + " and " + local + " place the same anchor. Give one of them.");
        }
    }

    /** For a value that physics revision 1 lacks. */
    private void later(String argument, boolean given, JointType... owners) {
        only(argument, given, owners);
        if (given) {
            requireRevision2(
                    state.globals,
                    check,
                    argument,
                    argument.equals("type") ? "wheel" : "set on a " + Names.lowerCase(type) + " joint");
        }
    }

    private void only(String argument, boolean given, JointType... owners) {
        if (!given || List.of(owners).contains(type)) {
            return;
        }
        StringBuilder names = new StringBuilder();
        for (int i = 0; i < owners.length; i++) {
            names.append(i == 0 ? "a " : i == owners.length - 1 ? " or a " : ", a ")
                    .append(Names.lowerCase(owners[i]));
        }
        throw check.refuse(
                argument,
                argument + " is only for " + names + " joint, and this is a " + Names.lowerCase(type) + " joint.");
    }

    private Vec local(String argument, Vec point) {
        check.axes(argument, point.x(), point.y(), point.z(), Joints.MAX_SPAN / 2);
        return point;
    }

    private Vec3 inWorld(int body, Vec local) {
        Vec3 point = position(local);
        if (body == NONE) {
            return point;
        }
        Stance stance = new Stance();
        stance.load(state.bodies, body);
        return Wide.toWorld(stance.axes, point, point).add(new Origins(state.bodies).get(body, new Vec3()));
    }

    private Vec up() {
        Vec given = def.up();
        Vec used = BodyDefCheck.inPlane(given == null ? new Vec(0, 1, 0) : given, state.globals);
        Vec3 direction = used.toVec3();
        Vec3 axle = axis.toVec3();
        direction.normalize();
        axle.normalize();
        if (direction.setCross(direction, axle).length() < Scales.ONE / 2) {
            throw check.refuse(
                    "up", "up is " + used + ", and must be at least 30 degrees from the axis, which is " + axis + ".");
        }
        return used;
    }

    private Vec anchor(String argument, @Nullable Vec given, int body) {
        Vec point = given;
        if (point == null && body == NONE) {
            throw check.refuse(argument, "to is missing. Without b, it is the point in the world that a is tied to.");
        }
        if (point == null) {
            point = Vec.of(new Origins(state.bodies).read(body, new Vec3()));
        }
        check.axes(argument, point.x(), point.y(), point.z(), ContractLimits.maxPosition(state.globals));
        return point;
    }

    private void checkArm(String argument, Vec3 point, int body) {
        if (body == NONE) {
            return;
        }
        long arm = state.bodies
                .getLongs(body, Bodies.POSITION, new Vec3())
                .subtract(point)
                .length();
        if (arm > Scales.position(Joints.MAX_SPAN)) {
            throw check.refuse(
                    argument,
                    argument + " is " + Scales.readPosition(arm) + " from " + entities.ofBody(body)
                            + ", and may be at most " + Joints.MAX_SPAN + " from it.");
        }
    }

    private Vec axis() {
        boolean planar = state.globals.is(Globals.PLANAR);
        Vec given = def.axis();
        boolean turns = type == HINGE || type == WHEEL;
        boolean needed = turns ? !planar : type == SLIDER || def.cone().isPresent() || def.twist() != null;
        if (given == null && !needed) {
            return new Vec(0, 0, 1);
        }
        if (given == null) {
            throw check.refuse(
                    "axis",
                    "axis is missing, and a " + Names.lowerCase(type)
                            + (type == BALL ? " joint with a cone or twist" : "") + " needs one.");
        }
        if (planar && turns && (given.x() | given.y()) != 0) {
            throw check.refuse(
                    "axis",
                    "axis is " + given + ", and a " + Names.lowerCase(type)
                            + " in a plane turns about z. Leave it out.");
        }
        if (planar && type == BALL && given.z() != 0 && (given.x() | given.y()) != 0) {
            throw check.refuse(
                    "axis", "axis is " + given + ", and in a plane a ball joint's must lie in it or along z.");
        }
        Vec used = type == SLIDER ? BodyDefCheck.inPlane(given, state.globals) : given;
        if (used.equals(Vec.ZERO)) {
            throw check.refuse("axis", "axis is " + given + ", and needs a length" + (planar ? " in the plane." : "."));
        }
        return used;
    }

    private void checkDistances() {
        if (type != DISTANCE) {
            return;
        }
        int start = (int) Scales.readPosition(distance);
        int min = def.min().orElse(start);
        int max = def.max().orElse(start);
        check.range("min", min, 0, Joints.MAX_SPAN);
        check.range("max", max, 0, Joints.MAX_SPAN);
        if (min > max) {
            throw check.refuse(
                    def.max().isPresent() ? "max" : "min",
                    told("min", def.min(), start) + " and " + told("max", def.max(), start)
                            + ", and min may not be above max.");
        }
        if (max < ContractLimits.MIN_SIZE && def.spring() == null) {
            throw check.refuse(
                    "max",
                    told("max", def.max(), start) + ", and must be at least " + ContractLimits.MIN_SIZE
                            + " without a spring. To hold one point, use a ball joint.");
        }
    }

    private static String told(String argument, OptionalInt given, int start) {
        return argument + " is " + given.orElse(start) + (given.isPresent() ? "" : " (the starting distance)");
    }

    private void checkNumbers() {
        JointDef.Spring spring = def.spring();
        if (spring != null) {
            check.range("spring.frequency", spring.frequency(), Joints.MIN_FREQUENCY, Joints.MAX_FREQUENCY);
            check.range("spring.dampingRatio", spring.dampingRatio(), 0, Joints.MAX_DAMPING_RATIO);
        }
        JointDef.Servo servo = def.servo();
        if (servo != null) {
            check.range("servo.frequency", servo.frequency(), Joints.MIN_FREQUENCY, Joints.MAX_FREQUENCY);
            check.range("servo.dampingRatio", servo.dampingRatio(), 0, Joints.MAX_DAMPING_RATIO);
            check.range("servo.maxForce", servo.maxForce(), 0, Joints.MAX_FORCE);
        }
        checkOrder("limits", def.limits(), Integer.MIN_VALUE, Integer.MAX_VALUE);
        checkOrder("twist", def.twist(), -Joints.HALF_TURN, Joints.HALF_TURN);
        def.cone().ifPresent(angle -> check.range("cone", angle, Joints.MIN_CONE, Joints.MAX_CONE));
        int lock = state.globals.is(Globals.PLANAR) ? 0 : Joints.HALF_TURN;
        check.range("steering", def.steering().orElse(0), -lock, lock);
        check.range("friction", def.friction().orElse(0), 0, Joints.MAX_FORCE);
        check.range("brake", def.brake().orElse(0), 0, Joints.MAX_FORCE);
        JointDef.Motor motor = def.motor();
        if (motor != null) {
            int most = Joints.maxMotorSpeed(JointDefCodec.codeOf(type));
            check.range("motor.speed", motor.speed(), -most, most);
            check.range("motor.maxForce", motor.maxForce(), 0, Joints.MAX_FORCE);
        }
        checkStrength("breakForce", def.breakForce());
        checkStrength("breakTorque", def.breakTorque());
    }

    private void checkOrder(String argument, JointDef.@Nullable Range range, int min, int max) {
        if (range == null) {
            return;
        }
        check.range(argument + "[0]", range.low(), min, max);
        check.range(argument + "[1]", range.high(), min, max);
        if (range.low() > range.high()) {
            throw check.refuse(argument, argument + " is " + range + ", and the low one must come first.");
        }
    }

    private void checkStrength(String argument, OptionalLong strength) {
        strength.ifPresent(value -> check.range(argument, value, 1, Joints.MAX_FORCE));
    }
}
