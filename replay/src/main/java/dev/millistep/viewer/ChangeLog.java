package dev.millistep.viewer;

import dev.millistep.Entity;
import dev.millistep.Fields;
import dev.millistep.Joint;
import dev.millistep.SensorEvent;
import dev.millistep.World;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON list of the ticks at which {@link Facts} changed, with their new values, and of the rarer events. */
final class ChangeLog {
    /** The id under which the game's own state goes. */
    private static final long GAME = 0;

    private record Subject(String kind, long id, @Nullable String key) {}

    private static final class Known {
        @Nullable
        Object value;

        long seenAt;
    }

    private final GeometryBlocks geometry;
    private final Block out = new Block();
    private final Map<Subject, Known> known = new LinkedHashMap<>();
    private char separator = '[';
    private long tick;

    ChangeLog(GeometryBlocks geometry) {
        this.geometry = geometry;
    }

    void add(long tickOfPage, World world) {
        tick = tickOfPage;
        see(new Subject("world", GAME, null), Facts.of(world, tick));
        world.shapes().forEach(geometry::add);
        seeFields(GAME, world.state());
        for (Entity entity : world.entities()) {
            see(new Subject("entity", entity.id(), null), Facts.of(entity));
            seeFields(entity.id(), entity.fields());
        }
        for (Joint joint : world.joints()) see(new Subject("joint", joint.id(), null), Facts.of(joint));
        known.entrySet().removeIf(entry -> {
            boolean gone = entry.getValue().seenAt != tick;
            if (gone) write(entry.getKey(), null);
            return gone;
        });
        for (SensorEvent event : world.sensorEvents()) event(Facts.of(event));
        for (Entity entity : world.leftBounds()) event(Facts.leftBounds(entity));
        for (Joint joint : world.brokenJoints()) event(Facts.broke(joint));
    }

    long packedSize() {
        return out.packedSize();
    }

    long unpackedSize() {
        return out.unpackedSize();
    }

    byte[] finish() {
        out.ascii(']');
        return out.finish();
    }

    private void seeFields(long id, Fields fields) {
        for (String key : fields.keys()) see(new Subject("field", id, key), Facts.field(fields, key));
    }

    private void see(Subject subject, Object value) {
        Known before = known.computeIfAbsent(subject, unused -> new Known());
        before.seenAt = tick;
        if (value.equals(before.value)) return;
        before.value = value;
        write(subject, value);
    }

    private void event(Facts.Event event) {
        write(new Subject("event", GAME, null), event);
    }

    private void write(Subject subject, @Nullable Object value) {
        out.ascii(separator);
        separator = ',';
        out.json(Arrays.asList(tick, subject.kind(), subject.id(), value, subject.key()));
    }
}
