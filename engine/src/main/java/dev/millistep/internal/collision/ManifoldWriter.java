package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;
import static dev.millistep.internal.math.Scales.lengthToPosition;
import static dev.millistep.internal.math.Scales.positionToLength;
import static dev.millistep.internal.solver.ContactRows.ROW_BITS;
import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Manifold;
import dev.millistep.internal.narrowphase.ManifoldBuilder;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.solver.ContactCache;
import dev.millistep.internal.solver.ContactRows;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/**
 * Finds a solid pair's normal and points and writes its manifold, passing the old points' impulses on to the nearest new ones.
 * One thread uses a writer at a time.
 */
public final class ManifoldWriter {
    /** A normal this near to a box's axis is that of its face, but for rounding. */
    private static final long ALONG_AXIS = ONE - 16;

    private final Manifolds manifolds;
    private final Bodies bodies;
    private final Colliders colliders;
    private final Globals globals;
    private final Characters characters;
    private final ContactCache cache;
    private final PairDistance distance;
    private final Seams seams;
    private final ManifoldBuilder builder = new ManifoldBuilder();
    private final InnerEdges innerEdges;
    private final Triangles triangles = new Triangles();
    private final Manifold found = new Manifold();
    private final Vec3 scratch = new Vec3();
    private final Vec3 old = new Vec3();
    private final Vec3 first = new Vec3();
    private final Vec3 second = new Vec3();
    private final long[] impulses = new long[Manifolds.MAX_POINTS];

    public ManifoldWriter(State state, ContactCache cache, PairDistance distance) {
        manifolds = state.manifolds;
        bodies = state.bodies;
        colliders = state.colliders;
        globals = state.globals;
        characters = state.characters;
        this.cache = cache;
        this.distance = distance;
        seams = new Seams(state, distance);
        innerEdges = new InnerEdges(state, distance, builder);
    }

    /**
     * Gives a pair the plane of the last measure. Returns whether it has points, which it does only within {@code near}. They
     * wait for {@link #write}.
     */
    public boolean find(ActivePair pair, long near) {
        long gap = distance.gap;
        Vec3 normal = distance.normal();
        if (gap > near) {
            return apart(pair, normal, gap);
        }
        boolean planar = globals.is(Globals.PLANAR);
        if (planar && Roots.length(normal.x, normal.y, 0) < Tuning.ACROSS_PLANE) {
            boolean level = Math.abs(normal.x) + Math.abs(normal.y) < Tuning.EXACTLY_ACROSS_PLANE;
            if (gap > (level ? -Tuning.TOUCH_GAP : 0)) {
                return apart(pair, normal, level ? Integer.MAX_VALUE : gap);
            }
            gap = distance.separation.measureInPlane(distance.a, distance.b);
        }
        long margin = Tuning.NEAR_GAP + 2 * colliders.outerRadius(pair.colliderA) / Tuning.TURN_DIVISOR;
        if (!distance.a.isSymmetric() || !distance.b.isSymmetric()) {
            builder.rocking = pair.approachInTick(normal);
        }
        builder.build(distance.a, distance.b, normal, gap, margin, found);
        if (innerEdges.correct(pair, margin, found)) {
            if (planar && Math.abs(found.normal.z) > ONE / 2) {
                builder.build(distance.a, distance.b, normal, gap, margin, found);
            }
        } else if (seams.correct(pair, found) && !(planar && Math.abs(seams.normal.z) > ONE / 2)) {
            builder.buildAlong(distance.a, distance.b, seams.normal, margin, found);
            if (found.count == 0) {
                return apart(pair, seams.normal, Separation.gapAlong(distance.a, distance.b, seams.normal));
            }
        }
        if (planar && found.normal.z != 0) {
            flattenIntoPlane();
        }
        pair.setPlane(found.normal, leastGap(), distance.time, distance.time);
        if (characters.size() != 0
                && (isTooSteep(pair.colliderA, found.normal.y, found.flat)
                        || isTooSteep(pair.colliderB, -found.normal.y, false))) {
            found.normal.y = 0;
            found.flat = false;
            stretchGaps();
        }
        return true;
    }

    /** A character that strides meets a steep slope or a step's edge as an upright wall, and so does not ride up it. */
    private boolean isTooSteep(int collider, long up, boolean onFace) {
        int row = characters.of(colliders.body(collider));
        return row != NONE
                && up > ONE >> 12
                && characters.is(row, Characters.STRIDING)
                && up < Math.min(Characters.NEARLY_LEVEL, characters.leastUp(row, onFace, colliders, collider));
    }

