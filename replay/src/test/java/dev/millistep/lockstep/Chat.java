package dev.millistep.lockstep;

import dev.millistep.World;
import dev.millistep.lockstep.Party.Guest;
import java.util.Arrays;
import java.util.List;

/** Emits the length and hash of all join data and commands that it sees. */
class Chat extends Brawl {
    /** Returns the values of the event that some bytes from a slot make. */
    static List<Integer> heard(int slot, byte[] bytes) {
        return List.of(slot, bytes.length, Arrays.hashCode(bytes));
    }

    static List<List<Integer>> confirmed(Guest guest, String kind, int slot) {
        return guest.confirmed.stream()
                .filter(event -> event.kind().equals(kind) && event.values().get(0) == slot)
                .map(Event::values)
                .toList();
    }

    @Override
    public void tick(World world, Inputs inputs) {
        for (int slot = 0; slot < inputs.match().slots(); slot++) {
            byte[] name = inputs.joinData(slot);
            if (inputs.status(slot) == Inputs.Status.JOINED) {
                inputs.emit("named", slot, name.length, Arrays.hashCode(name));
            }
            for (byte[] line : inputs.commands(slot)) {
                inputs.emit("said", slot, line.length, Arrays.hashCode(line));
                world.state().set("drops", world.state().getInt("drops") + line.length);
                // The rules get copies.
                line[0]++;
            }
        }
        if (world.tick() + 1 == world.state().getInt("length")) {
            inputs.end(world.state().getInt("drops") + " bytes");
        }
    }
}
