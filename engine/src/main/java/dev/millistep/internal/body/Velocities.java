package dev.millistep.internal.body;

import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.resources.Work;
import java.util.Arrays;

/**
 * All that the contact kernels read and write of the awake bodies, in two flat arrays. A body's numbers start at
 * {@link RigidBody#at}, and the still body's, at 0, are all zero.
 *
 * <p>Spins here are <em>scaled</em>, as {@link Inertia} describes, so all six numbers of a motion are velocities.
 */
public final class Velocities {
    /** After the velocity. */
    public static final int SPIN = 3;

    /** In {@link #motion}: the velocity and spin by which the body last moved, from which contacts follow their gaps. */
    public static final int MOVE = 6;

    public static final int MOVE_SPIN = MOVE + SPIN;

    /** In {@link #free}: the sum of the moves that a body in a stiff island has made so far in this substep. */
    public static final int MOVED = 6;

    public static final int STRIDE = 12;

    public long[] motion = new long[STRIDE];

    /**
     * The velocity and spin without what contacts have added in this substep. Adding the difference again in the next
     * substep warm starts all of a body's contacts at once.
     */
    public long[] free = new long[STRIDE];

    private final Work work;

    public Velocities(Work work) {
        this.work = work;
    }

    /** Makes room for the body with this index, and returns where its numbers start. */
    public int place(int index) {
        int at = (index + 1) * STRIDE;
        if (at >= motion.length) {
            int length = (index + index / 4 + 2) * STRIDE;
            work.hold(2L * Long.BYTES * (length - motion.length));
            motion = Arrays.copyOf(motion, length);
            free = Arrays.copyOf(free, length);
        }
        return at;
    }

    /** Reads the three numbers of {@link #motion} that start at an offset. */
    public Vec3 get(int at, Vec3 out) {
        return out.set(motion[at], motion[at + 1], motion[at + 2]);
    }

    /** Changes a velocity or a spin for a reason other than a contact's lasting push, so the warm start does not repeat it. */
    public void add(int at, Vec3 change) {
        motion[at] += change.x;
        motion[at + 1] += change.y;
        motion[at + 2] += change.z;
        free[at] += change.x;
        free[at + 1] += change.y;
        free[at + 2] += change.z;
    }

    /** The sum of three numbers' magnitudes, which is at least their length. */
    public long size(int at) {
        return Math.abs(motion[at]) + Math.abs(motion[at + 1]) + Math.abs(motion[at + 2]);
    }
}
