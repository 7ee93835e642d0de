package dev.millistep.internal.resources;

import dev.millistep.internal.spi.LimitException;

/**
 * Counts what a world does and holds, so that a server can bound what a stranger's replay costs. The count of work is
 * the same on every machine, and a unit is roughly one test of two colliders' bounds. Only the world's own thread charges.
 */
public final class Work {
    private long done;
    private long workLimit = Long.MAX_VALUE;
    private long bytesHeld;
    private long memoryLimit = Long.MAX_VALUE;
    private int entityLimit = Integer.MAX_VALUE;

    public void charge(long units) {
        done += units;
        if (done > workLimit) {
            throw new LimitException("the work passed its limit of " + workLimit);
        }
    }

    public void charge(int unitsEach, long count) {
        charge(unitsEach * count);
    }

    /** Call before the world comes to have this many live entities. */
    public void admit(int entities) {
        if (entities > entityLimit) {
            throw new LimitException("the world needs more than its limit of " + entityLimit + " entities");
        }
    }

    /** Call before taking more memory, and with a negative number on giving some back. */
    public void hold(long bytes) {
        if (bytes > 0 && bytes > memoryLimit - bytesHeld) {
            throw new LimitException("the world needs more than its limit of " + memoryLimit + " bytes of memory");
        }
        bytesHeld += bytes;
    }

    public long done() {
        return done;
    }

    public long bytesHeld() {
        return bytesHeld;
    }

    public void limitWork(long total) {
        workLimit = total;
    }

    public void limitMemory(long bytes) {
        memoryLimit = bytes;
    }

    public void limitEntities(int count) {
        entityLimit = count;
    }
}
