package dev.millistep.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class WideTest {
    private static final double SATURATION = 0x1p61;

    @Provide
    Arbitrary<Long> anySize() {
        return Combinators.combine(
                        Arbitraries.longs().between(1 - (1L << 62), (1L << 62) - 1),
                        Arbitraries.integers().between(0, 61))
                .as((value, down) -> value >> down);
    }

    private static void assertNear(long got, BigDecimal exact, int down, double relativeError) {
        BigDecimal wanted = exact.multiply(BigDecimal.valueOf(2).pow(-down, new MathContext(200)));
        if (wanted.abs().doubleValue() >= SATURATION) {
            assertThat((double) got * wanted.signum()).isBetween(SATURATION * (1 - relativeError), 2 * SATURATION);
        } else {
            assertThat(wanted.subtract(BigDecimal.valueOf(got)).abs().doubleValue())
                    .isLessThanOrEqualTo(1 + wanted.abs().doubleValue() * relativeError);
        }
    }

    @Property(seed = "1", tries = 500)
    void aProductIsRoundedOrSaturated(
            @ForAll("anySize") long a, @ForAll("anySize") long b, @ForAll @IntRange(min = -70, max = 130) int down) {
        assertNear(Wide.product(a, b, down), BigDecimal.valueOf(a).multiply(BigDecimal.valueOf(b)), down, 0);
    }

    @Property(seed = "2", tries = 500)
    void aQuotientHas29GoodBits(
            @ForAll("anySize") long a, @ForAll("anySize") long b, @ForAll @IntRange(min = -20, max = 100) int up) {
        long divisor = Math.max(1, Math.abs(b));
        BigDecimal exact = BigDecimal.valueOf(a).divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128);
        assertNear(Wide.quotient(a, divisor, up), exact, -up, 0x1p-29);
    }

    @Property(seed = "3", tries = 500)
    void aRootHas29GoodBits(@ForAll("anySize") long a) {
        long value = Math.min(Math.abs(a), (1L << 62) - 1);
        assertNear(Wide.root(value), BigDecimal.valueOf(value).sqrt(MathContext.DECIMAL128), -Wide.ROOT_BITS, 0x1p-29);
    }
}
