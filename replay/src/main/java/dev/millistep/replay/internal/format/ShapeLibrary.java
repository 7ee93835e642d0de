package dev.millistep.replay.internal.format;

import dev.millistep.LevelException;
import dev.millistep.Shape;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.replay.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hulls, meshes and heightfields of a replay's {@code G} chunks. Each is built once, when it is first wanted, and all the
 * threads that play the replay share it.
 */
public final class ShapeLibrary {
    /** The shapes that stand before some chunk, which are all that it may name however far the file has been read. */
    public record Shelf(ShapeLibrary library, int count) {
        /** The same library, with whatever is added to it. */
        public Shelf whole() {
            return new Shelf(library, Integer.MAX_VALUE);
        }

        public @Nullable Shape find(String id) {
            return library.find(id, count);
        }

        List<Shape> all() {
            return library.first(count);
        }
    }

    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private final List<Shape> built = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private int count;
    private long memory;

    /** Takes a chunk's content, and returns the work that building it will be. */
    synchronized long add(byte[] bytes, Limits limits) {
        try {
            memory += WorldControl.memoryOfShape(bytes);
            Limit.MEMORY.check(memory, limits);
            long work = WorldControl.workOfShape(bytes);
            waiting.add(bytes);
            count++;
            return work;
        } catch (MalformedException malformed) {
            throw ReplayException.damaged("a shape in it is malformed: " + malformed.problem());
        }
    }

    synchronized Shelf shelf() {
        return new Shelf(this, count);
    }

    private synchronized @Nullable Shape find(String id, int among) {
        build(among);
        Integer place = places.get(id);
        return place == null || place >= among ? null : built.get(place);
    }

    private synchronized List<Shape> first(int wanted) {
        build(wanted);
        return new ArrayList<>(built.subList(0, Math.min(wanted, built.size())));
    }

    private void build(int wanted) {
        while (built.size() < wanted && !waiting.isEmpty()) {
            Shape shape;
            try {
                shape = Shape.fromBytes(waiting.element());
            } catch (LevelException damaged) {
                throw ReplayException.damaged("a shape in it cannot be loaded: " + damaged.getMessage());
            }
            waiting.remove();
            places.putIfAbsent(shape.id(), built.size());
            built.add(shape);
        }
    }
}
