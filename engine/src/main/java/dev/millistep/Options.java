package dev.millistep;

import static dev.millistep.internal.state.Globals.ROW;

import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.LayerNames;
import dev.millistep.internal.state.State;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A world's options, each checked as it is set, and their place in the state. */
final class Options {
    private static final int HIGHEST_MAX_PAIRS = 16_777_216;

    boolean sleep = true;
    boolean plane;

    private final Check check = new Check();
    private @Nullable Vec gravity;
    private List<String> layers = List.of();
    private @Nullable Bounds bounds;
    private int revision = Revisions.NEWEST;
    private int maxPairs;

    /** Reads them back, through the same checks. */
    static Options of(State state) {
        Globals globals = state.globals;
        Options options = new Options();
        Vec gravity = gravityOf(globals);
        Bounds bounds = boundsOf(globals);
        if (gravity != null) options.setGravity(gravity);
        if (bounds != null) options.setBounds(bounds);
        options.setLayers(IntStream.range(0, state.layers.size())
                .mapToObj(state.layers::name)
                .toList());
        options.setRevision(globals.get(ROW, Globals.REVISION));
        options.setMaxPairs(globals.get(ROW, Globals.MAX_PAIRS));
        options.sleep = globals.is(Globals.SLEEP_ALLOWED);
        options.plane = globals.is(Globals.PLANAR);
        return options;
    }

    static @Nullable Vec gravityOf(Globals globals) {
        return globals.is(Globals.HAS_GRAVITY) ? Events.vector(globals, ROW, Globals.GRAVITY) : null;
    }

    static @Nullable Bounds boundsOf(Globals globals) {
        return globals.is(Globals.BOUNDED)
                ? new Bounds(
                        Events.vector(globals, ROW, Globals.BOUNDS), Events.vector(globals, ROW, Globals.BOUNDS + 3))
                : null;
    }

    void setGravity(Vec value) {
        check.call("gravity", null).axes(value.x(), value.y(), value.z(), Limits.MAX_ACCELERATION);
        gravity = value;
    }

    void setLayers(List<String> names) {
        check.call("layers", null);
        if (names.size() > Limits.MAX_LAYERS) {
            throw check.refuse(
                    "layers", "there are " + names.size() + " layers, and may be at most " + Limits.MAX_LAYERS + ".");
        }
        for (int i = 0; i < names.size(); i++) {
            String argument = "layers[" + i + "]";
            check.name(argument, names.get(i));
            if (names.indexOf(names.get(i)) < i) {
                throw check.refuse(argument, "layer " + Names.quoted(names.get(i)) + " is declared twice.");
            }
        }
        layers = names;
    }

    void setBounds(Bounds box) {
        check.call("bounds", null);
        check.axes("min", box.min(), Limits.MAX_FAR_POSITION);
        check.range("max[0]", box.max().x(), box.min().x(), Limits.MAX_FAR_POSITION);
        check.range("max[1]", box.max().y(), box.min().y(), Limits.MAX_FAR_POSITION);
        check.range("max[2]", box.max().z(), box.min().z(), Limits.MAX_FAR_POSITION);
        bounds = box;
    }

    void setRevision(int value) {
        check.call("physicsRevision", null).range("revision", value, 1, Revisions.NEWEST);
        revision = value;
    }

    void setMaxPairs(int value) {
        check.call("maxPairs", null).range("pairs", value, 0, HIGHEST_MAX_PAIRS);
        maxPairs = value;
    }

    void writeTo(State state) {
        Globals globals = state.globals;
        globals.set(ROW, Globals.REVISION, revision);
        globals.set(ROW, Globals.MAX_PAIRS, maxPairs);
        globals.setBits(ROW, Globals.FLAGS, Globals.SLEEP_ALLOWED, sleep);
        globals.setBits(ROW, Globals.FLAGS, Globals.PLANAR, plane);
        if (gravity != null) {
            globals.setBits(ROW, Globals.FLAGS, Globals.HAS_GRAVITY, true);
            write(globals, Globals.GRAVITY, plane ? new Vec(gravity.x(), gravity.y(), 0) : gravity);
        }
        if (bounds != null) {
            globals.setBits(ROW, Globals.FLAGS, Globals.BOUNDED, true);
            write(globals, Globals.BOUNDS, bounds.min());
            write(globals, Globals.BOUNDS + 3, bounds.max());
        }
        layers.forEach(name -> state.layers.setText(state.layers.addRow(), LayerNames.NAME, name));
    }

    private static void write(Globals globals, int column, Vec v) {
        globals.set(ROW, column, v.x());
        globals.set(ROW, column + 1, v.y());
        globals.set(ROW, column + 2, v.z());
    }
}
