package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;
import java.util.Arrays;

/** The points that clipping finds, and the choice of the four that hold a body best. */
final class Candidates {
    /** Two outlines of eight edges, each of which gives at most two points, and a witness. Hulls may need more. */
    private static final int CAPACITY = 4 * Patch.MAX_CORNERS + 1;

    private static final long NO_GAP = Long.MAX_VALUE / 2;

    private Vec3[] points = new Vec3[CAPACITY];
    private long[] gaps = new long[CAPACITY];
    private final Vec3 edge = new Vec3();
    private final Vec3 inward = new Vec3();
    private final Vec3 scratch = new Vec3();
    private long[] beyond = new long[CAPACITY];
    private int count;
    private long floor;
    private long least;

    Candidates() {
        Arrays.setAll(points, i -> new Vec3());
    }

    /** No point is given a gap below the solids' own, which a face that is taken as wider than it is might suggest. */
    void clear(long leastPossible) {
        floor = leastPossible;
        least = NO_GAP;
        count = 0;
    }

    private void grow() {
        points = Arrays.copyOf(points, 2 * count);
        gaps = Arrays.copyOf(gaps, 2 * count);
        beyond = new long[2 * count];
        for (int i = count; i < points.length; i++) {
            points[i] = new Vec3();
        }
    }

    void add(Vec3 point, long gap) {
        if (count == gaps.length) {
            grow();
        }
        points[count].set(point);
        gaps[count] = Fixed.max(gap, floor);
        least = Fixed.min(least, gaps[count++]);
    }

    /** Moves each point to the nearest one of a solid, on the side away from a normal. */
    void keepOn(Solid solid, Vec3 normal) {
        for (int i = 0; i < count; i++) {
            Vec3 core = solid.axes.toLocal(points[i].addAlong(normal, solid.radius), points[i]);
            solid.axes.toWorld(solid.clampToCore(core), core).addAlong(normal, -solid.radius);
        }
    }

    /** Puts the deepest point first, so that {@link #choose} keeps it and not one that is near it. */
    void leadWithDeepest() {
        int deepest = 0;
        for (int i = 1; i < count; i++) {
            deepest = gaps[i] < gaps[deepest] ? i : deepest;
        }
        Vec3 point = points[deepest];
        points[deepest] = points[0];
        points[0] = point;
        gaps[deepest] = gaps[0];
        gaps[0] = least;
    }

    int size() {
        return count;
    }

    boolean isEmpty() {
        return count == 0;
    }

    long leastGap() {
        return least;
    }

    /** Of the points within {@code margin} of the deepest, keeps a set that is wide and no nearer than {@code apart}. */
    void choose(long margin, long apart, Manifold out) {
        thinOut(margin, apart);
        if (count <= Manifold.MAX_POINTS) {
            for (int i = 0; i < count; i++) {
                out.add(points[i], gaps[i]);
            }
        } else {
            chooseFour(out);
        }
    }

    private void thinOut(long margin, long apart) {
        long limit = leastGap() + margin;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (gaps[i] <= limit && isApart(i, kept, apart)) {
                points[kept].set(points[i]);
                gaps[kept++] = gaps[i];
            }
        }
        count = kept;
    }

    /**
     * For points that are not in one plane, with the deepest first. The widest set might leave out what the body really rests
     * on, so it keeps those that would touch first if it rocked by an angle, as a fraction of ONE, and then by wider ones.
     */
    void chooseForRocking(long margin, long apart, long angle, Manifold out) {
        thinOut(margin, apart);
        out.add(points[0], gaps[0]);
        edge.clear();
        for (int i = 1; i < count; i++) {
            edge.add(points[i]).subtract(points[0]);
        }
        for (long tilt = angle; tilt < ONE && out.count < Math.min(count, Manifold.MAX_POINTS); tilt *= 4) {
            edge.fill();
            edge.flatten(out.normal).normalize();
            int across = takeFirstToTouch(edge, tilt, out);
            if (across != 0) {
                inward.setWideCross(scratch.setDifference(points[across], points[0]), out.normal)
                        .normalize();
                takeFirstToTouch(inward, tilt, out);
                takeFirstToTouch(inward.negate(), tilt, out);
            }
        }
    }

    /** Returns the point that would be lowest after a tilt towards a direction, and adds it if it is new and there is room. */
    private int takeFirstToTouch(Vec3 direction, long tilt, Manifold out) {
        for (int i = 0; i < count; i++) {
            beyond[i] = Fixed.mulUnit(points[i].along(direction), tilt) - gaps[i];
        }
        int lowest = greatest();
        boolean isNew = out.count < Manifold.MAX_POINTS;
        for (int i = 0; i < out.count; i++) {
            isNew &= !scratch.setDifference(out.points[i], points[lowest]).isZero();
        }
        if (isNew) {
            out.add(points[lowest], gaps[lowest]);
        }
        return lowest;
    }

    /** A point that is too near an earlier one lends it its depth. */
    private boolean isApart(int index, int kept, long apart) {
        for (int i = 0; i < kept; i++) {
            if (scratch.setDifference(points[i], points[index]).lengthBound() < apart) {
                gaps[i] = Math.min(gaps[i], gaps[index]);
                return false;
            }
        }
        return true;
    }

    private void chooseFour(Manifold out) {
        int first = deepest();
        for (int i = 0; i < count; i++) {
            beyond[i] = scratch.setDifference(points[i], points[first]).dot(scratch);
        }
        int second = greatest();
        Arrays.fill(beyond, 0, count, Long.MIN_VALUE);
        measureBeyond(first, second, out.normal);
        int third = greatest();
        Arrays.fill(beyond, 0, count, Long.MIN_VALUE);
        measureBeyond(second, first, out.normal);
        if (third != first && third != second) {
            measureBeyond(first, third, out.normal);
            measureBeyond(third, second, out.normal);
        }
        beyond[first] = Long.MIN_VALUE;
        beyond[second] = Long.MIN_VALUE;
        beyond[third] = Long.MIN_VALUE;
        int fourth = greatest();
        out.add(points[first], gaps[first]);
        out.add(points[second], gaps[second]);
        out.add(points[fourth], gaps[fourth]);
        if (third != first && third != second) {
            out.add(points[third], gaps[third]);
        }
    }

    /** Among points that are level, the one farthest from the middle, so that a flat face keeps its corners. */
    private int deepest() {
        edge.clear();
        for (int i = 0; i < count; i++) {
            edge.add(points[i]);
        }
        edge.set(edge.x / count, edge.y / count, edge.z / count);
        for (int i = 0; i < count; i++) {
            beyond[i] = (scratch.setDifference(points[i], edge).length() >> 7) - gaps[i];
        }
        return greatest();
    }

    /** Raises each point's score to the area that it would add on one side of an edge. */
    private void measureBeyond(int from, int to, Vec3 normal) {
        inward.setCross(edge.setDifference(points[to], points[from]), normal);
        for (int i = 0; i < count; i++) {
            Vec3 p = scratch.setDifference(points[i], points[from]);
            beyond[i] = Math.max(beyond[i], Fixed.dot(p.x, p.y, p.z, inward.x, inward.y, inward.z));
        }
    }

    private int greatest() {
        int found = 0;
        for (int i = 1; i < count; i++) {
            if (beyond[i] > beyond[found]) {
                found = i;
            }
        }
        return found;
    }
}
