package dev.millistep.internal.state;

import java.util.Arrays;
import java.util.BitSet;

/** Which rows of a table are live. Rows come in pages, and a page holds either rows that stay still or the others. */
final class Rows {
    /** Small enough that a few writes copy little, and large enough that a map of many pages is quick to look over. */
    static final int PAGE_BITS = 4;

    static final int PER_PAGE = 1 << PAGE_BITS;

    /** A page's occupancy has a bit for each live row, and then {@link #STILL}. An empty page's is 0. */
    static final int ALL_LIVE = (1 << PER_PAGE) - 1;

    private static final int STILL = 1 << PER_PAGE;

    private final OpenPages openToStill = new OpenPages();
    private final OpenPages openToOthers = new OpenPages();
    private int[] occupancies = new int[0];
    private int size;
    private int end;

    int size() {
        return size;
    }

    int end() {
        return end;
    }

    void setEnd(int newEnd) {
        end = newEnd;
    }

    int pagesInUse() {
        return pagesFor(end);
    }

    static int pagesFor(int rows) {
        return (rows + PER_PAGE - 1) >>> PAGE_BITS;
    }

    static boolean isStill(int occupancy) {
        return (occupancy & STILL) != 0;
    }

    boolean isLive(int row) {
        return row < end && (occupancies[row >> PAGE_BITS] & bit(row)) != 0;
    }

    boolean hasRoom(boolean still) {
        return open(still).first() >= 0;
    }

    /** Takes the lowest free row on a page of the right sort. */
    int take(boolean still) {
        int page = open(still).first();
        int row = (page << PAGE_BITS) + Integer.numberOfTrailingZeros(~occupancies[page]);
        setOccupancy(page, occupancies[page] | bit(row) | (still ? STILL : 0));
        end = Math.max(end, row + 1);
        return row;
    }

    void release(int row) {
        int page = row >> PAGE_BITS;
        int left = occupancies[page] & ~bit(row);
        setOccupancy(page, left == STILL ? 0 : left);
    }

    void clear() {
        for (int page = 0; page < pagesInUse(); page++) {
            setOccupancy(page, 0);
        }
        end = 0;
    }

    int occupancy(int page) {
        return occupancies[page];
    }

    void setOccupancy(int page, int occupancy) {
        int live = occupancy & ALL_LIVE;
        int liveBefore = occupancies[page] & ALL_LIVE;
        boolean sameSort = ((occupancy ^ occupancies[page]) & STILL) == 0;
        size += Integer.bitCount(live) - Integer.bitCount(liveBefore);
        occupancies[page] = occupancy;
        if (!sameSort || !isPartlyFull(live) || !isPartlyFull(liveBefore)) {
            boolean still = (occupancy & STILL) != 0;
            openToStill.set(page, live == 0 || (live != ALL_LIVE && still));
            openToOthers.set(page, live == 0 || (live != ALL_LIVE && !still));
        }
    }

    void growTo(int pages) {
        int before = occupancies.length;
        occupancies = Arrays.copyOf(occupancies, pages);
        for (int page = pages - 1; page >= before; page--) {
            setOccupancy(page, 0);
        }
    }

    private static boolean isPartlyFull(int live) {
        return live != 0 && live != ALL_LIVE;
    }

    private static int bit(int row) {
        return 1 << (row & (PER_PAGE - 1));
    }

    private OpenPages open(boolean still) {
        return still ? openToStill : openToOthers;
    }

    private static final class OpenPages {
        private final BitSet pages = new BitSet();

        /** No page below this one is open. */
        private int floor;

        void set(int page, boolean open) {
            pages.set(page, open);
            if (open) {
                floor = Math.min(floor, page);
            }
        }

        int first() {
            int page = pages.nextSetBit(floor);
            floor = Math.max(floor, page);
            return page;
        }
    }
}
