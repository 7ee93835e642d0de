package dev.millistep;

import dev.millistep.internal.contract.Labels;
import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Trig;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * A handle to a joint in a {@link World}. Between steps, every read gives the result of the last step, rounded to the
 * nearest unit.
 *
 * <p>A broken joint stays readable, as it was when it broke, while {@link World#brokenJoints()} lists it. After that, once
 * it or one of its bodies is destroyed, and for a handle from a future that {@link World#restore} discarded, reads throw
 * {@link ContractException}. {@link #id()}, {@link #isAlive()}, {@code equals}, {@code hashCode} and {@code toString}
 * never throw. Compare handles with {@code equals}.
 */
public final class Joint {
    final JointHandles handles;

    /** See {@link Incarnations}. */
    final long incarnation;

    private final long id;
    private final Joints table;

    Joint(JointHandles handles, Joints table, long id, long incarnation) {
        this.handles = handles;
        this.table = table;
        this.id = id;
        this.incarnation = incarnation;
    }

    /** Returns its id. Joints count from 1 in order of creation, apart from entities, and never reuse an id. */
    public long id() {
        return id;
    }

    /** Returns whether it is in the world now, and not broken. */
    public boolean isAlive() {
        int row = handles.rowOf(this);
        return row != Table.NONE && !table.isBroken(row);
    }

    /** Returns what it holds. */
    public JointType type() {
        return JointDefCodec.typeOf(table.type(row("type")));
    }

    /** Returns its name, or null. */
    public @Nullable String name() {
        return table.getText(row("name"), Joints.NAME);
    }

    /** Returns the first body. */
    public Entity a() {
        return handles.entity(table.getLong(row("a"), Joints.ID_A));
    }

    /** Returns the second body, or null for the world. */
    public @Nullable Entity b() {
        long other = table.getLong(row("b"), Joints.ID_B);
        return other == 0 ? null : handles.entity(other);
    }

    /** Returns where the anchor on a is now, in length units in the world. */
    public Vec anchorA() {
        return handles.anchor(row("anchorA"), true);
    }

    /**
     * Returns where the anchor on b is now, in length units in the world. Only a distance joint's, a slider's or a wheel's is
     * apart from a's.
     */
    public Vec anchorB() {
        return handles.anchor(row("anchorB"), false);
    }

    /** Returns its axis as it points now in b, with length 1000, or zeros if it has none. A wheel's is steered. */
    public Vec axis() {
        return handles.axis(row("axis"));
    }

    /**
     * Returns a hinge's or wheel's angle in tenths of a degree, with whole turns counted; or in length units, a slider's travel or
     * the distance between a distance joint's anchors. The other types give 0.
     */
    public long position() {
        int row = row("position");
        long travel = table.getLong(row, Joints.TRAVEL);
        return Joints.turns(table.type(row)) ? Fixed.shift(travel, Trig.ANGLE_BITS) : Scales.readPosition(travel);
    }

    /** Returns how far a wheel has travelled along {@code up} since the joint was made, in length units. The other types give 0. */
    public int suspension() {
        return handles.suspension(row("suspension"));
    }

    /**
     * Returns the mean size of the force that it bore over the last step, a slider's motor and limits included, in the
     * units of {@link World#applyForce}. While its bodies sleep or are switched off, that is the last step in which
     * they moved.
     */
    public long force() {
        return table.getLong(row("force"), Joints.FORCE);
    }

    /**
     * Returns the mean size of the torque that it bore about its anchor, a hinge's motor and limits included, in the
     * units of {@link World#applyTorque}.
     */
    public long torque() {
        return table.getLong(row("torque"), Joints.TORQUE);
    }

    /**
     * Returns the definition that it was made from, with the anchors and axis as they were then and the motor, servo, steering and brake as they are
     * now. Changing it does not change the joint.
     */
    public JointDef definition() {
        return JointDefRow.load(table, row("definition"), JointDef.of(type(), a(), b()));
    }

    private int row(String read) {
        return handles.rowToRead(this, read);
    }

    /** Returns whether both stand for one joint. A handle from a discarded future equals no live joint. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Joint that
                && id == that.id
                && handles.equals(that.handles)
                && handles.rowOf(this) == handles.rowOf(that);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    /** Returns its id, and its name if it has one: {@code joint axle id=7}. */
    @Override
    public String toString() {
        return Labels.joint(table, handles.rowOf(this), id);
    }
}
