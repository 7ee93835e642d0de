package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.sparse.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joints that are solved at once and exactly, so that a load reaches the end of a chain in the same substep. A pass
 * guesses which rows grip, solves, and corrects its guess, for a bounded number of rounds.
 */
final class Assembly {
    /** The pulls are scaled up until the length of their vector nearly fills this many bits. */
    private static final int PULL_BITS = 61;

    private static final int WORK_PER_LINK = 80;
    private static final int WORK_PER_PRODUCT = 40;

    final List<Link> links = new ArrayList<>(1);

    /** The ends that cannot move are among them. */
    final List<Member> members = new ArrayList<>(2);

    /** Whether the factor no longer matches the rows. */
    boolean stale;

    private final List<Node> nodes = new ArrayList<>(1);
    private final Work work;
    private long products;
    private int blockSize;

    Assembly(Work work) {
        this.work = work;
    }

    void clear() {
        links.clear();
        members.clear();
    }

    /** Lays out the equations. Returns false if the joints are too densely woven to solve at once. */
    boolean plan(Ordering ordering) {
        long budget = (long) JointTuning.PRODUCTS_PER_JOINT * links.size();
        blockSize = links.get(0).fitting.planar ? Node.SIZE / 2 : Node.SIZE;
        stale = true;
        ordering.begin();
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).isDynamic()) ordering.add(members.get(i).node);
        }
        for (int i = 0; i < links.size() && ordering.cost() <= budget; i++) {
            Link link = links.get(i);
            link.coupling = link.a.isDynamic() && link.b.isDynamic() ? ordering.couple(link.a.node, link.b.node) : null;
        }
        boolean fits = ordering.order(nodes, budget);
        products = ordering.cost();
        work.charge(products);
        return fits;
    }

    /** Applies the impulses that the rows ended the last substep with. */
    void repeatImpulses() {
        for (int i = 0; i < links.size(); i++) {
            Pool<Row> rows = links.get(i).rows;
            for (int r = 0; r < rows.size(); r++) {
                rows.get(r).wanted = Fixed.clamp(rows.get(r).wanted, rows.get(r).low, rows.get(r).high);
                rows.get(r).grips = false;
            }
        }
        int exponent = load();
        for (int i = 0; i < nodes.size(); i++) {
            long[] values = nodes.get(i).values;
            for (int k = 0; k < Node.SIZE; k++) {
                values[k] = Fixed.scaleByPowerOfTwo(values[k], Node.LOAD_SHIFT);
            }
        }
        takeSolution(exponent);
        endPass();
    }

    void pass(boolean beforeMove) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).takeVelocity();
        }
        for (int i = 0; i < links.size(); i++) {
            if (!beforeMove) links.get(i).prepare(false);
            stale |= links.get(i).beginPass(beforeMove);
        }
        settle(beforeMove);
        for (int attempt = 0; attempt < JointTuning.BRAKE_ATTEMPTS && brakeOverspin(attempt); attempt++) {
            settle(beforeMove);
        }
        if (beforeMove) {
            followCurves();
        }
        endPass();
    }

    /** Solves until no row changes between gripping and slipping, and leaves the solution in the members. */
    private void settle(boolean beforeMove) {
        int exponent;
        int left = JointTuning.MAX_ROUNDS;
        do {
            if (stale) {
                factor();
            }
            exponent = load();
            Cholesky.solve(nodes, blockSize);
            left--;
            for (int i = 0; i < links.size(); i++) {
                stale |= links.get(i).review(exponent, left >= JointTuning.RELEASING_ROUNDS);
            }
            if (beforeMove && left > 0) {
                reviewLoads();
            }
        } while (stale && left > 0);
        takeSolution(exponent);
    }

    private boolean brakeOverspin(int attempt) {
        boolean braked = false;
        for (int i = 0; i < links.size(); i++) {
            braked |= links.get(i).brakeOverspin(attempt);
        }
        stale |= braked;
        return braked;
    }

    /** The curves depend on the solution. Where solving again does not close in on them, as in a whip, none is safer. */
    private void followCurves() {
        long last = Long.MAX_VALUE;
        for (int attempt = 0; attempt <= JointTuning.CURVE_ATTEMPTS; attempt++) {
            long miss = measureCurves();
            if (miss <= JointTuning.PATH_TOLERANCE || (attempt == JointTuning.CURVE_ATTEMPTS && miss <= last / 2)) {
                return;
            }
            if (miss > last / 2) {
                break;
            }
            last = miss;
            settle(true);
        }
        for (int i = 0; i < links.size(); i++) {
            links.get(i).forgetCurves();
        }
        brakeOverspin(0);
        settle(true);
    }

    /** Only a solution whose rows are all within their bounds tells the true loads. */
    private void reviewLoads() {
        boolean settled = !stale;
        for (int i = 0; settled && i < links.size(); i++) {
            stale |= links.get(i).giveWay();
        }
        settled = !stale;
        for (int i = 0; settled && i < links.size(); i++) {
            stale |= links.get(i).steadyAgain();
        }
    }

    private void factor() {
        work.charge(WORK_PER_PRODUCT * products + (long) WORK_PER_LINK * links.size());
        Cholesky.reset(nodes);
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            for (int r = 0; r < link.rows.size(); r++) {
                link.rows.get(r).addToMatrix(link.a.node, link.b.node, link.coupling);
            }
        }
        Cholesky.factor(nodes, blockSize);
        stale = false;
    }

    /** Puts the rows' pulls on the nodes, all scaled by one power of two, which it returns. */
    private int load() {
        work.charge((long) WORK_PER_LINK * links.size());
        int largest = 0;
        int count = 0;
        for (int i = 0; i < links.size(); i++) {
            Pool<Row> rows = links.get(i).rows;
            count += rows.size();
            for (int r = 0; r < rows.size(); r++) {
                largest = Math.max(largest, rows.get(r).pullBits());
            }
        }
        int exponent = PULL_BITS - largest - (Fixed.bitLength(count) + 1) / 2;
        for (int i = 0; i < nodes.size(); i++) {
            Arrays.fill(nodes.get(i).values, 0);
        }
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            for (int r = 0; r < link.rows.size(); r++) {
                link.rows.get(r).addLoads(link.a.node, link.b.node, exponent);
            }
        }
        return exponent;
    }

    private void takeSolution(int exponent) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).isDynamic()) members.get(i).takeSolution(exponent);
        }
    }

    private long measureCurves() {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).lookAhead();
        }
        long miss = 0;
        for (int i = 0; i < links.size(); i++) {
            miss = Math.max(miss, links.get(i).followCurves());
        }
        return miss;
    }

    private void endPass() {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).isDynamic()) members.get(i).giveVelocity();
        }
        for (int i = 0; i < links.size(); i++) {
            links.get(i).endPass();
        }
    }
}
