package dev.millistep.internal.contract;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Joints;

/** How messages name an entity or a joint. A row of NONE stands for one that is gone, of which only the id is known. */
public final class Labels {
    private Labels() {}

    /** Returns the name or else the kind, and the id: {@code lift id=7}. */
    public static String entity(Entities entities, int row, long id) {
        String name = row == NONE ? null : entities.getText(row, Entities.NAME);
        String label = row == NONE || name != null ? name : entities.getText(row, Entities.KIND);
        return (label == null ? "entity" : Names.printable(label)) + " id=" + id;
    }

    /** Returns the name if there is one, and the id: {@code joint axle id=7}. */
    public static String joint(Joints joints, int row, long id) {
        String name = row == NONE ? null : joints.getText(row, Joints.NAME);
        return "joint " + (name == null ? "" : Names.printable(name) + " ") + "id=" + id;
    }
}
