package dev.millistep.internal.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.math.Exact;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Traits;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SpinResponseTest {
    @Provide
    Arbitrary<Vec3> arm() {
        return Exact.vectors(40);
    }

    @Property(seed = "1", tries = 3000)
    void theSpinIsAngularImpulseOverInertiaOrHeldInDirection(
            @ForAll Random random, @ForAll("arm") Vec3 arm, @ForAll int x, @ForAll int y, @ForAll int z) {
        int mass = (int) Solids.between(random, 1, 1e9);
        double least = Solids.between(random, 4, 300);
        double most = least * (random.nextBoolean() ? 1 : Traits.ofRevision(1).slenderness());
        Vec3 gyration = new Real(least, Solids.between(random, least, most), most).toLength(new Vec3());
        Quat rotation = Solids.awkwardTurn(random);
        Quat axes = Solids.awkwardTurn(random);
        SpinResponse response = new SpinResponse().setBody(mass, rotation, axes, gyration);
        Mat3 principal = new Mat3().set(new Quat().setProduct(rotation, axes));
        Real push = new Real(x, y, z);

        // In metres, kilograms and seconds.
        Real lever = Real.ofLength(arm).times(1e-3);
        Real[] momenta = {lever.cross(push.times(1e-3)), push.times(1e-3 / 30)};
        double[] scales = {lever.length() * push.length() * 1e-3, momenta[1].length()};
        Vec3[] spins = {response.fromImpulse(arm, x, y, z, new Vec3()), response.fromTorque(x, y, z, 30, new Vec3())};
        double toSpin = 0x1p32 / Scales.SUBSTEPS_PER_SECOND / (mass * 1e-3);
        for (int i = 0; i < 2; i++) {
            Real expected = Real.ZERO;
            for (int axis = 0; axis < 3; axis++) {
                Real unit = Real.ofDirection(principal.axis(axis));
                double radius = gyration.get(axis) * 1e-3 / Scales.LENGTH_UNIT;
                expected = expected.plus(unit, toSpin * momenta[i].dot(unit) / (radius * radius));
            }
            Real actual = new Real(spins[i].x, spins[i].y, spins[i].z);
            assertThat(actual.length()).isLessThan(Math.scalb(1.74, SpinResponse.MAX_BITS));
            if (actual.length() > Math.scalb(0.5, SpinResponse.MAX_BITS) && expected.length() > actual.length()) {
                actual = actual.times(expected.length() / actual.length());
            }
            assertThat(actual.minus(expected).length()).isLessThan(1 + 2e-8 * toSpin * scales[i] * 1e6 / least / least);
        }
    }

    @Example
    void aPushThroughTheCentreOrAboutOneAxisLeavesExactZeros() {
        Vec3 gyration = new Vec3(Scales.length(400), Scales.length(400), Scales.length(400));
        SpinResponse response = new SpinResponse().setBody(1000, Solids.anyTurn(new Random(1)), new Quat(), gyration);
        assertThat(response.fromImpulse(new Vec3(900, 1800, 0), 5, 10, 0, new Vec3())
                        .isZero())
                .isTrue();
        Vec3 spin = response.fromTorque(0, 0, 4800, 30, new Vec3());
        assertThat(spin.x | spin.y).isZero();
        assertThat(Scales.readSpin(spin.z)).isEqualTo(Math.round(10 * Math.toDegrees(1)));
    }
}
