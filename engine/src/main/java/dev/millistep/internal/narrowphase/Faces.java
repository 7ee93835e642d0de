package dev.millistep.internal.narrowphase;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.shape.Hull;

/** The flat faces of any solid: a box's six, a cylinder's caps, a hull's, and a triangle's two sides. */
public final class Faces {
    private final Triangles triangles = new Triangles();
    private final Vec3 local = new Vec3();
    private final Vec3 own = new Vec3();
    private final Vec3 from = new Vec3();
    private final Vec3 to = new Vec3();

    public static boolean hasAny(Solid solid) {
        return solid.kind >= Solid.CYLINDER;
    }

    public static int count(Solid solid) {
        return solid.kind == Solid.HULL
                ? solid.hull().faceCount()
                : solid.kind == Solid.BOX ? 6 : hasAny(solid) ? 2 : 0;
    }

    /** All but a hull number their faces by axis, starting with y, and then by side. */
    private static int axisOf(int face) {
        return (face / 2 + 1) % 3;
    }

    public static Vec3 normal(Solid solid, int face, Vec3 out) {
        if (solid.kind == Solid.HULL) {
            return solid.axes.toWorld(solid.hull().normal(face, out), out);
        }
        out.set(solid.axes.axis(axisOf(face)));
        return face % 2 == 0 ? out : out.negate();
    }

    /** The face whose normal is nearest to a direction. */
    public int along(Solid solid, Vec3 unit) {
        if (solid.kind != Solid.BOX && solid.kind != Solid.HULL) {
            return unit.dot(solid.axes.y) >= 0 ? 0 : 1;
        }
        solid.axes.toLocal(unit, local);
        if (solid.kind == Solid.HULL) {
            return solid.hull().faceAlong(local);
        }
        long x = Math.abs(local.x);
        long y = Math.abs(local.y);
        long z = Math.abs(local.z);
        int first = y >= x && y >= z ? 0 : z >= x ? 2 : 4;
        return local.get(axisOf(first)) >= 0 ? first : first + 1;
    }

    /** How far a face's plane is from its solid's centre. */
    public long distance(Solid solid, int face) {
        if (solid.kind == Solid.HULL) {
            return -solid.hull().heightOver(face, local.clear());
        }
        return solid.kind == Solid.TRIANGLE ? 0 : solid.half.get(axisOf(face));
    }

    /** Whether a point, relative to the solid's centre, is surely straight over or under a face. */
    boolean isOver(Solid solid, int face, Vec3 point) {
        if (solid.kind == Solid.TRIANGLE) {
            return triangles.isOver(solid, point);
        }
        solid.axes.toLocal(point, local);
        if (solid.kind == Solid.HULL) {
            return !solid.hull().isBent(face) && isInOutline(solid.hull(), face);
        }
        if (solid.kind == Solid.CYLINDER) {
            return Roots.length(local.x, 0, local.z) <= solid.half.x;
        }
        int first = (axisOf(face) + 1) % 3;
        int second = (first + 1) % 3;
        return Math.abs(local.get(first)) <= solid.half.get(first)
                && Math.abs(local.get(second)) <= solid.half.get(second);
    }

    private boolean isInOutline(Hull hull, int face) {
        int[] outline = hull.outline(face);
        hull.normal(face, own);
        hull.corner(outline[outline.length - 1], to);
        for (int corner : outline) {
            if (triangles.isOutside(from.set(to), hull.corner(corner, to), own, local)) {
                return false;
            }
        }
        return outline.length >= 3;
    }
}
