package dev.millistep.lockstep.internal.rules;

import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.Rules;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rules that run with their own class loader as the thread's context loader, as they do in the game. That is where {@link
 * java.util.ServiceLoader} and many libraries look, and a verifier's threads have another.
 */
public final class ScopedRules implements Rules {
    private final Rules rules;
    private final ClassLoader loader;

    private ScopedRules(Rules rules, ClassLoader loader) {
        this.rules = rules;
        this.loader = loader;
    }

    public static Supplier<Rules> of(Supplier<? extends Rules> supplier, ClassLoader loader) {
        return () -> new ScopedRules(within(loader, supplier), loader);
    }

    private static <T> T within(ClassLoader loader, Supplier<? extends T> call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return call.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private void run(Runnable call) {
        within(loader, () -> {
            call.run();
            return this;
        });
    }

    @Override
    public String name() {
        return within(loader, rules::name);
    }

    @Override
    public String version() {
        return within(loader, rules::version);
    }

    @Override
    public List<InputRange> inputs() {
        return within(loader, rules::inputs);
    }

    @Override
    public void options(World.Builder world) {
        run(() -> rules.options(world));
    }

    @Override
    public void setup(World world, Match match) {
        run(() -> rules.setup(world, match));
    }

    @Override
    public void tick(World world, Inputs inputs) {
        run(() -> rules.tick(world, inputs));
    }
}
