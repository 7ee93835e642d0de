package dev.millistep.internal.step;

import static dev.millistep.internal.body.RigidBody.TIME_BITS;
import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.body.Velocities.SPIN;
import static dev.millistep.internal.math.Scales.MAX_SPEED;
import static dev.millistep.internal.solver.ContactConstraint.FRICTION;
import static dev.millistep.internal.solver.ContactConstraint.GAPS;
import static dev.millistep.internal.solver.ContactConstraint.TWIST;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.linkage.HardIsland;
import dev.millistep.internal.linkage.JointSolver;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.solver.ScalarKernel;
import dev.millistep.internal.state.Manifolds;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Solves one impact at its true time: the contacts that have just closed, and whatever their large changes reach. Its
 * impulses are its own, so the warm start never repeats a hit.
 *
 * <p>A bounce follows Poisson. The bodies and what supports them are brought to rest against each other, and a part of that
 * change is made again. A lively contact that bears no load waits, and is the next impact, so a hit passes down a row of balls.
 */
final class ImpactSolver {
    /** Hears of each body whose velocity an impact has changed. */
    @FunctionalInterface
    interface Listener {
        void struck(RigidBody body, Vec3 velocityChange, Vec3 spinChange);
    }

    private static final int WORK_PER_SOLVE = 4;

    /** The queue holds places among the entries, the mild joints and the hard islands, each with its kind in the lowest bits. */
    private static final int CONTACT = 0;

    private static final int JOINT = 1;
    private static final int ISLAND = 2;
    private static final int KINDS = 4;

    /** A body that the impact has reached, and its velocity and scaled spin at that moment. */
    private static final class Member {
        static final int BYTES = 130;

        final Vec3 velocity = new Vec3();
        final Vec3 spin = new Vec3();

        /** What it had been given ahead of that moment, for the rest of the substep. */
        final Vec3 ahead = new Vec3();

        int body;
    }

    /** A contact that the impact has reached. */
    private static final class Entry {
        static final int BYTES = 160;

        final long[] impulses = new long[GAPS];
        final long[] gaps = new long[Manifolds.MAX_POINTS];

        /** What a bounce has given it for good, which friction may use. */
        long given;

        int pair;
        boolean queued;
    }

    private final Work work;
    private final Velocities velocities;
    private final AwakeSet awake;
    private final ContactSolver solver;
    private final JointSolver joints;
    private final Integrator integrator;
    private final Pool<Member> members;
    private final Pool<Entry> entries;
    private final IntList queue = new IntList();

    /** The places of the hard islands that the impact has reached. */
    private final IntList islands = new IntList();

    private final Vec3 velocity = new Vec3();
    private final Vec3 spin = new Vec3();
    private int now;
    private int solvesLeft;

    /** A change of velocity that is too small to pass on, once no bounce is at stake. */
    private long settled;

    /** The same while a bounce is at stake. */
    private long bounceTolerance;

    private long fastestHit;

    ImpactSolver(
            Work work,
            Velocities velocities,
            AwakeSet awake,
            ContactSolver solver,
            JointSolver joints,
            Integrator integrator) {
        this.work = work;
        this.velocities = velocities;
        this.awake = awake;
        this.solver = solver;
        this.joints = joints;
        this.integrator = integrator;
        members = new Pool<>(Member::new, work, Member.BYTES);
        entries = new Pool<>(Entry::new, work, Entry.BYTES);
    }

    /**
     * Takes the places of the pairs that hit at one time. Those without a contact are passed over. Returns false if it ran out
     * of solves.
     */
    boolean solve(IntList pairs, int time, boolean inCrowd, Listener listener) {
        joints.hard.refresh();
        reset(time);
        int restitution = 0;
        for (int i = 0; i < pairs.size(); i++) {
            ContactConstraint c = awake.pairs.get(pairs.get(i)).contact();
            if (c != null) {
                restitution = Math.max(restitution, begin(c));
            }
        }
        if (inCrowd && restitution > 0) {
            loosenBounce(2000 - restitution);
        }
        int budget = solvesLeft;
        if (restitution > 0) {
            run(true);
            expand(restitution);
        }
        run(false);
        work.charge((long) WORK_PER_SOLVE * (budget - solvesLeft));
        finish(listener);
        return solvesLeft > 0;
    }

