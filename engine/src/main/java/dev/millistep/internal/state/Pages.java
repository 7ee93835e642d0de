package dev.millistep.internal.state;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the pages of a state's tables or of an image of them alike. Tables are named by their places in the state. */
public interface Pages {
    int pageCount(int table);

    /** A bit for each live row, as {@link Rows} keeps it. */
    int occupancy(int table, int page);

    /** The sum of its rows' hashes. */
    long hash(int table, int page);

    int cell(int table, int row, int column);

    /** Takes the place of an object among those of a row. */
    @Nullable
    Object object(int table, int row, int slot);

    /** It holds until the state changes. */
    static Pages of(State state) {
        List<Table> tables = state.tables();
        state.hash();
        return new Pages() {
            @Override
            public int pageCount(int table) {
                return tables.get(table).marks.length;
            }

            @Override
            public int occupancy(int table, int page) {
                return tables.get(table).rows.occupancy(page);
            }

            @Override
            public long hash(int table, int page) {
                return state.store(table).hashOf(page);
            }

            @Override
            public int cell(int table, int row, int column) {
                return tables.get(table).get(row, column);
            }

            @Override
            public @Nullable Object object(int table, int row, int slot) {
                return tables.get(table).objects[row * tables.get(table).objectStride + slot];
            }
        };
    }

    static Pages of(Image image) {
        return new Pages() {
            @Override
            public int pageCount(int table) {
                return image.tables[table].pages.length;
            }

            @Override
            public int occupancy(int table, int page) {
                PageCopy copy = image.tables[table].page(page);
                return copy == null ? 0 : copy.occupancy;
            }

            @Override
            public long hash(int table, int page) {
                PageCopy copy = image.tables[table].page(page);
                return copy == null ? 0 : copy.hash;
            }

            @Override
            public int cell(int table, int row, int column) {
                int[] cells = pageOf(table, row).cells;
                return cells[row % Rows.PER_PAGE * (cells.length / Rows.PER_PAGE) + column];
            }

            @Override
            public @Nullable Object object(int table, int row, int slot) {
                @Nullable Object[] objects = pageOf(table, row).objects;
                return objects[row % Rows.PER_PAGE * (objects.length / Rows.PER_PAGE) + slot];
            }

            private PageCopy pageOf(int table, int row) {
                return Objects.requireNonNull(image.tables[table].page(row >> Rows.PAGE_BITS));
            }
        };
    }
}
