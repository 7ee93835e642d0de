package dev.millistep.internal.solver;

import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ON_TANGENT;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.solver.RandomContacts.Style;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** One kernel and one batch serve all the seeds of a test, as they serve many colours, so that leftovers would show. */
class LaneKernelTest {
    private static final int SEEDS = 60;

    /**
     * The most by which rounding can part the kernels on one row of a calm contact. Lanes round up to 13 products of its speed
     * and 9 of its gap by a half each, which makes 11. The scalar kernel rounds 4 sums by a half, and sees up to 6 earlier rows
     * through 4 spins that are off by 3/4 and levers of up to a half, which makes 11. Bias, softness and mass add 1 each.
     */
    private static final double ROW_ERROR = 25;

    private final LaneKernel kernel = new LaneKernel();
    private final Batch batch = new Batch();

    @Test
    void theWarmStartGivesTheBitsOfItsFormula() {
        checkBits(
                s -> kernel.prepareWarmStart(batch, s.motion),
                (c, s) -> new ExactPasses(c, s.motion).prepareWarmStart());
    }

    @Test
    void thePushingPassGivesTheBitsOfItsFormula() {
        checkBits(s -> kernel.push(batch, s.motion), (c, s) -> new ExactPasses(c, s.motion).push());
    }

    @Test
    void theRelaxingPassGivesTheBitsOfItsFormula() {
        checkBits(s -> kernel.relax(batch, s.motion, s.moves), (c, s) -> new ExactPasses(c, s.motion).relax(s.moves));
    }

    @Test
    void passesInARowGiveTheBitsOfTheirFormulas() {
        checkBits(this::solveTwice, (c, s) -> {
            for (int substep = 0; substep < 2; substep++) {
                new ExactPasses(c, s.motion).push();
                new ExactPasses(c, s.motion).relax(s.moves);
            }
        });
    }

