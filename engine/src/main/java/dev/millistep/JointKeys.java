package dev.millistep;

import static dev.millistep.JointType.BALL;
import static dev.millistep.JointType.DISTANCE;
import static dev.millistep.JointType.FIXED;
import static dev.millistep.JointType.HINGE;
import static dev.millistep.JointType.SLIDER;
import static dev.millistep.JointType.WHEEL;

import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.Names;
import dev.millistep.internal.contract.TurnCheck;
import java.util.List;

/** Checks that a joint's definition has only the values that its type and its world's physics revision take. */
record JointKeys(Check refusals, TurnCheck revision, JointDef def) {
    void check() {
        only("to", def.to() != null, DISTANCE);
        only("min", def.min().isPresent(), DISTANCE);
        only("max", def.max().isPresent(), DISTANCE);
        only("spring", def.spring() != null, DISTANCE, WHEEL);
        only("axis", def.axis() != null, BALL, HINGE, SLIDER, WHEEL);
        only("limits", def.limits() != null, HINGE, SLIDER, WHEEL);
        only("motor", def.motor() != null, HINGE, SLIDER, WHEEL);
        only("breakTorque", def.breakTorque().isPresent(), HINGE, SLIDER, WHEEL, FIXED);
        later("type", def.type() == WHEEL, WHEEL);
        later("cone", def.cone().isPresent(), BALL);
        later("twist", def.twist() != null, BALL);
        later("friction", def.friction().isPresent(), BALL);
        later("axis", def.type() == BALL && def.axis() != null, BALL);
        later("servo", def.servo() != null, HINGE, SLIDER);
        later("up", def.up() != null, WHEEL);
        later("steering", def.steering().isPresent(), WHEEL);
        later("brake", def.brake().isPresent(), WHEEL);
        checkAnchors();
        if (def.type() == WHEEL && def.spring() == null) {
            throw refusals.refuse(
                    "spring", "spring is missing, and a wheel needs one. For a wheel with no suspension, use a hinge.");
        }
    }

    private void checkAnchors() {
        later("localA", def.localA() != null, def.type());
        later("localB", def.localB() != null, def.type());
        notBoth("at", def.at() != null, "localA", def.localA() != null);
        notBoth("at", def.at() != null && def.type() != DISTANCE, "localB", def.localB() != null);
        notBoth("to", def.to() != null, "localB", def.localB() != null);
    }

    private void notBoth(String inWorld, boolean given, String local, boolean localGiven) {
        if (given && localGiven) {
            throw refusals.refuse(local, inWorld + " and " + local + " place the same anchor. Give one of them.");
        }
    }

    /** For a value that physics revision 1 lacks. */
    private void later(String argument, boolean given, JointType... owners) {
        only(argument, given, owners);
        if (given) {
            revision.requireRevision2(
                    argument, argument.equals("type") ? "wheel" : "set on a " + Names.lowerCase(def.type()) + " joint");
        }
    }

    private void only(String argument, boolean given, JointType... owners) {
        if (!given || List.of(owners).contains(def.type())) {
            return;
        }
        StringBuilder names = new StringBuilder();
        for (int i = 0; i < owners.length; i++) {
            names.append(i == 0 ? "a " : i == owners.length - 1 ? " or a " : ", a ")
                    .append(Names.lowerCase(owners[i]));
        }
        throw refusals.refuse(
                argument,
                argument + " is only for " + names + " joint, and this is a " + Names.lowerCase(def.type())
                        + " joint.");
    }
}
