package dev.millistep.internal.linkage;

import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import java.util.List;

/**
 * The last resort against joints that make energy. Rows are straight lines, so taking back the error of an arm that whirls too
 * fast for them can leave speed behind. If nothing drives an island, it may end a substep no faster than it began, plus what came
 * from outside between its two passes. A speed here is the root of the mean square, by mass, and includes spins.
 */
final class Governor {
    /** Speeds are squared at about a quarter of a unit a second, and held to what then fits. */
    private static final int COARSE_BITS = 10;

    private static final long MAX_COARSE = 1L << 29;

    private final Assembly assembly;
    private final List<Member> members;

    /** The velocity that speeds are measured from: the island's own, unless the scenery can push it. */
    private final Vec3 frame = new Vec3();

    private final Vec3 scratch = new Vec3();
    private final Vec3 none = new Vec3();
    private boolean governs;
    private long allowed;

    Governor(Assembly assembly) {
        this.assembly = assembly;
        members = assembly.members;
    }

    /** Call when the island has been gathered, which may be in the middle of a substep. */
    void weigh(long mass) {
        governs = false;
        for (int i = 0; i < members.size(); i++) {
            members.get(i).massShare = Fixed.fraction(members.get(i).body.mass, mass);
        }
    }

    void beforePush() {
        governs = !assembly.links.isEmpty();
        boolean grounded = false;
        for (int i = 0; governs && i < assembly.blocks.size(); i++) {
            RowBlock block = assembly.blocks.get(i);
            governs = !block.drives() && !block.a.body.isDriven() && !block.b.body.isDriven();
            grounded |= block.rows.size() > 0 && !(block.a.isDynamic() && block.b.isDynamic());
        }
        frame.clear();
        for (int i = 0; governs && i < members.size(); i++) {
            Member member = members.get(i);
            member.takeMotion();
            if (!grounded) {
                frame.add(scratch.set(member.velocity).scale(member.massShare, UNIT_BITS));
            }
        }
        allowed = governs ? speed(frame) : 0;
    }

    void afterPush() {
        for (int i = 0; governs && i < members.size(); i++) {
            Member member = members.get(i);
            member.pushedVelocity.set(member.velocity);
            member.pushedSpin.set(member.spin);
        }
    }

    void beforeRelax() {
        long square = 0;
        for (int i = 0; governs && i < members.size(); i++) {
            Member member = members.get(i);
            member.takeMotion();
            square += weighted(member, member.pushedVelocity, member.pushedSpin);
        }
        allowed += Roots.sqrt(square);
    }

    void afterRelax() {
        long speed = governs ? speed(frame) : 0;
        if (speed <= allowed + (allowed >> JointTuning.SPEED_GAIN_BITS) + (JointTuning.SLIGHT_GAIN >> COARSE_BITS)) {
            return;
        }
        long part = Fixed.fraction(allowed, speed);
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            member.velocity.subtract(frame).scale(part, UNIT_BITS).add(frame);
            member.spin.scale(part, UNIT_BITS);
            member.giveMotion(true);
        }
    }

    private long speed(Vec3 from) {
        long square = 0;
        for (int i = 0; i < members.size(); i++) {
            square += weighted(members.get(i), from, none);
        }
        return Roots.sqrt(square);
    }

    /** A member's part of the mean square of the differences from a velocity and a scaled spin. */
    private long weighted(Member member, Vec3 velocity, Vec3 spin) {
        long square = square(scratch.setDifference(member.velocity, velocity))
                + square(scratch.setDifference(member.spin, spin));
        return Wide.term(square, member.massShare, UNIT_BITS);
    }

    private static long square(Vec3 v) {
        long x = Fixed.min(Math.abs(v.x) >> COARSE_BITS, MAX_COARSE);
        long y = Fixed.min(Math.abs(v.y) >> COARSE_BITS, MAX_COARSE);
        long z = Fixed.min(Math.abs(v.z) >> COARSE_BITS, MAX_COARSE);
        return x * x + y * y + z * z;
    }
}
