package dev.millistep.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class TickRateTest {
    @Property(seed = "1", tries = 2000)
    void aSubstepsShareIsTheNearest(
            @ForAll TickRate rate, @ForAll @LongRange(min = 1 - (1L << 56), max = (1L << 56) - 1) long total) {
        assertThat(rate.perSubstep(total)).isEqualTo(nearest(total, rate.substeps));
    }

    @Property(seed = "2", tries = 2000)
    void aPartsShareIsTheNearest(
            @ForAll TickRate rate,
            @ForAll @LongRange(min = 1 - (1L << 60), max = (1L << 60) - 1) long total,
            @ForAll @IntRange(min = 4, max = 6) int bits) {
        assertThat(rate.perPart(total, bits)).isEqualTo(nearest(total, rate.substeps << bits));
    }

    private static long nearest(long total, int divisor) {
        return BigDecimal.valueOf(total)
                .divide(BigDecimal.valueOf(divisor), RoundingMode.HALF_UP)
                .longValueExact();
    }
}
