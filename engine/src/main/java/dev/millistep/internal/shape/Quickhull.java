package dev.millistep.internal.shape;

import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Vec3;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;

/**
 * Finds the convex hull of points by the method of Barber, Dobkin and Huhdanpaa, always adding the point that is farthest
 * outside. Coordinates are within 2^19, so every orientation test is exact in a long, and it always ends with a true hull.
 */
final class Quickhull {
    /** Heights over a facet have this many bits below a unit. */
    private static final int HEIGHT_BITS = 8;

    /** A simplified hull leaves no point outside by more than its longest side over this: 1% for two opposite sides. */
    private static final int TOLERANCE_DIVISOR = 200;

    private static final int FEWEST_WHEN_SIMPLIFIED = 64;
    private static final int END = -1;

    /** A triangle of the hull, wound anticlockwise from outside, with the points that are still outside it. */
    final class Facet {
        final int a;
        final int b;
        final int c;

        /** Twice its area long, and exact. */
        final Vec3 normal;

        private int firstOutside = END;
        private int farthest = END;
        private long farthestVolume;
        private long height;

        Facet(int a, int b, int c) {
            this.a = a;
            this.b = b;
            this.c = c;
            normal = new Vec3().setWideCross(between(a, b), between(a, c));
        }

        /** Six times the volume of the tetrahedron that a point makes with it, positive outside. */
        long volumeUnder(int point) {
            return normal.x * (points[3 * point] - points[3 * a])
                    + normal.y * (points[3 * point + 1] - points[3 * a + 1])
                    + normal.z * (points[3 * point + 2] - points[3 * a + 2]);
        }

        /** The same for all facets in one plane, and for no others. */
        List<Long> plane() {
            long divisor = BigInteger.valueOf(normal.x)
                    .gcd(BigInteger.valueOf(normal.y))
                    .gcd(BigInteger.valueOf(normal.z))
                    .longValue();
            return Arrays.asList(normal.x / divisor, normal.y / divisor, normal.z / divisor);
        }
    }

    List<Facet> facets = new ArrayList<>();

    private final int[] points;
    private final int[] nextOutside;

    /** The points in the order in which they joined the hull. */
    private final IntList added = new IntList();

    /** How many of those leave every point within the tolerance. */
    private int enoughAdded = Hull.MAX_CORNERS;

    private boolean complete;

