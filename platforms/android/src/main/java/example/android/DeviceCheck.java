package example.android;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.World;
import dev.millistep.lockstep.InputRange;
import dev.millistep.lockstep.Inputs;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.MatchVerdict;
import dev.millistep.lockstep.MatchVerifier;
import dev.millistep.lockstep.Rules;
import dev.millistep.lockstep.Session;
import dev.millistep.lockstep.SimulatedNetwork;
import dev.millistep.replay.Verdict;
import dev.millistep.selftest.SelfTest;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;

/** Does what a game does on a device: runs the goldens, plays and records a match with a peer, and verifies it. */
public final class DeviceCheck {
    private static final int TICKS = 90;

    private static final class Rollers implements Rules {
        @Override
        public String name() {
            return "rollers";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public List<InputRange> inputs() {
            return List.of(new InputRange("speed", -5000, 5000));
        }

        @Override
        public void options(World.Builder world) {
            world.gravity(0, 0, 0);
        }

        @Override
        public void setup(World world, Match match) {
            for (int slot = 0; slot < match.slots(); slot++) {
                world.dynamicBody(body().kind("ball").at(3000 * slot, 0, 0).collider(Collider.ball(500)));
            }
        }

        @Override
        public void tick(World world, Inputs inputs) {
            List<Entity> balls = world.ofKind("ball");
            for (int slot = 0; slot < balls.size(); slot++) {
                world.setVelocityXZ(balls.get(slot), inputs.get(slot, 0), 0);
            }
            if (world.tick() + 1 == TICKS) inputs.end("rolled");
        }
    }

    private DeviceCheck() {}

    /** Takes the name of a file to record in. */
    public static void main(String[] args) throws IOException {
        int failed = report("a match with a peer", playAndVerify(Paths.get(args[0])));
        for (SelfTest test : SelfTest.all()) {
            Verdict verdict = test.run();
            failed += report(test + ": " + verdict.message(), verdict.verified());
        }
        System.out.println("android: " + (SelfTest.all().size() + 1 - failed) + " passed, " + failed + " failed");
        System.exit(failed == 0 ? 0 : 1);
    }

    private static int report(String check, boolean passed) {
        if (!passed) System.out.println("FAILED " + check);
        return passed ? 0 : 1;
    }

    private static boolean playAndVerify(Path replay) throws IOException {
        SimulatedNetwork network = new SimulatedNetwork(1).delay(50).loss(10);
        Match match = Match.of("check", 1, 2);
        Session<String> first = Session.builder(new Rollers(), match, network.endpoint("first"))
                .peer(1, "second")
                .record(replay)
                .play(0);
        Session<String> second = Session.builder(new Rollers(), match, network.endpoint("second"))
                .peer(0, "first")
                .play(1);
        for (int frame = 0; frame < 4 * TICKS; frame++) {
            network.advance(33);
            first.advance(33L * frame, 50 * (frame % 100));
            second.advance(33L * frame, -2000);
        }
        first.close();
        second.close();
        MatchVerdict verdict = MatchVerifier.of(Rollers::new).verify(replay);
        return verdict.result().equals(Optional.of("rolled"))
                && verdict.digest().equals(Optional.of(second.digest()));
    }
}
