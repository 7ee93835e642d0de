package dev.millistep.internal.linkage;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.Integrator;
import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.body.Turning;
import dev.millistep.internal.body.Velocities;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import dev.millistep.internal.solver.ContactConstraint;
import dev.millistep.internal.solver.ContactSolver;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Joints;
import dev.millistep.internal.state.State;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Gathers hard islands, and gathers them again as contacts come and go. One starts from a body that has been judged hard, and takes
 * in its linkage, and then <em>guests</em>: the bodies that contacts reach from there, as far as that stays cheap to factor. Contacts
 * to what lies beyond stay with the kernels.
 */
public final class HardIslands {
    /** How far contacts are followed, from the most to the least that is tried. */
    private enum Reach {
        ALL,
        NEIGHBOURS,
        STILL,
        NOTHING
    }

    private final Joints table;
    private final AwakeSet awake;
    private final ContactSolver solver;
    private final Linkages linkages;
    private final Pool<HardIsland> islands;
    private final Pool<Member> members;
    private final Pool<Link> links;
    private final Member still;
    private final LineSearch search = new LineSearch();

    /** By a body's place, that of its member. An entry counts only if that member points back. */
    private int[] memberAt = new int[0];

    /** The places of hard bodies that may have no island, and of the islands that are disturbed or spare. */
    private final IntList seeds = new IntList();

    private final IntList disturbed = new IntList();
    private final IntList spare = new IntList();
    private int round;

    /** How many guests of the island that is being planned are not hard themselves. */
    private int softGuests;

    HardIslands(State state, Velocities velocities, AwakeSet awake, ContactSolver solver, Linkages linkages) {
        table = state.joints;
        this.awake = awake;
        this.solver = solver;
        this.linkages = linkages;
        Work work = state.work;
        Globals globals = state.globals;
        Member none = new Member(velocities, awake.still, globals);
        still = none;
        Gauge gauge = new Gauge();
        Steadier steadier = new Steadier(gauge);
        Turning turning = new Turning();

        Assembly lone = new Assembly(work, turning, search, globals);
        ActiveJoint noJoint = new ActiveJoint(linkages.world);
        long[] fractions = new long[Row.FRACTIONS];
        members = new Pool<>(() -> new Member(velocities, awake.still, globals), work, Member.BYTES);
        links = new Pool<>(() -> new Link(work, gauge, steadier, none, noJoint), work, Link.BYTES);
        Supplier<HeldContact> contacts = () -> new HeldContact(work, velocities, none, fractions);
        islands = new Pool<>(
                () -> new HardIsland(
                        new Assembly(work, turning, search, globals),
                        lone,
                        new Pool<>(contacts, work, HeldContact.BYTES)),
                work,
                HardIsland.BYTES);
    }

    void clear() {
        islands.clear();
        members.clear();
        links.clear();
        seeds.clear();
        disturbed.clear();
        spare.clear();
        round = 0;
        search.beginStep();
    }

    /** Has a linkage solved exactly for the rest of the step. */
    void add(Linkage linkage) {
        for (int i = 0; i < linkage.joints.size(); i++) {
            Link link = links.take();
            link.open(linkage.joints.get(i), table);
            linkage.links.add(link);
        }
        for (int i = 0; i < linkage.ends.size(); i++) {
            add(linkage.ends.get(i).body);
        }
    }

    /** The same for a body with no joint. */
    public void add(RigidBody body) {
        body.hard = true;
        seeds.add(body.index);
    }

    /** Call when a body gains or loses a contact, or one of them gets new points. */
    public void disturb(RigidBody body) {
        if (body.hardIsland != NONE && !islands.get(body.hardIsland).disturbed) {
            islands.get(body.hardIsland).disturbed = true;
            disturbed.add(body.hardIsland);
        }
    }

    public HardIsland get(int place) {
        return islands.get(place);
    }

    /** Brings the islands up to date. Never call it between a substep's warm start and its first pass, or during an impact. */
    public void refresh() {
        if (seeds.isEmpty() && disturbed.isEmpty()) {
            return;
        }
        round++;
        for (int i = 0; i < disturbed.size(); i++) {
            dissolve(disturbed.get(i));
        }
        disturbed.clear();
        for (int i = 0; i < seeds.size(); i++) {
            RigidBody seed = awake.bodies.get(seeds.get(i));
            if (seed.hardIsland == NONE) {
                gather(seed);
            }
        }
        seeds.clear();
    }

    private void dissolve(int place) {
        HardIsland island = islands.get(place);
        for (int i = 0; i < island.contacts.size(); i++) {
            solver.release(island.contacts.get(i).contact());
        }
        empty(island);
        island.round = NONE;
        spare.add(place);
    }

    private void empty(HardIsland island) {
        for (int i = 0; i < island.size(); i++) {
            RigidBody body = island.body(i);
            body.hardIsland = NONE;
            body.borne = false;
            if (body.hard) {
                seeds.add(body.index);
            }
        }
        island.whole.clear();
        island.contacts.clear();
    }

