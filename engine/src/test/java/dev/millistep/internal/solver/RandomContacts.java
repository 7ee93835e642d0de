package dev.millistep.internal.solver;

import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.solver.ContactRows.FRICTION_MASS;
import static dev.millistep.internal.solver.ContactRows.GRIP;
import static dev.millistep.internal.solver.ContactRows.LEVER_1;
import static dev.millistep.internal.solver.ContactRows.LEVER_2;
import static dev.millistep.internal.solver.ContactRows.MASS;
import static dev.millistep.internal.solver.ContactRows.NORMAL;
import static dev.millistep.internal.solver.ContactRows.ON_POINT;
import static dev.millistep.internal.solver.ContactRows.ON_TANGENT;
import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.SHARE_A;
import static dev.millistep.internal.solver.ContactRows.TANGENT_1;
import static dev.millistep.internal.solver.ContactRows.TANGENT_2;
import static dev.millistep.internal.solver.ContactRows.TWIST_GRIP;
import static dev.millistep.internal.solver.ContactRows.TWIST_LEVER;
import static dev.millistep.internal.solver.ContactRows.TWIST_MASS;
import static dev.millistep.internal.solver.ContactRows.point;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Manifolds;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One colour of seeded contacts of every kind, with rows as {@link ContactRows} defines them, and their bodies' motions. */
final class RandomContacts {
    enum Style {
        /** Coefficients use all their bits, and values have any size that lanes accept. */
        WILD,

        /**
         * The two kernels differ only by rounding. Lanes hold every coefficient exactly, no row but the twist's turns a body
         * about the twist's axis, and loads are too heavy for any change to count as a knock.
         */
        CALM
    }

    static final int CALM_IMPULSE = 1 << 25;

    private static final int CALM_SPEED = 1 << 18;
    private static final int ONE = (int) ROW_ONE;
    private static final int LANE_STEP = ONE >> Lanes.BITS;

    final List<ContactConstraint> contacts = new ArrayList<>();
    final long[] motion;
    final long[] moves;

    private final SplittableRandom random;
    private final boolean calm;

    RandomContacts(long seed, Style style) {
        random = new SplittableRandom(seed);
        calm = style == Style.CALM;
        int size = oneIn(3) ? Batch.WIDTH : random.nextInt(1, oneIn(2) ? 8 : Batch.WIDTH);
        boolean againstMovers = oneIn(2);
        boolean anyGrip = !oneIn(5);
        int mostPoints = oneIn(2) ? Manifolds.MAX_POINTS : random.nextInt(Manifolds.MAX_POINTS) + 1;
        motion = new long[(2 * size + 1) * Velocities.STRIDE];
        moves = new long[motion.length];
        for (int i = 0; i < size; i++) {
            ContactConstraint c = new ContactConstraint(new RigidBody());
            c.manifold = i;
            c.version = random.nextInt(1, Integer.MAX_VALUE);
            c.againstMover = againstMovers;
            c.atA = (2 * i + 1) * Velocities.STRIDE;
            c.atB = againstMovers ? c.atA + Velocities.STRIDE : 0;
            c.pointCount = random.nextInt(mostPoints) + 1;
            c.turns = !oneIn(3);
            c.grips = anyGrip && !oneIn(5);

            c.impactSpeed = Long.MAX_VALUE / 2;
            c.bounceSpeed = Long.MAX_VALUE / 2;
            makeRows(c);
            makeValues(c);
            contacts.add(c);
        }
    }

    /** Fills a batch as the solver does. */
    void loadInto(Batch batch) {
        Colouring colouring = new Colouring();
        for (ContactConstraint c : contacts) {
            RigidBody a = new RigidBody();
            RigidBody b = new RigidBody();
            a.levered = c.turns;
            b.moves = c.againstMover;
            colouring.add(a, b, c.pointCount);
        }
        colouring.count(1, 1);
        batch.begin(colouring, 0, 0, contacts.size(), contacts.get(0).againstMover, new Work());
        for (int i = 0; i < contacts.size(); i++) {
            batch.load(contacts.get(i), contacts.get(i).values, colouring.placeOf(i));
        }
    }

