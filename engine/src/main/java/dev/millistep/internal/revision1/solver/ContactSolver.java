package dev.millistep.internal.revision1.solver;

import dev.millistep.internal.math.IntList;
import dev.millistep.internal.parallel.ParallelFor;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Revision1Pairs;
import dev.millistep.internal.state.State;

/**
 * The contacts of one step, and the passes that a substep makes over them. The soft pass and the relaxing pass are
 * those of Erin Catto's soft step, as in Box2D and Box3D. Contacts may be added between any two passes.
 */
public final class ContactSolver {
    private static final int GRAIN = 48;

    public final Contacts contacts;
    public final Disturbances disturbances = new Disturbances();

    private final State state;
    private final ParallelFor crew;
    private final Settler settler;
    private final Bounces bounces;
    private final Holds holds;
    private final Stacks stacks;
    private final Settler.Pass firmPass = c -> c.armed ? 0 : c.solveFirmly();
    private final Settler.Pass relaxingPass = c -> c.armed ? 0 : c.relax();
    private final Settler.Pass idlePass = c -> 0;

    public ContactSolver(State state, Contacts contacts, ParallelFor crew) {
        this.state = state;
        this.crew = crew;
        this.contacts = contacts;
        settler = new Settler(contacts, disturbances, state.work);
        bounces = new Bounces(settler);
        holds = new Holds(contacts, settler, disturbances);
        stacks = new Stacks(contacts, state);
    }

    public void clear() {
        contacts.clear(state.host.workers);
        settler.clear();
        bounces.clear();
        stacks.clear();
        disturbances.clear();
    }

    /** Makes a contact for a pair, which {@link #givePoints} must follow. A static body is a mover with no reach. */
    public Contact add(int pair, Mover a, Mover b) {
        Contact c = contacts.add(pair, a, b);
        if (a.stackPasses > 1 && !b.isDynamic()) {
            c.stiffen(a.stackPasses);
        }
        stacks.add(c);
        if (state.revision1Pairs.isSpringy(pair)) {
            bounces.add(c);
        }
        return c;
    }

    /** Gives a contact as many points as its pair has, for a {@link ContactLoader} to fill. */
    public void givePoints(Contact c) {
        Pool<Point> points = contacts.colourOf(c.id).points;
        Point last = points.take();
        c.first = last;
        for (int i = state.revision1Pairs.get(c.pair, Revision1Pairs.POINT_COUNT); i > 1; i--) {
            last.next = points.take();
            last = last.next;
        }
        last.next = null;
        forgetPasses(c);
    }

    /** Takes a contact's points away, in the middle of a step. */
    public void dropPoints(Contact c) {
        c.first = null;
        c.friction.forget();
        c.invalidateWarmStart();
        forgetPasses(c);
    }

    private static void forgetPasses(Contact c) {
        c.pushed = false;
        c.strained = false;
        c.deep = false;
    }

    /** Call once the step's first contacts are loaded. Gives the bodies the impulses of the last step. */
    public void begin(Pool<? extends Mover> movers) {
        stacks.find(movers);
        for (int i = 0; i < Contacts.COLOURS; i++) {
            run(i, contacts.colours[i].warmStart);
        }
    }

    /** For a contact that has been loaded in the middle of a step. */
    public void loaded(Contact c) {
        c.invalidateWarmStart();
    }

    /** The pass before the move. Moves must be planned after it. */
    public void solve() {
        state.work.charge(8L * contacts.size());
        settler.refill();
        bounces.arm();
        runPass(false);
        settler.run(firmPass, 0, false);
    }

    /** For a contact that a sweep has just made. */
    public void strike(Contact c) {
        c.struck = true;
        bounces.armNew(c);
        settler.addNew(c);
    }

    /** Solves what sweeps have made, and holds back what would still go too far. */
    public void settle(boolean maySolve) {
        settler.run(maySolve ? firmPass : idlePass, 0, true);
        holds.apply();
    }

    /** The pass after the move. */
    public void relax() {
        settler.refill();
        runPass(true);
        stacks.relax(settler);
        settler.run(relaxingPass, 0, false);
    }

    /** Ends the substep. */
    public void bounce() {
        settler.forgetImpacts();
        settler.refill();
        bounces.bounce();
    }

    private void runPass(boolean relaxing) {
        for (int i = 0; i < Contacts.COLOURS; i++) {
            Colour colour = contacts.colours[i];
            if (colour.contacts.size() > 0) {
                run(i, relaxing ? colour.relax : colour.solve);
                queueUnsettled(colour);
            }
        }
    }

    private void run(int colour, ParallelFor.Job job) {
        int size = contacts.colours[colour].contacts.size();
        if (size > 0) {
            crew.run(job, size, colour == Contacts.OVERFLOW ? size : GRAIN);
        }
    }

    private void queueUnsettled(Colour colour) {
        IntList all = colour.unsettled[0];
        for (int worker = 1; worker < colour.unsettled.length; worker++) {
            all.takeAll(colour.unsettled[worker]);
        }
        if (colour.unsettled.length > 1) {
            all.sort();
        }
        for (int i = 0; i < all.size(); i++) {
            Contact c = colour.contacts.get(all.get(i));
            if (c.struck || c.strained) {
                settler.addAround(c);
            } else {
                settler.involve(c);
            }
        }
        all.clear();
    }
}
