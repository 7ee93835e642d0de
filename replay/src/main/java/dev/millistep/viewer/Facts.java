package dev.millistep.viewer;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Facing;
import dev.millistep.Fields;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.Pose;
import dev.millistep.Quaternion;
import dev.millistep.SensorEvent;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.portable.Lists;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What seldom changes, as values that are equal while it does not, and that become the JSON of {@code format.js}. A null
 * stands for the default and is left out.
 */
final class Facts {
    /** Only a static body has a pose here. Its {@code turn} is exact, since a tenth of a degree shows on a large mesh. */
    record Definition(
            String type,
            @Nullable String name,
            @Nullable String kind,
            Map<String, Object> settings,
            List<Part> colliders,
            @Nullable Vec at,
            @Nullable Facing facing,
            @Nullable Quaternion turn,
            @Nullable Boolean grounded,
            @Nullable Boolean off) {}

    record Part(
            String shape,
            @Nullable Vec size,
            @Nullable Integer r,
            @Nullable Integer half,
            @Nullable Vec from,
            @Nullable Vec to,
            @Nullable Vec at,
            @Nullable Facing facing,
            @Nullable Quaternion turn,
            @Nullable String geometry,
            @Nullable Boolean sensor,
            @Nullable Boolean off,
            String text) {}

    /** A distance joint's type is "spring" or "rope" if it is one. */
    record Link(
            String type,
            @Nullable String name,
            long a,
            @Nullable Long b,
            String text) {}

    record WorldFacts(
            @Nullable Vec gravity, boolean planar, @Nullable Boolean overloaded, long rewound) {}

    record BrokenJoint(long id, @Nullable String name, String type) {}

    record Event(
            String type,
            long a,
            @Nullable Long b,
            @Nullable Integer collider,
            @Nullable BrokenJoint joint) {}

    private Facts() {}

    static WorldFacts of(World world, long tickOfPage) {
        return new WorldFacts(
                world.gravity(), world.plane(), unless(world.overloaded(), false), tickOfPage - world.tick());
    }

    static Definition of(Entity entity) {
        BodyDef def = entity.definition();
        boolean fixed = entity.type() == BodyType.STATIC;
        return new Definition(
                lowerCase(entity.type()),
                entity.name(),
                entity.kind(),
                settings(entity, def),
                def.colliders().stream().map(Facts::of).collect(Lists.unmodifiable()),
                fixed ? unless(def.at(), Vec.ZERO) : null,
                fixed ? unless(def.facing(), Facing.ZERO) : null,
                fixed ? turnOf(entity) : null,
                unless(fixed && entity.grounded(), false),
                unless(!def.enabled(), false));
    }

    static Link of(Joint joint) {
        JointDef def = joint.definition();
        String type = lowerCase(joint.type());
        if (def.min().orElse(-1) == 0) type = "rope";
        if (def.spring() != null) type = "spring";
        Entity b = joint.b();
        return new Link(type, joint.name(), joint.a().id(), b == null ? null : b.id(), def.toString());
    }

    static Event of(SensorEvent event) {
        String type = event.entered() ? "entered" : "left";
        return new Event(type, event.other().id(), event.sensor().id(), event.collider(), null);
    }

    static Event leftBounds(Entity entity) {
        return new Event("leftBounds", entity.id(), null, null, null);
    }

    static Event broke(Joint joint) {
        Link link = of(joint);
        return new Event("broke", link.a(), link.b(), null, new BrokenJoint(joint.id(), link.name(), link.type()));
    }

    /** A long goes as text, since JavaScript's numbers would round it. */
    static Object field(Fields fields, String key) {
        return switch (fields.type(key)) {
            case INT -> fields.getInt(key);
            case LONG -> Map.of("long", Long.toString(fields.getLong(key)));
            case BOOLEAN -> fields.getBoolean(key);
            case STRING -> fields.getString(key);
            case ENTITY -> Map.of("entity", fields.getEntity(key).id());
            case INTS -> Arrays.stream(fields.getInts(key)).boxed().collect(Lists.unmodifiable());
        };
    }

    private static @Nullable Quaternion turnOf(Entity entity) {
        Pose pose = entity.pose(1000, new Pose());
        return (pose.qx() | pose.qy() | pose.qz()) == 0
                ? null
                : new Quaternion(pose.qx(), pose.qy(), pose.qz(), pose.qw());
    }

    private static Map<String, Object> settings(Entity entity, BodyDef def) {
        Map<String, Object> settings = new LinkedHashMap<>();
        if (entity.owner() != Entity.NO_OWNER) settings.put("owner", entity.owner());
        if (entity.type() == BodyType.NONE) return settings;
        settings.put("mass", entity.mass());
        settings.put("friction", def.friction());
        settings.put("restitution", def.restitution());
        def.damping().ifPresent(value -> settings.put("damping", value));
        def.angularDamping().ifPresent(value -> settings.put("angularDamping", value));
        def.gravityScale().ifPresent(value -> settings.put("gravityScale", value));
        Vec acceleration = def.acceleration();
        if (acceleration != null && !acceleration.equals(Vec.ZERO)) {
            settings.put("acceleration", acceleration.toString());
        }
        if (def.lockRotations()) settings.put("lockRotations", true);
        CharacterDef character = def.character();
        if (character != null) settings.put("character", character.toString());
        return settings;
    }

    private static Part of(Collider collider) {
        Shape shape = collider.shape();
        return new Part(
                lowerCase(shape.type()),
                unless(shape.size(), Vec.ZERO),
                unless(shape.r(), 0),
                unless(shape.half(), 0),
                unless(shape.from(), Vec.ZERO),
                unless(shape.to(), Vec.ZERO),
                unless(collider.at(), Vec.ZERO),
                unless(collider.facing(), Facing.ZERO),
                collider.quaternion(),
                unless(shape.id(), ""),
                unless(collider.sensor(), false),
                unless(!collider.enabled(), false),
                collider.toString());
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static <T> @Nullable T unless(T value, T usual) {
        return value.equals(usual) ? null : value;
    }
}
