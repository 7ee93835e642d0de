package dev.millistep.internal.step;

import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.linkage.HardIslands;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.math.Wide;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/**
 * Decides how stiff each island is. Dividing a substep into twice as many parts makes its contacts four times as stiff for
 * twice the cost, so an island gets as many parts as its loads call for, and one that bears little pays nothing.
 *
 * <p>Three <em>strains</em> are measured, each 1 where a plain substep stops being enough: how far a contact sinks, how near a
 * column is to buckling, and how near a whole wall is. Loads are smoothed, and an island softens again only with room to
 * spare, so that its stiffness changes slowly.
 */
final class Stiffness {
    /** A strain of 1. */
    private static final int FULL = 1 << 8;

    /** Past what the stiffest island can meet. */
    private static final long MAX_STRAIN = (long) FULL << (2 * Bodies.MAX_STIFFNESS);

    private final Manifolds manifolds;
    private final Globals globals;
    private final AwakeSet awake;
    private final Islands islands;
    private final Pool<StrainTally> tallies;
    private final Vec3 push = new Vec3();
    private final Vec3 normal = new Vec3();

    Stiffness(State state, AwakeSet awake, Islands islands) {
        manifolds = state.manifolds;
        globals = state.globals;
        this.awake = awake;
        this.islands = islands;
        tallies = new Pool<>(StrainTally::new, state.work, StrainTally.BYTES);
    }

    void clear() {
        tallies.clear();
    }

    /** Bodies come in order. */
    void add(RigidBody body) {
        tallies.take().reset(body);
    }

    /** Sets each dynamic body's stiffness, once every contact has been measured. Returns whether any has changed. */
    boolean decide(Tiers tiers, HardIslands hard) {
        int count = awake.bodies.size();
        findPiers();
        for (int i = 0; i < count; i++) {
            if (islands.root(i) != i) {
                tallies.get(islands.root(i)).add(tallies.get(i));
            }
        }
        for (int i = 0; i < count; i++) {
            if (islands.root(i) == i) {
                choose(tallies.get(i), i);
            }
        }
        boolean changed = false;
        tiers.clear();
        for (int i = 0; i < count; i++) {
            int stiffness = tallies.get(islands.root(i)).stiffness;
            if (tallies.get(islands.root(i)).strained) {
                strain(awake.bodies.get(i), tallies.get(islands.root(i)).jointed, hard);
            }
            if ((stiffness | tallies.get(i).ownStiffness) != 0) {
                changed |= stiffness != tallies.get(i).ownStiffness;
                awake.bodies.get(i).stiffness = stiffness;
                tiers.add(awake.bodies.get(i));
            }
        }
        return changed;
    }

    private void findPiers() {
        for (int i = 0; i < awake.bodies.size(); i++) {
            StrainTally tally = tallies.get(i);
            if (tally.column > 0 && Math.max(tally.bearing, tallies.get(tally.partner).bearing) > 2) {
                tally.pier = tally.column;
                tally.column = 0;
            }
        }
    }

    /** Among joints, the linkages take in the other bodies as their guests. */
    private static void strain(RigidBody body, boolean amongJoints, HardIslands hard) {
        body.strained = true;
        if (!amongJoints) {
            hard.add(body);
        }
    }