    /**
     * A bounce that is solved finely reaches the whole of a heap. What it loses, in two-thousandths of its speed, is room for a rougher
     * solution that adds no energy.
     */
    private void loosenBounce(int loss) {
        bounceTolerance = Math.max(bounceTolerance, fastestHit * loss / 2000 / Tuning.CROWD_BOUNCE_DIVISOR);
        solvesLeft = Math.min(solvesLeft, Tuning.CROWD_BOUNCE_SOLVES * 2000 / Math.max(1, loss));
    }

    /** Slows one contact's bodies so that its points just meet by the end of the substep, and passes nothing on. */
    void brake(ContactConstraint c, int time, Listener listener) {
        reset(time);
        admit(c);
        Entry entry = entries.get(0);
        for (int i = 0; i < c.pointCount; i++) {
            long allowed = (Math.max(0, entry.gaps[i]) << TIME_BITS) / (WHOLE - now);
            ScalarKernel.solveRigidly(c, velocities.motion, entry.impulses, i, -Math.min(allowed, MAX_SPEED));
        }
        holdToCaps(c.a);
        holdToCaps(c.b);
        work.charge(WORK_PER_SOLVE);
        finish(listener);
    }

    private void reset(int time) {
        now = time;
        solvesLeft = Tuning.IMPACT_SOLVES;
        members.clear();
        entries.clear();
        islands.clear();
        settled = Long.MAX_VALUE;
        bounceTolerance = Tuning.BOUNCE_TOLERANCE;
        fastestHit = 0;
        queue.clear();
    }

    /** Queues a contact that has hit, and returns its restitution if it bounces. */
    private int begin(ContactConstraint c) {
        Entry entry = enqueue(c);
        settled = Math.min(settled, c.impactSpeed >> Tuning.SETTLED_BITS);
        long closing = 0;
        for (int i = 0; i < c.pointCount; i++) {
            closing = entry.gaps[i] <= Tuning.CLOSED_GAP ? Math.max(closing, -c.speed(velocities.motion, i)) : closing;
        }
        c.closingSpeed = closing > 0 ? closing : c.closingSpeed;
        fastestHit = Math.max(fastestHit, closing);
        c.hit = true;
        return closing > c.bounceSpeed(c.load()) ? c.restitution : 0;
    }

    private Entry enqueue(ContactConstraint c) {
        if (c.impactSlot == NONE) {
            admit(c);
        }
        Entry entry = entries.get(c.impactSlot);
        if (!entry.queued) {
            entry.queued = true;
            queue.add(c.impactSlot * KINDS + CONTACT);
        }
        return entry;
    }

    private void admit(ContactConstraint c) {
        solver.makeScalar(c);
        c.impactSlot = entries.size();
        Entry entry = entries.take();
        entry.pair = c.pair;
        entry.queued = false;

        entry.given = 0;
        Arrays.fill(entry.impulses, 0);
        for (int i = 0; i < c.pointCount; i++) {
            entry.gaps[i] = c.gapAt(velocities.moves, i, now);
        }
        admit(c.a);
        admit(c.b);
    }

    /** A body in flight has been given the whole substep's gravity already, and hits with only what it has at this moment. */
    private void admit(RigidBody body) {
        if (!body.isDynamic() || body.impactSlot != NONE) {
            return;
        }
        body.impactSlot = members.size();
        Member member = members.take();
        member.body = body.index;
        member.ahead.clear();
        if (integrator.isInFlight(body) && !body.stopped) {
            velocities.push(
                    body.at,
                    velocity.set(integrator.kickAfter(body, now, member.ahead)).negate());
        }
        velocities.get(body.at, member.velocity);
        velocities.get(body.at + SPIN, member.spin);
    }

    private ContactConstraint contactOf(Entry entry) {
        return Objects.requireNonNull(awake.pairs.get(entry.pair).contact());
    }