    private boolean apart(ActivePair pair, Vec3 normal, long gap) {
        pair.setPlane(normal, gap, distance.time, distance.time);
        return false;
    }

    private void flattenIntoPlane() {
        found.normal.z = 0;
        stretchGaps();
    }

    /** For a normal that has lost a component: makes it whole, and measures the gaps along it. */
    private void stretchGaps() {
        long inPlane = found.normal.normalize();
        for (int i = 0; i < found.count; i++) {
            found.gaps[i] = Fixed.mulDiv(found.gaps[i], ONE, inPlane);
        }
    }

    private long leastGap() {
        long least = Integer.MAX_VALUE;
        for (int i = 0; i < found.count; i++) {
            least = Math.min(least, found.gaps[i]);
        }
        return least;
    }

    /** Writes the points that were just found into the pair's manifold, which must have a row. */
    public void write(ActivePair pair) {
        int manifold = pair.manifold;
        Vec3 origin = distance.placerA.position;
        scratch.set(positionToLength(origin.x), positionToLength(origin.y), positionToLength(origin.z));
        scratch.setDifference(distance.a.centre, scratch);
        long farthest =
                2L * (pair.a.isStill() ? bodies.getLong(colliders.body(pair.colliderA), Bodies.REACH) : pair.a.reach);
        for (int i = 0; i < found.count; i++) {
            found.points[i].add(scratch).limitLength(farthest);
        }
        passOnImpulses(manifold);
        writeFrictionArm(manifold, farthest);
        for (int i = Math.max(found.count, manifolds.pointCount(manifold)) - 1; i >= 0; i--) {
            boolean used = i < found.count;
            manifolds.setInts(manifold, Manifolds.ARMS + 3 * i, used ? found.points[i] : scratch.clear());
            manifolds.setLong(
                    manifold, Manifolds.GAPS + 2 * i, used ? lengthToPosition(Fixed.saturate(found.gaps[i])) : 0);
            manifolds.set(manifold, Manifolds.IMPULSES + i, Fixed.saturate(impulses[i]));
            impulses[i] = 0;
        }
        manifolds.set(manifold, Manifolds.POINT_COUNT, found.count);
        manifolds.set(manifold, Manifolds.FLAT, found.flat ? 1 : 0);
        manifolds.setInts(manifold, Manifolds.NORMAL, found.normal);
        scratch.setDifference(origin, distance.placerB.position);
        scratch.set(
                Fixed.saturate(positionToLength(scratch.x)),
                Fixed.saturate(positionToLength(scratch.y)),
                Fixed.saturate(positionToLength(scratch.z)));
        manifolds.setInts(manifold, Manifolds.APART, scratch);
        manifolds.setRotation(manifold, Manifolds.ROTATION_A, distance.placerA.rotation);
        manifolds.setRotation(manifold, Manifolds.ROTATION_B, distance.placerB.rotation);
        writeAllowances(pair);
        pair.mark(distance.time);
        cache.forget(manifold);
    }

    /** Nothing passes on across a large change of the normal. */
    private void passOnImpulses(int manifold) {
        long cosine = manifolds.getInts(manifold, Manifolds.NORMAL, old).along(found.normal);
        if (cosine < ONE / 2) {
            manifolds.setInts(manifold, Manifolds.FRICTION, scratch.clear());
            manifolds.setInts(manifold, Manifolds.ROLLING, scratch);
            manifolds.set(manifold, Manifolds.MEAN_LOAD, 0);
            return;
        }
        if (cosine < Tuning.SAME_TANGENTS || (old.y ^ found.normal.y) < 0) {
            turnFriction(manifold);
        }
        for (int i = manifolds.pointCount(manifold) - 1; i >= 0; i--) {
            int impulse = manifolds.get(manifold, Manifolds.IMPULSES + i);
            if (impulse != 0) {
                impulses[nearest(manifolds.getInts(manifold, Manifolds.ARMS + 3 * i, old))] += impulse;
            }
        }
    }

