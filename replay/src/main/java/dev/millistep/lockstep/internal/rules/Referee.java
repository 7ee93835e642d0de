package dev.millistep.lockstep.internal.rules;

import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;
import java.util.function.Consumer;

/** One world and its rules. Sessions, local matches and the verifier all play through this, so they play alike. */
public final class Referee {
    private static final String NOT_FOR_RULES = "rules may not step or restore the world: it steps when tick returns";

    private final Rules rules;
    private final World world;
    private final Terms terms;
    private List<Shape> level = List.of();

    private Referee(Rules rules, World world, Match match) {
        this.rules = rules;
        this.world = world;
        this.terms = Terms.of(rules, world.physicsRevision(), world.tickRate(), match);
    }

    /** Returns an empty world with the rules' options. The revision counts unless the rules pin their own. */
    public static World newWorld(Rules rules, int physicsRevision) {
        World.Builder builder = World.builder().physicsRevision(physicsRevision);
        rules.options(builder);
        return builder.build();
    }

    /** Sets up a match in a new world. What the rules throw comes through. */
    public static Referee start(Rules rules, Match match) {
        return start(rules, newWorld(rules, World.newestPhysicsRevision()), match);
    }

    /** Sets up a match in an empty world. What the rules throw comes through. */
    public static Referee start(Rules rules, World empty, Match match) {
        Referee referee = new Referee(rules, empty, match);
        empty.random().seed(match.seed());
        referee.lend(world -> rules.setup(world, match));
        referee.level = empty.shapes();
        return referee;
    }

    public World world() {
        return world;
    }

    /** Returns the hulls, meshes and heightfields of the setup. Every peer has made those itself, so none is sent them. */
    public List<Shape> level() {
        return level;
    }

    public Terms terms() {
        return terms;
    }

    /** Plays one tick. If the rules throw, the world is left as they left it, and does not step. */
    public Played play(InputRow row) {
        TickInputs inputs = new TickInputs(terms, row);
        try {
            lend(lent -> rules.tick(lent, inputs));
        } catch (Throwable thrown) {
            return new Played(List.of(), null, RulesFault.of(thrown));
        } finally {
            inputs.expire();
        }
        world.step();
        return inputs.played();
    }

    private void lend(Consumer<World> toRules) {
        WorldControl control = WorldControl.of(world);
        control.forbidStepping(NOT_FOR_RULES);
        try {
            toRules.accept(world);
        } finally {
            control.forbidStepping(null);
        }
    }
}
