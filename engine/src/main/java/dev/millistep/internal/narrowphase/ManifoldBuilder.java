package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.math.Fixed.clamp;
import static dev.millistep.internal.math.Fixed.mulUnit;
import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/**
 * Turns a normal into contact points, by clipping the patches that face each other along it. The first solid is no
 * larger than a dynamic body may be. One thread uses an instance at a time.
 */
public final class ManifoldBuilder {
    /** The cosine of a quarter of a degree. */
    private static final long FACING = ONE - ONE / 100_000;

    /** About a fifth of a degree, so that of corners which are level to within rounding, the outer ones are taken. */
    private static final long LEAST_ROCKING = ONE / 256;

    /** How far the first solid's rim may move towards the second before the points are found again. A hull's points follow it. */
    public long rocking;

    private final Patch ofA = new Patch();
    private final Patch ofB = new Patch();
    private final WideFace wideFace = new WideFace();
    private final Clipper clipper = new Clipper();
    private final Candidates candidates = new Candidates();
    private final OutlineClipper outlines = new OutlineClipper(candidates);
    private final Faces faces = new Faces();
    private final Witness witness = new Witness();
    private final Lines lines = new Lines();
    private final Vec3 offset = new Vec3();
    private final Vec3 point = new Vec3();

    /**
     * For a normal and gap from {@link Separation}. Gives at least one point, and leaves out those that are more than
     * {@code margin} farther apart than the nearest.
     */
    public void build(Solid a, Solid b, Vec3 normal, long gap, long margin, Manifold out) {
        if (needsOutlines(a, b)) {
            buildFromOutlines(a, b, normal, gap, margin, true, out);
        } else if (!begin(a, b, normal, gap, out)) {
            if (candidates.leastGap() > gap + slack(a)) {
                findDeepest(a, b, normal, gap);
            }
            candidates.choose(margin, a.innerRadius() / 8, out);
        }
    }

    private static boolean needsOutlines(Solid a, Solid b) {
        return !(a.isSymmetric() && b.isSymmetric()) && a.kind != Solid.BALL && b.kind != Solid.BALL;
    }

    private void buildFromOutlines(
            Solid a, Solid b, Vec3 normal, long gap, long margin, boolean withDeepest, Manifold out) {
        out.count = 0;
        out.normal.set(normal);
        outlines.clip(a, b, normal, gap, margin, slack(a));
        out.flat = outlines.isFlat(FACING);
        if (withDeepest) {
            outlines.addDeepest(a, gap);
        }
        boolean uneven = outlines.addNearCorners(a, b);
        if (candidates.isEmpty()) {
            return;
        }
        candidates.leadWithDeepest();
        if (uneven) {
            long reach = a.outerRadius();
            long angle = Math.max(LEAST_ROCKING, Fixed.fraction(Math.min(rocking, reach / 8), reach));
            candidates.chooseForRocking(margin, a.innerRadius() / 8, angle, out);
        } else {
            candidates.choose(margin, a.innerRadius() / 8, out);
        }
    }

    /**
     * Clipping misses the deepest point when that lies between a rim's corners, where a tip finds it, or just beyond the
     * edge of a face, where a wider face does.
     */
    private void findDeepest(Solid a, Solid b, Vec3 normal, long gap) {
        long slack = slack(a);
        long miss = witness.find(a, b, normal, gap, slack);
        for (long wider = Math.max(4 * slack, gap); wider < miss - a.innerRadius() / 16; wider *= 3) {
            candidates.clear(gap);
            clipPatches(wider);
            candidates.keepOn(a, normal);
            if (candidates.leastGap() <= gap + slack) {
                return;
            }
        }
        candidates.add(witness.point, gap);
    }

    /** For a normal chosen on other grounds. Gives no point if nothing of the first solid lies over the second. */
    public void buildAlong(Solid a, Solid b, Vec3 normal, long margin, Manifold out) {
        if (needsOutlines(a, b)) {
            buildFromOutlines(a, b, normal, Separation.gapAlong(a, b, normal), margin, false, out);
        } else if (!begin(a, b, normal, Separation.gapAlong(a, b, normal), out) && !candidates.isEmpty()) {
            candidates.choose(margin, a.innerRadius() / 8, out);
        }
    }

