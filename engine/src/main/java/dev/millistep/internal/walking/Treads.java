package dev.millistep.internal.walking;

import static dev.millistep.internal.body.RigidBody.WHOLE;
import static dev.millistep.internal.math.Scales.LENGTH_UNIT;
import static dev.millistep.internal.math.Scales.ONE;
import static dev.millistep.internal.math.Scales.positionToLength;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.collision.AwakeSet;
import dev.millistep.internal.geometry.Ray;
import dev.millistep.internal.geometry.Solid;
import dev.millistep.internal.geometry.Triangles;
import dev.millistep.internal.math.Fixed;
import dev.millistep.internal.math.IntList;
import dev.millistep.internal.math.Roots;
import dev.millistep.internal.math.Vec3;
import dev.millistep.internal.pose.Placer;
import dev.millistep.internal.resources.Costs;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Characters;
import dev.millistep.internal.state.Colliders;
import dev.millistep.internal.state.Globals;
import dev.millistep.internal.state.Manifolds;
import dev.millistep.internal.state.State;

/**
 * Judges what a character meets: ground, a step or a wall. A round foot meets a step's edge at a steep angle, so rays look down
 * beyond the edge for the tread. They see only where surfaces lie, so all kinds of shape are alike.
 */
final class Treads {
    /** The first ray is this far past the edge, and the rest look past a bevel at a quarter, a half and all of the foot's radius. */
    private static final long PAST_EDGE = 2 * LENGTH_UNIT;

    private static final int MOST_STAIR_RAYS = 16;

    private final State state;
    private final Colliders colliders;
    private final Characters characters;
    private final AwakeSet awake;
    private final Placer placer;
    private final Ray ray = new Ray().set(0, 0, 0, 0, -1, 0);
    private final Solid solid = new Solid();
    private final Triangles triangles = new Triangles();
    private final IntList seen = new IntList();
    private final Vec3 hitNormal = new Vec3();
    private final Vec3 outward = new Vec3();
    private final Vec3 scratch = new Vec3();
    private RigidBody body;
    private int row;

    Treads(State state, AwakeSet awake) {
        this.state = state;
        this.awake = awake;
        colliders = state.colliders;
        characters = state.characters;
        placer = new Placer(state);
        body = awake.still;
    }

    void begin(RigidBody character, int itsRow) {
        body = character;
        row = itsRow;
    }

    int ownCollider(ActivePair pair) {
        return pair.a == body ? pair.colliderA : pair.colliderB;
    }

    int otherCollider(ActivePair pair) {
        return pair.a == body ? pair.colliderB : pair.colliderA;
    }

    /** Writes a pair's normal as it points at the character. */
    Vec3 normalOf(ActivePair pair, Vec3 out) {
        return pair.a == body ? pair.normal(out) : pair.normal(out).negate();
    }

    /** Whether the contact of a pair with a manifold bears the character while that strides. */
    boolean bears(ActivePair pair) {
        return normalOf(pair, scratch).y >= characters.leastUp(row, isFace(pair), colliders, ownCollider(pair));
    }

    private boolean isFace(ActivePair pair) {
        return pair.a == body && state.manifolds.get(pair.manifold, Manifolds.FLAT) != 0;
    }

    /** Takes a pair with a manifold. */
    void read(ActivePair pair, Foothold out) {
        out.pair = pair.index;
        out.flags = (isFace(pair) ? Characters.ON_FACE : 0) | (bears(pair) ? 0 : Characters.PERCHED);
        if (pair.a.isStill()) {
            state.bodies.getLongs(colliders.body(pair.colliderA), Bodies.POSITION, scratch);
        } else {
            pair.a.positionAt(WHOLE, scratch);
        }
        state.manifolds.nearestPoint(pair.manifold, out.point).add(toLength(scratch));
        normalOf(pair, out.normal);
        if (pair.a == body) {
            out.point.addAlong(out.normal, -Fixed.saturate(pair.gapAt(WHOLE)));
        }
        if ((out.flags & Characters.PERCHED) != 0) {
            // A face's normal may stand in for that of its edge, which puts the point beyond the face.
            if (placer.place(otherCollider(pair), solid).kind == Solid.SURFACE) {
                triangles.place(solid, state.pairs.triangle(pair.row), solid);
            }
            out.point.y = Math.min(out.point.y, solid.centre.y + solid.extent(scratch.set(0, ONE, 0)));
        }
    }

    static Vec3 toLength(Vec3 position) {
        return position.set(positionToLength(position.x), positionToLength(position.y), positionToLength(position.z));
    }

    /** The height of the lowest point of the character's collider in a pair. It leaves that collider in {@link #solid}. */
    long sole(ActivePair pair) {
        placer.place(ownCollider(pair), body.positionAt(WHOLE, scratch), body.rotation, solid);
        return solid.centre.y - solid.backExtent(scratch.set(0, ONE, 0));
    }

