package dev.millistep.scene;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millistep.Facing;
import dev.millistep.Quaternion;
import dev.millistep.Vec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A value in a scene file. Reading it as what it is not throws a {@link SceneException} that points at it. */
record SceneNode(SceneText source, Place place, JsonNode json) {
    /** Takes three integers, as the engine's setters do. */
    interface Triple {
        void accept(int x, int y, int z);
    }

    SceneException error(String problem) {
        return source.error(place, problem);
    }

    SceneException expected(String what) {
        if (json.isMissingNode()) return error("is missing; it must be " + what);
        String found = json.isObject() ? "an object" : json.isArray() ? "a list of " + json.size() : shown();
        return error("must be " + what + ", not " + found);
    }

    /** Returns the value of an object's key, which may be missing. */
    SceneNode get(String key) {
        if (!json.isObject()) throw expected("an object { ... }");
        return new SceneNode(source, place.key(key), json.path(key));
    }

    boolean has(String key) {
        return json.has(key);
    }

    void ifHas(String key, Consumer<SceneNode> use) {
        if (has(key)) use.accept(get(key));
    }

    List<String> keys() {
        if (!json.isObject()) throw expected("an object { ... }");
        List<String> keys = new ArrayList<>(json.size());
        json.fieldNames().forEachRemaining(keys::add);
        return keys;
    }

    /** Checks that this is an object with no keys but these. */
    SceneNode only(Collection<String> known) {
        for (String key : keys()) {
            if (!known.contains(key)) throw get(key).error("unknown key; " + Spelling.advice(key, known));
        }
        return this;
    }

    SceneNode only(String... known) {
        return only(List.of(known));
    }

    List<SceneNode> list() {
        if (!json.isArray()) throw expected("a list [ ... ]");
        return IntStream.range(0, json.size())
                .mapToObj(i -> new SceneNode(source, place.index(i), json.get(i)))
                .toList();
    }

    /** Returns the items of a list that has one for each name. */
    List<SceneNode> tuple(String... names) {
        if (!json.isArray() || json.size() != names.length) throw expected("[" + String.join(", ", names) + "]");
        return list();
    }

    int[] ints(String... names) {
        return tuple(names).stream().mapToInt(SceneNode::asInt).toArray();
    }

    Vec asVec() {
        int[] v = ints("x", "y", "z");
        return new Vec(v[0], v[1], v[2]);
    }

    void vecTo(Triple setter) {
        Vec v = asVec();
        setter.accept(v.x(), v.y(), v.z());
    }

    /** A facing is three angles, or a quaternion. */
    boolean isQuaternion() {
        return json.isArray() && json.size() == 4;
    }

    Quaternion asQuaternion() {
        int[] parts = ints("x", "y", "z", "w");
        if ((parts[0] | parts[1] | parts[2] | parts[3]) == 0) throw error("a quaternion may have any length but 0");
        return new Quaternion(parts[0], parts[1], parts[2], parts[3]);
    }

    Facing asFacing() {
        if (isQuaternion()) return asQuaternion().toFacing();
        int[] turns = ints("yaw", "pitch", "roll");
        return new Facing(turns[0], turns[1], turns[2]);
    }

    void facingTo(Triple angles, Consumer<Quaternion> quaternion) {
        if (isQuaternion()) {
            quaternion.accept(asQuaternion());
        } else {
            Facing facing = asFacing();
            angles.accept(facing.yaw(), facing.pitch(), facing.roll());
        }
    }

    int asInt() {
        return asInt(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    int asInt(int low, int high) {
        return (int) asLong(low, high);
    }

    long asLong() {
        return asLong(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private long asLong(long low, long high) {
        if (!json.isNumber() || json.isDouble()) throw expected("an integer");
        BigDecimal exact = json.decimalValue();
        if (exact.compareTo(BigDecimal.valueOf(low)) < 0 || exact.compareTo(BigDecimal.valueOf(high)) > 0) {
            throw expected("from " + low + " to " + high);
        }
        if (exact.scale() > 0 && exact.stripTrailingZeros().scale() > 0) {
            throw error(shown() + " is not an integer; in lengths, speeds and ratios 1000 stands for 1");
        }
        return exact.longValue();
    }

    boolean asBoolean() {
        if (!json.isBoolean()) throw expected("true or false");
        return json.booleanValue();
    }

    String asText() {
        if (!json.isTextual()) throw expected("a string");
        return json.textValue();
    }

    List<String> asTexts() {
        return list().stream().map(SceneNode::asText).toList();
    }

    /** Returns a string that must be one of these. */
    String oneOf(Collection<String> words) {
        if (!json.isTextual()) throw expected("one of " + String.join(", ", words));
        String word = json.textValue();
        if (!words.contains(word)) throw error(shown() + " is unknown; " + Spelling.advice(word, words));
        return word;
    }

    String oneOf(String... words) {
        return oneOf(List.of(words));
    }

    String shown() {
        return SceneText.shortened(json.isNumber() ? json.asText() : json.toString());
    }
}
