package dev.millistep.lockstep.internal.rules;

import dev.millistep.World;
import dev.millistep.lockstep.Bots;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Match;
import java.util.List;
import java.util.Random;

/** Seeded inputs that change every few ticks and favour the ends of their ranges. Players also come and go, and send random bytes. */
public final class RandomPlayers implements Bots {
    private static final int TICKS_A_CHANGE = 6;
    private static final int TICKS_A_COMMAND = 40;
    private static final int MAX_BYTES = 24;

    private final List<InputRange> ranges;
    private final Match match;
    private final int ticks;
    private final Random random;
    private final int[][] held;

    public RandomPlayers(List<InputRange> ranges, Match match, int ticks) {
        this.ranges = ranges;
        this.match = match;
        this.ticks = ticks;
        this.random = new Random(match.seed());
        this.held = new int[match.slots()][ranges.size()];
    }

    /** The spare slots fill during the first half, and the last of several players is away for the seventh eighth. */
    @Override
    public int[][] apply(World world) {
        int[][] inputs = new int[match.slots()][];
        for (int slot = 0; slot < inputs.length; slot++) {
            for (int i = 0; i < ranges.size(); i++) {
                if (random.nextInt(TICKS_A_CHANGE) == 0) held[slot][i] = pick(ranges.get(i));
            }
            boolean joined = slot < match.players() || world.tick() >= (long) ticks * slot / (2L * match.slots());
            boolean left = slot > 0
                    && slot == match.players() - 1
                    && world.tick() > ticks * 3L / 4
                    && world.tick() <= ticks * 7L / 8;
            if (joined && !left) inputs[slot] = held[slot].clone();
        }
        return inputs;
    }

    @Override
    public byte[] joinData(int slot) {
        return bytes(random.nextInt(MAX_BYTES));
    }

    @Override
    public List<byte[]> commands(World world, int slot) {
        return random.nextInt(TICKS_A_COMMAND) == 0 ? List.of(bytes(1 + random.nextInt(MAX_BYTES))) : List.of();
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private int pick(InputRange range) {
        return switch (random.nextInt(6)) {
            case 0 -> 0;
            case 1 -> range.min();
            case 2 -> range.max();
            default -> (int) (range.min() + Math.floorMod(random.nextLong(), (long) range.max() - range.min() + 1));
        };
    }
}
