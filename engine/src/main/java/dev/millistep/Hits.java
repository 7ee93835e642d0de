package dev.millistep;

import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.query.QueryResults;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The colliders that a query found, ordered by their bodies' ids and then by index. It keeps them until a query fills
 * it again, whatever happens to the world. Filling it allocates only when it must hold more than ever before, and
 * numeric reads allocate nothing. An index outside 0 to {@code size() - 1} throws {@link IndexOutOfBoundsException}.
 */
public sealed class Hits permits RayHits {
    /** A row is a copy of a result, with the body's id in place of its row, and then the handle's incarnation. */
    private static final int INCARNATION = QueryResults.COLUMNS;

    private static final int STRIDE = INCARNATION + 1;

    private @Nullable EntityHandles handles;
    private long[] cells = new long[STRIDE];
    private int size;

    /** Makes an empty one. */
    public Hits() {}

    final void fill(EntityHandles from, QueryResults results) {
        handles = from;
        size = results.size();
        if (size * STRIDE > cells.length) {
            cells = Arrays.copyOf(cells, Math.max(size * STRIDE, 2 * cells.length));
        }
        for (int i = 0; i < size; i++) {
            for (int column = 0; column < QueryResults.COLUMNS; column++) {
                cells[i * STRIDE + column] = results.get(i, column);
            }
            long id = from.idOfBody(results.get(i, QueryResults.BODY));
            cells[i * STRIDE + QueryResults.BODY] = id;
            cells[i * STRIDE + INCARNATION] = from.incarnationOf(id);
        }
    }

    final long cell(int index, int column) {
        return cells[Objects.checkIndex(index, size) * STRIDE + column];
    }

    /** Returns how many colliders were found. */
    public final int size() {
        return size;
    }

    /** Returns whether none was. */
    public final boolean isEmpty() {
        return size == 0;
    }

    /** Returns the id of one's body. */
    public final long id(int index) {
        return cell(index, QueryResults.BODY);
    }

    /** Returns a handle to one's body. */
    public final Entity entity(int index) {
        long id = id(index);
        return new Entity(Objects.requireNonNull(handles), id, cell(index, INCARNATION), 0);
    }

    /** Returns one's index among its body's colliders. */
    public final int collider(int index) {
        return (int) cell(index, QueryResults.INDEX);
    }

    /** Returns an immutable list of the bodies in order, each once however many of its colliders were found. */
    public final List<Entity> entities() {
        return IntStream.range(0, size).mapToObj(this::entity).distinct().collect(Lists.unmodifiable());
    }

    @Override
    public String toString() {
        return IntStream.range(0, size)
                .mapToObj(i -> entity(i) + " collider " + collider(i))
                .collect(Lists.unmodifiable())
                .toString();
    }
}
