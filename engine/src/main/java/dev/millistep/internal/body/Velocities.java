package dev.millistep.internal.body;

import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Work;
import java.util.Arrays;

/**
 * All that the contact kernels read and write of the awake bodies, in flat arrays. A body's six numbers start at
 * {@link RigidBody#at} in each, and the still body's, at 0, are all zero.
 *
 * <p>Spins here are <em>scaled</em>, as {@link Inertia} describes, so all six numbers of a motion are velocities.
 */
public final class Velocities {
    /** After the velocity. */
    public static final int SPIN = 3;

    public static final int STRIDE = 6;

    private static final int ARRAYS = 5;

    public long[] motion = new long[STRIDE];

    /** The motion by which each body last moved, from which contacts follow their gaps. */
    public long[] moves = new long[STRIDE];

    /**
     * The motion without what contacts have added in this substep. Adding the difference again in the next substep warm
     * starts all of a body's contacts at once.
     */
    public long[] free = new long[STRIDE];

    /** What gravity, forces and damping add in the present part of a substep. */
    long[] kicks = new long[STRIDE];

    /** For a body in a stiff island, the sum of the moves that it has made so far in this substep. */
    long[] moved = new long[STRIDE];

    /** By a body's place: its next substep may need another kick or a turn. The others' objects need not be read. */
    private boolean[] changing = new boolean[1];

    /** That of the present step. */
    public TickRate rate = TickRate.THIRTY;

    private final Work work;

    public Velocities(Work work) {
        this.work = work;
    }

    /** Makes room for the body with this index, and returns where its numbers start. */
    public int place(int index) {
        int at = startOf(index);
        if (at >= motion.length) {
            int length = startOf(index + index / 4 + 1);
            work.hold((long) ARRAYS * Long.BYTES * (length - motion.length));
            motion = Arrays.copyOf(motion, length);
            moves = Arrays.copyOf(moves, length);
            free = Arrays.copyOf(free, length);
            kicks = Arrays.copyOf(kicks, length);
            moved = Arrays.copyOf(moved, length);
            changing = Arrays.copyOf(changing, length / STRIDE);
        }
        return at;
    }

    private static int startOf(int index) {
        return (index + 1) * STRIDE;
    }

    public boolean isChanging(int index) {
        return changing[index];
    }

    void setChanging(int index, boolean changes) {
        changing[index] = changes;
    }

    /** Gives a range of bodies their kicks, and warm starts their contacts. HotSpot vectorises this loop. */
    public void accelerate(int fromIndex, int toIndex) {
        long[] now = motion;
        long[] alone = free;
        long[] kick = kicks;
        for (int i = startOf(fromIndex), end = startOf(toIndex); i < end; i++) {
            long next = now[i] + kick[i];
            now[i] = next + now[i] - alone[i];
            alone[i] = next;
        }
    }

    /** Reads the three numbers of {@link #motion} that start at an offset. */
    public Vec3 get(int at, Vec3 out) {
        return out.set(motion[at], motion[at + 1], motion[at + 2]);
    }

    /** Changes a velocity or a spin for a reason other than a contact's lasting push, so the warm start does not repeat it. */
    public void add(int at, Vec3 change) {
        push(at, change);
        free[at] += change.x;
        free[at + 1] += change.y;
        free[at + 2] += change.z;
    }

    /** Changes a velocity or a spin as a constraint does. */
    public void push(int at, Vec3 change) {
        motion[at] += change.x;
        motion[at + 1] += change.y;
        motion[at + 2] += change.z;
    }

    /** The sum of three numbers' magnitudes, which is at least their length. */
    public long size(int at) {
        return Math.abs(motion[at]) + Math.abs(motion[at + 1]) + Math.abs(motion[at + 2]);
    }
}
