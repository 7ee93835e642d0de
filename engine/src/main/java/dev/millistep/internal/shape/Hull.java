package dev.millistep.internal.shape;

import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.UNIT_BITS;

import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Scales;
import dev.millistep.internal.math.Vec3;
import java.util.ArrayList;
import java.util.List;

/** A convex hull: its corners and its faces. The methods for the narrow phase take and give lengths from its centroid. */
public final class Hull extends Geometry {
    /** Enough to keep a ball's width to 1% in every direction. */
    public static final int MAX_CORNERS = 512;

    public static final int MAX_POINTS = TriangleMesh.MAX_POINTS;
    public static final int MAX_COORDINATE = 500_000;

    /** Rounding the corners of a flat face to whole units leaves them up to this far from the plane of any three. */
    private static final long ROUNDING = Scales.length(3);

    /** In a small hull, corners are coplanar only to within its outer radius over this. */
    private static final int ROUNDING_DIVISOR = 128;

    public final HullMoments moments;

    /** The distances from the centroid to the nearest face and to the farthest corner. */
    public final long innerRadius;

    public final long outerRadius;

    private final int[] points;
    private final int[] triangles;

    /** x, y and z of each corner. */
    private final int[] corners;

    /** For each face, its normal and its distance from the centroid. */
    private final int[] planes;

    /** For each face, the corners round it, anticlockwise. Faces that only rounding has bent apart share an outline. */
    private final int[][] outlines;

    private final boolean[] bent;

    private Hull(int[] points) {
        super(GeometryBytes.idOf(GeometryBytes.writeHull(points, new ByteWriter())));
        this.points = points;
        List<Quickhull.Facet> facets = new Quickhull(points).facets;
        moments = new HullMoments(points, facets);
        corners = new int[points.length];
        for (int at = 0; at < points.length; at++) {
            corners[at] = Fixed.narrow(Scales.length(points[at]) - moments.centroid.get(at % 3));
        }
        long outer = 0;
        for (int corner = 0; corner < cornerCount(); corner++) {
            outer = Math.max(outer, corner(corner, new Vec3()).length() + 2);
        }
        outerRadius = outer;

        triangles = new int[3 * facets.size()];
        List<List<Long>> seen = new ArrayList<>();
        IntList found = new IntList();
        long inner = outer;
        for (int i = 0; i < facets.size(); i++) {
            Quickhull.Facet facet = facets.get(i);
            triangles[3 * i] = facet.a;
            triangles[3 * i + 1] = facet.b;
            triangles[3 * i + 2] = facet.c;
            List<Long> plane = facet.plane();
            if (!seen.contains(plane)) {
                seen.add(plane);
                Vec3 normal = new Vec3().set(facet.normal);
                normal.normalize();
                long distance = extent(normal);
                for (long value : new long[] {normal.x, normal.y, normal.z, distance}) {
                    found.add(Fixed.narrow(value));
                }
                inner = Math.min(inner, distance);
            }
        }
        innerRadius = Math.max(0, inner);
        planes = found.toArray();
        outlines = new int[faceCount()][];
        bent = new boolean[faceCount()];
        for (int face = 0; face < faceCount(); face++) {
            outlines[face] = traceOutline(face);
        }
    }

    /**
     * The convex hull of some points, in contract units. It keeps no reference to the array.
     *
     * @throws BadGeometryException if they are out of range or have no volume
     */
    public static Hull of(int[] points) {
        requirePoints(points, MAX_POINTS, MAX_COORDINATE);
        if (points.length < 3 * 4) {
            throw new BadGeometryException(
                    "points", "points has " + points.length / 3 + ", and a hull needs at least 4.");
        }
        return new Hull(Quickhull.cornersOf(points));
    }

