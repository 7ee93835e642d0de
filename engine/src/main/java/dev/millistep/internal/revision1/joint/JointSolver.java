package dev.millistep.internal.revision1.joint;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.joint.Anchors;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.sparse.Ordering;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The joints' part of a step. In each substep, {@link #warmStart} and {@link #solve} come before the bodies move and
 * {@link #relax} after. Nothing is kept from one step to the next but what the table of joints holds.
 */
public final class JointSolver {
    /** Gives a body's mover, and wakes the body if it sleeps. A static body's has its pose and does not move. */
    public interface Movers {
        JointBody of(int body);
    }

    private final State state;
    private final Joints joints;
    private final Anchors anchors;
    private final Ordering ordering;
    private final JointBody world = new JointBody();
    private final Pool<Member> members;
    private final Pool<Link> links;
    private final Pool<Island> islands;

    /** By the row of a body and of a joint, its place in a pool. An entry counts only if that place points back. */
    private int[] memberPlaces = new int[0];

    private int[] linkPlaces = new int[0];

    public JointSolver(State state) {
        this.state = state;
        joints = state.joints;
        anchors = new Anchors(state);
        ordering = new Ordering(state.work);
        world.row = NONE;
        Gauge gauge = new Gauge();
        Steadier steadier = new Steadier(gauge);
        Member unused = new Member(world);
        Assembly lone = new Assembly(state.work);
        members = new Pool<>(() -> new Member(world), state.work, Member.BYTES);
        links = new Pool<>(() -> new Link(state, gauge, steadier, unused), state.work, Link.BYTES);
        islands = new Pool<>(() -> new Island(state.work, ordering, lone), state.work, Island.BYTES);
    }

    /** Forgets the last step's joints, and those that broke in it. */
    public void begin() {
        joints.removeBroken();
        members.clear();
        links.clear();
        islands.clear();
        ordering.couplings.clear();
    }

    /**
     * Adds every joint that a mover can disturb, through any chain of dynamic bodies. Call it for each body that moves
     * or has changed, in canonical order, at any point of the step.
     */
    public void include(JointBody mover, Movers movers) {
        if (joints.size() == 0 || joints.first(mover.row) == NONE) {
            return;
        }
        if (mover.isDynamic()) {
            addIsland(mover, movers);
            return;
        }
        // It has moved, jumped or been switched off, and in each case what it holds must wake.
        for (int joint = joints.first(mover.row); joint != NONE; joint = joints.next(joint, mover.row)) {
            int other = joints.other(joint, mover.row);
            state.work.charge(1);
            if (isDynamic(other) && !isOff(other)) addIsland(movers.of(other), movers);
        }
    }

    private void addIsland(JointBody first, Movers movers) {
        if (placeOf(first.row) != NONE) {
            return;
        }
        Assembly whole = islands.take().whole;
        whole.clear();
        addMember(first, whole);
        for (int i = 0; i < whole.members.size(); i++) {
            Member member = whole.members.get(i);
            int body = member.mover.row;
            int joint = member.isDynamic() ? joints.first(body) : NONE;
            for (; joint != NONE; joint = joints.next(joint, body)) {
                state.work.charge(1);
                if (isWaiting(joint)) addLink(joint, whole, movers);
            }
        }
        if (whole.links.isEmpty()) {
            islands.truncate(islands.size() - 1);
        } else {
            islands.get(islands.size() - 1).open();
        }
    }

    /** Whether a joint can act, and has not been added. */
    private boolean isWaiting(int joint) {
        int place = joint < linkPlaces.length ? linkPlaces[joint] : links.size();
        boolean added = place < links.size() && links.get(place).joint == joint;
        return !added && !isOff(joints.bodyA(joint)) && !isOff(joints.bodyB(joint));
    }

    private boolean isOff(int body) {
        return body != NONE && state.bodies.is(body, Bodies.DISABLED);
    }

    private void addLink(int joint, Assembly whole, Movers movers) {
        Member a = memberFor(joints.bodyA(joint), whole, movers);
        Member b = memberFor(joints.bodyB(joint), whole, movers);
        a.mover.jointed |= a.isDynamic();
        b.mover.jointed |= b.isDynamic();
        linkPlaces = withRoom(linkPlaces, joint);
        linkPlaces[joint] = links.size();
        Link link = links.take();
        link.open(joint, a, b);
        whole.links.add(link);
    }

    /** An end that cannot move is a separate member of each island that it holds. */
    private Member memberFor(int body, Assembly whole, Movers movers) {
        int place = placeOf(body);
        if (place != NONE && members.get(place).island == islands.size()) {
            return members.get(place);
        }
        return addMember(body == NONE ? world : movers.of(body), whole);
    }

    private Member addMember(JointBody mover, Assembly whole) {
        memberPlaces = withRoom(memberPlaces, mover.row - NONE);
        memberPlaces[mover.row - NONE] = members.size();
        Member member = members.take();
        member.open(mover, state.bodies, state.globals.is(Globals.PLANAR));
        member.island = islands.size();
        whole.members.add(member);
        return member;
    }

    private int placeOf(int body) {
        int place = body - NONE < memberPlaces.length ? memberPlaces[body - NONE] : members.size();
        return place < members.size() && members.get(place).mover.row == body ? place : NONE;
    }

    private static int[] withRoom(int[] places, int index) {
        return index < places.length ? places : Arrays.copyOf(places, 2 * index + 2);
    }

    /** Begins a substep, once gravity has acted. */
    public void warmStart() {
        for (int i = 0; i < islands.size(); i++) {
            islands.get(i).beginSubstep();
        }
    }

    /** Sets the velocities and spins by which the bodies must move for their joints to hold. */
    public void solve() {
        for (int i = 0; i < islands.size(); i++) {
            islands.get(i).solve();
        }
    }

    /** Makes the velocities fit the new poses, and takes back what only served to correct them. */
    public void relax() {
        for (int i = 0; i < islands.size(); i++) {
            islands.get(i).relax();
        }
    }

    /** Ends the step, once the bodies' table has the new poses. */
    public void finish() {
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            link.store();
            if (link.broken) {
                anchors.breakOff(link.joint);
            }
        }
    }

    /** How many joints take part in this step. */
    public int count() {
        return links.size();
    }

    public JointBody a(int index) {
        return links.get(index).a.mover;
    }

    /** The world's has no mass, and NONE for its row. */
    public JointBody b(int index) {
        return links.get(index).b.mover;
    }

    /** Visits the dynamic bodies of the joints that broke in this step, which may now collide. */
    public void forEachFreedBody(IntConsumer visitor) {
        for (int i = 0; i < links.size(); i++) {
            if (links.get(i).broken && a(i).isDynamic()) visitor.accept(a(i).row);
            if (links.get(i).broken && b(i).isDynamic()) visitor.accept(b(i).row);
        }
    }

    /** Whether a joint's bodies must not sleep, however slow they are. */
    public boolean keepsAwake(int index) {
        return links.get(index).broken || links.get(index).travel.isDriven();
    }

    /** Whether a joint keeps two bodies from colliding. It only reads, so any thread may ask. */
    public boolean forbidsContact(int body, int other) {
        return joints.forbidsContact(body, other);
    }

    /** Removes the joints of a body that is being destroyed, and visits the dynamic bodies at their other ends. */
    public void removing(int body, IntConsumer otherEnds) {
        for (int joint = joints.first(body); joint != NONE; joint = joints.first(body)) {
            int other = joints.other(joint, body);
            joints.remove(joint);
            if (isDynamic(other)) otherEnds.accept(other);
        }
    }

    private boolean isDynamic(int body) {
        return body != NONE && state.bodies.type(body) == Bodies.DYNAMIC;
    }
}
