package dev.millistep;

import dev.millistep.internal.entity.Incarnations;
import dev.millistep.internal.read.BodyReader;
import dev.millistep.internal.state.Bodies;
import dev.millistep.internal.state.Entities;
import dev.millistep.internal.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * A handle to something in a {@link World}: a body, or just a set of fields. Between steps, every read gives the result
 * of the last step, rounded to the nearest unit. Numeric reads allocate nothing.
 *
 * <p>A destroyed entity stays readable at least while an event names it. After that, and for a handle from a future that
 * {@link World#restore} discarded, reads throw {@link ContractException}. So do reads of motion on an entity with no
 * body. {@link #id()}, {@link #isAlive()}, {@code equals}, {@code hashCode} and {@code toString} never throw. Compare
 * handles with {@code equals}.
 */
public final class Entity {
    /** The {@link #owner()} of an entity that was given none. */
    public static final int NO_OWNER = -1;

    final EntityHandles handles;

    /** See {@link Incarnations}. */
    final long incarnation;

    /** Where it was in the entities when last looked for. */
    int lastRow;

    private final long id;
    private @Nullable Fields fields;

    Entity(EntityHandles handles, long id, long incarnation, int row) {
        this.handles = handles;
        this.id = id;
        this.incarnation = incarnation;
        lastRow = row;
    }

    /** Returns its id. Ids count from 1 in order of creation, and are never reused within one timeline. */
    public long id() {
        return id;
    }

    /** Returns whether it is in the world now. */
    public boolean isAlive() {
        return handles.isAlive(this);
    }

    /** Returns what moves it, or {@link BodyType#NONE} if it has no body. */
    public BodyType type() {
        return handles.type(this);
    }

    /** Returns its name, or null. */
    public @Nullable String name() {
        return handles.text(this, "name", Entities.NAME);
    }

    /** Returns what it is to the game, or null. */
    public @Nullable String kind() {
        return handles.text(this, "kind", Entities.KIND);
    }

    /** Returns the player that it belongs to, or {@link #NO_OWNER}. */
    public int owner() {
        return handles.number(this, "owner", Entities.OWNER);
    }

    /** Returns the author's own values. */
    public Fields fields() {
        if (fields == null) {
            fields = handles.fieldsOf(this);
        }
        return fields;
    }

    /** Returns the x of the body's origin, within ±1,000,000,000, where 1000 is 1. */
    public int x() {
        return body("x").position(0);
    }

    /** Returns the y of the body's origin, within ±1,000,000,000, where 1000 is 1. */
    public int y() {
        return body("y").position(1);
    }

    /** Returns the z of the body's origin, within ±1,000,000,000, where 1000 is 1. */
    public int z() {
        return body("z").position(2);
    }

    /**
     * Returns the velocity of the centre of mass along x, in length units a second. A kinematic body's is its last move
     * × the tick rate.
     */
    public int vx() {
        return body("vx").velocity(0);
    }

    /**
     * Returns the velocity of the centre of mass along y, in length units a second. A kinematic body's is its last move
     * × the tick rate.
     */
    public int vy() {
        return body("vy").velocity(1);
    }

    /**
     * Returns the velocity of the centre of mass along z, in length units a second. A kinematic body's is its last move
     * × the tick rate.
     */
    public int vz() {
        return body("vz").velocity(2);
    }

    /** Returns the turn about y in tenths of a degree, above -1800 and up to 1800. */
    public int yaw() {
        return body("yaw").facing(0);
    }

    /** Returns the turn about its own x in tenths of a degree, from -900 to 900. */
    public int pitch() {
        return body("pitch").facing(1);
    }

    /**
     * Returns the turn about its own z in tenths of a degree, above -1800 and up to 1800. It is 0 when the pitch is
     * ±900.
     */
    public int roll() {
        return body("roll").facing(2);
    }

    /** Returns the spin about the world's x axis, in tenths of a degree per second. */
    public int wx() {
        return body("wx").spin(0);
    }

    /** Returns the spin about the world's y axis, in tenths of a degree per second. */
    public int wy() {
        return body("wy").spin(1);
    }

    /** Returns the spin about the world's z axis, in tenths of a degree per second. */
    public int wz() {
        return body("wz").spin(2);
    }

    /** Returns the mass, where 1000 is 1. It is 0 unless the body is dynamic. */
    public int mass() {
        return body("mass").number(Bodies.MASS);
    }

    /**
     * Returns whether the last step had a solid contact whose normal is at most 45° from +y. For a character, it is
     * whether it stands on a step, or on ground no steeper than its {@code maxSlope}.
     */
    public boolean grounded() {
        return body("grounded").grounded();
    }

    /** Returns the body that it stands on, or null if it is not grounded or no longer touches that. */
    public @Nullable Entity ground() {
        int ground = body("ground").ground();
        return ground == Table.NONE ? null : handles.ofBody(ground);
    }

    /** Returns the normal of its {@link #ground()}, 1000 long, or zeros if it has none. */
    public Vec groundNormal() {
        return Vec.of(body("groundNormal").groundNormal());
    }

    /**
     * Returns the velocity of the surface that a grounded dynamic body stands on, in length units a second, and
     * otherwise zeros.
     */
    public Vec groundVelocity() {
        return new Vec(groundVx(), groundVy(), groundVz());
    }

    /** Returns the x of {@link #groundVelocity()} in length units a second, without allocating. */
    public int groundVx() {
        return body("groundVx").groundVelocity(0);
    }

    /** Returns the y of {@link #groundVelocity()} in length units a second, without allocating. */
    public int groundVy() {
        return body("groundVy").groundVelocity(1);
    }

    /** Returns the z of {@link #groundVelocity()} in length units a second, without allocating. */
    public int groundVz() {
        return body("groundVz").groundVelocity(2);
    }

    /** Returns whether the body has come to rest and is left out of the solver until something disturbs it. */
    public boolean sleeping() {
        return body("sleeping").is(Bodies.SLEEPING);
    }

    /** Returns whether the body is switched on: see {@link World#setEnabled}. */
    public boolean enabled() {
        return !body("enabled").is(Bodies.DISABLED);
    }

    /** Returns the body's front, its own +x, as a vector of length 1000 in the world. */
    public Vec forward() {
        return Vec.of(body("forward").forward());
    }

    /**
     * Gives a renderer the pose between the last two ticks. It does not sweep across a teleport, a dynamic body's
     * {@code setFacing} or a spawn.
     *
     * @param fraction 0 for the start of the last step, up to 1000 for its end
     * @param into what to fill
     * @return {@code into}
     * @throws ContractException if the fraction is out of range, or it has no body or cannot be read
     */
    public Pose pose(int fraction, Pose into) {
        BodyReader between = body("pose").interpolate(fraction);
        return into.set(between.origin(), between.turn());
    }

    /**
     * Returns a definition of the entity as it stands now, with its name, colliders, present pose, velocities and
     * fields. Changing it does not change the entity.
     */
    public BodyDef definition() {
        return handles.definition(this);
    }

    private BodyReader body(String read) {
        return handles.body(this, read);
    }

    /** Returns whether both stand for one entity. A handle from a discarded future equals no live entity. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity that
                && id == that.id
                && handles.equals(that.handles)
                && handles.rowOf(this) == handles.rowOf(that);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    /** Returns its name or else its kind, and its id: {@code lift id=7}. */
    @Override
    public String toString() {
        return handles.label(this);
    }
}
