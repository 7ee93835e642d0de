package dev.millistep;

import dev.millistep.internal.blueprint.Shapes;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Named shapes with their places, as a level file holds them. The file has only integers, so every peer that loads it gets
 * the same shapes. A level is immutable, and any number of worlds and threads can share it. Its file's name ends in {@code .msl}.
 *
 * <pre>{@code
 * Level arena = Level.read(Game.class.getResourceAsStream("arena.msl"));
 * world.staticBody(arena.body());
 * }</pre>
 */
public final class Level {
    private static final byte[] SIGNATURE = {'M', 'S', 'L', 'V'};
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 256 << 20;
    private static final long MAX_MEMORY = 1L << 30;
    private static final int MAX_PARTS = ContractLimits.MAX_ENTITIES;

    /** One shape of a level, in its place. It is immutable. Several parts may have one name, or one shape. */
    public static final class Part {
        private final String name;
        private final Shape shape;
        private final Vec at;
        private final Quaternion facing;

        /**
         * Makes a part.
         *
         * @param name up to 4,096 characters, which may be none
         * @param at where the shape's origin is, within ±500,000 length units on each axis
         * @throws ContractException if a value is out of range
         */
        public Part(String name, Shape shape, Vec at, Quaternion facing) {
            Check check = ContractException.newCheck().call("Part", null);
            check.text("name", name);
            Shapes.check(check, shape.numbers, false);
            check.axes("at", at.x(), at.y(), at.z(), ContractLimits.MAX_POSITION);
            this.name = name;
            this.shape = shape;
            this.at = at;
            this.facing = Objects.requireNonNull(facing, "facing");
        }

        /** Makes a part at the origin, not turned. */
        public Part(String name, Shape shape) {
            this(name, shape, Vec.ZERO, Quaternion.IDENTITY);
        }

        /** Returns its name, which may be empty. */
        public String name() {
            return name;
        }

        /** Returns its shape. */
        public Shape shape() {
            return shape;
        }

        /** Returns where the shape's origin is, in length units. */
        public Vec at() {
            return at;
        }

        /** Returns how the shape is turned. */
        public Quaternion facing() {
            return facing;
        }

        /** Returns a new collider of its shape, in its place. */
        public Collider collider() {
            Collider collider = Collider.of(shape).at(at.x(), at.y(), at.z());
            return facing.equals(Quaternion.IDENTITY) ? collider : collider.facing(facing);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Part that
                    && name.equals(that.name)
                    && shape.equals(that.shape)
                    && at.equals(that.at)
                    && facing.equals(that.facing);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, shape, at, facing);
        }