    /** Returns the load. That is an impulse for each substep, and also about how far it sinks its contact, as a position. */
    long measure(ActivePair pair, int thickness) {
        StrainTally tally = tallies.get(pair.a.index);
        tally.contacts++;
        boolean shared = pair.b.isDynamic();
        long mean = manifolds.get(pair.manifold, Manifolds.MEAN_LOAD);
        long load = Math.max(Math.max(mean, manifolds.load(pair.manifold) / 2), expectedLoad(pair));
        boolean onFace = manifolds.pointCount(pair.manifold) >= Tuning.FACE_POINTS;
        tally.supports += shared ? 0 : 1;
        long drift = shared ? pair.slideRate() + pair.wobbleRate() : 0;
        if (drift > thickness / Tuning.RESTLESS_DIVISOR) {
            tally.restless++;
            tally.tumbling += !onFace && drift > pair.a.reach / Tuning.TUMBLING_DIVISOR ? 1 : 0;
        }
        if (shared
                && Math.max(pair.a.mass, pair.b.mass) / Tuning.HARD_MASS_RATIO >= Math.min(pair.a.mass, pair.b.mass)) {
            tally.ram = Math.max(tally.ram, ramming(pair, thickness));
        }
        if (onFace && shared && !pair.wasTouching) {
            tally.laid++;
        } else if (load == 0) {
            return 0;
        }
        if (shared) {
            tally.bearing += onFace ? 1 : 2;
            tallies.get(pair.b.index).bearing += onFace ? 1 : 2;
        }
        long allowed = allowedSink(thickness);
        if (2 * load > allowed) {
            tally.sink = Math.max(tally.sink, Math.min(MAX_STRAIN, load * FULL / allowed));
        }
        if (onFace) {
            tally.weight = pair.a.weight;
            tally.faceLoad += shared ? mean / 2 : mean;
            tally.rise += manifolds.load(pair.manifold) - mean;
            tally.thinnest = Math.min(tally.thinnest, thickness);
            if (shared) {
                tally.faces++;
                long strain = buckling(load, tally.weight, thickness) / Tuning.COLUMN_STRAIN;
                if (strain > tally.column) {
                    tally.column = strain;
                    tally.partner = pair.b.index;
                }
            }
        }
        return load;
    }

    private static long allowedSink(int thickness) {
        return Math.min(Tuning.MAX_SINK, lengthToPosition(thickness) / Tuning.SINK_DIVISOR);
    }

    private long ramming(ActivePair pair, int thickness) {
        RigidBody heavy = pair.a.mass > pair.b.mass ? pair.a : pair.b;
        long speed =
                push.set(heavy.rateX, heavy.rateY, heavy.rateZ).along(pair.normal(normal)) * (heavy == pair.a ? -1 : 1);
        long ratio = Math.min(MAX_STRAIN, heavy.mass / pair.other(heavy).mass);
        return Math.max(0, speed) * ratio * (FULL / 2) / allowedSink(thickness);
    }

    /** A body that has only just been laid on a lighter one must not sink before its load is known. */
    private long expectedLoad(ActivePair pair) {
        if (pair.wasTouching || (pair.b.isDynamic() && pair.a.mass == pair.b.mass)) {
            return 0;
        }
        boolean ofA = pair.a.mass > pair.b.mass;
        long pressing = globals.rate().perSubstep(Wide.along((ofA ? pair.a : pair.b).push(push), pair.normal(normal)))
                * (ofA ? -1 : 1);
        long lighter = pair.b.isDynamic() ? Math.min(pair.a.mass, pair.b.mass) : pair.a.mass;
        return Math.min(Integer.MAX_VALUE, Math.max(0, pressing) * Math.max(pair.a.mass, pair.b.mass) / lighter);
    }

    /** Euler's measure for a contact between two bodies of a column, whose load is twice the weight of those that it carries. */
    private static long buckling(long load, long weight, long thickness) {
        if (load <= 2 * weight || weight == 0) {
            return 0;
        }
        long carried = Math.min(1L << 12, 8 * load / weight);
        return Math.min(
                MAX_STRAIN * Tuning.WALL_STRAIN,
                carried * carried * Math.min(load, Integer.MAX_VALUE) / lengthToPosition(thickness));
    }

    /** Joints are solved once in a substep, so their islands cannot be divided. Nor need one that is solved exactly. */
    private void choose(StrainTally island, int root) {
        int bodies = islands.size(root);
        if (island.contacts == 0) {
            island.stiffness = 0;
            return;
        }
        if (2 * island.laid > bodies && island.supports > 0) {
            // A stack that has just been built must not sag before its loads are known.
            long load = 2 * island.weight * bodies / island.supports * bodies / island.contacts;
            island.column =
                    Math.max(island.column, buckling(load, island.weight, island.thinnest) / Tuning.COLUMN_STRAIN);
        }
        // In a heap, where few faces meet, nothing stands free to buckle.
        if (island.pier > island.column && island.faces * Tuning.CONTACTS_PER_FACE > island.contacts) {
            island.column = Math.max(island.column, Math.min(island.pier, bondedStrain(island, root)));
        }
        // A wall's bodies carry half of its height on average.
        long wall = bodies == 1
                ? 0
                : buckling(4 * island.faceLoad / bodies, island.weight, island.thinnest) / Tuning.WALL_STRAIN;
        int margin = island.rise > island.faceLoad / 2 ? Tuning.RISING_MARGIN : Tuning.SOFTENING_MARGIN;
        long buckling = withSafety(Math.max(wall, Math.max(island.column, island.pier)));
        // Bodies that lean on each other and on the ground are slow to solve exactly, so they must sink more.
        long sink = island.contacts > bodies + 1 ? island.sink / Tuning.HARD_STRAIN : island.sink;
        island.strained = bodies <= Tuning.MOST_HARD_BODIES
                && (island.jointed
                        ? buckling > FULL
                        : Math.max(buckling, Math.max(sink, island.contacts > 1 ? island.ram : 0))
                                                * (island.wasHard ? margin : 1)
                                        > Tuning.HARD_STRAIN * FULL
                                && isOrderly(island)
                                && isSparse(root));
        if (island.jointed || island.strained || isTumbling(island, bodies)) {
            island.stiffness = 0;
            return;
        }
        island.stiffness = (int) Fixed.clamp(island.stiffness, needed(island, wall, 1), needed(island, wall, margin));
    }

