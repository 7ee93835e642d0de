package dev.millistep.internal.narrowphase;

import static dev.millistep.internal.math.Scales.ONE;

import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.Vec3;

/** Finds the contact points of two solids, one of which is a hull or a triangle, from the outlines that face each other. */
final class OutlineClipper {
    private final Outline ofA = new Outline();
    private final Outline ofB = new Outline();
    private final Candidates candidates;
    private final Lines lines = new Lines();
    private final Vec3 point = new Vec3();
    private final Vec3 way = new Vec3();
    private final Vec3 axisA = new Vec3();
    private final Vec3 axisB = new Vec3();
    private final Vec3 middleA = new Vec3();
    private final Vec3 middleB = new Vec3();

    private long slack;

    OutlineClipper(Candidates candidates) {
        this.candidates = candidates;
    }

    /** Whether the normal of the last {@link #clip} is that of a face of the second solid, to within a cosine. */
    boolean isFlat(long cosine) {
        return ofB.faces(cosine);
    }

    /** Fills the candidates with the parts of each outline that lie over the other. A face counts as wider by the slack. */
    void clip(Solid a, Solid b, Vec3 normal, long gap, long margin, long newSlack) {
        slack = newSlack;
        ofA.towards.set(normal).negate();
        ofA.set(a, a.centre, margin);
        ofB.towards.set(normal);
        ofB.set(b, a.centre, margin);
        candidates.clear(gap);
        if (ofB.isFace) {
            if (!addEdges(ofA, ofB) && ofA.isFace) {
                for (int i = 0; i < ofB.count; i++) {
                    addIfOver(ofB.corners[i], ofA);
                }
            }
        } else if (ofA.isFace) {
            addEdges(ofB, ofA);
        }
    }

    /**
     * Adds the nearest points if clipping has missed them, which it does when neither solid has a face there, or the faces that
     * were chosen do not hold the edges that meet.
     */
    void addDeepest(Solid a, long gap) {
        if (candidates.leastGap() > gap + slack && ofB.isFace) {
            addSegment(ofA.tip, ofA.second, ofB, true);
        }
        if (candidates.leastGap() > gap + slack && ofA.isFace) {
            addSegment(ofB.tip, ofB.second, ofA, true);
        }
        if (candidates.leastGap() > gap + slack) {
            addBetweenEdges(a.innerRadius(), gap);
        }
    }

    /** Adds a hull's corners that are on no chosen face, and nearly touch. Returns whether there were any. */
    boolean addNearCorners(Solid a, Solid b) {
        int before = candidates.size();
        for (int i = 0; i < ofA.nearCorners.size() && ofB.isFace; i++) {
            addIfOver(ofA.corner(a, ofA.nearCorners.get(i), point), ofB);
        }
        for (int i = 0; i < ofB.nearCorners.size() && ofA.isFace; i++) {
            addIfOver(ofB.corner(b, ofB.nearCorners.get(i), point), ofA);
        }
        return candidates.size() > before;
    }

    /** Returns whether all of an outline lay over a face. */
    private boolean addEdges(Outline outline, Outline face) {
        if (outline.count == 2) {
            return addSegment(outline.corners[0], outline.corners[1], face, true);
        }
        boolean whole = true;
        for (int i = 0; i < outline.count; i++) {
            whole &= addSegment(outline.corners[i], outline.corners[i + 1 == outline.count ? 0 : i + 1], face, false);
        }
        return whole;
    }

    /** Adds the ends of the part of a segment that is over a face, and returns whether that is all of it. */
    private boolean addSegment(Vec3 from, Vec3 to, Outline face, boolean withItsEnd) {
        long enter = 0;
        long leave = ONE;
        for (int edge = 0; edge < face.count; edge++) {
            long atStart = face.depthInside(edge, from) + slack;
            long atEnd = face.depthInside(edge, to) + slack;
            if ((atStart & atEnd) < 0) {
                return false;
            }
            if (atStart < 0) {
                enter = Math.max(enter, Fixed.fraction(-atStart, atEnd - atStart));
            } else if (atEnd < 0) {
                leave = Math.min(leave, Fixed.fraction(atStart, atStart - atEnd));
            }
        }
        if (enter <= leave) {
            add(point.set(from).addAlong(way.setDifference(to, from), enter), face);
            if (withItsEnd || leave < ONE) {
                add(point.set(from).addAlong(way, leave), face);
            }
        }
        return enter == 0 && leave == ONE;
    }

    private void addIfOver(Vec3 corner, Outline face) {
        if (face.holds(corner, slack)) {
            add(point.set(corner), face);
        }
    }

    /** A candidate is a point of a, so one of b moves across the gap. */
    private void add(Vec3 over, Outline face) {
        long height = face.heightOf(over);
        candidates.add(face == ofA ? over.addAlong(ofB.towards, height) : over, height);
    }

    /** The leading edges meet at a point, or along a stretch if they lie side by side. */
    private void addBetweenEdges(long thickness, long gap) {
        long halfA = leadingEdge(ofA, middleA, axisA);
        long halfB = leadingEdge(ofB, middleB, axisB);
        middleB.addAlong(ofB.towards, gap);
        if (isLevelCap(ofA)) {
            long along = Fixed.clamp(way.setDifference(ofA.centre, middleB).along(axisB), halfB);
            point.set(middleB).addAlong(axisB, along).subtract(ofA.centre).flatten(ofB.towards);
            point.limitLength(
                    way.setDifference(ofA.tip, ofA.centre).flatten(ofB.towards).length());
            candidates.add(point.addAlong(ofB.towards, ofA.tip.along(ofB.towards)), gap);
            return;
        }
        if (isLevelCap(ofB)) {
            middleB.set(ofB.centre);
            halfB = 0;
        }
        lines.findNearest(way.setDifference(middleA, middleB), axisA, halfA, axisB, halfB);
        candidates.add(point.set(middleA).addAlong(axisA, lines.alongA), gap);
        long middleOfB = way.setDifference(middleB, middleA).along(axisA);
        long halfOfB = Math.abs(Fixed.mulUnit(halfB, axisA.along(axisB)));
        for (int side = -1; side <= 1 && Math.abs(axisA.along(axisB)) > ONE / 2; side += 2) {
            point.set(middleA).addAlong(axisA, Fixed.clamp(middleOfB + side * halfOfB, halfA));
            way.setDifference(point, middleB).addAlong(axisB, -Fixed.clamp(way.along(axisB), halfB));
            long height = way.along(ofB.towards);
            if (way.flatten(ofB.towards).lengthBound() <= thickness / 16) {
                candidates.add(point, gap + height);
            }
        }
    }

    private boolean isLevelCap(Outline outline) {
        return outline.isDisc
                && way.setDifference(outline.tip, outline.corners[4]).along(outline.towards) <= 4 * slack
                && way.setDifference(outline.tip, outline.corners[0]).along(outline.towards) <= 4 * slack;
    }

    /** The part of the edge from the tip that is about as far forward as the tip. Returns half its length. */
    private long leadingEdge(Outline outline, Vec3 middle, Vec3 axis) {
        long drop = axis.setDifference(outline.tip, outline.second).along(outline.towards);
        long length = axis.negate().normalize();
        if (length == 0) {
            axis.setPerpendicular(outline.towards);
        }
        long half = (drop <= 4 * slack ? length : Fixed.mulDiv(length, 4 * slack, drop)) / 2;
        middle.set(outline.tip).addAlong(axis, half);
        return half;
    }
}