    /** Empties the queue, following large changes to the contacts round them, for as long as the budget lasts. */
    private void run(boolean compressing) {
        for (int next = 0; next < queue.size(); next++) {
            int place = queue.get(next) / KINDS;
            switch (queue.get(next) % KINDS) {
                case CONTACT -> solveContact(entries.get(place), compressing);
                case JOINT -> solveJoint(place, compressing);
                default -> solveIsland(joints.hard.get(place), compressing);
            }
        }
        queue.clear();
    }

    private void solveContact(Entry entry, boolean compressing) {
        entry.queued = false;
        ContactConstraint c = contactOf(entry);
        if (c.held) {
            if (compressing || isClosing(c, entry)) {
                enqueueIsland(c.a.hardIsland);
            }
            return;
        }
        if (solvesLeft <= 0 && !c.hit) {
            return;
        }
        solvesLeft--;
        long changed = compressing ? compress(c, entry) : settle(c, entry);
        holdToCaps(c.a);
        holdToCaps(c.b);
        long tolerance = compressing || entry.given != 0 ? bounceTolerance : c.impactSpeed >> Tuning.SETTLED_BITS;
        if (changed > tolerance && solvesLeft > 0) {
            if (compressing || changed > c.impactSpeed >> Tuning.SETTLED_BITS) {
                enqueueAround(c.a, c, true);
                enqueueAround(c.b, c, true);
            }
            enqueue(c);
        }
    }

    /** Most contacts that get new points have not been hit, and their island's next pass is soon enough. */
    private boolean isClosing(ContactConstraint c, Entry entry) {
        for (int i = 0; i < c.pointCount; i++) {
            if (-c.speed(velocities.motion, i) > (entry.gaps[i] <= Tuning.CLOSED_GAP ? 0 : entry.gaps[i]) + settled) {
                return true;
            }
        }
        return false;
    }

    private void solveJoint(int joint, boolean compressing) {
        RigidBody a = joints.mild.bodyOf(joint, true);
        RigidBody b = joints.mild.bodyOf(joint, false);
        if (solvesLeft > 0) {
            solvesLeft--;
            admit(a);
            admit(b);
            long changed = joints.mild.strike(joint);
            holdToCaps(a);
            holdToCaps(b);
            if (changed > (compressing ? bounceTolerance : settled)) {
                enqueueAround(a, null, true);
                enqueueAround(b, null, true);
            }
        }
        joints.mild.setQueued(joint, false);
    }

    private void enqueueIsland(int place) {
        HardIsland island = joints.hard.get(place);
        if (!island.struck) {
            islands.add(place);
            island.beginImpact(now);
            for (int i = 0; i < island.size(); i++) {
                admit(island.body(i));
            }
        }
        if (!island.queued) {
            island.queued = true;
            queue.add(place * KINDS + ISLAND);
        }
    }

    private void solveIsland(HardIsland island, boolean compressing) {
        island.queued = false;
        if (solvesLeft <= 0) {
            return;
        }
        solvesLeft -= Math.min(solvesLeft, Tuning.SOLVES_PER_ISLAND);
        island.strike(compressing);
        for (int i = 0; i < island.size(); i++) {
            if (island.changeOf(i) > (compressing ? bounceTolerance : settled)) {
                enqueueAround(island.body(i), null, false);
            }
        }
    }

    private void enqueueAround(RigidBody body, @Nullable ContactConstraint except, boolean withIsland) {
        if (!body.isDynamic()) {
            return;
        }
        int seen = 0;
        for (ActivePair pair = awake.first(body);
                pair != null && seen < Tuning.MAX_NEIGHBOURS;
                pair = awake.next(body, pair)) {
            ContactConstraint c = pair.contact();
            if (c != null && c != except && !c.held) {
                seen++;
                enqueue(c);
            }
        }
        for (int joint = joints.firstMild(body); joint != NONE; joint = joints.mild.next(body, joint)) {
            if (joints.mild.setQueued(joint, true)) {
                queue.add(joint * KINDS + JOINT);
            }
        }
        if (withIsland && body.hardIsland != NONE) {
            enqueueIsland(body.hardIsland);
        }
    }

