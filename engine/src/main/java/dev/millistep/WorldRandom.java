package dev.millistep;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.math.Hashing;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;

/**
 * The random generator that lives in a world ({@link World#random()}). It is part of snapshots, hashes and replays, so
 * it rolls back with everything else, and every draw changes the world. It is SplitMix64, and starts from seed 0.
 */
public final class WorldRandom {
    private final Globals globals;
    private final Work work;
    private final Check check;
    private final Journal journal;

    WorldRandom(State state, Check check, Journal journal) {
        this.check = check;
        this.journal = journal;
        globals = state.globals;
        work = state.work;
    }

    /** Starts the sequence again from a seed. */
    public void seed(long seed) {
        globals.setLong(Globals.ROW, Globals.RANDOM, seed);
        journal.begin(Call.SEED_RANDOM).signed(seed);
        journal.end();
    }

    /** Returns any {@code long}. */
    public long nextLong() {
        work.charge(Costs.RANDOM_DRAW);
        long count = globals.getLong(Globals.ROW, Globals.RANDOM) + Hashing.GOLDEN;
        globals.setLong(Globals.ROW, Globals.RANDOM, count);
        journal.begin(Call.DRAW_RANDOM);
        journal.end();
        return Hashing.mix(count);
    }

    /**
     * Returns a number from 0 to {@code bound} - 1, each as likely.
     *
     * @throws ContractException if {@code bound} is below 1
     */
    public int nextInt(int bound) {
        check.call("nextInt", null).range("bound", bound, 1, Integer.MAX_VALUE);
        return (int) below(bound);
    }

    /**
     * Returns a number from {@code min} to {@code max}, both included, each as likely.
     *
     * @throws ContractException if {@code max} is below {@code min}
     */
    public int between(int min, int max) {
        check.call("between", null).range("max", max, min, Integer.MAX_VALUE);
        return (int) (min + below((long) max - min + 1));
    }

    /**
     * Returns true {@code perThousand} times in 1000: from 0 for never to 1000 for always.
     *
     * @throws ContractException if it is out of that range
     */
    public boolean chance(int perThousand) {
        check.call("chance", null).range("perThousand", perThousand, 0, 1000);
        return below(1000) < perThousand;
    }

    /** Scales 63 bits of one draw, which favours no result by more than one part in 2^31. */
    private long below(long bound) {
        return Math.multiplyHigh(nextLong() >>> 1, 2 * bound);
    }
}