    private void gather(RigidBody seed) {
        int place = spare.isEmpty() ? islands.size() : spare.removeLast();
        HardIsland island = place == islands.size() ? islands.take() : islands.get(place);
        island.whole.clear();
        island.contacts.clear();
        island.round = round;
        island.disturbed = false;
        island.struck = false;
        island.queued = false;
        island.atOnce =
                plan(place, seed, Reach.ALL) || plan(place, seed, Reach.NEIGHBOURS) || plan(place, seed, Reach.STILL);
        if (!island.atOnce) {
            plan(place, seed, Reach.NOTHING);
        }
        for (int i = 0; i < island.contacts.size(); i++) {
            solver.hold(island.contacts.get(i).contact());
        }
        for (int i = 0; i < island.size() && island.atOnce; i++) {
            island.body(i).stopSeparating();
        }
        island.weigh();
    }

    /** Fills an island, and returns whether it is cheap enough to solve at once. */
    private boolean plan(int place, RigidBody seed, Reach reach) {
        HardIsland island = islands.get(place);
        empty(island);
        admit(place, seed);
        softGuests = 0;
        int hosts = island.size();
        long joints = island.whole.links.size();
        for (int i = 0; i < (reach == Reach.ALL ? island.size() : reach == Reach.NEIGHBOURS ? hosts : 0); i++) {
            invite(
                    place,
                    island.body(i),
                    hosts + JointTuning.MOST_GUESTS,
                    joints > 0 ? JointTuning.MOST_GUESTS : JointTuning.MOST_SOFT_GUESTS);
        }
        if (reach == Reach.NOTHING) {
            return false;
        }
        for (int i = 0; i < island.size(); i++) {
            addContacts(place, island.body(i), reach == Reach.ALL || i < hosts ? island.size() : hosts);
        }
        long forLoops = Math.max(
                JointTuning.PRODUCTS_PER_JOINT * joints, Math.min(joints * joints / 8, JointTuning.MOST_NET_PRODUCTS));
        return island.whole.plan(
                (long) JointTuning.PRODUCTS_PER_BODY * island.size() + (joints > hosts ? forLoops : 0));
    }

    /** Brings in a body, with all of its linkage if that is hard. */
    private void admit(int place, RigidBody body) {
        Linkage linkage = linkages.hardOf(body);
        if (linkage == null) {
            enrol(place, body);
            return;
        }
        for (int i = 0; i < linkage.ends.size(); i++) {
            enrol(place, linkage.ends.get(i).body);
        }
        for (int i = 0; i < linkage.links.size(); i++) {
            Link link = linkage.links.get(i);
            link.join(memberOf(link.joint.a.body), memberOf(link.joint.b.body));
            islands.get(place).whole.add(link);
        }
    }

    private void enrol(int place, RigidBody body) {
        Member member = memberOf(body);
        member.blocks = 0;
        member.overspin = 0;
        member.place = islands.get(place).size();
        body.hardIsland = place;
        islands.get(place).whole.members.add(member);
    }

    /** An island that was gathered in this round keeps its bodies, so that two cannot take from each other for ever. */
    private void invite(int place, RigidBody body, int room, int softRoom) {
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            RigidBody other = pair.other(body);
            if (pair.contact() == null || !other.isDynamic() || other.hardIsland == place) {
                continue;
            }
            Linkage linkage = linkages.hardOf(other);
            boolean taken = other.hardIsland != NONE && islands.get(other.hardIsland).round == round;
            if (!taken
                    && (other.hard || softGuests < softRoom)
                    && islands.get(place).size() + (linkage == null ? 1 : linkage.ends.size()) <= room) {
                if (other.hardIsland != NONE) {
                    dissolve(other.hardIsland);
                }
                softGuests += other.hard ? 0 : 1;
                admit(place, other);
            }
        }
    }

    /** Adds those of which a body is A, and whose B is not dynamic or is among the island's first so many. */
    private void addContacts(int place, RigidBody body, int among) {
        HardIsland island = islands.get(place);
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            ContactConstraint contact = pair.contact();
            RigidBody other = pair.b;
            if (contact != null
                    && pair.a == body
                    && (!other.isDynamic() || (other.hardIsland == place && memberOf(other).place < among))) {
                HeldContact held = island.contacts.take();
                held.open(contact);
                held.join(memberOf(body), memberOf(other));
                island.whole.blocks.add(held);
            }
        }
    }

    /** A body that nothing can push has one member for all the islands that it meets. */
    private Member memberOf(RigidBody body) {
        if (!body.moves) {
            return still;
        }
        if (body.index >= memberAt.length) {
            memberAt = Arrays.copyOf(memberAt, 2 * body.index + 16);
        }
        int place = memberAt[body.index];
        if (place < members.size() && members.get(place).body == body) {
            return members.get(place);
        }
        memberAt[body.index] = members.size();
        Member member = members.take();
        search.addBody();
        member.body = body;
        member.overspin = 0;
        member.takeMotion();
        return member;
    }

    void push() {
        for (int i = 0; i < islands.size(); i++) {
            if (islands.get(i).round != NONE) {
                islands.get(i).push();
            }
        }
    }

    /** Call between the planning of moves and the sweep. */
    public void endSeparating() {
        for (int i = 0; i < islands.size(); i++) {
            if (islands.get(i).round != NONE) {
                islands.get(i).endSeparating();
            }
        }
    }

    void relax(int moves, Integrator integrator) {
        refresh();
        for (int i = 0; i < islands.size(); i++) {
            if (islands.get(i).round != NONE) {
                islands.get(i).relax(moves, integrator);
            }
        }
    }

    void finish() {
        for (int i = 0; i < links.size(); i++) {
            links.get(i).store(table);
        }
    }
}
