package dev.millistep.internal.math;

import static dev.millistep.internal.math.Scales.SUBSTEPS_PER_SECOND;

/**
 * How many of the 240 substeps in a second a tick has. Thresholds that should feel the same at any rate are worked out for
 * a tick of the default length, {@link Scales#SUBSTEPS}.
 */
public enum TickRate {
    TWENTY(20),
    THIRTY(30),
    SIXTY(60),
    HUNDRED_AND_TWENTY(120);

    /** {@link #elapsed} is a fraction of 2 to this power. */
    public static final int ELAPSED_BITS = 20;

    private static final TickRate[] ALL = values();

    public final int perSecond;
    public final int substeps;

    /** 2^62 over the substeps, rounded up. Multiplying by it is quicker than dividing. */
    private final long inverse;

    TickRate(int perSecond) {
        this.perSecond = perSecond;
        substeps = SUBSTEPS_PER_SECOND / perSecond;
        inverse = ((1L << 62) + substeps - 1) / substeps;
    }

    public static boolean exists(int perSecond) {
        return of(perSecond).perSecond == perSecond;
    }

    /** Any other number gives the default. */
    public static TickRate of(int perSecond) {
        for (TickRate rate : ALL) {
            if (rate.perSecond == perSecond) {
                return rate;
            }
        }
        return THIRTY;
    }

    /** One substep's part of a tick's total of under 2^56, rounded to the nearest. */
    public long perSubstep(long total) {
        return Fixed.withSignOf(total, Math.multiplyHigh(4 * Math.abs(total) + 2L * substeps, inverse));
    }

    /** The same for one of a substep's 2 to this power parts, of a total under 2^60. */
    public long perPart(long total, int bits) {
        return Fixed.withSignOf(
                total, Math.multiplyHigh(4 * ((Math.abs(total) + ((long) substeps << (bits - 1))) >> bits), inverse));
    }

    /** What a tick's total would be in a tick of the default length. */
    public long perDefaultTick(long total) {
        return this == THIRTY ? total : perSubstep(total * Scales.SUBSTEPS);
    }

    /** The part of a tick that so many substeps make. */
    public long elapsed(int count) {
        return perSubstep((long) count << ELAPSED_BITS);
    }
}
