package dev.millistep.internal.geometry;

import static dev.millistep.internal.math.Fixed.mul;
import static dev.millistep.internal.math.Fixed.mulDiv;
import static dev.millistep.internal.math.Fixed.mulShift;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Hull;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The mass, centre of mass and inertia of a body of uniform density. Call {@link #clear}, {@link #add} each collider in
 * the body's own frame, then {@link #measure}. It allocates only when it meets more colliders than ever before.
 */
public final class MassProperties {
    /** A mass of 1 is this many cubic units. */
    private static final long VOLUME_PER_MASS = 1_000_000;

    private static final long HALF_UNIT = Scales.LENGTH_UNIT / 2;
    private static final int WEIGHT_BITS = 60;
    private static final int GUARD_BITS = 16;

    /** At the contract's density, rounded and at least 1. It may be over the contract's limit. */
    public long mass;

    /** From the origin to the centre of mass, as a length. */
    public final Vec3 centre = new Vec3();

    /** Turns the principal axes into the body's own. It is exactly no turn when the body's own axes will do. */
    public final Quat axes = new Quat();

    /** The radius of gyration about each principal axis. Radii that symmetry makes equal are exactly equal. */
    public final Vec3 gyration = new Vec3();

    /** No point of any collider, sensors included, is farther than this from the centre of mass. */
    public long reach;

    private final List<Solid> parts = new ArrayList<>();
    private final BitSet sensors = new BitSet();
    private int count;

    /** Volumes are cubic units times 2^volumeBits. */
    private int volumeBits;

    private long totalVolume;
    private final Spread spread = new Spread();
    private final Vec3 scratch = new Vec3();

    public void clear() {
        count = 0;
        sensors.clear();
    }

    /** Copies a collider. A sensor weighs nothing, unless all are sensors. */
    public void add(Solid solid, boolean sensor) {
        if (count == parts.size()) {
            parts.add(new Solid());
        }
        sensors.set(count, sensor);
        parts.get(count++).set(solid);
    }

    /** How far the colliders reach from the body's origin, for a body of any kind and size. */
    public long reachFromOrigin() {
        return reachFrom(0, 0, 0);
    }

    /**
     * Fills in the results. The body must have some volume, and be within the contract's reach for a dynamic one. In a
     * plane the axes are the body's own, and all three radii are the one about z. None is less than the reach over the slenderness.
     */
    public void measure(boolean planar, int slenderness) {
        if (sensors.cardinality() == count) {
            sensors.clear();
        }
        measureVolume();
        measureCentre();
        reach = reachFrom(centre.x, centre.y, centre.z);
        int up = UNIT_BITS - Fixed.bitLength(reach);
        spread.clear();
        for (int i = sensors.nextClearBit(0); i < count; i = sensors.nextClearBit(i + 1)) {
            addSpread(parts.get(i), up);
        }
        if (planar) {
            axes.set(0, 0, 0, ONE);
            long aboutZ = spread.momentAboutZ();
            gyration.set(aboutZ, aboutZ, aboutZ);
        } else {
            spread.principalMoments(axes, gyration);
        }
        long floor = (reach + slenderness - 1) / slenderness;
        gyration.set(radius(gyration.x, up, floor), radius(gyration.y, up, floor), radius(gyration.z, up, floor));
    }

    private static long radius(long moment, int up, long floor) {
        return Math.max(floor, Fixed.scaleByPowerOfTwo(Roots.sqrt(Math.max(0, moment)), -up));
    }

    private long reachFrom(long x, long y, long z) {
        long farthest = 0;
        for (int i = 0; i < count; i++) {
            Solid part = parts.get(i);
            Vec3 local = part.axes.toLocal(scratch.set(x, y, z).subtract(part.centre), scratch);
            if (part.kind == Solid.HULL) {
                farthest = Math.max(farthest, farthestCorner(part.hull(), local));
                continue;
            }
            long alongY = Math.abs(local.y) + part.half.y;
            long core = part.kind == Solid.CYLINDER
                    ? Roots.length(Roots.length(local.x, 0, local.z) + part.half.x, alongY, 0)
                    : Roots.length(Math.abs(local.x) + part.half.x, alongY, Math.abs(local.z) + part.half.z);
            long rounding = core == 0 ? 0 : 3 + (core >> 26);
            farthest = Math.max(farthest, core + rounding + part.radius);
        }
        return farthest;
    }

    private static long farthestCorner(Hull hull, Vec3 from) {
        Vec3 corner = new Vec3();
        long farthest = 0;
        for (int i = 0; i < hull.cornerCount(); i++) {
            farthest = Math.max(farthest, hull.corner(i, corner).subtract(from).length());
        }
        return farthest + 3 + (farthest >> 26);
    }

    /** Sums once to learn the size, and again with as many bits as that leaves. */
    private void measureVolume() {
        volumeBits = 0;
        volumeBits = Math.min(GUARD_BITS, Math.max(0, WEIGHT_BITS - Fixed.bitLength(sumVolumes())));
        totalVolume = sumVolumes();
        mass = Math.max(1, Fixed.div(totalVolume, VOLUME_PER_MASS << volumeBits));
    }

    private long sumVolumes() {
        long sum = 0;
        for (int i = sensors.nextClearBit(0); i < count; i = sensors.nextClearBit(i + 1)) {
            sum += volume(parts.get(i));
        }
        return sum;
    }

    private long volume(Solid part) {
        if (part.kind == Solid.HULL) {
            return Math.max(1, mulDiv(part.hull().moments.sixVolumes, 1L << volumeBits, 6));
        }
        long cube = HALF_UNIT * HALF_UNIT * HALF_UNIT;
        if (part.kind == Solid.BOX) {
            return mulDiv(mul(part.half.x, part.half.z), part.half.y << volumeBits, cube);
        }
        long radius = part.half.x + part.radius;
        long heightInThirds = 6 * part.half.y + 4 * part.radius;
        return Trig.timesPi(mulDiv(mul(radius, radius), heightInThirds << volumeBits, 3 * 8 * cube));
    }

    private long weight(Solid part) {
        long volume = volume(part);
        return volume == totalVolume ? 1L << WEIGHT_BITS : mulDiv(volume, 1L << WEIGHT_BITS, totalVolume);
    }

    private void measureCentre() {
        centre.clear();
        for (int i = sensors.nextClearBit(0); i < count; i = sensors.nextClearBit(i + 1)) {
            Solid part = parts.get(i);
            centre.add(scratch.set(part.centre).scale(weight(part), WEIGHT_BITS - GUARD_BITS));
        }
        centre.scaleByPowerOfTwo(-GUARD_BITS);
    }

    /** Adds a part's mean squared distances from the centre of mass, with lengths scaled up by a power of two. */
    private void addSpread(Solid part, int up) {
        long weight = weight(part);
        scratch.setDifference(part.centre, centre).scaleByPowerOfTwo(up);
        spread.addOuterProduct(scratch, weight);
        if (part.kind == Solid.HULL) {
            for (int k = 0; k < 9; k++) {
                long product = Fixed.scaleByPowerOfTwo(part.hull().moments.meanProduct(k / 3, k % 3), 2 * up);
                spread.addProduct(part.axes.axis(k / 3), part.axes.axis(k % 3), mulShift(product, weight, WEIGHT_BITS));
            }
            return;
        }

        Vec3 half = scratch.set(part.half).scaleByPowerOfTwo(up);
        long alongX = mul(half.x, half.x) / (part.kind == Solid.BOX ? 3 : 4);
        long alongY = mul(half.y, half.y) / 3;
        long alongZ = mul(half.z, half.z) / (part.kind == Solid.BOX ? 3 : 4);
        if (part.radius > 0) {
            long r = part.radius << up;
            long ball = mul(r, r) / 5;
            long caps = mul(half.y, half.y) + 3 * mul(half.y, r) / 4 + ball;
            long shaftShare = Fixed.fraction(3 * half.y, 3 * half.y + 2 * r);
            alongX = ball + mulShift(mul(r, r) / 4 - ball, shaftShare, UNIT_BITS);
            alongY = caps + mulShift(alongY - caps, shaftShare, UNIT_BITS);
            alongZ = alongX;
        }
        spread.addOuterProduct(part.axes.x, mulShift(alongX, weight, WEIGHT_BITS));
        spread.addOuterProduct(part.axes.y, mulShift(alongY, weight, WEIGHT_BITS));
        spread.addOuterProduct(part.axes.z, mulShift(alongZ, weight, WEIGHT_BITS));
    }
}
