package dev.millistep.internal.linkage;

import dev.millistep.internal.body.Turning;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.sparse.Cholesky;
import dev.millistep.internal.sparse.Node;
import dev.millistep.internal.sparse.Ordering;
import dev.millistep.internal.state.Globals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joints and contacts that are solved at once and exactly, so that a load reaches the end of a chain in the same substep. A
 * pass guesses which rows grip, solves, and corrects its guess, for a bounded number of rounds.
 */
final class Assembly {
    /** The pulls are scaled up until the length of their vector nearly fills this many bits. */
    private static final int PULL_BITS = 61;

    private static final int WORK_PER_BLOCK = 80;
    private static final int WORK_PER_PRODUCT = 40;

    /** Only the dynamic ones. */
    final List<Member> members = new ArrayList<>(2);

    /** The joints, which are also among the blocks. */
    final List<Link> links = new ArrayList<>(1);

    final List<RowBlock> blocks = new ArrayList<>(1);

    /** Whether rows have been aimed anew since they were factored. */
    boolean stale;

    private final List<Node> nodes = new ArrayList<>(1);
    private final Work work;
    private final Turning turning;
    private final Ordering ordering;
    private final LineSearch search;
    private final Globals globals;
    private long products;
    private int blockSize;

    /** The line search has a point to go on from. */
    private boolean searching;

    Assembly(Work work, Turning turning, LineSearch search, Globals globals) {
        this.work = work;
        this.turning = turning;
        this.search = search;
        this.globals = globals;
        ordering = new Ordering(work);
    }

    void clear() {
        members.clear();
        links.clear();
        blocks.clear();
    }

    void add(Link link) {
        links.add(link);
        blocks.add(link);
    }

    /** Lays out the equations. Returns false if factoring them would take more than so many block products. */
    boolean plan(long budget) {
        stale = true;
        ordering.couplings.clear();
        ordering.begin();
        for (int i = 0; i < members.size(); i++) {
            ordering.add(members.get(i).node);
        }
        for (int i = 0; i < blocks.size() && ordering.cost() <= budget; i++) {
            RowBlock block = blocks.get(i);
            block.coupling =
                    block.a.isDynamic() && block.b.isDynamic() ? ordering.couple(block.a.node, block.b.node) : null;
        }
        boolean fits = ordering.order(nodes, budget);
        products = ordering.cost();
        work.charge(products + blocks.size());
        return fits;
    }

