package dev.millistep.scene;

import dev.millistep.Entity;
import java.util.List;

/** The integer {@code args} of a script line, which {@code add} moves on at each tick. */
final class Arguments {
    private final int[] first;
    private final int[] add;
    private final boolean[] asItReads;

    /** With {@code nullReadsVelocity}, the three arguments are a velocity and any of them may be null. */
    Arguments(SceneNode line, boolean nullReadsVelocity, String... names) {
        List<SceneNode> args = line.get("args").tuple(names);
        first = new int[names.length];
        add = line.has("add") ? line.get("add").ints(names) : new int[names.length];
        asItReads = new boolean[names.length];
        long span = line.has("until")
                ? (long) line.get("until").asInt() - line.get("tick").asInt()
                : 0;
        for (int i = 0; i < names.length; i++) {
            asItReads[i] = nullReadsVelocity && args.get(i).json().isNull();
            if (asItReads[i] && add[i] != 0) throw line.get("add").error("must be 0 where args has null");
            first[i] = asItReads[i] ? 0 : args.get(i).asInt();
            long last = first[i] + add[i] * span;
            if (last != (int) last) {
                throw line.get("add").error("takes " + names[i] + " to " + last + ", which does not fit in an int");
            }
        }
    }

    int[] at(int elapsed) {
        int[] values = new int[first.length];
        for (int i = 0; i < values.length; i++) values[i] = first[i] + add[i] * elapsed;
        return values;
    }

    int[] at(int elapsed, Entity body) {
        int[] values = at(elapsed);
        for (int i = 0; i < values.length; i++) {
            // A destroyed body may no longer be readable, and the command's own error says more.
            if (asItReads[i] && body.isAlive()) values[i] = i == 0 ? body.vx() : i == 1 ? body.vy() : body.vz();
        }
        return values;
    }
}
