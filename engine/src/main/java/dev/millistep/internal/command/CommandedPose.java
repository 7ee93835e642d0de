package dev.millistep.internal.command;

import dev.millistep.internal.call.Call;
import dev.millistep.internal.math.Quat;
import dev.millistep.internal.math.Rotations;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Origins;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.CommandQueue;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.State;
import dev.millistep.internal.state.Table;
import dev.millistep.internal.state.Traits;

/** Shows a body, until it is closed, at the pose with which the queued commands will have it begin the next step. */
public final class CommandedPose implements AutoCloseable {
    private final Bodies bodies;
    private final int body;
    private final Vec3 position = new Vec3();
    private final Quat rotation = new Quat();
    private final boolean moved;

    /** Takes a body's row, or NONE for the world. */
    public CommandedPose(State state, int body) {
        bodies = state.bodies;
        this.body = body;
        moved = body != Table.NONE && Traits.of(state.globals).extended() && show(state);
    }

    private boolean show(State state) {
        Origins origins = new Origins(bodies);
        Vec3 origin = origins.get(body, new Vec3());
        Quat turn = bodies.getRotation(body, Bodies.ROTATION, new Quat());
        CommandQueue queue = state.commands;
        state.work.charge(queue.size());
        boolean any = false;
        for (int row = 0; row < queue.size(); row++) {
            if (queue.target(row) == bodies.id(body)) {
                any |= follow(state, row, origin, turn);
            }
        }
        if (any) {
            bodies.getLongs(body, Bodies.POSITION, position);
            bodies.getRotation(body, Bodies.ROTATION, rotation);
            bodies.setLongs(body, Bodies.POSITION, origin.add(origins.toCentre(body, turn)));
            bodies.setRotation(body, Bodies.ROTATION, turn);
        }
        return any;
    }

    /** Returns whether a command places the body. A kinematic body turns during the step, so its facing does not count. */
    private boolean follow(State state, int row, Vec3 origin, Quat turn) {
        CommandQueue queue = state.commands;
        Call call = Call.queuedAt(queue, row);
        int x = queue.argument(row, 0);
        int y = queue.argument(row, 1);
        int z = queue.argument(row, 2);
        if (call == Call.TELEPORT) {
            long ownZ = origin.z;
            Origins.position(x, y, z, origin);
            origin.z = state.globals.is(Globals.PLANAR) ? ownZ : origin.z;
        } else if (bodies.type(body) == Bodies.KINEMATIC) {
            return false;
        } else if (call == Call.SET_FACING) {
            Rotations.fromFacing(x, y, z, turn);
        } else if (call == Call.SET_QUATERNION) {
            Rotations.fromQuaternion(x, y, z, queue.argument(row, 3), turn);
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void close() {
        if (moved) {
            bodies.setLongs(body, Bodies.POSITION, position);
            bodies.setRotation(body, Bodies.ROTATION, rotation);
        }
    }
}
