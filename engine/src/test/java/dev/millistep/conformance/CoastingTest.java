package dev.millistep.conformance;

import static dev.millistep.Collider.ball;
import static dev.millistep.Collider.box;
import static dev.millistep.conformance.Kit.at;
import static dev.millistep.conformance.Kit.cube;
import static dev.millistep.conformance.Kit.floor;
import static dev.millistep.conformance.Kit.near;
import static dev.millistep.conformance.Kit.same;
import static dev.millistep.conformance.Stage.earth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.Entity;
import dev.millistep.Snapshot;
import dev.millistep.World;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body in balance on one face is solved only now and then. Nothing that a game can read may show it. */
class CoastingTest {
    private final Stage s = earth();
    private final Entity ground = s.fixed(floor().friction(0));

    /** It glides 100 in a tick. */
    private final Entity puck =
            s.dynamic(cube(0, 500, 0).friction(0).mass(1000).lockRotations(true).velocity(3000, 0, 0));

    @ParameterizedTest
    @ValueSource(ints = {20, 30, 60, 120})
    void aRollingBallTurnsByItsTravelOverItsRadius(int rate) {
        Stage own = earth(options -> options.tickRate(rate));
        own.fixed(floor());
        Entity wheel = own.dynamic(at(0, 500, 0, ball(500)).velocity(7000, 0, 0));
        own.runTo(rate);
        int from = wheel.x();
        double before = Math.atan2(wheel.forward().y(), wheel.forward().x());
        own.runTo(4 * rate);
        near("five sevenths of its speed for three seconds", wheel.x() - from, 15000, 15);
        double after = before - (wheel.x() - from) / 500.0;
        near("front x", wheel.forward().x(), 1000 * Math.cos(after), 20);
        near("front y", wheel.forward().y(), 1000 * Math.sin(after), 20);
        assertThat(wheel.grounded()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {70, 71, 72, 75, 80})
    void frictionBrakesALoadAsSoonAsItsPlatformStops(int stop) {
        Entity platform = s.kinematic(at(0, 2000, 9000, box(20000, 1000, 4000)).friction(500));
        Entity load = s.dynamic(cube(0, 3000, 9000).friction(500).lockRotations(true));
        s.runTo(stop, tick -> s.world.setNextPosition(platform, 200 * (tick + 1), 2000, 9000));
        near("carried", load.vx(), 6000, 1);
        s.runTo(stop + 3);
        near("after a tenth of a second at half of gravity", load.vx(), 4000, 60);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 41, 45})
    void aRicochetMeetsItWhereItIsInThatTick(int tick) {
        s.fixed(at(100 * tick, 500, -3800, box(4000, 900, 1000))
                .restitution(1000)
                .friction(0));
        s.runTo(tick);
        // It goes 6000 in the tick: 1500 to the wall and 2700 back, which leaves three tenths of the tick.
        Entity shot = s.dynamic(at(puck.x(), 500, -1750, ball(50))
                .mass(10)
                .friction(0)
                .restitution(1000)
                .gravityScale(0)
                .velocity(0, 0, -180000));
        Snapshot before = s.world.snapshot();
        s.runTo(tick + 1);
        double kick = 1.5 * 180000 * 10 / 1010;
        near("vz", puck.vz(), kick, 10);
        near("z", puck.z(), kick * 0.3 / 30, 3);
        near("x", puck.x(), 100 * (tick + 1), 1);
        assertThat(s.contactsOf(shot)).hasSize(2);

        long hash = s.world.hash();
        s.world.restore(before);
        s.world.step();
        same("hash after a rollback", s.world.hash(), hash);
    }

    @Test
    void aWallThatIsBuiltInItsWayStopsIt() {
        s.runTo(40);
        s.fixed(at(puck.x() + 1050, 500, 0, box(1000, 1000, 4000)));
        s.runTo(42);
        near("x", puck.x(), 4050, 2);
    }

    @Test
    void aKinematicBodyMeetsItWhereItIs() {
        Entity ram = s.kinematic(at(4000, 500, 3000, box(9000, 900, 1000)).friction(0));
        s.runTo(40);
        s.runTo(43, tick -> s.world.setNextPosition(ram, 4000, 500, 3000 - 900 * (tick - 39)));
        near("z", puck.z(), -700, 3);
        near("x", puck.x(), 4300, 1);
    }

    @Test
    void aSensorThatIsPutInItsWaySeesItPass() {
        s.runTo(40);
        s.fixed(at(puck.x() + 600, 500, 0, box(100, 500, 500).sensor(true)));
        s.runTo(41);
        assertThat(s.visitsOf(puck)).containsExactly(true);
        s.runTo(52);
        assertThat(s.visitsOf(puck)).containsExactly(true, false);
    }

    @Test
    void itLeavesTheWorldsBoundsOnTime() {
        Stage own = earth(options -> options.bounds(-9000, -9000, -9000, 4250, 9000, 9000));
        own.fixed(floor().friction(0));
        Entity leaver =
                own.dynamic(cube(0, 500, 0).friction(0).lockRotations(true).velocity(3000, 0, 0));
        own.runTo(42);
        assertThat(own.leftBounds).isEmpty();
        own.runTo(43);
        assertThat(own.leftBounds).containsExactly(leaver);
    }

    static List<BiConsumer<World, List<Entity>>> waysToLoseSupport() {
        return List.of(
                (world, e) -> world.setColliderEnabled(e.get(0), 0, false),
                (world, e) -> world.setEnabled(e.get(0), false),
                (world, e) -> world.ignorePair(e.get(0), e.get(1), true),
                (world, e) -> world.destroy(e.get(0)));
    }

    @ParameterizedTest
    @MethodSource("waysToLoseSupport")
    void itFallsAtOnceWhenItsSupportGoes(BiConsumer<World, List<Entity>> change) {
        s.runTo(40);
        change.accept(s.world, List.of(ground, puck));
        s.runTo(43);
        near("vy", puck.vy(), -4000, 60);
    }

    @Test
    void itFeelsAChangeOfGravityAtOnce() {
        s.runTo(40);
        s.world.setGravity(30000, -40000, 0);
        s.runTo(43);
        near("vx", puck.vx(), 6000, 2);
    }
}
