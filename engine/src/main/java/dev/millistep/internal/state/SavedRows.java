package dev.millistep.internal.state;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.bytes.DeltaWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * What {@link StateBytes} would write, kept a row at a time, so that a later moment's bytes cost only the pages that have
 * changed. It is immutable.
 */
public final class SavedRows {
    /** One row's key and bytes, and the page that it was on. */
    private static final class Line implements Comparable<Line> {
        final long first;
        final long second;
        final String text;
        final int page;
        final byte[] bytes;

        Line(RowWriter writer, int row, ByteWriter scratch) {
            first = writer.numberKey(row, 0);
            second = writer.numberKey(row, 1);
            text = writer.textKey(row);
            page = row >> Rows.PAGE_BITS;
            writer.write(row, scratch.clear());
            bytes = scratch.toArray();
        }

        @Override
        public int compareTo(Line other) {
            if (first != other.first) {
                return Long.compare(first, other.first);
            }
            return second != other.second ? Long.compare(second, other.second) : text.compareTo(other.text);
        }
    }

    /** One table: its pages' hashes, its rows in key order, and how many bytes those take. */
    private static final class Section {
        final long[] hashes;
        final List<Line> lines;
        final int size;

        Section(long[] hashes, List<Line> lines, int size) {
            this.hashes = hashes;
            this.lines = lines;
            this.size = size;
        }

        boolean differs(Pages pages, int table, int page) {
            return (page < pages.pageCount(table) ? pages.hash(table, page) : 0)
                    != (page < hashes.length ? hashes[page] : 0);
        }
    }

    /** Lends the order and the columns of the tables. */
    private final State layout;

    private final Section[] sections;

    /** Makes one with no rows at all. */
    public SavedRows() {
        layout = new State();
        sections = new Section[layout.tables().size()];
        Arrays.fill(sections, new Section(new long[0], Collections.emptyList(), 0));
    }

    private SavedRows(SavedRows earlier, Pages pages) {
        layout = earlier.layout;
        sections = new Section[earlier.sections.length];
        Arrays.setAll(sections, table -> update(earlier.sections[table], pages, table));
    }

    /** The rows of another moment, of any world. It shares those that are the same. */
    public SavedRows at(Pages pages) {
        return new SavedRows(this, pages);
    }

    private Section update(Section old, Pages pages, int table) {
        long[] hashes = new long[pages.pageCount(table)];
        Arrays.setAll(hashes, page -> pages.hash(table, page));
        if (Arrays.equals(hashes, old.hashes)) {
            return old;
        }
        boolean[] changed = new boolean[Math.max(hashes.length, old.hashes.length)];
        RowWriter writer = new RowWriter(layout, pages, table);
        ByteWriter scratch = new ByteWriter();
        List<Line> fresh = new ArrayList<>();
        int size = old.size;
        for (int page = 0; page < changed.length; page++) {
            changed[page] = old.differs(pages, table, page);
            int live = changed[page] && page < hashes.length ? pages.occupancy(table, page) & Rows.ALL_LIVE : 0;
            for (; live != 0; live &= live - 1) {
                fresh.add(new Line(writer, (page << Rows.PAGE_BITS) + Integer.numberOfTrailingZeros(live), scratch));
                size = Math.addExact(size, scratch.size());
            }
        }
        Collections.sort(fresh);

        List<Line> lines = new ArrayList<>(old.lines.size());
        int next = 0;
        for (Line kept : old.lines) {
            if (changed[kept.page]) {
                size -= kept.bytes.length;
            } else {
                for (; next < fresh.size() && fresh.get(next).compareTo(kept) < 0; next++) {
                    lines.add(fresh.get(next));
                }
                lines.add(kept);
            }
        }
        lines.addAll(fresh.subList(next, fresh.size()));
        return new Section(hashes, lines, size);
    }

    /** About how many static bodies another moment has that are not as they were at this one. */
    public int staticBodiesChanged(Pages pages) {
        int table = layout.tables().indexOf(layout.bodies);
        int count = 0;
        for (int page = 0; page < pages.pageCount(table); page++) {
            int occupancy = pages.occupancy(table, page);
            if (Rows.isStill(occupancy) && sections[table].differs(pages, table, page)) {
                count += Integer.bitCount(occupancy & Rows.ALL_LIVE);
            }
        }
        return count;
    }

    public void write(ByteWriter out) {
        for (int table = 0; table < sections.length; table++) {
            writeHead(table, out);
            for (Line line : sections[table].lines) {
                out.raw(line.bytes, 0, line.bytes.length);
            }
        }
        out.unsigned(StateBytes.END);
    }

    private ByteWriter writeHead(int table, ByteWriter out) {
        int count = sections[table].lines.size();
        return count == 0 ? out : out.unsigned(table + 1).unsigned(count);
    }

    /** Writes the same bytes as changes to those of the rows from which these were made, which start at an offset. */
    public void writeChanges(SavedRows base, int baseOffset, DeltaWriter out) {
        ByteWriter head = new ByteWriter();
        int start = baseOffset;
        for (int table = 0; table < sections.length; table++) {
            Section old = base.sections[table];
            start += base.writeHead(table, head.clear()).size();
            out.add(writeHead(table, head.clear()).toArray());
            if (old == sections[table]) {
                out.copy(start, old.size);
            } else {
                writeChanges(old.lines, start, sections[table].lines, out);
            }
            start += old.size;
        }
        out.add(head.clear().unsigned(StateBytes.END).toArray());
    }

    private static void writeChanges(List<Line> old, int start, List<Line> lines, DeltaWriter out) {
        int offset = start;
        int next = 0;
        for (Line line : lines) {
            for (; next < old.size() && old.get(next) != line && old.get(next).compareTo(line) < 0; next++) {
                offset += old.get(next).bytes.length;
            }
            if (next < old.size() && (old.get(next) == line || Arrays.equals(old.get(next).bytes, line.bytes))) {
                out.copy(offset, line.bytes.length);
                offset += old.get(next++).bytes.length;
            } else {
                out.add(line.bytes);
            }
        }
    }
}
