package dev.millistep.internal.contract;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;
import static dev.millistep.internal.state.Globals.ROW;

import dev.millistep.internal.math.TickRate;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.revisions.Revisions;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.LayerNames;
import dev.millistep.internal.state.State;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A world's options, each checked as it is set, and their place in the state. */
public final class Options {
    private static final int HIGHEST_MAX_PAIRS = 16_777_216;

    public boolean sleep = true;
    public boolean plane;

    private final Check check;
    private int @Nullable [] gravity;
    private List<String> layers = List.of();

    /** Low x, y, z, then high x, y, z. */
    private int @Nullable [] bounds;

    private int revision = Revisions.NEWEST;
    private int maxPairs;
    private TickRate rate = TickRate.THIRTY;

    public Options(Check check) {
        this.check = check;
    }

    /** Returns a state that has the options of another and nothing else. The options go through their checks again. */
    public static State emptyLike(State state, Check check) {
        State empty = new State();
        of(state, check).writeTo(empty);
        return empty;
    }

    private static Options of(State state, Check check) {
        Globals globals = state.globals;
        Options options = new Options(check);
        if (globals.is(Globals.HAS_GRAVITY)) {
            int[] gravity = read(globals, Globals.GRAVITY, 3);
            options.setGravity(gravity[0], gravity[1], gravity[2]);
        }
        if (globals.is(Globals.BOUNDED)) {
            int[] box = read(globals, Globals.BOUNDS, 6);
            options.setBounds(box[0], box[1], box[2], box[3], box[4], box[5]);
        }
        options.setLayers(IntStream.range(0, state.layers.size())
                .mapToObj(state.layers::name)
                .collect(Lists.unmodifiable()));
        options.setRevision(globals.get(ROW, Globals.REVISION));
        options.setMaxPairs(globals.get(ROW, Globals.MAX_PAIRS));
        options.rate = globals.rate();
        options.sleep = globals.is(Globals.SLEEP_ALLOWED);
        options.plane = globals.is(Globals.PLANAR);
        return options;
    }

    public void setGravity(int x, int y, int z) {
        check.call("gravity", null).axes(x, y, z, ContractLimits.MAX_ACCELERATION);
        gravity = new int[] {x, y, z};
    }

    public void setLayers(List<String> names) {
        check.call("layers", null);
        if (names.size() > ContractLimits.MAX_LAYERS) {
            throw check.refuse(
                    "layers",
                    "there are " + names.size() + " layers, and may be at most " + ContractLimits.MAX_LAYERS + ".");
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

    public void setBounds(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        check.call("bounds", null);
        check.axes("min", minX, minY, minZ, ContractLimits.MAX_FAR_POSITION);
        check.range("max[0]", maxX, minX, ContractLimits.MAX_FAR_POSITION);
        check.range("max[1]", maxY, minY, ContractLimits.MAX_FAR_POSITION);
        check.range("max[2]", maxZ, minZ, ContractLimits.MAX_FAR_POSITION);
        bounds = new int[] {minX, minY, minZ, maxX, maxY, maxZ};
    }

    public void setRevision(int value) {
        check.call("physicsRevision", null).range("revision", value, 1, Revisions.NEWEST);
        revision = value;
    }

    public void setMaxPairs(int value) {
        check.call("maxPairs", null).range("pairs", value, 0, HIGHEST_MAX_PAIRS);
        maxPairs = value;
    }

    public void setTickRate(int value) {
        if (!TickRate.exists(value)) {
            throw check.call("tickRate", null)
                    .refuse("tickRate", "tickRate is " + value + ", and must be 20, 30, 60 or 120.");
        }
        rate = TickRate.of(value);
    }

    public void writeTo(State state) {
        Globals globals = state.globals;
        globals.set(ROW, Globals.REVISION, revision);
        globals.set(ROW, Globals.MAX_PAIRS, maxPairs);
        if (rate != TickRate.THIRTY) {
            requireRevision2(globals, check.call("tickRate", null), "tickRate", String.valueOf(rate.perSecond));
            globals.set(ROW, Globals.TICK_RATE, rate.perSecond);
        }
        globals.setBits(ROW, Globals.FLAGS, Globals.SLEEP_ALLOWED, sleep);
        globals.setBits(ROW, Globals.FLAGS, Globals.PLANAR, plane);
        if (gravity != null) {
            globals.setBits(ROW, Globals.FLAGS, Globals.HAS_GRAVITY, true);
            write(globals, Globals.GRAVITY, plane ? new int[] {gravity[0], gravity[1], 0} : gravity);
        }
        if (bounds != null) {
            globals.setBits(ROW, Globals.FLAGS, Globals.BOUNDED, true);
            write(globals, Globals.BOUNDS, bounds);
        }
        layers.forEach(name -> state.layers.setText(state.layers.addRow(), LayerNames.NAME, name));
    }

    private static int[] read(Globals globals, int column, int count) {
        return IntStream.range(0, count).map(i -> globals.get(ROW, column + i)).toArray();
    }

    private static void write(Globals globals, int column, int[] values) {
        for (int i = 0; i < values.length; i++) {
            globals.set(ROW, column + i, values[i]);
        }
    }
}
