package dev.millistep.internal.collision;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.narrowphase.Faces;
import dev.millistep.internal.narrowphase.Manifold;
import dev.millistep.internal.narrowphase.ManifoldBuilder;
import dev.millistep.internal.narrowphase.Separation;
import dev.millistep.internal.physics.Tuning;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Geometries;
import dev.millistep.internal.state.State;

/**
 * Makes triangles, hulls and boxes that join act as one surface. {@link Seams} does the same where all are boxes.
 *
 * <p>Each pair sees one convex piece, and so sees edges that the whole does not have. A normal is <em>covered</em> if a
 * neighbouring piece reaches farther along it than B does, since A would then have met that piece first. A covered normal gives
 * way to one that invents no overlap: along it, A is no deeper in B than it truly is in some neighbour. It looks only at where
 * pieces lie, so it needs no welded mesh and works across colliders.
 */
final class InnerEdges {
    private static final long NO_GAP = Long.MIN_VALUE / 2;

    /** A neighbour that reaches farther by less than this does so by rounding. */
    private static final long ROUNDING = LENGTH_UNIT / 50;

    private static final long SAME_DIRECTION = ONE - 4;

    private final Geometries geometries;
    private final PairDistance distance;
    private final ManifoldBuilder builder;
    private final Neighbours neighbours;
    private final Separation separation = new Separation();
    private final Faces faces = new Faces();
    private final Solid nudged = new Solid();
    private final Vec3 point = new Vec3();
    private final Vec3 given = new Vec3();
    private final Vec3 axis = new Vec3();

    /** The best face that no piece rises above, and the best of any sort, with their gaps. */
    private final Vec3 open = new Vec3();

    private final Vec3 closest = new Vec3();
    private long openGap;
    private long closestGap;

    /** The least gap between A and B or a neighbour that has been measured so far, and its normal. */
    private long leastGap;

    private final Vec3 leastNormal = new Vec3();
    private int measured;

    /** How far from a contact point to look for edges and neighbours. */
    private long reach;

    InnerEdges(State state, PairDistance distance, ManifoldBuilder builder) {
        geometries = state.geometries;
        this.distance = distance;
        this.builder = builder;
        neighbours = new Neighbours(state);
    }

    /** Judges the manifold of the last measure, and builds it again if its normal is covered. Returns whether it did. */
    boolean correct(ActivePair pair, long margin, Manifold manifold) {
        Solid a = distance.a;
        Solid b = distance.b;
        if (geometries.size() == 0 || b.kind < Solid.BOX || !neighbours.mayExist(pair)) {
            return false;
        }
        reach = Fixed.clamp(a.innerRadius() / Tuning.EDGE_REACH_DIVISOR, Tuning.FLUSH_GAP, Tuning.MAX_EDGE_REACH);
        given.set(manifold.normal);
        // A manifold also counts as flat if its normal is that of a face of A which is nearly level with B's.
        boolean onFace =
                manifold.flat && Faces.normal(b, faces.along(b, given), axis).along(given) > SAME_DIRECTION;
        if ((onFace && !isAtAnEdge(manifold)) || !findCover(pair, manifold)) {
            return false;
        }
        leastGap = distance.gap;
        leastNormal.set(given);
        measured = 0;
        chooseFaces();
        if (inventsNoOverlap(openGap)) {
            return rebuild(open, openGap, margin, manifold);
        }
        if (onFace) {
            return false;
        }
        if (inventsNoOverlap(closestGap)) {
            return rebuild(closest, closestGap, margin, manifold);
        }
        // A long body may be sunk a little at its far end, where no neighbour is. The points on B keep their own gaps.
        if (a.kind != Solid.BALL && openGap >= leastGap - Tuning.FLUSH_GAP - reach) {
            rebuildOver(open, margin, manifold);
            manifold.normal.set(open);
            return true;
        }
        return correctWithoutAFace(margin, manifold);
    }

    /** A rests on an edge or a corner of a neighbour, or lies deep in the surface. All neighbours have been measured. */
    private boolean correctWithoutAFace(long margin, Manifold manifold) {
        Solid a = distance.a;
        Solid b = distance.b;
        // Further on, the way out of B that an edge of A would take is the shortest.
        nudged.set(a).centre.addAlong(given, -reach - Math.max(0, distance.gap));
        separation.measure(nudged, b);
        axis.set(separation.normal);
        distance.measures += Costs.measuresOf(a, b);
        if (!isCovered(axis) && inventsNoOverlap(Separation.gapAlong(a, b, axis))) {
            return rebuild(axis, Separation.gapAlong(a, b, axis), margin, manifold);
        }
        if (leastGap < distance.gap && leastNormal.along(given) > Tuning.STAND_IN_NORMAL) {
            manifold.normal.set(leastNormal);
            return true;
        }
        if (b.kind != Solid.TRIANGLE) {
            return false;
        }
        Faces.normal(b, faces.along(b, axis.setDifference(a.centre, b.centre)), axis);
        if (distance.gap > -reach && axis.along(leastNormal) < Tuning.STAND_IN_NORMAL) {
            return false;
        }
        rebuildOver(axis, margin, manifold);
        return true;
    }

    /** Takes the points of A that are over B along a normal. If there are none, the manifold stays as it was. */
    private void rebuildOver(Vec3 normal, long margin, Manifold manifold) {
        builder.buildAlong(distance.a, distance.b, normal, margin, manifold);
        if (manifold.count == 0) {
            builder.build(distance.a, distance.b, given, distance.gap, margin, manifold);
        }
        manifold.flat = false;
    }

