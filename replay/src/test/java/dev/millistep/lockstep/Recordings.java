package dev.millistep.lockstep;

import dev.millistep.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Replays of {@link Brawl}, as honest and dishonest programs make them. */
public final class Recordings {
    /** A replay, with what its match came to. */
    public record Recording(byte[] bytes, String digest, long hash, String result) {}

    private Recordings() {}

    /** Records two bots for up to so many ticks. The second sits out the tick {@code absentAt}. */
    public static Recording of(Rules rules, Match match, int ticks, int absentAt) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        LocalMatch local = new LocalMatch(rules, match).record(bytes);
        for (int tick = 0; tick < ticks && local.ending().isEmpty(); tick++) {
            local.step(Brawl.bot(0, tick), tick == absentAt ? null : Brawl.bot(1, tick));
        }
        local.close();
        String result = local.ending().orElseThrow().result().orElse("");
        return new Recording(bytes.toByteArray(), local.digest(), local.world().hash(), result);
    }

    /** Records a whole match. */
    public static Recording of(Rules rules, Match match) {
        return of(rules, match, Integer.MAX_VALUE, -1);
    }

    /** Returns the recording of a spectator that came too late for the start of a match of 220 ticks. */
    public static byte[] fromASnapshot() {
        Party party =
                new Party(new SimulatedNetwork(1), Brawl.match(1, 220)).start().run(180);
        Party.Guest late = party.watch("late");
        party.finish();
        return late.recording.toByteArray();
    }

    /**
     * Plays a match of four in which slots 2 and 3 give runner1 a field at tick 50. It leaves {@code N.msr} for each slot N,
     * and returns the folders of their evidence.
     */
    public static List<Path> desync(Path folder) throws IOException {
        Party party = new Party(Brawl.match(4, 300));
        party.options = builder -> builder.evidence(folder);
        party.add(0);
        party.add(1);
        party.rules = () -> new Brawl() {
            @Override
            public void tick(World world, Inputs inputs) {
                super.tick(world, inputs);
                if (world.tick() == 50) world.named("runner1").fields().set("hp", 2);
            }
        };
        List<Path> evidence = new ArrayList<>();
        for (Party.Guest guest : party.start().finish().guests) {
            Files.write(folder.resolve(guest.slot + ".msr"), guest.recording.toByteArray());
            evidence.add(guest.ending().evidence().orElseThrow());
        }
        return evidence;
    }
}
