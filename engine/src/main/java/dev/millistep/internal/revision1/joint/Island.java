package dev.millistep.internal.revision1.joint;

import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.sparse.Ordering;
import dev.millistep.internal.state.Joints;
import java.util.List;

/**
 * The joints that dynamic bodies connect. They are one {@link Assembly}, unless that would cost too much. Then each is its
 * own, softer and warm started, and they are solved in turn.
 */
final class Island {
    static final int BYTES = 300;

    /** These leave room to multiply weights, and no row could use more. */
    private static final long MAX_MASS = 1L << 40;

    private static final long MAX_SPAN = Scales.position(Joints.MAX_SPAN);

    final Assembly whole;

    private final Ordering ordering;
    private final Assembly lone;
    private boolean atOnce;
    private boolean inSubstep;

    /** All islands share the ordering and the assembly for a lone joint. */
    Island(Work work, Ordering ordering, Assembly lone) {
        whole = new Assembly(work);
        this.ordering = ordering;
        this.lone = lone;
    }

    /** Call once {@link #whole} has all its links and members, a dynamic one first. */
    void open() {
        int couplings = ordering.couplings.size();
        atOnce = whole.plan(ordering);
        if (!atOnce) {
            ordering.couplings.truncate(couplings);
        }
        inSubstep = false;
        long mass = 0;
        long span = 0;
        Vec3 origin = whole.members.get(0).now.position;
        for (int i = 0; i < whole.members.size(); i++) {
            Member member = whole.members.get(i);
            if (member.isDynamic()) {
                member.weigh();
                mass += member.mover.mass;
                Vec3 at = member.now.position;
                long distance = Vec3.lengthBound(at.x - origin.x, at.y - origin.y, at.z - origin.z);
                span = Math.max(span, distance + reach(member));
            }
        }
        weighLinks(JointTuning.ROOT_ISLAND_WEIGHT * Wide.root(Math.min(mass, MAX_MASS)), span);
        aim();
    }

    private static long reach(Member member) {
        return member.isDynamic() ? Scales.lengthToPosition(member.mover.reach) : MAX_SPAN;
    }

    private void weighLinks(long rootWeight, long span) {
        for (int i = 0; i < whole.links.size(); i++) {
            Link link = whole.links.get(i);
            if (atOnce) {
                link.weigh(rootWeight, Math.min(MAX_SPAN, span + link.longestArm()));
            } else {
                link.weigh(
                        JointTuning.ROOT_LONE_WEIGHT * link.reducedRootMass(), Math.min(reach(link.a), reach(link.b)));
            }
        }
    }

    private void aim() {
        for (int i = 0; i < whole.links.size(); i++) {
            whole.links.get(i).aim();
        }
        whole.stale = true;
    }

    /** Returns whether any body has moved since the rows were aimed. */
    private boolean follow() {
        boolean moved = false;
        for (int i = 0; i < whole.members.size(); i++) {
            moved |= whole.members.get(i).follow();
        }
        return moved;
    }

    void beginSubstep() {
        if (follow() || anyNewlyBroken()) {
            aim();
        }
        inSubstep = true;
        List<Link> links = whole.links;
        for (int i = 0; i < links.size(); i++) {
            links.get(i).beginSubstep();
        }
        for (int i = 0; !atOnce && i < links.size(); i++) {
            alone(links.get(i)).repeatImpulses();
        }
    }

    private boolean anyNewlyBroken() {
        for (int i = 0; i < whole.links.size(); i++) {
            if (whole.links.get(i).broken && whole.links.get(i).rows.size() > 0) {
                return true;
            }
        }
        return false;
    }

    void solve() {
        if (!inSubstep) {
            beginSubstep();
        }
        pass(true);
    }

    void relax() {
        follow();
        aim();
        pass(false);
        inSubstep = false;
        for (int i = 0; i < whole.links.size(); i++) {
            whole.links.get(i).addLoads();
        }
    }

    private void pass(boolean beforeMove) {
        if (atOnce) {
            whole.pass(beforeMove);
            return;
        }
        for (int i = 0; i < whole.links.size(); i++) {
            alone(whole.links.get(i)).pass(beforeMove);
        }
    }

    private Assembly alone(Link link) {
        lone.clear();
        lone.links.add(link);
        lone.members.add(link.a);
        lone.members.add(link.b);
        int couplings = ordering.couplings.size();
        lone.plan(ordering);
        // Nothing takes another coupling while this one is in use.
        ordering.couplings.truncate(couplings);
        return lone;
    }
}
