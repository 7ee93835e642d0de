package dev.millistep.internal.state;

import dev.millistep.internal.portable.Ranges;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.resources.Work;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hashes, saves and restores one table, touching only the pages that were written to. It keeps the latest copy of each
 * page, which images share. A copy that nothing holds any more is used again, so a ring of snapshots allocates nothing.
 */
final class PageStore {

    private final Table table;
    private final RowHasher hasher;
    private final ArrayDeque<PageCopy> spare = new ArrayDeque<>();

    /** Equal to the table's page, unless that is marked as needing a copy. Null for an empty page. */
    private @Nullable PageCopy[] latest = new PageCopy[0];

    private long[] hashes = new long[0];
    private long hash;
    private int[] restoredRows = new int[0];
    private int restoredCount;

    PageStore(Table table, RowHasher hasher) {
        this.table = table;
        this.hasher = hasher;
    }

    long hash() {
        followTable();
        byte[] marks = table.marks;
        for (int page = 0; page < marks.length; page++) {
            if ((marks[page] & Table.NEEDS_HASH) != 0) {
                marks[page] = (byte) (marks[page] & ~Table.NEEDS_HASH);
                setHash(page, hasher.page(page));
            }
        }
        return hash;
    }

    /** A page's part of the last {@link #hash}. */
    long hashOf(int page) {
        return hashes[page];
    }

    /** Fills an image that is empty or that this store filled, straight after {@link #hash}. */
    void save(TableImage image) {
        byte[] marks = table.marks;
        if (image.pages.length < marks.length) {
            image.pages = Arrays.copyOf(image.pages, marks.length);
        }
        @Nullable PageCopy[] saved = image.pages;
        for (int page = 0; page < marks.length; page++) {
            if (marks[page] != 0) {
                marks[page] = 0;
                hold(saved, page, null);
                hold(latest, page, null);
                hold(latest, page, copyOut(page));
            }
            if (saved[page] != latest[page]) {
                hold(saved, page, latest[page]);
            }
        }
        image.end = table.end();
        image.objectBytes = table.objectBytes;
    }

    /** Takes the memory that {@link #restore} will need, which is all of it that can fail. */
    void prepare(TableImage image) {
        table.reserveRows(image.end);
        followTable();
    }

    long moreObjectBytesIn(TableImage image) {
        return image.objectBytes - table.objectBytes;
    }

    /**
     * Makes the table equal to an image, and returns the {@link Work} that took. Another store's pages are only read,
     * since its world may be on another thread.
     */
    long restore(TableImage image, boolean own) {
        long pagesCopied = 0;
        restoredCount = 0;
        byte[] marks = table.marks;
        for (int page = 0; page < marks.length; page++) {
            PageCopy wanted = image.page(page);
            if (marks[page] != 0 || wanted != latest[page]) {
                copyIn(page, wanted);
                pagesCopied++;
                hold(latest, page, own ? wanted : null);
                marks[page] = own || wanted == null ? 0 : Table.NEEDS_COPY;
            }
        }
        table.rows.setEnd(image.end);
        table.objectBytes = image.objectBytes;
        for (int i = 0; i < restoredCount; i++) {
            if (table.isLive(restoredRows[i])) {
                table.index(restoredRows[i]);
            }
        }
        return pagesCopied * Costs.PAGE_RESTORED + (long) restoredCount * Costs.ROW_REINDEXED;
    }

    /** How many rows the last restore added, removed, or changed in a column that is indexed. */
    int restoredCount() {
        return restoredCount;
    }

    int restoredRow(int index) {
        return restoredRows[index];
    }

    private void followTable() {
        if (latest.length < table.marks.length) {
            latest = Arrays.copyOf(latest, table.marks.length);
            hashes = Arrays.copyOf(hashes, table.marks.length);
        }
    }

    private void setHash(int page, long pageHash) {
        hash += pageHash - hashes[page];
        hashes[page] = pageHash;
    }

    private void hold(@Nullable PageCopy[] pages, int index, @Nullable PageCopy page) {
        PageCopy before = pages[index];
        pages[index] = page;
        if (page != null) {
            page.holders++;
        }
        if (before != null && --before.holders == 0) {
            spare.push(before);
        }
    }

    private @Nullable PageCopy copyOut(int page) {
        int occupancy = table.rows.occupancy(page);
        if (occupancy == 0) {
            return null;
        }
        PageCopy copy = spare.isEmpty() ? new PageCopy(table) : spare.pop();
        copy.occupancy = occupancy;
        copy.hash = hashes[page];
        System.arraycopy(table.cells, page * copy.cells.length, copy.cells, 0, intsInUse(occupancy));
        System.arraycopy(table.objects, page * copy.objects.length, copy.objects, 0, copy.objects.length);
        return copy;
    }

    private void copyIn(int page, @Nullable PageCopy copy) {
        if (table.indexedInts > 0) {
            unindexChangedRows(page, copy);
        }
        int objectCount = Rows.PER_PAGE * table.objectStride;
        if (copy == null) {
            Arrays.fill(table.objects, page * objectCount, (page + 1) * objectCount, null);
        } else {
            System.arraycopy(copy.cells, 0, table.cells, page * copy.cells.length, intsInUse(copy.occupancy));
            System.arraycopy(copy.objects, 0, table.objects, page * objectCount, objectCount);
        }
        table.rows.setOccupancy(page, copy == null ? 0 : copy.occupancy);
        setHash(page, copy == null ? 0 : copy.hash);
    }

    private int intsInUse(int occupancy) {
        return (Integer.SIZE - Integer.numberOfLeadingZeros(occupancy & Rows.ALL_LIVE)) * table.stride;
    }

    private void unindexChangedRows(int page, @Nullable PageCopy copy) {
        int before = table.rows.occupancy(page);
        int after = copy == null ? 0 : copy.occupancy;
        for (int either = (before | after) & Rows.ALL_LIVE; either != 0; either &= either - 1) {
            int place = Integer.numberOfTrailingZeros(either);
            int row = (page << Rows.PAGE_BITS) + place;
            boolean stays = (before & after & (1 << place)) != 0;
            if (stays && copy != null && indexesAlike(row, copy, place)) {
                continue;
            }
            if ((before & (1 << place)) != 0) {
                table.unindex(row);
            }
            if (restoredCount == restoredRows.length) {
                restoredRows = Arrays.copyOf(restoredRows, 2 * restoredCount + Rows.PER_PAGE);
            }
            restoredRows[restoredCount++] = row;
        }
    }

    private boolean indexesAlike(int row, PageCopy copy, int place) {
        int here = row * table.stride;
        int there = place * table.stride;
        int ints = table.indexedInts;
        boolean alike = Ranges.equal(table.cells, here, copy.cells, there, ints);
        for (int slot = 0; alike && slot < table.objectSlots[ints]; slot++) {
            alike = Objects.equals(
                    table.objects[row * table.objectStride + slot], copy.objects[place * table.objectStride + slot]);
        }
        return alike;
    }
}