    /**
     * The column strain at the foot of whole brickwork as tall as the island. A contact that bears more than that, as beside a hole in a
     * wall, gathers its load from the sides and not from a taller column, and what it gathers from also braces it.
     */
    private long bondedStrain(StrainTally island, int root) {
        RigidBody first = awake.bodies.get(root);
        first.push(normal).normalize();
        long lowest = 0;
        long highest = 0;
        int place = root;
        do {
            long depth = Wide.along(push.setDifference(awake.bodies.get(place).start, first.start), normal);
            lowest = Math.min(lowest, depth);
            highest = Math.max(highest, depth);
            place = islands.next(place);
        } while (place != root);
        long courses = Math.min(islands.size(root), 1 + (highest - lowest) / lengthToPosition(2L * island.thinnest));
        return buckling(island.weight * courses * Tuning.BOND_QUARTERS / 4, island.weight, island.thinnest)
                / Tuning.COLUMN_STRAIN;
    }

    /** The loads in a heap that is collapsing are those of knocks, and are gone before it could sink under them. */
    private static boolean isTumbling(StrainTally island, int bodies) {
        return bodies >= Tuning.TUMBLING_BODIES && 2 * island.tumbling > island.contacts - island.supports;
    }

    /** Whether it is a stack, perhaps with something landing on it. A tumbling heap would be factored anew at every impact. */
    private static boolean isOrderly(StrainTally island) {
        return island.supports > 0 && island.restless <= 1 + island.contacts / Tuning.CONTACTS_PER_RESTLESS;
    }

    /** Whether few more bodies touch each other than would in a tree, which makes an exact solve cheap. */
    private boolean isSparse(int root) {
        int neighbours = 0;
        int place = root;
        do {
            RigidBody body = awake.bodies.get(place);
            for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
                RigidBody other = pair.other(body);
                if (pair.manifold != NONE
                        && other.index > place
                        && other.isDynamic()
                        && tallies.get(other.index).countedBy != place) {
                    tallies.get(other.index).countedBy = place;
                    neighbours++;
                }
            }
            place = islands.next(place);
        } while (place != root);
        return neighbours <= islands.size(root) + islands.size(root) / Tuning.BODIES_PER_LOOP + Tuning.SPARE_LOOPS;
    }

    private static int needed(StrainTally island, long wall, int margin) {
        return Math.max(
                needed(withSafety(wall) * margin, island.contacts, Tuning.WALL_BUDGET),
                Math.max(
                        needed(
                                Math.max(island.sink, withSafety(island.pier)) * margin,
                                island.contacts,
                                Tuning.SINK_BUDGET),
                        needed(withSafety(island.column) * margin, island.contacts, Tuning.COLUMN_BUDGET)));
    }

    /** What must be stiffened against buckling gets room to spare, since it sways and sags for long when near its limit. */
    private static long withSafety(long strain) {
        return strain > FULL ? strain * Tuning.BUCKLING_SAFETY : strain;
    }

    private static int needed(long strain, long contacts, int budget) {
        int stiffness = 0;
        while (stiffness < Bodies.MAX_STIFFNESS
                && strain > (long) FULL << (2 * stiffness)
                && contacts << (stiffness + 1) <= budget) {
            stiffness++;
        }
        return stiffness;
    }
}
