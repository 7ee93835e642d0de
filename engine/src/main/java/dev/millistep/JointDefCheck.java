package dev.millistep;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Checks a joint's definition against the world as it stands, and works out what the definition leaves to defaults. */
final class JointDefCheck {
    final int bodyA;
    final int bodyB;
    final Vec at;
    final Vec to;

    /** Within the plane, if there is one. It is +z for the types that have none. */
    final Vec axis;

    /** Between the anchors, as a position. */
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
        at = anchor("at", def.at(), bodyA);
        to = type == JointType.DISTANCE ? anchor("to", def.to(), bodyB) : at;
        checkArm("at", at, bodyA);
        checkArm(type == JointType.DISTANCE ? "to" : "at", to, bodyB);
        axis = axis();
        Vec gap = BodyDefCheck.inPlane(new Vec(at.x() - to.x(), at.y() - to.y(), at.z() - to.z()), state.globals);
        distance = position(gap).length();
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

    private void checkKeys() {
        boolean isDistance = type == JointType.DISTANCE;
        only("to", def.to() != null, isDistance, "a distance joint");
        only("min", def.min().isPresent(), isDistance, "a distance joint");
        only("max", def.max().isPresent(), isDistance, "a distance joint");
        only("spring", def.spring() != null, isDistance, "a distance joint");
        only("axis", def.axis() != null, hasAxis(), "a hinge or a slider");
        only("limits", def.limits() != null, hasAxis(), "a hinge or a slider");
        only("motor", def.motor() != null, hasAxis(), "a hinge or a slider");
        boolean bearsTorque = hasAxis() || type == JointType.FIXED;
        only("breakTorque", def.breakTorque().isPresent(), bearsTorque, "a hinge, a slider or a fixed joint");
    }

    private boolean hasAxis() {
        return type == JointType.HINGE || type == JointType.SLIDER;
    }

    private void only(String argument, boolean given, boolean allowed, String owners) {
        if (given && !allowed) {
            throw check.refuse(
                    argument,
                    argument + " is only for " + owners + ", and this is a " + Names.lowerCase(type) + " joint.");
        }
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

    private void checkArm(String argument, Vec point, int body) {
        if (body == NONE) {
            return;
        }
        long arm = state.bodies
                .getLongs(body, Bodies.POSITION, new Vec3())
                .subtract(position(point))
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
        if (!hasAxis() || (given == null && planar && type == JointType.HINGE)) {
            return new Vec(0, 0, 1);
        }
        if (given == null) {
            throw check.refuse("axis", "axis is missing, and a " + Names.lowerCase(type) + " needs one.");
        }
        if (planar && type == JointType.HINGE && (given.x() | given.y()) != 0) {
            throw check.refuse("axis", "axis is " + given + ", and a hinge in a plane turns about z. Leave it out.");
        }
        Vec used = type == JointType.SLIDER ? BodyDefCheck.inPlane(given, state.globals) : given;
        if (used.equals(Vec.ZERO)) {
            throw check.refuse("axis", "axis is " + given + ", and needs a length" + (planar ? " in the plane." : "."));
        }
        return used;
    }

    private void checkDistances() {
        if (type != JointType.DISTANCE) {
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
        JointDef.Range limits = def.limits();
        if (limits != null && limits.low() > limits.high()) {
            throw check.refuse("limits", "limits is " + limits + ", and the low one must come first.");
        }
        JointDef.Motor motor = def.motor();
        if (motor != null) {
            int most = Joints.maxMotorSpeed(JointDefCodec.codeOf(type));
            check.range("motor.speed", motor.speed(), -most, most);
            check.range("motor.maxForce", motor.maxForce(), 0, Joints.MAX_FORCE);
        }
        checkStrength("breakForce", def.breakForce());
        checkStrength("breakTorque", def.breakTorque());
    }

    private void checkStrength(String argument, OptionalLong strength) {
        strength.ifPresent(value -> check.range(argument, value, 1, Joints.MAX_FORCE));
    }
}
