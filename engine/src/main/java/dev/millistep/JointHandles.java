package dev.millistep;

import static dev.millistep.internal.math.Scales.readDirection;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.joint.Anchors;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes joints' handles and finds their rows, by the rules that {@link EntityHandles} has for entities. */
final class JointHandles {
    private final State state;
    private final Joints table;
    private final Check check;
    private final Incarnations incarnations;
    private final EntityHandles entities;
    private final Anchors anchors;
    private final Vec3 vector = new Vec3();

    JointHandles(State state, Check check, Incarnations incarnations, EntityHandles entities) {
        this.state = state;
        this.check = check;
        this.incarnations = incarnations;
        this.entities = entities;
        table = state.joints;
        anchors = new Anchors(state);
    }

    /** Returns a handle for any id, whether or not it has a joint. */
    Joint handle(long id) {
        int row = table.find(id);
        return row == NONE ? new Joint(this, table, id, incarnations.anySoFar()) : ofRow(row);
    }

    Joint ofRow(int row) {
        return new Joint(this, table, table.id(row), table.getLong(row, Joints.INCARNATION));
    }

    @Nullable
    Joint alive(int row) {
        return row == NONE || table.isBroken(row) ? null : ofRow(row);
    }

    List<Joint> all(boolean broken) {
        List<Joint> found = new ArrayList<>();
        table.forEach(broken, row -> found.add(ofRow(row)));
        return listed(found);
    }

    List<Joint> of(Entity e) {
        check.call("joints", e);
        int body = entities.liveBody(e, "e");
        List<Joint> found = new ArrayList<>();
        for (int row = table.first(body); row != NONE; row = table.next(row, body)) {
            found.add(ofRow(row));
        }
        Collections.reverse(found);
        return listed(found);
    }

    private List<Joint> listed(List<Joint> found) {
        state.work.charge(Costs.LIST_ITEM, found.size());
        return Collections.unmodifiableList(found);
    }

    /** Returns the row of one of this world's handles, broken or not, or NONE. */
    int rowOf(Joint joint) {
        int row = table.find(joint.id());
        return row != NONE && Incarnations.matches(table.getLong(row, Joints.INCARNATION), joint.incarnation)
                ? row
                : NONE;
    }

    void requireOwn(Joint joint) {
        if (!Objects.requireNonNull(joint, "joint").handles.equals(this)) {
            throw check.refuse("joint", joint + " belongs to another world.");
        }
    }

    /** Refuses a joint that this timeline never had. */
    void requireOfThisTimeline(Joint joint) {
        requireOwn(joint);
        long made = state.globals.getLong(Globals.ROW, Globals.JOINTS_MADE);
        if (rowOf(joint) == NONE && (joint.id() < 1 || joint.id() > made || table.find(joint.id()) != NONE)) {
            throw check.refuse(
                    "joint", joint + " is not in this timeline: restore discarded the future that it came from.");
        }
    }

    /** Starts on a read of a handle, named as in its refusals, and returns the row. */
    int rowToRead(Joint joint, String read) {
        check.call(read, null);
        return readable(joint);
    }

    private int readable(Joint joint) {
        requireOfThisTimeline(joint);
        int row = rowOf(joint);
        if (row == NONE) {
            throw check.refuse(
                    "joint", joint + " broke or was destroyed, perhaps with its body. Check isAlive() first.");
        }
        return row;
    }

    /** Starts on a call that needs a live joint, and returns the row. */
    int live(Call call, Joint joint) {
        check.call(call.method, joint);
        int row = readable(joint);
        if (table.isBroken(row)) {
            throw check.refuse("joint", joint + " broke. Check isAlive() first.");
        }
        return row;
    }

    Entity entity(long id) {
        return entities.handle(id);
    }

    Vec anchor(int row, boolean onA) {
        return Vec.of(Origins.inUnits(anchors.anchor(row, onA, vector)));
    }

    int suspension(int row) {
        if (table.type(row) != Joints.WHEEL) {
            return 0;
        }
        Vec3 up = anchors.up(row, new Vec3());
        Vec3 gap = anchors.anchor(row, true, new Vec3()).subtract(anchors.anchor(row, false, vector));
        return Fixed.saturate(Scales.readPosition(Wide.along(gap, up)));
    }

    Vec axis(int row) {
        if (!table.hasAxis(row)) {
            return Vec.ZERO;
        }
        anchors.axis(row, vector);
        return new Vec(readDirection(vector.x), readDirection(vector.y), readDirection(vector.z));
    }
}