    private void makeRows(ContactConstraint c) {
        int[] rows = c.rows;
        c.shareB = !c.againstMover || oneIn(8) ? 0 : calm ? random.nextInt(65) * (ONE / 64) : random.nextInt(ONE + 1);
        rows[SHARE_A] = ONE - c.shareB;
        rows[GRIP] = c.grips ? random.nextInt(1, calm || oneIn(2) ? ONE : 10 * ONE) : 0;
        makeDirections(rows);
        makeLever(c, LEVER_1);
        makeLever(c, LEVER_2);
        rows[FRICTION_MASS] = massOf(ONE
                + Math.max(through(c, LEVER_1, LEVER_1), through(c, LEVER_2, LEVER_2))
                + Math.abs(through(c, LEVER_1, LEVER_2)));
        for (int p = 0; p < c.pointCount; p++) {
            int at = point(p);
            if (c.turns) makeLever(c, at);
            rows[at + MASS] = massOf(ONE + through(c, at, at));
            rows[at + ON_TANGENT] = through(c, at, LEVER_1);
            rows[at + ON_TANGENT + 1] = through(c, at, LEVER_2);
            for (int earlier = 0; earlier < p; earlier++) {
                rows[at + ON_POINT + earlier] = ONE + through(c, at, point(earlier));
            }
        }
        if (c.pointCount > 1) {
            makeLever(c, TWIST_LEVER);
            rows[TWIST_MASS] = massOf(Math.max(ONE, through(c, TWIST_LEVER, TWIST_LEVER)));
            rows[TWIST_GRIP] = coefficient(random.nextInt(ONE + 1));
        }
    }

    /** The matrix of a quaternion of whole numbers, whose rows are exactly at right angles. */
    private void makeDirections(int[] rows) {
        int w = random.nextInt(1, 4);
        int x = random.nextInt(-3, 4);
        int y = random.nextInt(-3, 4);
        int z = random.nextInt(-3, 4);
        int scale = coefficient(ONE / (w * w + x * x + y * y + z * z));
        int[][] matrix = {
            {w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)},
            {2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)},
            {2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z}
        };
        for (int k = 0; k < 3; k++) {
            rows[NORMAL + k] = scale * matrix[0][k];
            rows[TANGENT_1 + k] = scale * matrix[1][k];
            rows[TANGENT_2 + k] = scale * matrix[2][k];
        }
    }

    /** Entries of up to 1.5 bring a response near the limit of coefficients. Calm ones are sixteenths, up to a half. */
    private void makeLever(ContactConstraint c, int at) {
        for (int k = 0; k < (c.againstMover ? 6 : 3); k++) {
            if (!calm) {
                c.rows[at + k] = random.nextInt(-3 * ONE / 2, 3 * ONE / 2);
            } else if ((k % 3 == 2) == (at == TWIST_LEVER)) {
                c.rows[at + k] = random.nextInt(-8, 9) * (ONE / 16);
            }
        }
    }

    /** What an impulse on one lever does to the speed on another. */
    private static int through(ContactConstraint c, int u, int v) {
        long sum = 0;
        for (int k = 0; k < 6; k++) {
            sum += (long) c.rows[u + k] * c.rows[v + k] / ONE * (k < 3 ? c.rows[SHARE_A] : c.shareB);
        }
        return (int) (sum / ONE);
    }

    private int massOf(int response) {
        return coefficient((int) (ROW_ONE * ROW_ONE / response));
    }

    private int coefficient(int value) {
        return calm ? value / LANE_STEP * LANE_STEP : value;
    }

    private void makeValues(ContactConstraint c) {
        int shrink = calm || oneIn(2) ? 0 : random.nextInt(24);
        // The loader adds up six velocities, and six spins three times over, and holds the sum to the lanes' speed.
        long speed = calm ? CALM_SPEED : Lanes.MAX_SPEED / 24 >> shrink;
        long gap = calm ? CALM_SPEED : (oneIn(2) ? Lanes.MAX_GAP : speed + 1);
        long impulse =
                calm ? (c.pointCount == 1 && oneIn(2) ? CALM_SPEED : CALM_IMPULSE) : Lanes.MAX_IMPULSE / 2 >> shrink;
        c.softness = random.nextInt(calm && c.pointCount > 1 ? Tuning.SOFTNESS / 8 : Tuning.SOFTNESS + 1);
        c.pushOutLimit = (int) random.nextLong(calm ? CALM_SPEED / 4 : Tuning.MAX_PUSH_OUT + 1);
        for (int p = 0; p < c.pointCount; p++) {
            c.values[p] = !calm && oneIn(4) ? 0 : random.nextLong(impulse / 2, impulse);
            c.values[GAPS + p] = oneIn(8) ? 0 : within(gap);
        }
        if (c.grips) {
            c.values[FRICTION] = within(impulse);
            c.values[FRICTION + 1] = within(impulse);
            c.values[TWIST] = c.pointCount > 1 ? within(impulse) : 0;
        }
        for (int k = 0; k < Velocities.STRIDE; k++) {
            motion[c.atA + k] = within(speed + 1);
            motion[c.atB + k] = c.againstMover ? within(speed + 1) : 0;
            moves[c.atA + k] = within(speed + 1);
            moves[c.atB + k] = c.againstMover ? within(speed + 1) : 0;
        }
    }

    private long within(long bound) {
        return random.nextLong(1 - bound, bound);
    }

    private boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }
}
