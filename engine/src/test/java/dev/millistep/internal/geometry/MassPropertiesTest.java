package dev.millistep.internal.geometry;

import static dev.millistep.internal.geometry.Solids.at;
import static dev.millistep.internal.geometry.Solids.ball;
import static dev.millistep.internal.geometry.Solids.box;
import static dev.millistep.internal.geometry.Solids.capsule;
import static dev.millistep.internal.geometry.Solids.cylinder;
import static dev.millistep.internal.geometry.Solids.facing;
import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.internal.math.Exact;
import dev.millistep.internal.math.Mat3;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.state.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MassPropertiesTest {
    private static final int SLENDERNESS = Traits.ofRevision(1).slenderness();

    private static MassProperties measure(boolean planar, Solid... solids) {
        MassProperties body = new MassProperties();
        for (Solid solid : solids) {
            body.add(solid, false);
        }
        body.measure(planar, SLENDERNESS);
        return body;
    }

    /** The textbook's volume, and moments of inertia about the solid's own axes at density 1. */
    private record Textbook(RealSolid solid, double volume, Real moments) {
        static Textbook of(RealSolid s) {
            Real size = s.half().times(2);
            if (s.kind() == Solid.BOX) {
                double volume = size.x() * size.y() * size.z();
                double xx = size.x() * size.x();
                double yy = size.y() * size.y();
                double zz = size.z() * size.z();
                return new Textbook(s, volume, new Real(yy + zz, xx + zz, xx + yy).times(volume / 12));
            }
            double r = s.half().x() + s.radius();
            double h = size.y();
            double shaft = PI * r * r * h;
            double caps = 4 * PI * Math.pow(s.radius(), 3) / 3;
            double across = shaft * (3 * r * r + h * h) / 12 + caps * (0.4 * r * r + h * h / 4 + 3 * h * r / 8);
            return new Textbook(s, shaft + caps, new Real(across, (shaft / 2 + 0.4 * caps) * r * r, across));
        }

        /** The inertia tensor about a point, times a direction. */
        Real apply(Real point, Real unit) {
            Real arm = solid.centre().minus(point);
            return arm.cross(unit.cross(arm))
                    .times(volume)
                    .plus(solid.x(), moments.x() * solid.x().dot(unit))
                    .plus(solid.y(), moments.y() * solid.y().dot(unit))
                    .plus(solid.z(), moments.z() * solid.z().dot(unit));
        }
    }

    private static Solid[] anyBody(Random random) {
        Solid[] solids = new Solid[(int) Solids.between(random, 1, 12)];
        double size = Solids.between(random, 11, 25_000);
        double spread = random.nextInt(4) == 0 ? 0 : Solids.between(random, 10, 50_000);
        for (int i = 0; i < solids.length; i++) {
            solids[i] = Solids.any(random, random.nextInt(4), 10, size);
            solids[i].axes.set(Solids.awkwardTurn(random));
            Real.anyDirection(random).times(spread).toLength(solids[i].centre);
        }
        return solids;
    }

    @Property(seed = "1", tries = 2000)
    void anyBodyHasTheTextbooksMassCentreAndInertia(@ForAll Random random, @ForAll boolean planar) {
        Solid[] solids = anyBody(random);
        MassProperties body = measure(planar, solids);
        List<Textbook> parts = new ArrayList<>();
        double volume = 0;
        Real moment = Real.ZERO;
        for (Solid solid : solids) {
            Textbook part = Textbook.of(RealSolid.of(solid));
            parts.add(part);
            volume += part.volume;
            moment = moment.plus(part.solid.centre(), part.volume);
        }
        Real centre = moment.times(1 / volume);
        assertThat((double) body.mass).isCloseTo(Math.max(1, volume / 1e6), within(0.50001));
        assertThat(Real.ofLength(body.centre).minus(centre).length()).isLessThan(0.002);

        double reach = (double) body.reach / Scales.LENGTH_UNIT;
        for (int i = 0; i < 3; i++) {
            Real axis = Real.ofDirection(new Mat3().set(body.axes).axis(planar ? 2 : i));
            Real momentum = Real.ZERO;
            for (Textbook part : parts) {
                momentum = momentum.plus(part.apply(centre, axis), 1 / volume);
                assertThat(part.solid.support(axis, random).minus(centre).length())
                        .isLessThan(reach + 0.002);
            }
            double radius = Math.max(Math.sqrt(momentum.dot(axis)), reach / SLENDERNESS);
            assertThat((double) body.gyration.get(i) / Scales.LENGTH_UNIT)
                    .isCloseTo(radius, within(0.002 + 1e-7 * reach * reach / radius));
            assertThat(planar ? body.axes.isIdentity() : momentum.cross(axis).length() < 1e-7 * reach * reach)
                    .isTrue();
        }
    }

    @Property(seed = "1", tries = 300)
    void aBoxsMassIsExact(
            @ForAll @IntRange(min = 10, max = 115_000) int x,
            @ForAll @IntRange(min = 10, max = 115_000) int y,
            @ForAll @IntRange(min = 1, max = 230) int halfThousands) {
        long volume = 500L * halfThousands * x * y;
        assertThat(measure(false, box(x, y, 500L * halfThousands)).mass)
                .isEqualTo(Math.max(
                        1, Exact.rounded(Exact.of(volume), Exact.of(1_000_000)).longValueExact()));
    }

    @Property(seed = "1", tries = 200)
    void symmetryMakesRadiiExactlyEqual(
            @ForAll int yaw, @ForAll int roll, @ForAll @IntRange(min = 10, max = 9000) int size) {
        MassProperties cube = measure(false, at(facing(box(size, size, size), yaw, 7, roll), size, 0, 3));
        assertThat(cube.axes.isIdentity()).isTrue();
        assertThat(cube.gyration.x).isEqualTo(cube.gyration.y).isEqualTo(cube.gyration.z);
        for (Solid rod : new Solid[] {capsule(size, 3L * size), cylinder(size, 3L * size)}) {
            MassProperties body = measure(false, facing(rod, yaw, 7, roll));
            assertThat(List.of(body.gyration.x, body.gyration.y, body.gyration.z).stream()
                            .distinct())
                    .hasSize(2);
        }
    }

    @Example
    void aBodyThatIsAlreadyPrincipalKeepsItsOwnAxes() {
        MassProperties table = measure(
                false,
                facing(box(900, 50, 400), 900, 0, 0),
                at(cylinder(30, 400), 150, -400, 0),
                at(cylinder(30, 400), -150, -400, 0));
        assertThat(table.axes.isIdentity()).isTrue();
        assertThat(table.centre.x | table.centre.z).isZero();
    }

    @Example
    void sensorsWeighNothingUnlessAllAreSensors() {
        MassProperties body = new MassProperties();
        body.add(box(1000, 1000, 1000), false);
        body.add(at(ball(2000), 5000, 0, 0), true);
        body.measure(false, SLENDERNESS);
        assertThat(body.mass).isEqualTo(1000);
        assertThat(body.centre.isZero()).isTrue();
        assertThat(Scales.readLength(body.reach)).isEqualTo(7000);
        body.clear();
        body.add(at(box(2000, 1000, 1000), 5000, 0, 0), true);
        body.measure(false, SLENDERNESS);
        assertThat(body.mass).isEqualTo(2000);
        assertThat(body.centre.x).isEqualTo(Scales.length(5000));
    }

    @Example
    void theLargestBodyDoesNotOverflow() {
        Solid[] balls = new Solid[256];
        Arrays.fill(balls, ball(100_000));
        MassProperties body = measure(false, balls);
        assertThat(body.mass).isEqualTo(Math.round(256 * 4 * PI / 3 * 1e9));
        assertThat(body.gyration.x).isCloseTo(Math.round(Scales.length(100_000) * Math.sqrt(0.4)), within(1L));
        assertThat(body.reachFromOrigin()).isEqualTo(Scales.length(100_000));
    }

    @Example
    void theReachOfTheLargestStaticBodyIsExact() {
        MassProperties body = new MassProperties();
        body.add(at(capsule(1_000_000, 1_000_000), 500_000, -500_000, 500_000), false);
        assertThat(Scales.readLength(body.reachFromOrigin())).isEqualTo(Math.round(1e6 + 5e5 * Math.sqrt(11)));
    }
}