    /** The first half of a bounce: stops the points that touch from closing, without friction. */
    private long compress(ContactConstraint c, Entry entry) {
        if (!c.hit && c.restitution > 0 && c.load() == 0) {
            return 0;
        }
        long changed = 0;
        for (int i = 0; i < c.pointCount; i++) {
            if (entry.gaps[i] <= Tuning.CLOSED_GAP) {
                changed = Math.max(changed, ScalarKernel.solveRigidly(c, velocities.motion, entry.impulses, i, 0));
            }
        }
        return changed;
    }

    /** The second half: each body changes again by a part of what the first half did. Restitution is in two-thousandths. */
    private void expand(int restitution) {
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            RigidBody body = awake.bodies.get(member.body);
            velocities.push(body.at, part(velocities.get(body.at, velocity).subtract(member.velocity), restitution));
            velocities.push(
                    body.at + SPIN, part(velocities.get(body.at + SPIN, spin).subtract(member.spin), restitution));
            holdToCaps(body);
        }
        for (int i = 0; i < islands.size(); i++) {
            joints.hard.get(islands.get(i)).bounce(restitution);
            enqueueIsland(islands.get(i));
        }
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            entry.given = loadOf(entry) * (2000 + restitution) / 2000;
            Arrays.fill(entry.impulses, 0);
            if (entry.given != 0) {
                enqueue(contactOf(entry));
            }
        }
    }

    private static Vec3 part(Vec3 v, int restitution) {
        return v.set(
                Fixed.div(v.x * restitution, 2000),
                Fixed.div(v.y * restitution, 2000),
                Fixed.div(v.z * restitution, 2000));
    }

    private static long loadOf(Entry entry) {
        long[] impulses = entry.impulses;
        return entry.given + impulses[0] + impulses[1] + impulses[2] + impulses[3];
    }

    /** Stops what still closes, with friction. A point that will bounce, or hit fast later on, is left for its own impact. */
    private long settle(ContactConstraint c, Entry entry) {
        long[] motion = velocities.motion;
        long changed = 0;
        for (int i = 0; i < c.pointCount; i++) {
            boolean closed = entry.gaps[i] <= Tuning.CLOSED_GAP;
            long fast = closed ? c.bounceSpeed(c.load()) : c.fastSpeed(i);
            if (entry.impulses[i] != 0 || (closed && c.restitution == 0) || -c.speed(motion, i) <= fast) {
                changed = Math.max(
                        changed, ScalarKernel.solveRigidly(c, motion, entry.impulses, i, closed ? 0 : -entry.gaps[i]));
            }
        }
        long load = loadOf(entry);
        boolean rubs = (load | entry.impulses[FRICTION] | entry.impulses[FRICTION + 1] | entry.impulses[TWIST]) != 0;
        return rubs && c.hasFriction()
                ? Math.max(changed, ScalarKernel.solveFriction(c, motion, entry.impulses, load))
                : changed;
    }

    private void holdToCaps(RigidBody body) {
        if (body.isDynamic() && integrator.exceedsCaps(body)) {
            velocities.push(body.at, integrator.overCap(body, false).negate());
            velocities.push(body.at + SPIN, integrator.overCap(body, true).negate());
        }
    }

    private void finish(Listener listener) {
        for (int i = 0; i < entries.size(); i++) {
            ContactConstraint c = contactOf(entries.get(i));
            c.pushed |= loadOf(entries.get(i)) != 0;
            c.impactSlot = NONE;
            c.hit = false;
        }
        for (int i = 0; i < islands.size(); i++) {
            joints.hard.get(islands.get(i)).endImpact();
        }
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            RigidBody body = awake.bodies.get(member.body);
            body.impactSlot = NONE;
            velocities.get(body.at, velocity).subtract(member.velocity);
            velocities.get(body.at + SPIN, spin).subtract(member.spin);
            velocities.push(body.at, member.ahead.subtract(velocity));
            velocities.push(body.at + SPIN, member.ahead.set(spin).negate());
            if (!velocity.isZero() || !spin.isZero()) {
                velocities.add(body.at, velocity);
                velocities.add(body.at + SPIN, spin);
                listener.struck(body, velocity, spin);
            }
        }
    }
}
