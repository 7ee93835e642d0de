package dev.millistep.internal.linkage;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Wide;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the guessing of which rows grip from going round in circles. With their bounds fixed, the rows' solution minimises a convex
 * energy, and solving for one guess is a step of Newton's method on it. Going only as far along each step as the energy falls, and
 * guessing again from there, is sure to close in. The method is that of MuJoCo's solver, and of Castro, Permenter and Han's SAP.
 */
final class LineSearch {
    /** A step is a fraction of 2 to this power, and is found to within 1. */
    private static final int STEP_BITS = 24;

    /** The bits of fraction in a change of rate, and the bits that the largest term of a slope takes. */
    private static final int RATE_BITS = 12;

    private static final int TERM_BITS = 44;

    /** The rows that the step changes. */
    private final List<Row> rows = new ArrayList<>();

    private int down;

    /** The work that searching may still take in this step. Bodies that are being crushed have no solution to find. */
    private long allowance;

    void beginStep() {
        allowance = JointTuning.SEARCH_WORK;
    }

    /** Call for each body that a hard island takes in, once in a step. */
    void addBody() {
        allowance += JointTuning.SEARCH_WORK_PER_BODY;
    }

    /** Returns whether there was that much work left. */
    boolean spend(long units) {
        allowance = Math.max(0, allowance - units);
        return allowance > 0;
    }

    /** Starts from the solution in hand, and guesses from it. */
    static void start(List<RowBlock> blocks) {
        advance(blocks, 1 << STEP_BITS);
    }

    /** Goes towards the solution in hand for as long as that helps, and guesses from there. */
    void step(List<RowBlock> blocks) {
        gather(blocks);
        int low = 0;
        int high = 1 << STEP_BITS;
        boolean overshoots = slope(high) > 0;
        while (overshoots && high - low > 1 + (low >> 5)) {
            int middle = (low + high) / 2;
            if (slope(middle) > 0) {
                high = middle;
            } else {
                low = middle;
            }
        }
        // Going a little past the best point lets the row that made it so change its state.
        advance(blocks, high);
    }

    /** The part of the change that the members hold after which the energy is least, as a fraction of ONE. */
    long usefulPart(List<RowBlock> blocks) {
        down = 0;
        for (int i = 0; i < blocks.size(); i++) {
            RowBlock block = blocks.get(i);
            for (int r = 0; r < block.rows.size(); r++) {
                Row row = block.rows.get(r);
                row.searchRate = row.rate(block.a, block.b) - row.startRate;
                long rates = Math.abs(row.searchRate) | Math.abs(row.startRate + row.bias);
                down = Math.max(down, Wide.bits(row.wanted - row.impulse) + Wide.bits(rates) - TERM_BITS);
            }
        }
        long fall = 0;
        long curvature = 0;
        for (int i = 0; i < blocks.size(); i++) {
            for (int r = 0; r < blocks.get(i).rows.size(); r++) {
                Row row = blocks.get(i).rows.get(r);
                fall -= Wide.product(row.wanted - row.impulse, row.startRate + row.bias, down);
                curvature += Wide.product(row.wanted - row.impulse, row.searchRate, down);
            }
        }
        return fall <= 0 ? 0 : fall >= curvature ? Scales.ONE : Fixed.fraction(fall, curvature);
    }

    private void gather(List<RowBlock> blocks) {
        rows.clear();
        int largest = 0;
        for (int i = 0; i < blocks.size(); i++) {
            for (int r = 0; r < blocks.get(i).rows.size(); r++) {
                Row row = blocks.get(i).rows.get(r);
                long any = Math.abs(row.wanted)
                        | Math.abs(row.searchGiven)
                        | Math.abs(Fixed.clamp(row.asked, row.low, row.high))
                        | Math.abs(Fixed.clamp(row.searchAsked, row.low, row.high));
                if (any != 0 && row.low < row.high) {
                    row.searchRate = row.rateFor(row.asked - row.searchAsked, RATE_BITS);
                    largest = Math.max(largest, Wide.bits(any) + Wide.bits(row.searchRate));
                    rows.add(row);
                }
            }
        }
        down = largest - TERM_BITS;
    }

    /** How the energy changes along the step, at a point of it: each row's missing impulse, times the change of its rate. */
    private long slope(int step) {
        long sum = 0;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            long asked = Fixed.clamp(between(row.searchAsked, row.asked, step), row.low, row.high);
            sum += Wide.product(asked - between(row.searchGiven, row.wanted, step), row.searchRate, down);
        }
        return sum;
    }

    private static long between(long from, long to, int step) {
        return from + Wide.term(to - from, step, STEP_BITS);
    }

    private static void advance(List<RowBlock> blocks, int step) {
        for (int i = 0; i < blocks.size(); i++) {
            for (int r = 0; r < blocks.get(i).rows.size(); r++) {
                Row row = blocks.get(i).rows.get(r);
                row.searchGiven = between(row.searchGiven, row.wanted, step);
                row.searchAsked = between(row.searchAsked, row.asked, step);
                row.follow(row.searchAsked);
            }
        }
    }
}
