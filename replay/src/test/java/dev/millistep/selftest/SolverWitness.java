package dev.millistep.selftest;

import dev.millistep.World;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.spi.WorldListener;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Notes which paths revision 2's solver takes. No read shows them, so it looks at what each step leaves in private fields. */
final class SolverWitness {
    final Set<String> seen = new TreeSet<>();

    World newWorld() {
        World world = World.builder().build();
        WorldControl.of(world).addListener(new WorldListener() {
            @Override
            public void called(byte[] bytes, int offset, int length) {}

            @Override
            public void restored() {}

            @Override
            public void stepped() {
                look(find(world, ContactSolver.class));
                JointSolver joints = find(world, JointSolver.class);
                note("mild linkage", ((Pool<?>) read(joints.mild, "joints")).size() > 0);
                note("hard linkage", ((Pool<?>) read(joints.hard, "links")).size() > 0);
                note("hard stack", joints.count() == 0 && ((Pool<?>) read(joints.hard, "islands")).size() > 0);
                Pool<RigidBody> bodies = find(world, AwakeSet.class).bodies;
                for (int i = 0; i < bodies.size(); i++) note("coasting", bodies.get(i).coasting);
            }
        });
        return world;
    }

    private void look(ContactSolver solver) {
        Pool<?> batches = (Pool<?>) read(solver, "batches");
        for (int i = 0; i < batches.size(); i++) {
            Object batch = batches.get(i);
            int[] counts = (int[]) read(batch, "counts");
            int turning = (int) read(batch, "turning");
            boolean movers = (boolean) read(batch, "againstMovers");
            note("four points between movers", movers && counts[3] > 0);
            note("one point between movers", movers && turning > counts[1]);
            note("round between movers", movers && counts[0] > turning);
            note("lanes against what is still", !movers);
        }
        Object[] tiers = (Object[]) read(solver, "tiers");
        for (int stiffness = 1; stiffness < tiers.length; stiffness++) {
            note("stiff island in lanes", (int) read(tiers[stiffness], "inLanes") > 0);
        }
    }

    private void note(String event, boolean happened) {
        if (happened) seen.add(event);
    }

    /** Searches, so that it does not depend on which classes lie between a world and its solver. */
    private static <T> T find(World world, Class<T> type) {
        Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>();
        for (Object at = world; at != null; at = open.poll()) {
            if (!visited.add(at)) continue;
            if (at instanceof Object[] array) {
                Arrays.stream(array).filter(Objects::nonNull).forEach(open::add);
            } else if (at.getClass().getName().startsWith("dev.millistep.")) {
                for (Field field : at.getClass().getDeclaredFields()) {
                    Object value = read(at, field.getName());
                    if (type.isInstance(value)) return type.cast(value);
                    if (value != null) open.add(value);
                }
            }
        }
        throw new AssertionError("no field holds a " + type);
    }

    private static Object read(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the solver's fields have changed", e);
        }
    }
}