    /** Writes the centre of that collider. */
    Vec3 centreOf(ActivePair pair, Vec3 out) {
        sole(pair);
        return out.set(solid.centre);
    }

    /** Moves a steep foothold to the tread above it, if there is one within a step of a floor. Returns whether there is. */
    boolean findTread(Foothold steep, Foothold floor) {
        long highest = Math.min(floor.point.y + Math.max(0, floor.gainTo(steep.point)), steep.point.y)
                + characters.stepHeight(row)
                + Walking.HEIGHT_TOLERANCE;
        long lowest = steep.point.y - 2 * PAST_EDGE;
        if (highest < lowest || steep.normal.y < -Walking.UPRIGHT || !faceOutward(steep)) {
            return false;
        }
        long radius = colliders.innerRadius(ownCollider(awake.pairs.get(steep.pair)));
        for (int i = 0; i < 4; i++) {
            long past = i == 0 ? PAST_EDGE : radius >> (3 - i);
            ray.origin.set(steep.point).addAlong(outward, -past).y = highest + PAST_EDGE + Walking.CLEARANCE;
            long drop = look(ray.origin.y - lowest);
            if (drop == 0) {
                return false;
            }
            if (isGround(drop)) {
                ray.origin.y -= drop;
                // The tread may itself be a slope.
                long atEdge =
                        ray.origin.y + Foothold.rise(hitNormal, scratch.setAlong(outward, PAST_EDGE).x, scratch.z);
                if (Math.min(atEdge, ray.origin.y) > highest) {
                    return false;
                }
                steep.point.set(ray.origin);
                steep.normal.set(hitNormal);
                steep.flags = Characters.PERCHED;
                return true;
            }
        }
        return false;
    }

    private boolean faceOutward(Foothold steep) {
        return outward.set(steep.normal.x, 0, state.globals.is(Globals.PLANAR) ? 0 : steep.normal.z)
                        .normalize()
                > 0;
    }

    /** Whether there is ground within a step of a foot that is going over an edge. If not, it is going off a cliff. */
    boolean hasGroundBelow(Foothold steep) {
        long sole = sole(awake.pairs.get(steep.pair));
        long radius = solid.innerRadius();
        ray.origin.set(solid.centre).y = sole + Walking.CLEARANCE;
        long reach = characters.stepHeight(row) + 2 * Walking.CLEARANCE;
        if (isGround(look(reach))) {
            return true;
        }
        faceOutward(steep);
        ray.origin.addAlong(outward, radius);
        return isGround(look(reach));
    }

    /** Whether it can get down from one foothold to another by a slope, a step or a flight of steps. */
    boolean leadsDown(Foothold from, Foothold to) {
        long step = characters.stepHeight(row) + Walking.HEIGHT_TOLERANCE;
        long slope = Fixed.max(0, Fixed.max(-from.gainTo(to.point), to.gainTo(from.point)));
        if (from.point.y - to.point.y <= step + slope) {
            return true;
        }
        long x = to.point.x - from.point.x;
        long z = to.point.z - from.point.z;
        long rays = Math.min(MOST_STAIR_RAYS, 4 * Roots.length(x, 0, z) / (body.thickness + 1L) + 1);
        long height = from.point.y;
        for (int i = 1; i <= rays; i++) {
            ray.origin.set(
                    from.point.x + x * i / (rays + 1), height + Walking.CLEARANCE, from.point.z + z * i / (rays + 1));
            long drop = look(step + Walking.CLEARANCE);
            if (drop == Ray.MISS) {
                return false;
            }
            height = ray.origin.y - drop;
        }
        return height - to.point.y <= step;
    }

    private boolean isGround(long drop) {
        return drop > 0 && hitNormal.y >= characters.leastUp(row);
    }

    /** How far the ray gets down before it meets a collider that the character has a solid pair with, or MISS. */
    private long look(long limit) {
        long nearest = Ray.MISS;
        seen.clear();
        for (ActivePair pair = awake.first(body); pair != null; pair = awake.next(body, pair)) {
            if (!pair.isPassing() && isNew(otherCollider(pair))) {
                long drop = ray.cast(placer.place(otherCollider(pair), solid), nearest == Ray.MISS ? limit : nearest);
                state.work.charge((long) Costs.RAY_TEST + ray.takeTests());
                if (drop != Ray.MISS) {
                    nearest = drop;
                    hitNormal.set(ray.normal);
                }
            }
        }
        if (state.globals.is(Globals.PLANAR) && nearest != Ray.MISS) {
            hitNormal.z = 0;
            hitNormal.normalize();
        }
        return nearest;
    }

    private boolean isNew(int collider) {
        state.work.charge(1 + seen.size() / 16);
        for (int i = 0; i < seen.size(); i++) {
            if (seen.get(i) == collider) {
                return false;
            }
        }
        seen.add(collider);
        return true;
    }
}
