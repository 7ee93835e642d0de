package dev.millistep;

import dev.millistep.internal.diff.Mismatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value in which two snapshots differ: see {@link Snapshot#diff}. Its texts are for people, and safe to print. */
public final class Difference {
    private final long entityId;
    private final String subject;
    private final String field;
    private final String left;
    private final String right;

    Difference(long entityId, String subject, String field, String left, String right) {
        this.entityId = entityId;
        this.subject = subject;
        this.field = field;
        this.left = left;
        this.right = right;
    }

    static Difference of(Mismatch found) {
        return new Difference(found.entityId(), found.subject(), found.field(), found.left(), found.right());
    }

    /** Returns the id of the entity that differs, or 0 if the value belongs to the world as a whole. */
    public long entityId() {
        return entityId;
    }

    /**
     * Returns what the value belongs to: {@code world}, {@code state}, an entity such as {@code hero id=7}, or two that
     * touch.
     */
    public String subject() {
        return subject;
    }

    /** Returns which value differs, such as {@code vy}, {@code fields.hp} or {@code colliders[1].friction}. */
    public String field() {
        return field;
    }

    /** Returns the value in the first snapshot, in contract units with as many decimals as show the difference. */
    public String left() {
        return left;
    }

    /** Returns the value in the second snapshot. Either value is {@code absent} if only the other has it. */
    public String right() {
        return right;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Difference that
                && entityId == that.entityId
                && subject.equals(that.subject)
                && field.equals(that.field)
                && left.equals(that.left)
                && right.equals(that.right);
    }

    @Override
    public int hashCode() {
        return Objects.hash(entityId, subject, field, left, right);
    }

    @Override
    public String toString() {
        return subject + ": " + field + " is " + left + " in the first and " + right + " in the second";
    }
}