    @Test
    void aContactHasPushedIfItsImpulseWasTakenBackSince() {
        int takenBack = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomContacts lanes = solve(new RandomContacts(seed, Style.WILD), s -> {
                kernel.push(batch, s.motion);
                kernel.relax(batch, s.motion, s.moves);
            });
            RandomContacts exact = new RandomContacts(seed, Style.WILD);
            for (ContactConstraint c : exact.contacts) {
                new ExactPasses(c, exact.motion).push();
                boolean early = c.load() != 0;
                new ExactPasses(c, exact.motion).relax(exact.moves);
                takenBack += early && c.load() == 0 ? 1 : 0;
                assertThat(lanes.contacts.get(c.manifold).pushed).isEqualTo(early || c.load() != 0);
            }
        }
        assertThat(takenBack).isPositive();
    }

    private void solveTwice(RandomContacts s) {
        for (int substep = 0; substep < 2; substep++) {
            kernel.push(batch, s.motion);
            kernel.relax(batch, s.motion, s.moves);
        }
    }

    @Test
    void theWarmStartIsTheScalarKernelsButForRounding() {
        checkRounding(
                s -> kernel.prepareWarmStart(batch, s.motion), (c, s) -> ScalarKernel.addImpulses(c, s.motion, -1));
    }

    @Test
    void thePushingPassIsTheScalarKernelsButForRounding() {
        checkRounding(s -> kernel.push(batch, s.motion), (c, s) -> ScalarKernel.push(c, s.motion));
    }

    @Test
    void theRelaxingPassIsTheScalarKernelsButForRounding() {
        checkRounding(s -> kernel.relax(batch, s.motion, s.moves), (c, s) -> ScalarKernel.relax(c, s.motion, s.moves));
    }

    /** With no levers and no load to change, the impulse that would stop the slide is its speed, reversed. */
    @Test
    void slidingFrictionIsCoulombsAndOpposesTheSlide() {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomContacts sample = new RandomContacts(seed, Style.WILD);
            Arrays.fill(sample.motion, 0);
            Arrays.fill(sample.moves, 0);
            for (ContactConstraint c : sample.contacts) {
                Arrays.fill(c.rows, 0);
                Arrays.fill(c.values, 0);
                for (int one : new int[] {NORMAL + 1, TANGENT_1, TANGENT_2 + 2, FRICTION_MASS, SHARE_A}) {
                    c.rows[one] = (int) ROW_ONE;
                }
                c.rows[GRIP] = (int) ROW_ONE / 4;
                c.grips = true;
                c.values[0] = 4L << (seed % 24);
                sample.motion[c.atA] = Math.round((3L << (seed % 24)) * Math.cos(c.manifold));
                sample.motion[c.atA + 2] = Math.round((3L << (seed % 24)) * Math.sin(c.manifold));
            }
            long[] before = sample.motion.clone();
            solve(sample, s -> kernel.relax(batch, s.motion, s.moves));
            for (ContactConstraint c : sample.contacts) {
                double limit = c.values[0] / 4.0;
                double part = limit / Math.hypot(before[c.atA], before[c.atA + 2]);
                for (int t = 0; t < 2; t++) {
                    assertThat((double) c.values[FRICTION + t])
                            .isCloseTo(-part * before[c.atA + 2 * t], within(0.5 + limit / (1 << 17)));
                }
            }
        }
    }

    @Test
    void anEjectedContactMovesNothingAndLeavesTheOthersAsTheyWere() {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomContacts lanes = new RandomContacts(seed, Style.WILD);
            RandomContacts exact = new RandomContacts(seed, Style.WILD);
            lanes.loadInto(batch);
            for (ContactConstraint c : exact.contacts) {
                if (c.manifold % 3 == 0) {
                    batch.eject(lanes.contacts.get(c.manifold));
                } else {
                    new ExactPasses(c, exact.motion).push();
                    new ExactPasses(c, exact.motion).relax(exact.moves);
                }
            }
            kernel.push(batch, lanes.motion);
            kernel.relax(batch, lanes.motion, lanes.moves);
            assertThat(lanes.motion).as("seed %d", seed).isEqualTo(exact.motion);
        }
    }

    private RandomContacts solve(RandomContacts sample, Consumer<RandomContacts> pass) {
        sample.loadInto(batch);
        pass.accept(sample);
        sample.contacts.forEach(c -> batch.unload(c, c.values));
        return sample;
    }

    private void checkBits(Consumer<RandomContacts> pass, BiConsumer<ContactConstraint, RandomContacts> formula) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomContacts lanes = solve(new RandomContacts(seed, Style.WILD), pass);
            RandomContacts exact = new RandomContacts(seed, Style.WILD);
            for (ContactConstraint c : exact.contacts) {
                formula.accept(c, exact);
                ContactConstraint solved = lanes.contacts.get(c.manifold);
                assertThat(solved.values)
                        .as("seed %d, contact %d", seed, c.manifold)
                        .isEqualTo(c.values);
            }
            assertThat(lanes.motion).as("seed %d", seed).isEqualTo(exact.motion);
        }
    }

    private void checkRounding(
            Consumer<RandomContacts> pass, BiConsumer<ContactConstraint, RandomContacts> scalarPass) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomContacts lanes = solve(new RandomContacts(seed, Style.CALM), pass);
            RandomContacts scalar = new RandomContacts(seed, Style.CALM);
            for (ContactConstraint c : scalar.contacts) {
                scalarPass.accept(c, scalar);
                long most = distance(lanes.contacts.get(c.manifold).values, c.values, 0, c.values.length);
                most = Math.max(most, distance(lanes.motion, scalar.motion, c.atA, Velocities.STRIDE));
                most = Math.max(most, distance(lanes.motion, scalar.motion, c.atB, Velocities.STRIDE));
                assertThat((double) most)
                        .as("seed %d, contact %d", seed, c.manifold)
                        .isLessThanOrEqualTo(roundingBound(c));
            }
        }
    }

    private static long distance(long[] a, long[] b, int from, int count) {
        long most = 0;
        for (int k = from; k < from + count; k++) most = Math.max(most, Math.abs(a[k] - b[k]));
        return most;
    }

    /**
     * Follows each row's error into the later rows. Clamping never enlarges an error, and no mass, direction or lever is over 1,
     * so the sum over all rows bounds the error of any impulse or velocity.
     */
    private static double roundingBound(ContactConstraint c) {
        double[] points = new double[c.pointCount];
        double slips = 2 * ROW_ERROR;
        for (int p = 0; p < c.pointCount; p++) {
            points[p] = ROW_ERROR;
            for (int earlier = 0; earlier < p; earlier++) {
                points[p] += points[earlier] * size(c, point(p) + ON_POINT + earlier) * size(c, point(p) + MASS);
            }
            slips += points[p] * (size(c, point(p) + ON_TANGENT) + size(c, point(p) + ON_TANGENT + 1));
        }
        double load = Arrays.stream(points).sum();
        double limit = 1 + load * size(c, GRIP);
        // Each kernel's root has 17 bits, and the scalar kernel cuts its quotient to those of a row.
        double friction = Math.hypot(c.values[FRICTION], c.values[FRICTION + 1]);
        double root = 2 * friction / (1 << 17) + 2.0 * RandomContacts.CALM_IMPULSE / ROW_ONE;
        double twist = ROW_ERROR + limit * size(c, TWIST_GRIP);
        return ROW_ERROR + load + (c.grips ? 2 * (slips + limit + root) + twist : 0);
    }

    private static double size(ContactConstraint c, int coefficient) {
        return Math.abs((double) c.rows[coefficient]) / ROW_ONE;
    }
}