    private boolean rebuild(Vec3 normal, long gap, long margin, Manifold manifold) {
        builder.build(distance.a, distance.b, normal, gap, margin, manifold);
        return true;
    }

    /** Writes one of a manifold's points as it lies on B, relative to B's centre. */
    private Vec3 onB(Manifold manifold, int index) {
        point.set(manifold.points[index])
                .add(distance.a.centre)
                .subtract(distance.b.centre)
                .addAlong(given, -Fixed.saturate(manifold.gaps[index]));
        // A point on a wide cap may be farther from a triangle than its neighbours are looked for.
        return distance.b.kind == Solid.TRIANGLE ? point.flatten(distance.b.axes.y) : point;
    }

    /** Whether A meets a face only along one of its edges, as it would the side of a piece that is flush with its floor. */
    private boolean isAtAnEdge(Manifold manifold) {
        Solid b = distance.b;
        int edges = b.kind == Solid.TRIANGLE ? 3 : Faces.count(b);
        for (int edge = 0; edge < edges; edge++) {
            long level;
            if (b.kind == Solid.TRIANGLE) {
                axis.setWideCross(axis.setDifference(b.corners[(edge + 1) % 3], b.corners[edge]), b.axes.y)
                        .normalize();
                level = b.corners[edge].along(axis);
            } else {
                level = faces.distance(b, edge);
                Faces.normal(b, edge, axis);
            }
            // A must be mostly beyond that edge, and the face that it meets is no edge of itself.
            boolean atEdge = axis.along(given) < Tuning.STAND_IN_NORMAL
                    && point.setDifference(distance.a.centre, b.centre).along(axis) > level + reach;
            for (int i = 0; atEdge && i < manifold.count; i++) {
                atEdge = onB(manifold, i).along(axis) > level - reach;
            }
            if (atEdge) {
                return true;
            }
        }
        return false;
    }

    /** Finds the neighbours at a point of the manifold where its normal is covered, and leaves that point in {@link #point}. */
    private boolean findCover(ActivePair pair, Manifold manifold) {
        for (int i = 0; i < manifold.count; i++) {
            if (manifold.gaps[i] <= distance.gap + reach) {
                neighbours.find(pair, onB(manifold, i).add(distance.b.centre), reach, distance.time);
                distance.measures += neighbours.count() / 2;
                if (!areAllBoxes() && isCovered(given)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean areAllBoxes() {
        boolean boxes = distance.b.kind == Solid.BOX;
        for (int i = 0; i < neighbours.count(); i++) {
            boxes &= neighbours.get(i).kind == Solid.BOX;
        }
        return boxes;
    }

    private boolean isCovered(Vec3 normal) {
        return risesAbove(normal, reachOf(distance.b, normal) + ROUNDING);
    }

    private boolean risesAbove(Vec3 normal, long level) {
        for (int i = 0; i < neighbours.count(); i++) {
            if (reachOf(neighbours.get(i), normal) > level) {
                return true;
            }
        }
        return false;
    }

    /** How far a piece reaches from {@link #point} along a direction. */
    private long reachOf(Solid piece, Vec3 unit) {
        return centreOf(piece, unit) + piece.extent(unit);
    }

    private long centreOf(Solid piece, Vec3 unit) {
        Vec3 centre = piece.centre;
        return Fixed.shift(
                Fixed.dot(centre.x - point.x, centre.y - point.y, centre.z - point.z, unit.x, unit.y, unit.z),
                UNIT_BITS);
    }

    /** Looks at every face through the point that has A's centre before it. B's own come first, and so win ties. */
    private void chooseFaces() {
        openGap = NO_GAP;
        closestGap = NO_GAP;
        for (int i = -1; i < neighbours.count(); i++) {
            Solid piece = i < 0 ? distance.b : neighbours.get(i);
            for (int face = 0; face < Faces.count(piece); face++) {
                long level = centreOf(piece, Faces.normal(piece, face, axis)) + faces.distance(piece, face);
                if (Math.abs(level) <= reach && centreOf(distance.a, axis) > level) {
                    considerFace(level);
                }
            }
        }
    }

    private void considerFace(long level) {
        long gap = Separation.gapAlong(distance.a, distance.b, axis);
        if (gap > closestGap + ROUNDING) {
            closestGap = gap;
            closest.set(axis);
        }
        long flush = level + Tuning.FLUSH_GAP;
        if (gap > openGap + ROUNDING && reachOf(distance.b, axis) <= flush && !risesAbove(axis, flush)) {
            openGap = gap;
            open.set(axis);
        }
    }

    /** Measures neighbours only until one shows that A is that near to the surface anyway. */
    private boolean inventsNoOverlap(long gap) {
        while (gap != NO_GAP && gap < leastGap - Tuning.FLUSH_GAP && measured < neighbours.count()) {
            Solid piece = neighbours.get(measured++);
            long itsGap = separation.measure(distance.a, piece, given, leastGap);
            distance.measures += Costs.measuresOf(distance.a, piece);
            if (itsGap < leastGap) {
                leastGap = itsGap;
                leastNormal.set(separation.normal);
            }
        }
        return gap >= leastGap - Tuning.FLUSH_GAP;
    }
}
