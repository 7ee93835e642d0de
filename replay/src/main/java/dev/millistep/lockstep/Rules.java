package dev.millistep.lockstep;

import dev.millistep.World;
import java.util.List;

/**
 * A game. Each world needs an instance of its own.
 *
 * <p>All that changes during a match must live in the world: in entities, their fields, {@link World#state()} and
 * {@link World#random()}. A session plays ticks again after a rollback, and a late joiner skips the earlier ones, so a
 * value kept in a Java field makes the peers part ways. {@link SyncTest} finds such values.
 *
 * <p>For the command line to find rules in a jar, name their class in {@code
 * META-INF/services/dev.millistep.lockstep.Rules} and give it a public constructor without parameters; or name it with
 * {@code --rules-class}.
 */
public interface Rules {
    /** Returns the game's name: 1 to 64 letters, digits, spaces or any of {@code . _ + -}. */
    String name();

    /** Returns the version, in the same characters as the name. Change it whenever the rules play differently. */
    String version();

    /** Returns the 1 to 8 integers that make up one player's input for one tick. */
    List<InputRange> inputs();

    /** Declares the world's options, such as gravity. By default it declares none. */
    default void options(World.Builder world) {}

    /**
     * Fills a new world, whose random generator has the match's seed. Make the players' bodies in {@link #tick}, when
     * they are {@link Inputs.Status#JOINED}, so that late joiners get one too.
     */
    void setup(World world, Match match);

    /**
     * Reads the world and the inputs, and gives commands. The world steps when this returns: {@link World#step} and
     * {@link World#restore} are errors here. Whatever it throws ends the match, unless the inputs were wrongly predicted.
     */
    void tick(World world, Inputs inputs);
}
