package dev.millistep;

import dev.millistep.internal.spi.LimitException;
import dev.millistep.internal.spi.MalformedCallException;
import dev.millistep.internal.spi.StageListener;
import dev.millistep.internal.spi.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import dev.millistep.internal.state.ByteReader;
import dev.millistep.internal.state.MalformedException;
import dev.millistep.internal.state.State;
import org.jspecify.annotations.Nullable;

/** One world's {@link WorldControl}. */
final class Controls implements WorldControl {
    private final Internals world;
    private final State state;
    private final ByteReader reader = new ByteReader();
    private int entityLimit = Integer.MAX_VALUE;

    Controls(Internals world) {
        this.world = world;
        state = world.state;
    }

    @Override
    public void addListener(WorldListener listener) {
        world.journal.add(listener);
    }

    @Override
    public void removeListener(WorldListener listener) {
        world.journal.remove(listener);
    }

    @Override
    public int apply(byte[] bytes, int offset, int end) {
        Arguments call = decode(bytes, offset, end);
        int next = reader.position();
        state.work.charge(next - offset);
        call.makeOn(new World(world));
        return next;
    }

    @Override
    public int describe(byte[] bytes, int offset, int end, StringBuilder words) {
        words.append(decode(bytes, offset, end));
        return reader.position();
    }

    private Arguments decode(byte[] bytes, int offset, int end) {
        try {
            return new Arguments(reader.over(bytes, offset, end), world);
        } catch (MalformedException e) {
            throw new MalformedCallException(e.problem());
        }
    }

    @Override
    public boolean isFresh() {
        State fresh = new State();
        Options.of(state).writeTo(fresh);
        return savesAs(SnapshotFormat.write(fresh));
    }

    @Override
    public byte[] save() {
        return SnapshotFormat.write(state);
    }

    @Override
    public boolean savesAs(byte[] snapshotBytes) {
        return SnapshotFormat.matches(state, snapshotBytes);
    }

    @Override
    public long work() {
        return state.work.done();
    }

    @Override
    public long memory() {
        return state.work.bytesHeld();
    }

    @Override
    public void limitWork(long total) {
        state.work.limitWork(total);
    }

    @Override
    public void limitEntities(int count) {
        entityLimit = count;
    }

    /** Call before the world comes to have this many live entities. */
    void admit(int entities) {
        if (entities > entityLimit) {
            throw new LimitException("the world needs more than its limit of " + entityLimit + " entities");
        }
    }

    @Override
    public void limitMemory(long bytes) {
        state.work.limitMemory(bytes);
    }

    @Override
    public void observeStages(@Nullable StageListener listener) {
        state.host.stageListener = listener == null ? null : listener::begin;
    }

    @Override
    public void forbidStepping(@Nullable String reason) {
        world.timeline.forbid(reason);
    }
}
