package dev.millistep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millistep.internal.snapshot.SnapshotFormat;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Walks every declared column of every table, so that one added later is tested too. */
class StateColumnsTest {
    /** One int or object of one row. */
    private record Cell(String name, Table table, int row, Column column, int at) {
        void change(int value) {
            switch (column.kind()) {
                case TEXT -> table.setText(row, column.offset(), "other " + value);
                case ARRAY -> table.setArray(row, column.offset(), new int[] {value});
                default -> table.set(row, at, value);
            }
        }
    }

    private static void forEachCell(World world, Consumer<Cell> visitor) {
        State state = world.state;
        for (Table table : state.tables()) {
            int[] rows = IntStream.range(0, table.end()).filter(table::isLive).toArray();
            boolean ofAnotherRevision = world.physicsRevision() == 1
                    ? table == state.pairs || table == state.manifolds || table == state.geometries
                    : table == state.revision1Pairs;
            assertThat(rows.length == 0).as(state.nameOf(table)).isEqualTo(ofAnotherRevision);
            for (Column column : table.schema().columns()) {
                for (int i = 0; i < (column.holdsObject() ? 1 : column.width()); i++) {
                    for (int row : rows) {
                        String name = state.nameOf(table) + "." + column.name() + "[" + i + "] of row " + row;
                        visitor.accept(new Cell(name, table, row, column, column.offset() + i));
                    }
                }
            }
        }
    }

    @Test
    void everyTableOfTheStateIsRegistered() throws IllegalAccessException {
        State state = new State();
        List<Object> declared = new ArrayList<>();
        for (Field field : State.class.getFields()) {
            if (field.get(state) instanceof Table table) declared.add(table);
        }
        assertThat(declared).containsExactlyInAnyOrderElementsOf(state.tables());
    }

    @Test
    void changingAnyOneValueChangesTheHashAndTheBytesAndRestoringUndoesIt() {
        World world = Worlds.full();
        State state = world.state;
        Snapshot before = world.snapshot();
        byte[] bytes = before.toBytes(before.shapes());
        forEachCell(world, cell -> {
            int old = cell.table.get(cell.row, cell.at);
            cell.change(cell.column.holdsRow() ? Table.NONE : old ^ 1);
            boolean isState = cell.column.isState();
            assertThat(world.hash() != before.hash()).as(cell.name).isEqualTo(isState);
            assertThat(Arrays.equals(SnapshotFormat.write(state), bytes))
                    .as(cell.name)
                    .isEqualTo(!isState);
            state.restore(before.saved.image);
            assertThat(cell.table.get(cell.row, cell.at)).as(cell.name).isEqualTo(old);
            assertThat(world.hash()).isEqualTo(before.hash());
        });
    }

    /** A forger changes one value and works out the hash again. */
    @Test
    void aForgedValueIsRefusedOrGivesAWorldThatStepsAndDiffs() {
        World world = Worlds.full();
        State state = world.state;
        Snapshot before = world.snapshot();
        List<String> faults = new ArrayList<>();
        int[] refusals = {0};
        forEachCell(world, cell -> {
            if (!cell.column.isState() || cell.column.holdsRow()) return;
            int old = cell.table.get(cell.row, cell.at);
            for (int value : new int[] {old + 1, old == 0 ? -1 : 0, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
                cell.change(value);
                byte[] forged = SnapshotFormat.write(state);
                state.restore(before.saved.image);
                try {
                    Snapshot loaded = Snapshot.fromBytes(forged, 1 << 30, before.shapes());
                    assertThat(loaded.toBytes(before.shapes())).isEqualTo(forged);
                    assertThat(loaded.diff(before)).isNotEmpty();
                    World victim = World.from(loaded);
                    Worlds.readout(victim);
                    Worlds.run(victim, 2);
                    Worlds.readout(victim);
                } catch (SnapshotException e) {
                    refusals[0]++;
                } catch (RuntimeException | AssertionError e) {
                    faults.add(cell.name + " = " + value + ": " + e + " at "
                            + List.of(e.getStackTrace()).subList(1, 5));
                }
            }
        });
        assertThat(faults).isEmpty();
        assertThat(refusals[0]).isGreaterThan(1000);
    }
}
