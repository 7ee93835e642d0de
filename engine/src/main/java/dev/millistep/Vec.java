package dev.millistep;

import dev.millistep.internal.contract.Names;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.state.Table;

/**
 * A point or a vector, in the units of whatever returned it.
 *
 * @param x the x component
 * @param y the y component; +y is up
 * @param z the z component
 */
public record Vec(int x, int y, int z) {
    /** The origin. */
    public static final Vec ZERO = new Vec(0, 0, 0);

    /** For a vector in contract units. */
    static Vec of(Vec3 vector) {
        return new Vec((int) vector.x, (int) vector.y, (int) vector.z);
    }

    /** Reads three ints of a row. */
    static Vec at(Table table, int row, int column) {
        return new Vec(table.get(row, column), table.get(row, column + 1), table.get(row, column + 2));
    }

    Vec3 toVec3() {
        return new Vec3(x, y, z);
    }

    @Override
    public String toString() {
        return Names.vector(x, y, z);
    }
}
