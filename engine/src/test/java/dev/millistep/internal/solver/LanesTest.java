package dev.millistep.internal.solver;

import static dev.millistep.internal.solver.ExactPasses.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.internal.physics.Tuning;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The branch-free loops of 32 bits against the same formulas, written plainly in 64. */
class LanesTest {
    private static final int ONE = 1 << Lanes.BITS;
    private static final int MOST = Lanes.COEFFICIENT_LIMIT * ONE - 1;

    private final SplittableRandom random = new SplittableRandom(1);

    @Property(seed = "1", tries = 5000)
    void timesIsTheExactProductRoundedHalfUp(
            @ForAll int any, @ForAll @IntRange(min = -MOST, max = MOST) int coefficient) {
        // The low bits are multiplied before the high ones, so a product within a coefficient of the range's end may
        // not fit.
        long largest = Math.min(
                Integer.MAX_VALUE, (long) (Integer.MAX_VALUE - MOST) * ONE / Math.max(1, Math.abs(coefficient)));
        for (long value : new long[] {any % largest, largest, -largest}) {
            assertThat(Lanes.times((int) value, coefficient)).isEqualTo(exactProduct(value, coefficient));
        }
    }

    @Test
    void timesIsExactForEveryLowPartAtTheEndsOfTheCoefficients() {
        for (int coefficient : new int[] {-MOST, -ONE / 2, -1, 1, ONE / 2, MOST}) {
            assertThat(IntStream.rangeClosed(-ONE, ONE)
                            .filter(value -> Lanes.times(value, coefficient) != exactProduct(value, coefficient)))
                    .as("values that are wrong times %d", coefficient)
                    .isEmpty();
        }
    }

    private static int exactProduct(long value, int coefficient) {
        return BigDecimal.valueOf(value * coefficient)
                .divide(BigDecimal.valueOf(ONE))
                .add(new BigDecimal("0.5"))
                .setScale(0, RoundingMode.FLOOR)
                .intValueExact();
    }

    @Test
    void anOverflowThrowsWhenAssertionsAreOn() {
        assertThatThrownBy(() -> Lanes.times(1 << 30, 2 * ONE)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Lanes.add(new int[] {Integer.MAX_VALUE}, new int[] {1}, 1))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void sumsAndProductsAreExact() {
        int[] base = signed(Lanes.MAX_SPEED);
        int[] x = signed(Lanes.MAX_IMPULSE);
        int[] c = signed(MOST);
        check(base, (to, n) -> Lanes.add(to, x, n), i -> (long) base[i] + x[i]);
        check(base, (to, n) -> Lanes.or(to, x, n), i -> base[i] | x[i]);
        check(base, (to, n) -> Lanes.product(to, x, c, n), i -> times(x[i], c[i]));
        check(base, (to, n) -> Lanes.addProduct(to, x, c, n), i -> base[i] + times(x[i], c[i]));
        check(c, (to, n) -> Lanes.plusProduct(to, base, x, c, n), i -> base[i] + times(x[i], c[i]));
        check(c, (to, n) -> Lanes.minusProduct(to, base, x, c, n), i -> base[i] - times(x[i], c[i]));
    }

    @Test
    void anOpenGapMayCloseAndAnOverlapPushesOutUpToItsLimit() {
        int[] speed = signed(Lanes.MAX_SPEED);
        int[] gap = signed(Lanes.MAX_GAP);
        int[] limit = unsigned(Tuning.MAX_PUSH_OUT);
        check(speed, (to, n) -> Lanes.addOpenGap(to, gap, n), i -> (long) speed[i] + Math.max(0, gap[i]));
        check(
                speed,
                (to, n) -> Lanes.addBias(to, gap, limit, n),
                i -> speed[i] + (gap[i] > 0 ? gap[i] : Math.max(times(gap[i], Tuning.PUSH_OUT), -limit[i])));
    }

    @Test
    void onlyAPointWithNoGapIsSoft() {
        int[] impulse = unsigned(Lanes.MAX_IMPULSE);
        int[] gap = signed(Lanes.MAX_GAP);
        int[] softness = unsigned(Tuning.SOFTNESS);
        check(
                gap,
                (to, n) -> Lanes.soften(to, impulse, gap, softness, n),
                i -> impulse[i] - (gap[i] > 0 ? 0 : times(impulse[i], softness[i])));
    }

    @Test
    void anImpulseIsCappedAndNeverPulls() {
        int[] old = unsigned(4L * Lanes.MAX_IMPULSE);
        int[] kept = unsigned(Lanes.MAX_IMPULSE);
        int[] speed = signed(2 * Lanes.MAX_SPEED);
        int[] mass = unsigned(ONE);
        check(old, Lanes::cap, i -> Math.min(old[i], Lanes.MAX_IMPULSE));
        check(
                mass,
                (to, n) -> Lanes.pushingChange(to, kept, speed, mass, old, n),
                i -> Math.max(0, kept[i] - times(speed[i], mass[i])) - old[i]);
    }

    @Test
    void aLimitedImpulseIsClampedOnBothSides() {
        int[] wish = signed(2 * Lanes.MAX_SPEED);
        int[] limit = unsigned(Lanes.MAX_IMPULSE);
        int[] old = signed(Lanes.MAX_IMPULSE);
        check(
                old,
                (to, n) -> Lanes.limitedChange(to, wish, limit, old, n),
                i -> (long) Math.max(-limit[i], Math.min(wish[i], limit[i])) - old[i]);
    }

    /** Lanes from {@code n} on must be left alone. */
    private static void check(int[] start, ObjIntConsumer<int[]> loop, IntToLongFunction formula) {
        for (int n : new int[] {0, 1, Batch.WIDTH - 1, start.length}) {
            int[] to = start.clone();
            loop.accept(to, n);
            assertThat(IntStream.of(to).asLongStream().toArray())
                    .isEqualTo(IntStream.range(0, to.length)
                            .mapToLong(i -> i < n ? formula.applyAsLong(i) : start[i])
                            .toArray());
        }
    }

    /** Every order of magnitude alike, and often 0, 1 or the limit. */
    private int[] unsigned(long limit) {
        return IntStream.range(0, 16 * Batch.WIDTH)
                .map(i -> (int)
                        switch (random.nextInt(8)) {
                            case 0 -> random.nextLong(2);
                            case 1 -> limit;
                            default ->
                                random.nextLong(limit) >> random.nextInt(Long.SIZE - Long.numberOfLeadingZeros(limit));
                        })
                .toArray();
    }

    private int[] signed(long limit) {
        return IntStream.of(unsigned(limit))
                .map(value -> random.nextBoolean() ? value : -value)
                .toArray();
    }
}
