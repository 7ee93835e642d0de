package dev.millistep.internal.control;

import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.call.DecodedCall;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.Options;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.shape.GeometryBytes;
import dev.millistep.internal.snapshot.SnapshotFormat;
import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.spi.MalformedCallException;
import dev.millistep.internal.spi.StageListener;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.State;
import dev.millistep.internal.timeline.ControlledParts;
import dev.millistep.internal.timeline.WorldTimeline;
import java.lang.reflect.Field;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The controls of one world. None of its settings is part of a snapshot, and none changes a result. */
public final class WorldControl {
    /** Read by reflection, since any member of World that another package could call would be API. */
    private static final Field PARTS = findParts();

    final State state;
    private final Check check;
    private final Journal journal;
    private final CallReader calls;
    private final WorldTimeline timeline;

    private final Consumer<Function<String, @Nullable Shape>> lendShapes;

    private WorldControl(ControlledParts<Shape> parts) {
        lendShapes = parts.lendShapes();
        state = parts.state();
        check = parts.check();
        journal = parts.journal();
        calls = parts.calls();
        timeline = parts.timeline();
    }

    private static Field findParts() {
        try {
            // Constant arguments let shrinkers and ahead-of-time compilers see which field is meant.
            Field control = World.class.getDeclaredField("control");
            control.setAccessible(true);
            return control;
        } catch (NoSuchFieldException stripped) {
            throw new IllegalStateException("the field World.control was removed or renamed in this build", stripped);
        }
    }

    /** Returns a world's controls. */
    @SuppressWarnings("unchecked") // That is the field's type.
    public static WorldControl of(World world) {
        try {
            return new WorldControl((ControlledParts<Shape>) PARTS.get(world));
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("World.control was made accessible, and is not", impossible);
        }
    }

    /** Says where {@link #apply} and {@link #describe} find a shape by its id, when the world does not have it. */
    public void lendShapes(Function<String, @Nullable Shape> shapes) {
        lendShapes.accept(shapes);
    }

    /**
     * Returns about how many bytes {@code Shape.fromBytes} would take for these, without building anything.
     *
     * @throws MalformedException if they do not start as a shape's
     */
    public static long memoryOfShape(byte[] bytes) {
        return GeometryBytes.costOf(new ByteReader().over(bytes, 0, bytes.length))
                .memory();
    }

    /** Returns its work, in the same way. */
    public static long workOfShape(byte[] bytes) {
        return GeometryBytes.costOf(new ByteReader().over(bytes, 0, bytes.length))
                .work();
    }

    /** Starts telling a listener of every change. */
    public void addListener(WorldListener listener) {
        journal.add(listener);
    }

    /** Stops telling a listener. It may be called from inside the listener. */
    public void removeListener(WorldListener listener) {
        journal.remove(listener);
    }

    /**
     * Makes the encoded call that starts at {@code offset}, with every check that the public method has.
     *
     * @param end where the bytes that may be read end
     * @return where the next call starts
     * @throws MalformedCallException if the bytes are not a call
     * @throws IllegalArgumentException a {@code ContractException}, if the world refuses the call
     * @throws LimitException if it passes a limit
     */
    public int apply(byte[] bytes, int offset, int end) {
        ByteReader in = new ByteReader().over(bytes, offset, end);
        DecodedCall call = decode(in);
        state.work.charge(Costs.CALL_BYTE, in.position() - offset);
        call.make();
        return in.position();
    }

    /**
     * Appends the call that starts at {@code offset} in words that are safe to print, such as {@code setVelocity(hero id=2,
     * 4000, 0, 0)}. Any world can describe any call: it only lends the names of entities and layers that it has.
     *
     * @return where the next call starts
     * @throws MalformedCallException if the bytes are not a call
     */
    public int describe(byte[] bytes, int offset, int end, StringBuilder words) {
        ByteReader in = new ByteReader().over(bytes, offset, end);
        words.append(decode(in));
        return in.position();
    }

    private DecodedCall decode(ByteReader in) {
        try {
            return calls.read(in);
        } catch (MalformedException e) {
            throw new MalformedCallException(e.problem());
        }
    }

    /** Returns whether the world is just as a builder makes one, so that nothing but its options needs trusting. */
    public boolean isFresh() {
        return savesAs(SnapshotFormat.write(Options.emptyLike(state, check)));
    }

    /** Returns what {@code snapshot().toBytes(shapes())} would, without the two copies of the world that those calls make. */
    public byte[] save() {
        return SnapshotFormat.write(state);
    }

    /** Returns whether {@link #save} would give these bytes, without making them. */
    public boolean savesAs(byte[] snapshotBytes) {
        return SnapshotFormat.matches(state, snapshotBytes);
    }

    /** Returns the work done so far by steps, calls and restores: a count that is the same on every machine. */
    public long work() {
        return state.work.done();
    }

    /** Returns about how many bytes the world holds: the figure that {@link #limitMemory} tests. */
    public long memory() {
        return state.work.bytesHeld();
    }

    /** Throws {@link LimitException} as soon as {@link #work()} passes this total, inside a step too. */
    public void limitWork(long total) {
        state.work.limitWork(total);
    }

    /** Throws {@link LimitException} at a call or restore that would leave more live entities than this. */
    public void limitEntities(int count) {
        state.work.limitEntities(count);
    }

    /**
     * Throws {@link LimitException} as soon as the world's state would take more than about this many bytes, inside a
     * step too. A snapshot of it takes up to as much again.
     */
    public void limitMemory(long bytes) {
        state.work.limitMemory(bytes);
    }

    /** Tells a listener of the stages of each step, or with null, stops. */
    public void observeStages(@Nullable StageListener listener) {
        state.host.stageListener = listener == null ? null : listener::begin;
    }

    /**
     * Makes {@code step} and {@code restore} throw {@link IllegalStateException} with this reason, while a game's rules
     * have the world; or with null, allows them again.
     */
    public void forbidStepping(@Nullable String reason) {
        timeline.forbid(reason);
    }
}
