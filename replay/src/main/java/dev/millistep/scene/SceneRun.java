package dev.millistep.scene;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millistep.ContractException;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.World;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * A scene being played in a world. At each tick, call {@link #script} and then step the world. The script follows the
 * world back to a restored snapshot, provided that it has made nothing since.
 */
public final class SceneRun {
    final NameTable<Entity> bodies = new NameTable<>();
    final NameTable<Joint> joints = new NameTable<>();

    private final World world;
    private final SceneText source;
    private final List<ScriptLine> lines;

    /** Each line's first tick above its index, sorted, so that a tick costs only as much as the lines that run in it. */
    private final long[] starts;

    private final NavigableSet<Integer> running = new TreeSet<>();
    private int started;
    private long lastTick;
    private Map<String, JsonNode> answers = Map.of();

    SceneRun(Scene scene, World world) {
        this.world = world;
        source = scene.source;
        lines = scene.script;
        starts = new long[lines.size()];
        Arrays.setAll(starts, i -> ((long) lines.get(i).tick() << Integer.SIZE) | i);
        Arrays.sort(starts);
        scene.bodies.forEach(this::create);
        scene.joints.forEach(this::create);
    }

    /** Returns the world that the scene plays in. */
    public World world() {
        return world;
    }

    /**
     * Runs the lines of the world's present tick, in file order, and returns the answers to their queries by name.
     *
     * @throws SceneException if a line breaks the contract
     */
    public Map<String, JsonNode> script() {
        long tick = world.tick();
        if (tick < lastTick) {
            started = 0;
            running.clear();
        }
        lastTick = tick;
        for (; started < starts.length && starts[started] >> Integer.SIZE <= tick; started++) {
            int index = (int) starts[started];
            if (lines.get(index).until() >= tick) running.add(index);
        }
        running.removeIf(index -> lines.get(index).until() < tick);
        answers = new LinkedHashMap<>();
        for (int index : running) {
            ScriptLine line = lines.get(index);
            try {
                line.action().perform(this, (int) tick - line.tick());
            } catch (ContractException refusal) {
                throw source.error(line.place(), "at tick " + tick + ", " + refusal.getMessage());
            }
        }
        return answers;
    }

    /** Runs the present tick's lines, and steps. */
    public void advance() {
        script();
        world.step();
    }

    void create(SceneBody body) {
        if (world.gravity() == null) {
            throw source.error(
                    Place.ROOT.key("meta").key("gravity"),
                    "is missing, and a scene with bodies needs it; try [0, -40000, 0]");
        }
        try {
            bodies.add(body.def().name(), body.createIn(world));
        } catch (ContractException refusal) {
            throw source.error(body.place(), refusal);
        }
    }

    void create(SceneJoint joint) {
        try {
            joints.add(joint.name, world.joint(joint.def(bodies)));
        } catch (ContractException refusal) {
            throw source.error(joint.place, refusal);
        }
    }

    void answer(SceneNode as, JsonNode answer) {
        if (answers.put(as.asText(), answer) != null) {
            throw as.error("tick " + world.tick() + " already has an answer named " + as.shown());
        }
    }
}
