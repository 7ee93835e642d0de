package dev.millistep.internal.solver;

import static dev.millistep.internal.solver.ContactRows.ROW_ONE;
import static dev.millistep.internal.solver.ContactRows.point;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;
import java.util.Random;

/**
 * A full batch of four-point contacts between moving bodies, for benchmarks. It is in the solver's package because the kernel
 * and its batches are not public.
 */
public final class SampleBatch {
    public static final int WIDTH = Batch.WIDTH;

    private static final int SPEED = 1 << 16;

    private final Random random = new Random(1);
    private final LaneKernel kernel = new LaneKernel();
    private final Batch batch = new Batch();
    private final long[] motion = new long[(2 * WIDTH + 1) * Velocities.STRIDE];
    private final long[] moves = new long[motion.length];

    public SampleBatch() {
        ContactConstraint[] contacts = new ContactConstraint[WIDTH];
        Arrays.setAll(contacts, this::contact);
        Colouring colouring = new Colouring();
        for (ContactConstraint c : contacts) {
            RigidBody mover = new RigidBody();
            mover.moves = true;
            colouring.add(c.a, mover, c.pointCount);
        }
        colouring.count(1, 1);
        batch.begin(colouring, 0, 0, WIDTH, true, new Work());
        for (int lane = 0; lane < WIDTH; lane++) batch.load(contacts[lane], contacts[lane].values, lane);
    }

    /** Its levers are short and its masses low, so that its impulses stay bounded however often it is solved. */
    private ContactConstraint contact(int lane) {
        ContactConstraint c = new ContactConstraint(new RigidBody());
        c.manifold = lane;
        c.version = 1;
        c.pointCount = Manifolds.MAX_POINTS;
        c.againstMover = true;
        c.turns = true;
        c.grips = true;

        c.softness = Tuning.SOFTNESS;
        c.pushOutLimit = SPEED;
        c.atA = (2 * lane + 1) * Velocities.STRIDE;
        c.atB = c.atA + Velocities.STRIDE;
        int one = (int) ROW_ONE;
        int[] rows = c.rows;
        Arrays.setAll(rows, k -> k < ContactRows.LEVER_1 ? 0 : random.nextInt(-one / 8, one / 8));
        rows[ContactRows.NORMAL + 1] = one;
        rows[ContactRows.TANGENT_1] = one;
        rows[ContactRows.TANGENT_2 + 2] = one;
        for (int k : new int[] {
            ContactRows.FRICTION_MASS,
            ContactRows.GRIP,
            ContactRows.SHARE_A,
            ContactRows.TWIST_MASS,
            ContactRows.TWIST_GRIP
        }) {
            rows[k] = one / 2;
        }
        for (int p = 0; p < c.pointCount; p++) {
            rows[point(p) + ContactRows.MASS] = one / 2;
            Arrays.fill(rows, point(p) + ContactRows.ON_POINT, point(p) + ContactRows.ON_POINT + p, one);
            c.values[p] = random.nextInt(SPEED, 4 * SPEED);
            c.values[ContactConstraint.GAPS + p] = -random.nextInt(SPEED, 2 * SPEED);
        }
        for (int k = 0; k < Velocities.STRIDE; k++) {
            motion[c.atA + k] = random.nextInt(-SPEED, SPEED);
            motion[c.atB + k] = random.nextInt(-SPEED, SPEED);
        }
        return c;
    }

    /** Both passes of a substep. */
    public void solve() {
        kernel.push(batch, motion);
        kernel.relax(batch, motion, moves);
    }

    public int checksum() {
        return 31 * Arrays.hashCode(motion) + Arrays.deepHashCode(batch.columns);
    }
}