    /** Takes friction from the tangents of the normal in {@link #old} to those of the new one. */
    private void turnFriction(int manifold) {
        long along1 = manifolds.get(manifold, Manifolds.FRICTION);
        long along2 = manifolds.get(manifold, Manifolds.FRICTION + 1);
        if ((along1 | along2) == 0) {
            return;
        }
        boolean planar = globals.is(Globals.PLANAR);
        ContactRows.tangents(old.scaleByPowerOfTwo(ROW_BITS - UNIT_BITS), planar, first, second);
        old.set(
                along1 * first.x + along2 * second.x,
                along1 * first.y + along2 * second.y,
                along1 * first.z + along2 * second.z);
        old.scaleByPowerOfTwo(-ROW_BITS);
        ContactRows.tangents(scratch.set(found.normal).scaleByPowerOfTwo(ROW_BITS - UNIT_BITS), planar, first, second);
        manifolds.set(manifold, Manifolds.FRICTION, Fixed.saturate(Fixed.shift(old.dot(first), ROW_BITS)));
        manifolds.set(manifold, Manifolds.FRICTION + 1, Fixed.saturate(Fixed.shift(old.dot(second), ROW_BITS)));
    }

    private int nearest(Vec3 arm) {
        int nearest = 0;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < found.count && found.count > 1; i++) {
            long apart = scratch.setDifference(found.points[i], arm).lengthBound();
            if (apart < least) {
                least = apart;
                nearest = i;
            }
        }
        return nearest;
    }

    /** Friction acts at the middle of the points that bear a load or are as good as level with the lowest. */
    private void writeFrictionArm(int manifold, long farthest) {
        if (found.count == 1) {
            manifolds.setInts(manifold, Manifolds.FRICTION_ARM, found.points[0]);
            manifolds.set(manifold, Manifolds.TWIST_RADIUS, 0);
            return;
        }
        long lowest = leastGap();
        long weights = 0;
        first.clear();
        for (int i = 0; i < found.count; i++) {
            long weight = weight(i, lowest);
            Vec3 point = found.points[i];
            first.set(first.x + point.x * weight, first.y + point.y * weight, first.z + point.z * weight);
            weights += weight;
        }
        first.set(first.x / weights, first.y / weights, first.z / weights);
        long radius = 0;
        for (int i = 0; i < found.count; i++) {
            radius += scratch.setDifference(found.points[i], first).length() * weight(i, lowest);
        }
        manifolds.setInts(manifold, Manifolds.FRICTION_ARM, first);
        manifolds.set(manifold, Manifolds.TWIST_RADIUS, (int) Math.min(farthest, radius / weights));
    }

    private long weight(int point, long lowest) {
        long height = Fixed.clamp(distance.a.innerRadius() / 8, 1, Tuning.NEAR_GAP);
        return impulses[point] != 0
                ? height
                : Fixed.max(0, height - (Math.min(found.gaps[point], Integer.MAX_VALUE) - lowest));
    }

    /** How far the pair may drift before its points are found again, as in Box3D's contact recycling. */
    private void writeAllowances(ActivePair pair) {
        long drift = Math.min(Tuning.MAX_DRIFT, distance.a.innerRadius() / Tuning.DRIFT_DIVISOR);
        manifolds.set(pair.manifold, Manifolds.WOBBLE_LEFT, (int) drift);
        manifolds.set(pair.manifold, Manifolds.SLIDE_LEFT, (int) Math.max(drift, slideOverFace(pair)));
    }

    /** How far A can slide over a face of a static box or triangle before any of it is past an edge, or 0. */
    private long slideOverFace(ActivePair pair) {
        Solid box = distance.b;
        if (!found.flat
                || (box.kind != Solid.BOX && box.kind != Solid.TRIANGLE)
                || bodies.type(colliders.body(pair.colliderB)) != Bodies.STATIC) {
            return 0;
        }
        if (box.kind == Solid.TRIANGLE) {
            return slideOverTriangle(distance.a, box);
        }
        box.axes.toLocal(found.normal, first);
        box.axes.toLocal(scratch.setDifference(distance.a.centre, box.centre), scratch);
        long room = Tuning.MAX_FACE_SLIDE;
        for (int axis = 0; axis < 3; axis++) {
            if (Math.abs(first.get(axis)) < ALONG_AXIS) {
                room = Math.min(
                        room, box.half.get(axis) - Math.abs(scratch.get(axis)) - colliders.outerRadius(pair.colliderA));
            }
        }
        return Math.max(0, room);
    }

    /** A ball touches only under its centre. */
    private long slideOverTriangle(Solid solid, Solid triangle) {
        Vec3 foot = scratch.setDifference(solid.centre, triangle.centre).flatten(triangle.axes.y);
        if (Math.abs(found.normal.along(triangle.axes.y)) < ALONG_AXIS || !triangles.isOver(triangle, foot)) {
            return 0;
        }
        long room = triangles.fromEdges(triangle, foot, first) - (solid.kind == Solid.BALL ? 0 : solid.outerRadius());
        return Fixed.clamp(room, 0, Tuning.MAX_FACE_SLIDE);
    }
}