    /** Builds the hull, or as much of it as twice the most corners make. */
    Quickhull(int[] points) {
        this.points = points;
        nextOutside = new int[points.length / 3];
        int[] extremes = extremes();
        begin(extremes);
        long longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            add(extremes[2 * axis]);
            add(extremes[2 * axis + 1]);
            longest = Math.max(
                    longest, between(extremes[2 * axis], extremes[2 * axis + 1]).get(axis));
        }
        while (!complete && added.size() < 2 * Hull.MAX_CORNERS) {
            Facet highest = Collections.max(facets, Comparator.comparingLong(facet -> facet.height));
            if (highest.height <= (longest << HEIGHT_BITS) / TOLERANCE_DIVISOR) {
                enoughAdded = Math.min(enoughAdded, Math.max(FEWEST_WHEN_SIMPLIFIED, added.size()));
            }
            complete = highest.farthest == END;
            if (!complete) {
                add(highest.farthest);
            }
        }
    }

    /** The corners of the hull of some points, simplified if there are too many, in order of x, then y, then z. */
    static int[] cornersOf(int[] points) {
        Quickhull whole = new Quickhull(points);
        int[] corners = whole.corners();
        if (whole.complete && corners.length <= 3 * Hull.MAX_CORNERS) {
            return corners;
        }
        whole.added.setSize(whole.enoughAdded);
        return new Quickhull(whole.coordinatesOf(whole.added)).corners();
    }

    /** A vertex of the facets is a corner if three planes meet there, and otherwise lies on an edge or a face. */
    private int[] corners() {
        Map<Integer, List<List<Long>>> planesAt = new TreeMap<>();
        for (Facet facet : facets) {
            List<Long> plane = facet.plane();
            for (int vertex : new int[] {facet.a, facet.b, facet.c}) {
                List<List<Long>> planes = planesAt.computeIfAbsent(vertex, unused -> new ArrayList<>());
                if (planes.size() < 3 && !planes.contains(plane)) {
                    planes.add(plane);
                }
            }
        }
        IntList corners = new IntList();
        planesAt.forEach((vertex, planes) -> {
            if (planes.size() == 3) {
                corners.add(vertex);
            }
        });
        corners.sort(this::compare);
        return coordinatesOf(corners);
    }

    private int compare(int p, int q) {
        Vec3 way = between(q, p);
        return Long.signum(way.x != 0 ? way.x : way.y != 0 ? way.y : way.z);
    }

    private int[] coordinatesOf(IntList chosen) {
        int[] coordinates = new int[3 * chosen.size()];
        for (int i = 0; i < chosen.size(); i++) {
            System.arraycopy(points, 3 * chosen.get(i), coordinates, 3 * i, 3);
        }
        return coordinates;
    }

    /** The lowest and the highest point on each axis. */
    private int[] extremes() {
        int[] extremes = new int[6];
        for (int at = 0; at < points.length; at++) {
            int axis = at % 3;
            if (points[at] < points[3 * extremes[2 * axis] + axis]) {
                extremes[2 * axis] = at / 3;
            }
            if (points[at] > points[3 * extremes[2 * axis + 1] + axis]) {
                extremes[2 * axis + 1] = at / 3;
            }
        }
        return extremes;
    }

    /** Starts with a large tetrahedron. */
    private void begin(int[] extremes) {
        int a = extremes[0];
        int b = greatest(point -> between(a, point).lengthBound());
        Vec3 edge = between(a, b);
        Vec3 cross = new Vec3();
        int c = greatest(point -> cross.setWideCross(edge, between(a, point)).lengthBound());
        Facet base = new Facet(a, b, c);
        int apex = greatest(point -> Math.abs(base.volumeUnder(point)));
        if (base.volumeUnder(apex) == 0) {
            throw new BadGeometryException(
                    "points", "points all lie in one plane, and a hull needs volume. For a flat surface, use a mesh.");
        }
        int second = base.volumeUnder(apex) < 0 ? b : c;
        int third = second == b ? c : b;
        Collections.addAll(
                facets,
                new Facet(a, second, third),
                new Facet(second, a, apex),
                new Facet(third, second, apex),
                new Facet(a, third, apex));
        for (int vertex : new int[] {a, b, c, apex}) {
            added.add(vertex);
        }
        for (int point = 0; point < nextOutside.length; point++) {
            assign(point, facets);
        }
        measureHeights(facets);
    }

    private int greatest(IntToLongFunction score) {
        int best = 0;
        long most = -1;
        for (int point = 0; point < nextOutside.length; point++) {
            long value = score.applyAsLong(point);
            if (value > most) {
                most = value;
                best = point;
            }
        }
        return best;
    }

    /** Replaces the facets that a point sees with a cone from their horizon. */
    private void add(int apex) {
        List<Facet> seen = new ArrayList<>();
        List<Facet> kept = new ArrayList<>();
        for (Facet facet : facets) {
            (facet.volumeUnder(apex) > 0 ? seen : kept).add(facet);
        }
        if (seen.isEmpty()) {
            return;
        }
        long[] edges = new long[3 * seen.size()];
        for (int i = 0; i < seen.size(); i++) {
            Facet facet = seen.get(i);
            edges[3 * i] = edge(facet.a, facet.b);
            edges[3 * i + 1] = edge(facet.b, facet.c);
            edges[3 * i + 2] = edge(facet.c, facet.a);
        }
        Arrays.sort(edges);
        List<Facet> cone = new ArrayList<>();
        for (long edge : edges) {
            if (Arrays.binarySearch(edges, Long.rotateLeft(edge, Integer.SIZE)) < 0) {
                cone.add(new Facet((int) (edge >> Integer.SIZE), (int) edge, apex));
            }
        }
        for (Facet facet : seen) {
            int next;
            for (int point = facet.firstOutside; point != END; point = next) {
                next = nextOutside[point];
                assign(point, cone);
            }
        }
        measureHeights(cone);
        kept.addAll(cone);
        facets = kept;
        added.add(apex);
    }

    private static long edge(int from, int to) {
        return ((long) from << Integer.SIZE) | to;
    }

    /** Gives a point to the first facet that it is outside. One that is outside none is inside the hull for good. */
    private void assign(int point, List<Facet> candidates) {
        for (int i = 0; i < candidates.size(); i++) {
            Facet facet = candidates.get(i);
            long volume = facet.volumeUnder(point);
            if (volume > 0) {
                nextOutside[point] = facet.firstOutside;
                facet.firstOutside = point;
                if (volume > facet.farthestVolume) {
                    facet.farthestVolume = volume;
                    facet.farthest = point;
                }
                return;
            }
        }
    }

    /** Any facet with a point outside is higher than one without. */
    private static void measureHeights(List<Facet> facets) {
        for (Facet facet : facets) {
            if (facet.farthest != END) {
                facet.height = 1 + Fixed.mulDiv(facet.farthestVolume, 1 << HEIGHT_BITS, facet.normal.length());
            }
        }
    }

    private Vec3 between(int from, int to) {
        return new Vec3(
                (long) points[3 * to] - points[3 * from],
                (long) points[3 * to + 1] - points[3 * from + 1],
                (long) points[3 * to + 2] - points[3 * from + 2]);
    }
}