    /** Returns true if a ball has settled the matter, and otherwise fills the candidates. */
    private boolean begin(Solid a, Solid b, Vec3 normal, long gap, Manifold out) {
        out.count = 0;
        out.normal.set(normal);
        out.flat = hasFaceAlong(b, normal);
        if (a.kind == Solid.BALL) {
            out.add(point.setAlong(normal, -a.radius), gap);
            return true;
        }
        if (b.kind == Solid.BALL) {
            out.add(point.setDifference(b.centre, a.centre).addAlong(normal, b.radius + gap), gap);
            return true;
        }
        ofA.towards.set(normal).negate();
        ofA.set(a, a.centre);
        candidates.clear(gap);
        if (out.flat && wideFace.find(a, b) && wideFace.faces(normal) && takeOutline(gap + slack(a))) {
            return false;
        }
        candidates.clear(gap);
        ofB.towards.set(normal);
        ofB.set(b, a.centre);
        if (ofA.kind == Patch.LINE && ofB.kind == Patch.LINE) {
            meetLines(Math.min(a.innerRadius(), b.innerRadius()), normal, gap);
        } else {
            clipPatches(slack(a));
        }
        return false;
    }

    /** Over a wide face, all of an outline counts. Returns whether that includes the deepest point. */
    private boolean takeOutline(long deepest) {
        ofA.traceOutline();
        for (int i = 0; i < ofA.cornerCount; i++) {
            candidates.add(ofA.corners[i], wideFace.height + ofA.corners[i].along(wideFace.normal));
        }
        return candidates.leastGap() <= deepest;
    }

    private boolean hasFaceAlong(Solid solid, Vec3 normal) {
        if (!solid.isSymmetric()) {
            return Faces.normal(solid, faces.along(solid, normal), point).along(normal) > FACING;
        }
        if (solid.kind < Solid.CYLINDER) {
            return false;
        }
        return Math.abs(normal.along(solid.axes.y)) > FACING
                || (solid.kind == Solid.BOX
                        && Math.max(Math.abs(normal.along(solid.axes.x)), Math.abs(normal.along(solid.axes.z)))
                                > FACING);
    }

    /** How far past its edge a face still holds, which lets edges that are flush meet despite rounding. */
    private static long slack(Solid solid) {
        return clamp(solid.innerRadius() / 32, LENGTH_UNIT / 8, LENGTH_UNIT);
    }

    private void clipPatches(long slack) {
        boolean rectangles = ofA.kind == Patch.RECTANGLE && ofB.kind == Patch.RECTANGLE;
        if (ofB.kind != Patch.LINE && clipper.clip(ofA, ofB, false, false, slack, candidates)) {
            return;
        }
        if (ofA.kind != Patch.LINE) {
            clipper.clip(ofB, ofA, true, rectangles, slack, candidates);
        }
    }

    /** Lines that cross meet at a point. Lines side by side meet along the stretch that they share. */
    private void meetLines(long thickness, Vec3 normal, long gap) {
        offset.setDifference(ofA.centre, ofB.centre).addAlong(normal, -gap);
        long aside = Math.abs(point.setCross(ofA.u, ofB.u).along(normal));
        long cosine = ofA.u.along(ofB.u);
        if (Math.abs(cosine) > ONE / 2 && mulUnit(Math.min(ofA.halfU, ofB.halfU), aside) <= thickness / 8) {
            long middleOfB = -offset.along(ofA.u);
            long halfOfB = Math.abs(mulUnit(ofB.halfU, cosine));
            addOverLine(clamp(middleOfB - halfOfB, ofA.halfU), normal);
            addOverLine(clamp(middleOfB + halfOfB, ofA.halfU), normal);
        } else {
            lines.findNearest(offset, ofA.u, ofA.halfU, ofB.u, ofB.halfU);
            candidates.add(point.set(ofA.centre).addAlong(ofA.u, lines.alongA), gap);
        }
    }

    private void addOverLine(long alongA, Vec3 normal) {
        point.set(ofA.centre).addAlong(ofA.u, alongA);
        offset.setDifference(point, ofB.centre);
        candidates.add(
                point,
                offset.addAlong(ofB.u, -clamp(offset.along(ofB.u), ofB.halfU)).along(normal));
    }
}
