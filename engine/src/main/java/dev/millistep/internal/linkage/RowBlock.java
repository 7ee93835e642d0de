package dev.millistep.internal.linkage;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.sparse.Coupling;
import dev.millistep.internal.state.Joints;
import org.jspecify.annotations.Nullable;

/** The rows of one joint or contact in a hard island, all between the same two bodies. */
abstract class RowBlock {
    final Pool<Row> rows;
    Member a;
    Member b;

    /** Null when only one end can move. */
    @Nullable
    Coupling coupling;

    RowBlock(Work work, Member first) {
        rows = new Pool<>(Row::new, work, Row.BYTES);
        a = first;
        b = first;
    }

    void join(Member endA, Member endB) {
        a = endA;
        b = endB;
        a.blocks++;
        b.blocks++;
    }

    Row addRow(long lastImpulse) {
        Row row = rows.take();
        row.reset(lastImpulse);
        return row;
    }

    /** Sets the rows' biases and bounds, and guesses which grip. A pass that refines starts from the impulses so far. */
    abstract void beginPass(Pass pass, boolean refines);

    /** Whether it has a source of energy: a motor that runs, a spring or a conveyor. */
    abstract boolean drives();

    /** By how much a row may be off before that is worth solving again for. */
    abstract long tolerance();

    /** Lets bounds that depend on the solution in hand follow it. Returns whether that makes the solution wrong. */
    abstract boolean moveBounds();

    /** Takes what the solution in hand, which is scaled by 2^exponent, asks of each row. Returns whether one was guessed wrong. */
    final boolean ask(int exponent) {
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).ask(a.node, b.node, exponent);
        }
        return isGuessedWrong();
    }

    final boolean isGuessedWrong() {
        long tolerance = tolerance();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).isOverloaded(tolerance) || rows.get(i).hasOvershot(tolerance)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The last resort: rows that are overloaded slip, and those that have overshot give nothing. That cannot cycle, and adds no
     * energy. Returns whether any has changed.
     */
    final boolean letGo() {
        long tolerance = tolerance();
        boolean changed = false;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            if (row.isOverloaded(tolerance)) {
                row.follow(row.asked);
                changed = true;
            } else if (row.wanted != 0 && row.hasOvershot(tolerance)) {
                row.pin(0);
                changed = true;
            }
        }
        return changed;
    }

    /** Brings the impulses in hand within their bounds, which they may have passed by the tolerance. */
    final void trim() {
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.wanted = Fixed.clamp(Fixed.clamp(row.wanted, row.low, row.high), Joints.MAX_IMPULSE);
        }
    }

    /** Takes the solution in hand. */
    abstract void endPass(Pass pass);

    abstract void beginImpact(int time);

    /** The first half of a bounce is about to be made again in part. Restitution is in two-thousandths. */
    abstract void bounce(int restitution);

    /** Takes whether what it has given counts as a load. */
    abstract void endImpact(boolean counts);
}