        @Override
        public String toString() {
            return Names.quoted(name) + ": " + collider();
        }
    }

    private final List<Part> parts;

    private Level(List<Part> parts) {
        this.parts = Collections.unmodifiableList(new ArrayList<>(parts));
    }

    /**
     * Returns a level of 1 to 262,144 parts.
     *
     * @throws ContractException if there are more or fewer
     */
    public static Level of(List<Part> parts) {
        ContractException.newCheck().call("of", null).range("parts", parts.size(), 1, MAX_PARTS);
        return new Level(parts);
    }

    /**
     * Reads a level file of up to 256 MiB to its end, and leaves the stream open. The bytes need not be trusted.
     *
     * @throws LevelException if they are damaged, too large or too new
     */
    public static Level read(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[1 << 16];
        for (int count = in.read(block); count >= 0; count = in.read(block)) {
            requireSize((long) bytes.size() + count);
            bytes.write(block, 0, count);
        }
        return fromBytes(bytes.toByteArray());
    }

    private static void requireSize(long size) {
        if (size > MAX_BYTES) {
            throw new LevelException("A level file may be at most " + (MAX_BYTES >> 20) + " MiB.");
        }
    }

    /**
     * Reads what {@link #toBytes()} wrote. The bytes need not be trusted. Its shapes may take up to 1 GiB of memory.
     *
     * @throws LevelException if they are damaged, too large or too new
     */
    public static Level fromBytes(byte[] bytes) {
        requireSize(bytes.length);
        if (!Arrays.equals(Arrays.copyOf(bytes, SIGNATURE.length), SIGNATURE)) {
            throw new LevelException(
                    "These bytes are not a Millistep level. To make one from a model, use millistep bake.");
        }
        int end = bytes.length - Integer.BYTES;
        if (end < SIGNATURE.length || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
            throw new LevelException("The level is cut short or altered: it fails its checksum.");
        }
        try {
            return read(new ByteReader().over(bytes, SIGNATURE.length, end));
        } catch (MalformedException e) {
            throw new LevelException("The level is damaged: " + e.problem() + ".");
        } catch (ContractException e) {
            throw new LevelException("The level breaks the contract: " + e.problem());
        }
    }

    private static Level read(ByteReader in) {
        int format = in.upTo(Integer.MAX_VALUE, "the format");
        if (format != FORMAT) {
            throw new LevelException("The level has format " + format + ", and this build has only " + FORMAT
                    + ". Use a newer Millistep.");
        }
        List<Shape> shapes = new ArrayList<>();
        long[] memory = {0};
        for (int left = in.count(MAX_PARTS, "the number of shapes"); left > 0; left--) {
            shapes.add(Shape.read(in, cost -> {
                memory[0] += cost.memory();
                if (memory[0] > MAX_MEMORY) {
                    throw new LevelException(
                            "A level's shapes may take at most " + (MAX_MEMORY >> 20) + " MiB of memory.");
                }
            }));
        }
        List<Part> parts = new ArrayList<>();
        for (int left = in.count(MAX_PARTS, "the number of parts"); left > 0; left--) {
            parts.add(new Part(
                    in.string(ContractLimits.MAX_STRING),
                    shapes.get(in.upTo(shapes.size() - 1, "a part's shape")),
                    new Vec(in.signedInt(), in.signedInt(), in.signedInt()),
                    new Quaternion(in.signedInt(), in.signedInt(), in.signedInt(), in.signedInt())));
        }
        if (in.remaining() > 0) {
            throw new MalformedException(in.remaining() + " bytes follow its end");
        }
        return of(parts);
    }

    /** Returns the bytes of a level file, in which each shape is stored once however many parts have it. */
    public byte[] toBytes() {
        Map<Shape, Integer> places = placesOfShapes();
        ByteWriter out = new ByteWriter().raw(SIGNATURE, 0, SIGNATURE.length).unsigned(FORMAT);
        out.unsigned(places.size());
        places.keySet().forEach(shape -> shape.write(out));
        out.unsigned(parts.size());
        for (Part part : parts) {
            Quaternion turn = part.facing;
            out.string(part.name).unsigned(Objects.requireNonNull(places.get(part.shape)));
            out.signed(part.at.x()).signed(part.at.y()).signed(part.at.z());
            out.signed(turn.x()).signed(turn.y()).signed(turn.z()).signed(turn.w());
        }
        byte[] checksum = ByteBuffer.allocate(Integer.BYTES)
                .putInt(checksum(out.array(), out.size()))
                .array();
        return out.raw(checksum, 0, checksum.length).toArray();
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private Map<Shape, Integer> placesOfShapes() {
        Map<Shape, Integer> places = new LinkedHashMap<>();
        parts.forEach(part -> places.putIfAbsent(part.shape, places.size()));
        return places;
    }

    /** Returns the parts, in order. */
    public List<Part> parts() {
        return parts;
    }

    /** Returns each shape once, in the order of the parts. */
    public List<Shape> shapes() {
        return Collections.unmodifiableList(new ArrayList<>(placesOfShapes().keySet()));
    }

    /**
     * Returns the shape of the first part with a name.
     *
     * @throws ContractException if there is none
     */
    public Shape shape(String name) {
        for (Part part : parts) {
            if (part.name.equals(name)) {
                return part.shape;
            }
        }
        throw ContractException.newCheck()
                .call("shape", null)
                .refuse("name", "name is " + Names.quoted(name) + ", and the level has no such part.");
    }

    /** Returns a new definition with a collider for each part. A body has up to 256: for more, make a body of each part. */
    public BodyDef body() {
        BodyDef def = BodyDef.body();
        parts.forEach(part -> def.collider(part.collider()));
        return def;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Level that && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return "level of " + parts.size() + (parts.size() == 1 ? " part" : " parts");
    }
}