    /** Applies the impulses that the links ended the last substep with. */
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
        endPass(Pass.PUSH);
    }

    /** A pass that refines starts from the impulses so far, which takes out what their weights let slip. */
    void pass(Pass pass, boolean refines) {
        begin(pass, refines);
        settle(!refines);
        for (int attempt = 0; attempt < JointTuning.BRAKE_ATTEMPTS && brakeOverspin(attempt); attempt++) {
            settle(!refines);
        }
        if (pass == Pass.PUSH && !links.isEmpty()) {
            followCurves();
        }
        endPass(pass);
    }

    private void begin(Pass pass, boolean refines) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).takeMotion();
        }
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).beginPass(pass, refines);
        }
    }

    /** Gives each member a motion that undoes overlaps, for one move. However they wedge, none goes faster than the contract lets it. */
    void separate() {
        begin(Pass.SEPARATE, false);
        settle(false);
        long fastest = Tuning.MAX_PUSH_OUT;
        for (int i = 0; i < members.size(); i++) {
            fastest = Math.max(fastest, members.get(i).takeSeparation());
        }
        for (int i = 0; i < members.size(); i++) {
            members.get(i).lendSeparation(Fixed.fraction(Tuning.MAX_PUSH_OUT, fastest));
        }
    }

    /** Solves until every row has been guessed right, or the rounds run out, and leaves the solution in the members. */
    private void settle(boolean judgesLoads) {
        int exponent;
        int round = 0;
        searching = false;
        do {
            if (stale || hasNewGrips()) {
                factor();
            }
            exponent = load();
            Cholesky.solve(nodes, blockSize);
            round++;
            if (round > JointTuning.BOLD_ROUNDS
                    && !search.spend(2L * WORK_PER_BLOCK * blocks.size() + WORK_PER_PRODUCT * products)) {
                round = Math.max(round, JointTuning.MAX_ROUNDS - JointTuning.RELEASING_ROUNDS + 1);
            }
        } while (review(exponent, round, judgesLoads) && round < JointTuning.MAX_ROUNDS);

        trim();
        takeSolution(exponent);
        if (round > JointTuning.MAX_ROUNDS - JointTuning.RELEASING_ROUNDS || (links.isEmpty() && overspins())) {
            holdBack();
        }
    }

    private boolean overspins() {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).overspin > 0) {
                return true;
            }
        }
        return false;
    }

    /** A solution that was given up on, or cut to the cap on spin, could add energy, above all between wedged bodies. So only as much is taken as lowers it. */
    private void holdBack() {
        long part = search.usefulPart(blocks);
        for (int i = 0; i < members.size(); i++) {
            members.get(i).scaleChange(part);
        }
        for (int i = 0; i < blocks.size(); i++) {
            Pool<Row> rows = blocks.get(i).rows;
            for (int r = 0; r < rows.size(); r++) {
                Row row = rows.get(r);
                row.wanted = row.impulse + Wide.term(row.wanted - row.impulse, part, Scales.UNIT_BITS);
            }
        }
    }

    /** Returns whether the solution in hand must be solved again, and if so makes the next guess. */
    private boolean review(int exponent, int round, boolean judgesLoads) {
        boolean wrong = false;
        for (int i = 0; i < blocks.size(); i++) {
            wrong |= blocks.get(i).ask(exponent);
        }
        if (round > JointTuning.MAX_ROUNDS - JointTuning.RELEASING_ROUNDS) {
            wrong = wrong && letGo();
        } else {
            boolean moved = (round <= JointTuning.BOLD_ROUNDS || (!wrong && round <= JointTuning.FRICTION_ROUNDS))
                    && moveBounds();
            wrong |= moved;
            if (wrong && searching && !moved) {
                work.charge((long) WORK_PER_BLOCK * blocks.size());
                search.step(blocks);
            } else if (wrong) {
                LineSearch.start(blocks);
            }
            searching = wrong && !moved;
        }
        // Only a solution whose rows are all within their bounds tells the true loads.
        return wrong || (judgesLoads && round < JointTuning.MAX_ROUNDS && reviewLoads());
    }

    private boolean moveBounds() {
        boolean moved = false;
        for (int i = 0; i < blocks.size(); i++) {
            moved |= blocks.get(i).moveBounds();
        }
        return moved;
    }

    private boolean letGo() {
        boolean changed = false;
        for (int i = 0; i < blocks.size(); i++) {
            changed |= blocks.get(i).letGo();
        }
        return changed;
    }

    private void trim() {
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).trim();
        }
    }

    private boolean hasNewGrips() {
        for (int i = 0; i < blocks.size(); i++) {
            Pool<Row> rows = blocks.get(i).rows;
            for (int r = 0; r < rows.size(); r++) {
                if (rows.get(r).grips != rows.get(r).factored) {
                    return true;
                }
            }
        }
        return false;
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

    /** Returns whether a joint has broken, or needs more steadying. */
    private boolean reviewLoads() {
        boolean broke = false;
        for (int i = 0; i < links.size(); i++) {
            broke |= links.get(i).giveWay();
        }
        boolean changed = broke;
        for (int i = 0; !broke && i < links.size(); i++) {
            changed |= links.get(i).steadyAgain();
        }
        stale |= changed;
        return changed;
    }

    /** Where nothing can turn a body, as in a net of beads, each has only three unknowns. */
    private void factor() {
        work.charge(WORK_PER_PRODUCT * products + (long) WORK_PER_BLOCK * blocks.size());
        Cholesky.reset(nodes);
        boolean turns = false;
        for (int i = 0; i < blocks.size(); i++) {
            RowBlock block = blocks.get(i);
            for (int r = 0; r < block.rows.size(); r++) {
                block.rows.get(r).addToMatrix(block.a.node, block.b.node, block.coupling);
                turns = turns || block.rows.get(r).turns();
            }
        }
        blockSize = turns && !globals.is(Globals.PLANAR) ? Node.SIZE : Node.SIZE / 2;
        Cholesky.factor(nodes, blockSize);
        stale = false;
    }

    /** Puts the rows' pulls on the nodes, all scaled by one power of two, which it returns. */
    private int load() {
        work.charge((long) WORK_PER_BLOCK * blocks.size());
        int largest = 0;
        int count = 0;
        for (int i = 0; i < blocks.size(); i++) {
            Pool<Row> rows = blocks.get(i).rows;
            count += rows.size();
            for (int r = 0; r < rows.size(); r++) {
                largest = Math.max(largest, rows.get(r).pullBits());
            }
        }
        int exponent = PULL_BITS - largest - (Fixed.bitLength(count) + 1) / 2;
        for (int i = 0; i < nodes.size(); i++) {
            Arrays.fill(nodes.get(i).values, 0);
        }
        for (int i = 0; i < blocks.size(); i++) {
            RowBlock block = blocks.get(i);
            for (int r = 0; r < block.rows.size(); r++) {
                block.rows.get(r).addLoads(block.a.node, block.b.node, exponent);
            }
        }
        return exponent;
    }

    private void takeSolution(int exponent) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).takeSolution(exponent);
        }
    }

    private long measureCurves() {
        for (int i = 0; i < links.size(); i++) {
            links.get(i).a.looked = false;
            links.get(i).b.looked = false;
        }
        long miss = 0;
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            link.a.lookAhead(link.joint.a.now, turning);
            link.b.lookAhead(link.joint.b.now, turning);
            miss = Math.max(miss, link.followCurves());
        }
        return miss;
    }

    private void endPass(Pass pass) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).giveMotion(!pass.isAside());
        }
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).endPass(pass);
        }
    }
}
