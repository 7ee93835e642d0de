package dev.millistep.scene;

import static java.util.Map.entry;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Collider;
import dev.millistep.FrictionCombine;
import dev.millistep.Shape;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Reads bodies, colliders and shapes. Ranges are the engine's to check, when it makes the body. */
final class SceneBodyReader {
    private static final SortedMap<String, BiConsumer<BodyDef, SceneNode>> BODY_KEYS = new TreeMap<>(Map.ofEntries(
            entry("type", (def, value) -> {}),
            entry("name", (def, value) -> def.name(value.asText())),
            entry("kind", (def, value) -> def.kind(value.asText())),
            entry("owner", (def, value) -> def.owner(value.asInt())),
            entry("at", (def, value) -> value.vecTo(def::at)),
            entry("facing", (def, value) -> value.facingTo(def::facing, def::facing)),
            entry("colliders", (def, value) -> value.list().forEach(each -> def.collider(collider(each)))),
            entry("friction", (def, value) -> def.friction(value.asInt())),
            entry("restitution", (def, value) -> def.restitution(value.asInt())),
            entry("frictionCombine", (def, value) -> def.frictionCombine(frictionCombine(value))),
            entry("rollingResistance", (def, value) -> def.rollingResistance(value.asInt())),
            entry("lockRotations", (def, value) -> def.lockRotations(value.asBoolean())),
            entry("enabled", (def, value) -> def.enabled(value.asBoolean())),
            entry("mass", (def, value) -> def.mass(value.asInt())),
            entry("damping", (def, value) -> def.damping(value.asInt())),
            entry("angularDamping", (def, value) -> def.angularDamping(value.asInt())),
            entry("gravityScale", (def, value) -> def.gravityScale(value.asInt())),
            entry("acceleration", (def, value) -> value.vecTo(def::acceleration)),
            entry("velocity", (def, value) -> value.vecTo(def::velocity)),
            entry("angularVelocity", (def, value) -> value.vecTo(def::angularVelocity)),
            entry("character", SceneBodyReader::makeCharacter),
            entry("fields", (def, value) -> value.keys().forEach(key -> field(def, key, value.get(key))))));

    private static final SortedMap<String, BiConsumer<Collider, SceneNode>> COLLIDER_KEYS = new TreeMap<>(Map.ofEntries(
            entry("shape", (collider, value) -> {}),
            entry("at", (collider, value) -> value.vecTo(collider::at)),
            entry("facing", (collider, value) -> value.facingTo(collider::facing, collider::facing)),
            entry("sensor", (collider, value) -> collider.sensor(value.asBoolean())),
            entry("surfaceVelocity", (collider, value) -> value.vecTo(collider::surfaceVelocity)),
            entry("rollingResistance", (collider, value) -> collider.rollingResistance(value.asInt())),
            entry("oneWay", (collider, value) -> collider.oneWay(value.asBoolean())),
            entry("enabled", (collider, value) -> collider.enabled(value.asBoolean())),
            entry("layer", (collider, value) -> collider.layer(value.asText())),
            entry("hits", (collider, value) -> collider.hits(value.asTexts())),
            entry("friction", (collider, value) -> collider.friction(value.asInt())),
            entry("restitution", (collider, value) -> collider.restitution(value.asInt())),
            entry("frictionCombine", (collider, value) -> collider.frictionCombine(frictionCombine(value)))));

    /** In format 1, the keys that came later are the author's to use for fields. */
    private static final List<String> FIRST_BODY_KEYS = BODY_KEYS.keySet().stream()
            .filter(key -> !List.of("character", "rollingResistance").contains(key))
            .toList();

    private SceneBodyReader() {}

    private static Collection<String> keysOf(SceneNode body) {
        return body.source().format < 2 ? FIRST_BODY_KEYS : BODY_KEYS.keySet();
    }

    static SceneBody body(SceneNode node) {
        BodyDef def = BodyDef.body();
        for (String key : node.keys()) {
            BiConsumer<BodyDef, SceneNode> read = keysOf(node).contains(key) ? BODY_KEYS.get(key) : null;
            if (read == null) {
                looseField(def, node, key);
            } else {
                read.accept(def, node.get(key));
            }
        }
        return new SceneBody(node.place(), type(node.get("type")), def);
    }

    private static void looseField(BodyDef def, SceneNode body, String key) {
        SceneNode value = body.get(key);
        if (key.equals("character") && value.json().isObject()) {
            throw value.error("makes a body walk only in a scene whose \"meta\" has \"format\": 2");
        }
        Spelling.nearMiss(key, keysOf(body)).ifPresent(known -> {
            throw value.error("did you mean \"" + known + "\"? If this is a field of your own, put it in \"fields\"");
        });
        if (body.json().path("fields").has(key)) throw value.error("is also in \"fields\"");
        if (key.equals("shape") && value.json().isObject()) {
            throw value.error("a body has no shape of its own; write colliders: [{ shape: ... }]");
        }
        field(def, key, value);
    }

    private static void field(BodyDef def, String typedKey, SceneNode value) {
        String key = Decoding.composed(typedKey);
        switch (value.json().getNodeType()) {
            case BOOLEAN -> def.field(key, value.asBoolean());
            case STRING -> def.field(key, value.asText());
            case ARRAY ->
                def.field(key, value.list().stream().mapToInt(SceneNode::asInt).toArray());
            case NUMBER -> {
                long number = value.asLong();
                if (number == (int) number) {
                    def.field(key, (int) number);
                } else {
                    def.field(key, number);
                }
            }
            default -> throw value.expected("an integer, true, false, a string or a list of integers, as a field");
        }
    }

    private static Collider collider(SceneNode node) {
        Collider collider = Collider.of(shape(node.only(COLLIDER_KEYS.keySet()).get("shape")));
        COLLIDER_KEYS.forEach((key, set) -> node.ifHas(key, value -> set.accept(collider, value)));
        return collider;
    }

    static Shape shape(SceneNode node) {
        return node.source().shapes.read(node);
    }

    private static void makeCharacter(BodyDef def, SceneNode value) {
        CharacterDef character = character(value);
        def.character(character.stepHeight(), character.maxSlope());
    }

    static CharacterDef character(SceneNode node) {
        node.only(List.of("stepHeight", "maxSlope"));
        return new CharacterDef(
                node.get("stepHeight").asInt(), node.get("maxSlope").asInt());
    }

    static BodyType type(SceneNode node) {
        return BodyType.valueOf(node.oneOf("dynamic", "kinematic", "static").toUpperCase(Locale.ROOT));
    }

    private static FrictionCombine frictionCombine(SceneNode node) {
        return node.oneOf("average", "min").equals("min") ? FrictionCombine.MIN : FrictionCombine.AVERAGE;
    }
}
