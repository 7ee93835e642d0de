package dev.millistep.internal.diff;

import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Description;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.portable.Ranges;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Canonical;
import dev.millistep.internal.state.Schema.Column;
import dev.millistep.internal.state.Schema.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says how one column differs between two rows, with the names and units that a game reads. */
final class ColumnWording {
    /** Enough to tell apart any two values of the finest scale. */
    private static final int MAX_DECIMALS = 10;

    private static final List<String> AXES = List.of("x", "y", "z", "w");
    private static final List<String> TURNS = List.of("yaw", "pitch", "roll");

    private final Column column;
    private final TableWording left;
    private final int leftRow;
    private final TableWording right;
    private final int rightRow;
    private final boolean ofBody;

    ColumnWording(Column column, TableWording left, int leftRow, TableWording right, int rightRow) {
        this.column = column;
        this.left = left;
        this.leftRow = leftRow;
        this.right = right;
        this.rightRow = rightRow;
        ofBody = left.table instanceof Bodies;
    }

    void describe(List<Mismatch> out) {
        int before = out.size();
        if (column.holdsObject()) {
            describeObjects(out);
        } else if (ofBody && column.offset() == Bodies.POSITION) {
            Vec3 a = origin(left, leftRow);
            Vec3 b = origin(right, rightRow);
            describeParts(AXES, a, b, Kind.POSITION, out);
        } else if (ofBody && column.offset() == Bodies.ROTATION) {
            describeParts(TURNS, facing(left, leftRow), facing(right, rightRow), Kind.NUMBER, out);
        } else if (ofBody && column.offset() == Bodies.FLAGS) {
            describeBodyFlags(out);
        }
        if (out.size() == before) {
            for (int i = 0; i < column.count(); i++) {
                long a = left.canonical.value(leftRow, column, i);
                add(partName(i), a, right.canonical.value(rightRow, column, i), column.kind(), out);
            }
        }
    }

    private void describeParts(List<String> names, Vec3 a, Vec3 b, Kind kind, List<Mismatch> out) {
        for (int i = 0; i < 3; i++) {
            add(names.get(i), a.get(i), b.get(i), kind, out);
        }
    }

    private void describeBodyFlags(List<Mismatch> out) {
        int a = left.table.get(leftRow, Bodies.FLAGS);
        for (int changed = a ^ right.table.get(rightRow, Bodies.FLAGS); changed != 0; changed &= changed - 1) {
            int flag = Integer.lowestOneBit(changed);
            String name = switch (flag) {
                case Bodies.LOCKED -> "lockRotations";
                case Bodies.DISABLED -> "disabled";
                case Bodies.SLEEPING -> "sleeping";
                case Bodies.GROUNDED -> "grounded";
                case Bodies.CHARACTER -> "character";
                default -> "flag " + flag;
            };
            add(name, String.valueOf((a & flag) != 0), String.valueOf((a & flag) == 0), out);
        }
    }

    private void describeObjects(List<Mismatch> out) {
        Object a = left.table.getObject(leftRow, column.offset());
        Object b = right.table.getObject(rightRow, column.offset());
        if (a instanceof int[] first && b instanceof int[] second) {
            int at = Ranges.sharedStart(first, second);
            add(column.name() + "[" + at + "]", element(first, at), element(second, at), out);
        } else if (a instanceof String first && b instanceof String second && shown(a).equals(shown(b))) {
            int at = Ranges.sharedStart(first.chars().toArray(), second.chars().toArray());
            add(column.name() + " from character " + at, shown(first.substring(at)), shown(second.substring(at)), out);
        } else {
            add(column.name(), shown(a), shown(b), out);
        }
    }

    private static String element(int[] array, int index) {
        return index < array.length ? String.valueOf(array[index]) : TableWording.ABSENT;
    }

    private static String shown(@Nullable Object value) {
        return value == null ? TableWording.ABSENT : Description.of(value);
    }

    private static Vec3 origin(TableWording side, int row) {
        return new Origins((Bodies) side.table).get(row, new Vec3());
    }

    private static Vec3 facing(TableWording side, int row) {
        return Rotations.toFacing(side.table.getRotation(row, Bodies.ROTATION, new Quat()), new Vec3());
    }

    private String partName(int index) {
        if (ofBody && (column.offset() == Bodies.VELOCITY || column.offset() == Bodies.SPIN)) {
            return (column.offset() == Bodies.SPIN ? "w" : "v") + AXES.get(index);
        }
        if (column.count() == 1) {
            return column.name();
        }
        boolean vector = column.count() == (column.kind() == Kind.ROTATION ? 4 : 3);
        return vector ? column.name() + "." + AXES.get(index) : column.name() + "[" + index + "]";
    }

    private void add(String name, long a, long b, Kind kind, List<Mismatch> out) {
        if (a == b) {
            return;
        }
        int decimals = 0;
        while (decimals < MAX_DECIMALS && inUnits(left, a, kind, decimals).equals(inUnits(right, b, kind, decimals))) {
            decimals++;
        }
        add(name, inUnits(left, a, kind, decimals), inUnits(right, b, kind, decimals), out);
    }

    private void add(String name, String a, String b, List<Mismatch> out) {
        out.add(left.mismatch(leftRow, left.fieldName(leftRow, name), a, b));
    }

    /** Directions and quaternions have length 1000. */
    private static String inUnits(TableWording side, long value, Kind kind, int decimals) {
        return switch (kind) {
            case POSITION -> ratio(value, 1, Scales.POSITION_UNIT, decimals);
            case LENGTH -> ratio(value, 1, Scales.LENGTH_UNIT, decimals);
            case VELOCITY -> ratio(value, 1, Scales.VELOCITY_UNIT, decimals);
            case SPIN -> ratio(value, ContractLimits.MAX_SPIN, Scales.MAX_SPIN, decimals);
            case DIRECTION, ROTATION -> ratio(value, 1000, Scales.ONE, decimals);
            case FLAGS -> "0b" + Integer.toBinaryString((int) value);
            case BODY -> side.entity(value);
            case COLLIDER ->
                side.entity(value >> Canonical.INDEX_BITS) + " collider " + (value & ((1 << Canonical.INDEX_BITS) - 1));
            default -> Long.toString(value);
        };
    }

    private static String ratio(long value, long times, long over, int decimals) {
        return BigDecimal.valueOf(value)
                .multiply(BigDecimal.valueOf(times))
                .divide(BigDecimal.valueOf(over), decimals, RoundingMode.HALF_UP)
                .toPlainString();
    }
}
