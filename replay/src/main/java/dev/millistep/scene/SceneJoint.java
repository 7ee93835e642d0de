package dev.millistep.scene;

import dev.millistep.Entity;
import dev.millistep.JointDef;
import dev.millistep.JointType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A joint as a scene file describes it. Which keys suit which type is the engine's to check, when it makes the joint. */
final class SceneJoint {
    private static final int CRITICAL_DAMPING = 1000;

    final Place place;
    final @Nullable String name;

    private final JointType type;
    private final SceneNode a;
    private final @Nullable SceneNode b;

    /** A definition cannot be started until its bodies exist, so the values wait here. */
    private final List<Consumer<JointDef>> settings = new ArrayList<>();

    SceneJoint(SceneNode node, NameCheck bodyNames) {
        node.only(
                "type",
                "name",
                "a",
                "b",
                "at",
                "to",
                "localA",
                "localB",
                "axis",
                "up",
                "cone",
                "twist",
                "friction",
                "servo",
                "steering",
                "brake",
                "min",
                "max",
                "spring",
                "limits",
                "motor",
                "breakForce",
                "breakTorque",
                "collide");
        place = node.place();
        name = node.has("name") ? node.get("name").asText() : null;
        type = JointType.valueOf(node.get("type")
                .oneOf("distance", "ball", "hinge", "slider", "fixed", "wheel")
                .toUpperCase(Locale.ROOT));
        a = bodyNames.use(node.get("a"));
        b = node.has("b") && !node.get("b").json().isNull() ? bodyNames.use(node.get("b")) : null;
        for (String key : node.keys()) settings.add(setting(key, node.get(key)));
    }

    JointDef def(NameTable<Entity> bodies) {
        JointDef def = JointDef.of(type, bodies.get(a), b == null ? null : bodies.get(b));
        if (name != null) def.name(name);
        settings.forEach(setting -> setting.accept(def));
        return def;
    }

    private static Consumer<JointDef> setting(String key, SceneNode value) {
        return switch (key) {
            case "at" -> with(value.asVec(), (def, v) -> def.at(v.x(), v.y(), v.z()));
            case "to" -> with(value.asVec(), (def, v) -> def.to(v.x(), v.y(), v.z()));
            case "axis" -> with(value.asVec(), (def, v) -> def.axis(v.x(), v.y(), v.z()));
            case "localA" -> with(value.asVec(), (def, v) -> def.localA(v.x(), v.y(), v.z()));
            case "localB" -> with(value.asVec(), (def, v) -> def.localB(v.x(), v.y(), v.z()));
            case "up" -> with(value.asVec(), (def, v) -> def.up(v.x(), v.y(), v.z()));
            case "cone" -> with(value.asInt(), JointDef::cone);
            case "steering" -> with(value.asInt(), JointDef::steering);
            case "friction" -> with(value.asLong(), JointDef::friction);
            case "brake" -> with(value.asLong(), JointDef::brake);
            case "twist" -> with(value.ints("low", "high"), (def, range) -> def.twist(range[0], range[1]));
            case "servo" -> servo(value.only("target", "frequency", "dampingRatio", "maxForce"));
            case "min" -> with(value.asInt(), JointDef::min);
            case "max" -> with(value.asInt(), JointDef::max);
            case "limits" -> with(value.ints("low", "high"), (def, range) -> def.limits(range[0], range[1]));
            case "breakForce" -> with(value.asLong(), JointDef::breakForce);
            case "breakTorque" -> with(value.asLong(), JointDef::breakTorque);
            case "collide" -> with(value.asBoolean(), JointDef::collide);
            case "spring" -> {
                int frequency =
                        value.only("frequency", "dampingRatio").get("frequency").asInt();
                int dampingRatio =
                        value.has("dampingRatio") ? value.get("dampingRatio").asInt() : 0;
                yield def -> def.spring(frequency, dampingRatio);
            }
            case "motor" -> {
                int speed = value.only("speed", "maxForce").get("speed").asInt();
                long maxForce = value.get("maxForce").asLong();
                yield def -> def.motor(speed, maxForce);
            }
            default -> def -> {};
        };
    }

    private static Consumer<JointDef> servo(SceneNode node) {
        int target = node.has("target") ? node.get("target").asInt() : 0;
        int frequency = node.get("frequency").asInt();
        int dampingRatio = node.has("dampingRatio") ? node.get("dampingRatio").asInt() : CRITICAL_DAMPING;
        long maxForce = node.get("maxForce").asLong();
        return def -> def.servo(target, frequency, dampingRatio, maxForce);
    }

    private static <T> Consumer<JointDef> with(T value, BiConsumer<JointDef, T> setter) {
        return def -> setter.accept(def, value);
    }
}
