package dev.millistep.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.World;
import dev.millistep.lockstep.Party.Guest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsAndJoinDataTest {
    private static byte[] bytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    @ParameterizedTest
    @ValueSource(strings = {"peers", "relay", "referee"})
    void everyoneSeesEachCommandOnceAndInOrderThroughHeavyLoss(String mode) {
        Party party = new Party(new SimulatedNetwork(1).delay(60).jitter(60).loss(25), Brawl.match(4, 600));
        party.rules = Chat::new;
        if (!mode.equals("peers")) Venue.of(party, mode.equals("referee"));
        Random random = new Random(1);
        List<byte[]> names = List.of(bytes(random, 1024), bytes(random, 5), new byte[0], bytes(random, 1024));
        party.options = builder -> builder.joinData(names.get(party.guests.size() % 4));
        party.start();
        if (mode.equals("peers")) party.watch("fan");
        if (!mode.equals("peers")) party.add("fan", -1, party.match);
        List<List<List<Integer>>> said =
                Stream.<List<List<Integer>>>generate(ArrayList::new).limit(4).toList();
        for (int round = 0; round < 12; round++) {
            party.run(25);
            for (int slot = 0; slot < 4; slot++) {
                for (int i = random.nextInt(round == 5 ? 40 : 3); i >= 0; i--) {
                    byte[] line =
                            bytes(random, i == 0 && round % 3 == 0 ? 4096 : 1 + random.nextInt(i == 1 ? 1600 : 30));
                    party.get(slot).session.command(line);
                    said.get(slot).add(Chat.heard(slot, line));
                }
            }
        }
        party.finish().assertAgreed(0, 1, 2, 3, 4);
        for (Guest guest : party.guests) {
            for (int slot = 0; slot < 4; slot++) {
                assertThat(Chat.confirmed(guest, "said", slot)).isEqualTo(said.get(slot));
                assertThat(Chat.confirmed(guest, "named", slot)).containsExactly(Chat.heard(slot, names.get(slot)));
            }
        }
        assertThat(party.get(0).verify(MatchVerifier.of(Chat::new)).digest())
                .contains(party.get(3).session.digest());
    }

    @Test
    void aPredictionNeitherRepeatsACommandNorShowsAJoinWithoutItsData() {
        Party party = new Party(Brawl.match(2, 400).withSlots(3));
        party.rules = Chat::new;
        byte[] name = "Ada".getBytes(UTF_8);
        party.options = builder -> builder.joinData(name);
        party.start().run(30).get(0).session.command(name);
        party.run(5).split(List.of(0), List.of(1));
        party.run(20).network.mend();
        party.join(2);
        party.finish().assertAgreed(0, 1, 2);
        assertThat(Chat.confirmed(party.get(0), "named", 2)).containsExactly(Chat.heard(2, name));
        assertThat(party.guests).allMatch(guest -> guest.cancelled == 0);
    }

    @Test
    void aLocalMatchHasTheDigestOfASessionWithTheSameCommands() {
        byte[] line = "gg".getBytes(UTF_8);
        Party party = new Party(Brawl.match(1, 10));
        party.rules = Chat::new;
        party.bot = (slot, tick) -> new int[3];
        party.options = builder -> builder.joinData(line);
        party.start().get(0).session.command(line);
        LocalMatch local = new LocalMatch(new Chat(), party.match);
        local.joinData(0, line);
        for (int tick = 0; tick < 10; tick++) {
            if (tick == party.inputDelay) local.command(0, line);
            local.step(new int[3]);
        }
        assertThat(local.digest()).isEqualTo(party.finish().get(0).session.digest());
        assertThat(local.ending().orElseThrow().result()).contains("2 bytes");
    }

    @Test
    void whatIsTooLongOrTooMuchIsRefusedAndTheRestGoesOutAtTheCappedRate() {
        LocalMatch local = new LocalMatch(new Chat(), Brawl.match(1, 1000));
        assertThatIllegalArgumentException().isThrownBy(() -> local.command(0, new byte[0]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> local.command(0, new byte[4097]))
                .withMessageContaining("1 to 4096");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> local.joinData(0, new byte[1025]))
                .withMessageContaining("0 to 1024");
        for (int i = 0; i < 16; i++) local.command(0, new byte[4080]);
        assertThatIllegalStateException()
                .isThrownBy(() -> local.command(0, new byte[1]))
                .withMessageContaining("65536 bytes");
        while (local.world().state().getInt("drops") < 16 * 4080) local.step(new int[3]);
        // A burst of 16 KiB, and 48 KiB more at 8 KiB a second.
        assertThat(local.world().tick()).isBetween(180L, 183L);
    }

    @Test
    void syncTestFindsACommandThatIsKeptOutsideTheWorld() {
        Supplier<Rules> forgetful = () -> new Brawl() {
            private int heard;

            @Override
            public void tick(World world, Inputs inputs) {
                heard += inputs.commands(0).size();
                world.state().set("heard", heard);
            }
        };
        assertThatThrownBy(() -> SyncTest.run(forgetful, Brawl.match(1, 600), 600))
                .hasMessageContaining("heard was");
        assertThat(SyncTest.run(Chat::new, Brawl.match(2, 200), 200)).isEqualTo(200);
    }
}
