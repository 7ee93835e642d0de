package dev.millistep.lockstep;

import dev.millistep.lockstep.internal.codec.Checks;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the peers settle before they play, for instance in a lobby. It is immutable, and a value out of range throws
 * {@link IllegalArgumentException}.
 */
public final class Match {
    /** The most slots that a match can have. */
    public static final int MAX_SLOTS = 8;

    /** The most bytes of settings. */
    public static final int MAX_SETTINGS = 4096;

    private final String id;
    private final long seed;
    private final int players;
    private final int slots;
    private final byte[] settings;

    private Match(String id, long seed, int players, int slots, byte[] settings) {
        this.id = Checks.text("a match's id", id, 128);
        this.seed = seed;
        this.players = Checks.range("players", players, 1, MAX_SLOTS);
        this.slots = Checks.range("slots", slots, players, MAX_SLOTS);
        Checks.range("the length of the settings", settings.length, 0, MAX_SETTINGS);
        this.settings = settings.clone();
    }

    /**
     * Returns a match with no spare slots and no settings.
     *
     * @param id 1 to 128 characters. Give each match its own, so that its replay cannot pass for that of another.
     * @param seed seeds the world's random generator
     * @param players how many start, 1 to 8. They have the slots from 0 up.
     */
    public static Match of(String id, long seed, int players) {
        return new Match(id, seed, players, players, new byte[0]);
    }

    /** Returns this match with room for late joiners: from {@link #players()} to 8 slots in all. */
    public Match withSlots(int count) {
        return new Match(id, seed, players, count, settings);
    }

    /** Returns this match with a copy of the game's own settings, such as the map: up to 4,096 bytes. */
    public Match withSettings(byte[] bytes) {
        return new Match(id, seed, players, slots, bytes);
    }

    /** Returns the id. */
    public String id() {
        return id;
    }

    /** Returns the seed of the world's random generator. */
    public long seed() {
        return seed;
    }

    /** Returns how many players start the match. */
    public int players() {
        return players;
    }

    /** Returns how many slots there are, those for late joiners included. */
    public int slots() {
        return slots;
    }

    /** Returns a copy of the game's own settings. */
    public byte[] settings() {
        return settings.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Match that
                && id.equals(that.id)
                && seed == that.seed
                && players == that.players
                && slots == that.slots
                && Arrays.equals(settings, that.settings);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, seed, players, slots, Arrays.hashCode(settings));
    }

    @Override
    public String toString() {
        return id + " (seed " + seed + ", " + players + " of " + slots + " slots taken at the start)";
    }
}
