package example.gems;

import dev.millistep.World;
import dev.millistep.lockstep.Event;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/** Tells of a match on standard output. */
final class Commentary {
    private Commentary() {}

    /** A line cannot be taken back, so it waits for the confirmation. A sound would start on the prediction. */
    static void hear(List<Event> events) {
        for (Event event : events) {
            if (event.phase() != Event.Phase.CONFIRMED) continue;
            System.out.println((event.values().get(0) == 0 ? "red" : "blue") + " has "
                    + event.values().get(1));
        }
    }

    static void conclude(String ending, World world, String digest) {
        System.out.println("ending: " + ending);
        System.out.println("hash: " + HexFormat.of().toHexDigits(world.hash()));
        System.out.println("digest: " + digest);
    }

    static void warn(IOException failure) {
        System.err.println("gems: the recording stopped early: " + failure.getMessage());
    }
}
