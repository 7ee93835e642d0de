package dev.millistep.internal.math;

/**
 * The scale of every quantity, and the bit budget that keeps products inside 64 bits.
 *
 * <pre>
 * quantity     one contract unit   range                    bits   widest product
 * position     921,600             1e9                      50     only added
 * velocity     3,840               1e6 a second             32     x share: 2^61 for two bodies
 * length       900                 4e6 between two centres  32     x direction: 2^62
 * arm          900                 200,000, dynamic bodies  28     x spin: 2^59
 * spin         about 31,234        20 turns a second        32     x arm; x direction: 2^61
 * direction    2^30 is 1           1                        30     x direction: 2^60
 * share        2^28 is 1           1                        28     x velocity
 * response     2^19 is 1           spin for each velocity   29     x ROW_CHANGE_LIMIT: 2^59
 * </pre>
 *
 * <p>Time is counted in substeps. A velocity is the change of position in one substep, a spin is radians in one substep
 * times 2^32, and an acceleration is the change of velocity in one substep, so integrating is plain addition. Lengths
 * are coarser than positions so that they can be multiplied: they measure shapes, and offsets between things that are
 * near each other.
 */
public final class Scales {
    /** These three are of the default tick. {@link TickRate} has the others. */
    public static final int TICKS_PER_SECOND = 30;

    public static final int SUBSTEP_BITS = 3;
    public static final int SUBSTEPS = 1 << SUBSTEP_BITS;
    public static final int SUBSTEPS_PER_SECOND = TICKS_PER_SECOND * SUBSTEPS;

    /** A multiple of 240 squared, so that speeds and accelerations convert exactly. */
    public static final long POSITION_UNIT = 225L << 12;

    public static final long VELOCITY_UNIT = POSITION_UNIT / SUBSTEPS_PER_SECOND;
    public static final long ACCELERATION_UNIT = VELOCITY_UNIT / SUBSTEPS_PER_SECOND;

    /** A length is a position without this many of its lowest bits. */
    public static final int LENGTH_SHIFT = 10;

    public static final long LENGTH_UNIT = POSITION_UNIT >> LENGTH_SHIFT;

    /** Directions, quaternions, rotation matrices and general fractions. */
    public static final int UNIT_BITS = 30;

    public static final long ONE = 1L << UNIT_BITS;

    /** Fractions and directions that multiply velocities, which need two bits more room than lengths. */
    public static final int SHARE_BITS = 28;

    public static final long WHOLE_SHARE = 1L << SHARE_BITS;

    /** A spin of 2^32 is one radian in a substep. */
    public static final int SPIN_BITS = 32;

    /** Spin times arm, shifted by this, is a velocity. */
    public static final int SPIN_ARM_SHIFT = SPIN_BITS - LENGTH_SHIFT;

    /** The spin that a body gains for each unit of velocity change along a solver row. */
    public static final int RESPONSE_BITS = 19;

    /** The most that one pass may change the velocity along one row: 280,000 a second. More takes more passes. */
    public static final long ROW_CHANGE_LIMIT = 1L << 30;

    /** In contract units: the usual limit on a position that a game gives, and how far a dynamic body may reach from its origin. */
    public static final int USUAL_POSITION = 500_000;

    public static final int MOST_DYNAMIC_REACH = 100_000;

    public static final long MAX_POSITION = 1_000_000_000L * POSITION_UNIT;
    public static final long MAX_SPEED = 1_000_000L * VELOCITY_UNIT;

    /** 72,000 tenths of a degree a second, which is pi / 6 in a substep. */
    public static final long MAX_SPIN = 2_248_839_617L;

    /** A body of one round collider may spin as fast as rolling at this speed takes. */
    public static final long MAX_ROLLING_SPEED = 100_000L * VELOCITY_UNIT;

    private static final long MAX_SPIN_READ = 72_000;

    private Scales() {}

    public static long position(long units) {
        return Fixed.mul(units, POSITION_UNIT);
    }

    public static long length(long units) {
        return Fixed.mul(units, LENGTH_UNIT);
    }

    public static long velocity(long unitsPerSecond) {
        return Fixed.mul(unitsPerSecond, VELOCITY_UNIT);
    }

    public static long spin(long tenthsOfADegreePerSecond) {
        return Fixed.mulDiv(tenthsOfADegreePerSecond, MAX_SPIN, MAX_SPIN_READ);
    }

    public static long readPosition(long position) {
        return Fixed.div(position, POSITION_UNIT);
    }

    public static long readLength(long length) {
        return Fixed.div(length, LENGTH_UNIT);
    }

    public static long readVelocity(long velocity) {
        return Fixed.div(velocity, VELOCITY_UNIT);
    }

    public static long readSpin(long spin) {
        return Fixed.mulDiv(spin, MAX_SPIN_READ, MAX_SPIN);
    }

    /** A direction's component in thousandths. */
    public static int readDirection(long component) {
        return (int) Fixed.mulUnit(1000, component);
    }

    /** Rounds halves up rather than away from zero, so that moving a whole scene changes no difference of two. */
    public static long positionToLength(long position) {
        return Fixed.shiftHalfUp(position, LENGTH_SHIFT);
    }

    public static long lengthToPosition(long length) {
        return Fixed.mul(length, 1L << LENGTH_SHIFT);
    }
}
