package dev.millistep.internal.linkage;

import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.sparse.Coupling;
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

    /** Corrects that guess by the solution in hand, which is scaled by 2^exponent. Returns whether it must be solved again. */
    abstract boolean review(int exponent, boolean mayGrip);

    /** Takes the solution in hand. */
    abstract void endPass(Pass pass);

    abstract void beginImpact(int time);

    /** The first half of a bounce is about to be made again in part. Restitution is in two-thousandths. */
    abstract void bounce(int restitution);

    abstract void endImpact();
}
