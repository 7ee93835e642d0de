package dev.millistep.internal.revision1.step;

import dev.millistep.internal.math.DisjointSets;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.revision1.joint.JointBody;
import dev.millistep.internal.revision1.joint.JointSolver;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.State;

/**
 * Puts islands to sleep. An island is the dynamic bodies that touch or are joined. It needs no record of its own: any
 * body that wakes wakes what it touches, and so the rest.
 */
final class Islands {
    private static final int RESTLESS = 1;
    private static final int SUPPORTED = 1 << 1;

    /** Some body has a speed or something accelerating it, however slight. */
    private static final int DRIFTING = 1 << 2;

    private final Bodies bodies;
    private final Roster roster;
    private final JointSolver joints;
    private final Vec3 scratch = new Vec3();
    private final DisjointSets islands = new DisjointSets();
    private int[] marks = new int[0];

    Islands(State state, Roster roster, JointSolver joints) {
        bodies = state.bodies;
        this.roster = roster;
        this.joints = joints;
    }

    /** Sets {@link Body#asleep}, once the step's bodies are stored. */
    void sleepCalmOnes() {
        int count = roster.bodies.size();
        islands.reset(count);
        if (marks.length < count) {
            marks = new int[count * 3 / 2];
        }
        for (int i = 0; i < count; i++) {
            Body body = roster.bodies.get(i);
            boolean still =
                    body.velocity(scratch).isZero() && body.spin(scratch).isZero() && body.tickKick.isZero();
            marks[i] = (body.calm ? 0 : RESTLESS) | (still ? 0 : DRIFTING);
        }
        for (int i = 0; i < roster.links.size(); i++) {
            Link link = roster.links.get(i);
            if (link.touching && link.a.calm) {
                join(link.a, link.b, link.pushed, false);
            }
            if (link.touching && link.b.calm) {
                join(link.b, link.a, link.pushed, false);
            }
        }
        for (int i = 0; i < joints.count(); i++) {
            join(joints.a(i), joints.b(i), true, joints.keepsAwake(i));
            join(joints.b(i), joints.a(i), true, joints.keepsAwake(i));
        }
        for (int i = 0; i < count; i++) {
            int mark = marks[islands.root(i)];
            Body body = roster.bodies.get(i);
            if (body.isDynamic() && (mark & RESTLESS) == 0 && (mark & (SUPPORTED | DRIFTING)) != DRIFTING) {
                sleep(body);
            }
        }
    }

    private void join(JointBody one, JointBody other, boolean bears, boolean keepsAwake) {
        if (!one.isDynamic()) {
            return;
        }
        int root = islands.root(one.index);
        marks[root] |= keepsAwake ? RESTLESS : 0;
        if (other.isDynamic()) {
            int both = marks[root] | marks[islands.root(other.index)];
            marks[islands.join(root, other.index)] = both;
        } else if (other instanceof Body body && body.moves) {
            marks[root] |= RESTLESS;
        } else if (bears) {
            marks[root] |= SUPPORTED;
        }
    }

    private void sleep(Body body) {
        int row = body.row;
        body.asleep = true;
        bodies.setLongs(row, Bodies.VELOCITY, scratch.clear());
        bodies.setLongs(row, Bodies.SPIN, scratch);
        bodies.setLongs(row, Bodies.GROUND_VELOCITY, scratch);
        bodies.setLongs(row, Bodies.LAST_POSITION, body.position);
        bodies.setRotation(row, Bodies.LAST_ROTATION, body.rotation);
    }
}
