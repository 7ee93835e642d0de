package dev.millistep.viewer;

import dev.millistep.World;
import dev.millistep.internal.portable.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a world, tick by tick, packed for a {@link Page}. Its ticks count up by one from the first, even where the
 * game restored a snapshot from another time.
 */
public final class Take {
    /** The page unpacks the whole log when it opens, and a browser's strings end not far above this. */
    private static final long LONGEST_LOG = 128 << 20;

    /** More than a tick adds to the page's index, packed. */
    private static final int INDEX_BYTES_PER_TICK = 3;

    /** Thrown when a take has outgrown its room. */
    public static final class TooLarge extends RuntimeException {
        private final long ticksThatFit;

        TooLarge(long ticksThatFit) {
            this.ticksThatFit = ticksThatFit;
        }

        /** Returns how many ticks, from the take's first, are known to fit. It may be 0. */
        public long ticksThatFit() {
            return ticksThatFit;
        }
    }

    record ChunkIndex(long first, int block) {}

    record Index(
            String name,
            @Nullable String warning,
            long first,
            long last,
            int tickRate,
            int log,
            Map<String, Integer> geometry,
            List<ChunkIndex> chunks,
            List<Integer> contacts) {}

    private final String name;
    private final long room;
    private final GeometryBlocks geometry = new GeometryBlocks();
    private final ChangeLog log = new ChangeLog(geometry);
    private final PageChunk chunk = new PageChunk();
    private final List<byte[]> blocks = new ArrayList<>();
    private final List<ChunkIndex> chunks = new ArrayList<>();
    private final List<Integer> contacts = new ArrayList<>();
    private @Nullable String warning;
    private long first;
    private int tickRate;
    private long packedSize;
    private int ticksThatFit;

    /** Starts a take that may pack to {@code room} bytes: see {@link Page#roomForEach}. */
    public Take(String name, long room) {
        this.name = name;
        this.room = room;
    }

    /**
     * Adds the world as it is now.
     *
     * @throws TooLarge if the take has outgrown its room
     */
    public void add(World world) {
        if (isEmpty()) {
            first = world.tick();
            tickRate = world.tickRate();
        }
        log.add(first + contacts.size(), world);
        chunk.add(world);
        contacts.add(world.contacts().size());
        if (geometry.packedSize() > room) throw new TooLarge(ticksThatFit);
        if (chunk.isFull() || log.unpackedSize() > LONGEST_LOG) packChunk();
    }

    /** Returns whether nothing has been added. */
    public boolean isEmpty() {
        return contacts.isEmpty();
    }

    /** Returns how many bytes of its room go to hulls, meshes and heightfields. */
    public long geometrySize() {
        return geometry.packedSize();
    }

    /** Returns how many bytes of its room its packed ticks and its geometry take so far. */
    public long packedSize() {
        return packedSize + geometry.packedSize();
    }

    /** Returns the first tick. */
    public long first() {
        return first;
    }

    /** Returns the last tick. */
    public long last() {
        return first + contacts.size() - 1;
    }

    /**
     * Ends the take, with words to show above it if something is wrong with the run.
     *
     * @throws TooLarge if the take has outgrown its room
     */
    public void end(@Nullable String words) {
        warning = words;
        if (chunk.ticks() > 0) packChunk();
        blocks.add(log.finish());
    }

    /** Adds its blocks to the page's, and returns where they are. {@code shared} has the geometry that the page holds. */
    Index addTo(List<byte[]> page, Map<String, Integer> shared) {
        Map<String, Integer> shapes = new LinkedHashMap<>();
        geometry.blocks.forEach((id, block) -> {
            if (shared.putIfAbsent(id, page.size()) == null) page.add(block);
            shapes.put(id, shared.get(id));
        });
        int start = page.size();
        page.addAll(blocks);
        List<ChunkIndex> placed = chunks.stream()
                .map(each -> new ChunkIndex(each.first(), start + each.block()))
                .collect(Lists.unmodifiable());
        return new Index(name, warning, first, last(), tickRate, page.size() - 1, shapes, placed, contacts);
    }

    private void packChunk() {
        chunks.add(new ChunkIndex(last() + 1 - chunk.ticks(), blocks.size()));
        for (byte[] block : chunk.pack(tickRate)) {
            blocks.add(block);
            packedSize += block.length + Page.BYTES_PER_BLOCK;
        }
        long size =
                packedSize + geometry.packedSize() + log.packedSize() + (long) INDEX_BYTES_PER_TICK * contacts.size();
        if (size > room || log.unpackedSize() > LONGEST_LOG) throw new TooLarge(ticksThatFit);
        ticksThatFit = contacts.size();
    }
}
