package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Joints;
import java.util.ArrayList;
import java.util.List;

/**
 * Bodies whose joints and contacts are solved together and exactly. They are one {@link Assembly}, unless the joints alone would
 * cost too much. Then each joint is its own, softer and warm started, they are solved in turn, and the kernels keep the contacts.
 */
public final class HardIsland {
    static final int BYTES = 600;

    /** These leave room to multiply weights, and no row could use more. */
    private static final long MAX_MASS = 1L << 40;

    private static final long MAX_SPAN = Scales.position(Joints.MAX_SPAN);

    final Assembly whole;
    final Pool<HeldContact> contacts;
    boolean atOnce;

    /** A contact of one of its bodies has come or gone, so it must be gathered again. */
    boolean disturbed;

    /** The round of gathering that made it, or NONE while it is spare. */
    int round = NONE;

    /** The present impact has reached it, and has it in its queue. */
    public boolean struck;

    public boolean queued;

    private final Assembly lone;
    private final Governor governor;
    private final List<Swing> swings = new ArrayList<>();
    private final Vec3 scratch = new Vec3();
    private boolean separating;

    /** All islands share the assembly for a lone joint. */
    HardIsland(Assembly whole, Assembly lone, Pool<HeldContact> contacts) {
        this.whole = whole;
        this.lone = lone;
        this.contacts = contacts;
        governor = new Governor(whole);
    }

    public int size() {
        return whole.members.size();
    }

    public RigidBody body(int index) {
        return whole.members.get(index).body;
    }

    /** A number with as many bits as the largest change that the last solve made to a body. */
    public long changeOf(int index) {
        return whole.members.get(index).changed;
    }

    /** Call once it has all its members and blocks. A row is as stiff as the whole island is heavy. */
    void weigh() {
        long mass = 0;
        long weight = 0;
        long span = 0;
        Vec3 origin = body(0).start;
        for (int i = 0; i < size(); i++) {
            whole.members.get(i).weigh();
            Vec3 at = body(i).start;
            mass += body(i).mass;
            weight = Math.min(Joints.MAX_IMPULSE, weight + Wide.product(body(i).mass, body(i).weight, -1));
            span = Math.max(span, Vec3.lengthBound(at.x - origin.x, at.y - origin.y, at.z - origin.z) + reach(body(i)));
        }
        governor.weigh(mass);
        long rootWeight = JointTuning.ROOT_ISLAND_WEIGHT * Wide.root(Math.min(mass, MAX_MASS));
        for (int i = 0; i < whole.links.size(); i++) {
            Link link = whole.links.get(i);
            if (atOnce) {
                link.weigh(rootWeight, Math.min(MAX_SPAN, span + link.longestArm()));
            } else {
                link.weigh(
                        JointTuning.ROOT_LONE_WEIGHT * link.joint.reducedRootMass(),
                        Math.min(reach(link.a.body), reach(link.b.body)));
            }
        }
        for (int i = 0; i < contacts.size(); i++) {
            contacts.get(i).weigh(rootWeight, weight);
        }
    }

    private static long reach(RigidBody body) {
        return body.isDynamic() ? lengthToPosition(body.reach) : MAX_SPAN;
    }

    void push() {
        swings.clear();
        for (int i = 0; i < size(); i++) {
            body(i).borne = false;
        }
        for (int i = 0; i < whole.links.size(); i++) {
            Link link = whole.links.get(i);
            whole.stale |= link.joint.broken && link.aim();
            link.beginSubstep();
            link.listSwings(swings);
            if (!atOnce) {
                alone(link).repeatImpulses();
            }
        }
        Swing.share(swings, scratch);
        if (atOnce) {
            governor.beforePush();
        }
        pass(Pass.PUSH, false);
        separating = false;
        boolean jolted = false;
        for (int i = 0; i < contacts.size(); i++) {
            separating |= contacts.get(i).overlaps();
            jolted |= contacts.get(i).isJolted();
        }
        if (jolted) {
            pass(Pass.PUSH, true);
        }
        governor.afterPush();
        if (separating) {
            setAside(0);
            whole.separate();
            putBack(false);
        }
    }

    /** Call once the bodies have planned their moves. */
    void endSeparating() {
        for (int i = 0; separating && i < size(); i++) {
            whole.members.get(i).returnSeparation();
        }
    }

    /** Takes how many moves the bodies have made. */
    void relax(int moves, Integrator integrator) {
        governor.beforeRelax();
        for (int i = 0; i < whole.links.size(); i++) {
            Link link = whole.links.get(i);
            link.joint.a.follow(moves, integrator);
            link.joint.b.follow(moves, integrator);
            whole.stale |= link.aim();
        }
        pass(Pass.RELAX, true);
        governor.afterRelax();
        for (int i = 0; i < whole.links.size(); i++) {
            whole.links.get(i).addLoads();
        }
    }

    private void pass(Pass pass, boolean refines) {
        if (atOnce) {
            whole.pass(pass, refines);
            return;
        }
        for (int i = 0; i < whole.links.size(); i++) {
            alone(whole.links.get(i)).pass(pass, refines);
        }
    }

    private Assembly alone(Link link) {
        lone.clear();
        lone.add(link);
        if (link.a.isDynamic()) lone.members.add(link.a);
        if (link.b.isDynamic()) lone.members.add(link.b);
        lone.plan(JointTuning.PRODUCTS_PER_JOINT);
        return lone;
    }

    public void beginImpact(int time) {
        struck = true;
        setAside(time);
    }

    private void setAside(int time) {
        for (int i = 0; i < whole.blocks.size(); i++) {
            whole.blocks.get(i).beginImpact(time);
        }
    }

    /** Solves it for the first half of a bounce, or for the rest of an impact. Nothing corrects a bounce, so it is refined. */
    public void strike(boolean compressing) {
        pass(compressing ? Pass.COMPRESS : Pass.SETTLE, false);
        if (compressing) {
            pass(Pass.COMPRESS, true);
        }
    }

    /** Call when the first half of a bounce is made again in part. Restitution is in two-thousandths. */
    public void bounce(int restitution) {
        for (int i = 0; i < whole.blocks.size(); i++) {
            whole.blocks.get(i).bounce(restitution);
        }
    }

    public void endImpact() {
        struck = false;
        putBack(true);
    }

    private void putBack(boolean counts) {
        for (int i = 0; i < whole.blocks.size(); i++) {
            whole.blocks.get(i).endImpact(counts);
        }
    }
}