    /** The flat convex hull of the corners that are level with a face, by Andrew's monotone chain. */
    private int[] traceOutline(int face) {
        Vec3 normal = normal(face, new Vec3());
        Vec3 u = new Vec3().setPerpendicular(normal);
        Vec3 v = new Vec3().setCross(normal, u);
        long tolerance = Math.min(ROUNDING, outerRadius / ROUNDING_DIVISOR);
        Vec3[] flat = new Vec3[cornerCount()];
        IntList level = new IntList();
        Vec3 point = new Vec3();
        for (int corner = 0; corner < cornerCount(); corner++) {
            long depth = -heightOver(face, corner(corner, point));
            if (depth <= tolerance) {
                flat[corner] = new Vec3(point.along(u), point.along(v), 0);
                level.add(corner);
                bent[face] |= depth > LENGTH_UNIT / 50;
            }
        }
        level.sort((p, q) -> flat[p].x != flat[q].x
                ? Long.compare(flat[p].x, flat[q].x)
                : flat[p].y != flat[q].y ? Long.compare(flat[p].y, flat[q].y) : p - q);
        IntList chain = new IntList();
        for (int pass = 0; pass < 2; pass++) {
            int floor = chain.size() + 1;
            for (int i = 0; i < level.size(); i++) {
                int next = level.get(pass == 0 ? i : level.size() - 1 - i);
                while (chain.size() > floor
                        && !turnsLeft(
                                flat[chain.get(chain.size() - 2)], flat[chain.get(chain.size() - 1)], flat[next])) {
                    chain.removeLast();
                }
                chain.add(next);
            }
            chain.removeLast();
        }
        return chain.isEmpty() ? level.toArray() : chain.toArray();
    }

    private static boolean turnsLeft(Vec3 a, Vec3 b, Vec3 c) {
        return Fixed.difference(b.x - a.x, c.y - a.y, b.y - a.y, c.x - a.x) > 0;
    }

    public int cornerCount() {
        return corners.length / 3;
    }

    public int faceCount() {
        return planes.length / 4;
    }

    public Vec3 corner(int corner, Vec3 out) {
        return out.set(corners[3 * corner], corners[3 * corner + 1], corners[3 * corner + 2]);
    }

    public Vec3 normal(int face, Vec3 out) {
        return out.set(planes[4 * face], planes[4 * face + 1], planes[4 * face + 2]);
    }

    /** The corners round a face. Nothing may change the array. */
    public int[] outline(int face) {
        return outlines[face];
    }

    /** Whether some of a face's outline lies a little below its plane. */
    public boolean isBent(int face) {
        return bent[face];
    }

    /** How far a point is outside a face's plane. */
    public long heightOver(int face, Vec3 point) {
        int at = 4 * face;
        return Fixed.shift(Fixed.dot(point.x, point.y, point.z, planes[at], planes[at + 1], planes[at + 2]), UNIT_BITS)
                - planes[at + 3];
    }

    /** How far a point is outside the plane that it is farthest outside. */
    public long heightOver(Vec3 point) {
        long most = Long.MIN_VALUE;
        for (int face = 0; face < faceCount(); face++) {
            most = Math.max(most, heightOver(face, point));
        }
        return most;
    }

    /** How far it reaches along a direction. */
    public long extent(Vec3 unit) {
        long most = 0;
        for (int at = 0; at < corners.length; at += 3) {
            most = Fixed.max(most, unit.x * corners[at] + unit.y * corners[at + 1] + unit.z * corners[at + 2]);
        }
        return Fixed.shift(most, UNIT_BITS);
    }

    /** The corner that is farthest along a direction. */
    public int support(Vec3 unit) {
        return farthest(corners, 3, unit);
    }

    /** The face whose normal is nearest to a direction. */
    public int faceAlong(Vec3 unit) {
        return farthest(planes, 4, unit);
    }

    /** The index rides in the lowest bits of each product, which spares a branch that no processor could predict. */
    private static int farthest(int[] vectors, int stride, Vec3 unit) {
        long mask = 2 * MAX_CORNERS - 1;
        long most = Long.MIN_VALUE / 2;
        int index = 0;
        for (int at = 0; at < vectors.length; at += stride) {
            long along = unit.x * vectors[at] + unit.y * vectors[at + 1] + unit.z * vectors[at + 2];
            most = Fixed.max(most, (along & ~mask) | index++);
        }
        return (int) (most & mask);
    }

    @Override
    public int[] points() {
        return points.clone();
    }

    @Override
    public int[] triangles() {
        return triangles.clone();
    }

    @Override
    public long memory() {
        return memoryOf(cornerCount());
    }

    /** A hull has up to two faces for each corner. The square is for a nearly flat one, whose faces share long outlines. */
    static long memoryOf(int corners) {
        return 512 + (160L + corners) * corners;
    }

    @Override
    void write(ByteWriter out) {
        GeometryBytes.writeHull(points, out);
    }
}
