package example.gems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.millistep.lockstep.LocalMatch;
import dev.millistep.lockstep.SyncTest;
import org.junit.jupiter.api.Test;

class GemsTest {
    @Test
    void theStairsAndTheRampLeadToTwoGemsAndAJumpToAThird() {
        try (LocalMatch match = new LocalMatch(new Gems(), Gems.match(2, 6))) {
            while (match.ending().isEmpty()) {
                int jump = Gems.score(match.world(), 1) == 2 ? 1 : 0;
                match.step(new int[] {0, -1, 0}, new int[] {0, -1, jump});
            }
            assertThat(match.ending().orElseThrow().result()).contains("blue wins 3 to 2");
            assertThat(match.world().tick()).isEqualTo(6 * match.world().tickRate());
        }
    }

    @Test
    void everyTickPlaysTheSameAfterARollback() {
        assertThatCode(() -> SyncTest.run(Gems::new, Gems.match(2, 20), 600)).doesNotThrowAnyException();
    }
}
