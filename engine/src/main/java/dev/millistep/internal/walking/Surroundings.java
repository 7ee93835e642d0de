package dev.millistep.internal.walking;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.collision.ActivePair;
import dev.millistep.internal.math.Vec3;

/** What a step does for a character that is moved after the last substep. */
public interface Surroundings {
    /** Widens a body's bounds for a move, which is a length. Returns whether that gave it new pairs. */
    boolean makeRoom(RigidBody body, Vec3 move);

    /** Finds a pair's points where its bodies are now, and returns whether it has any. */
    boolean describe(ActivePair pair);

    /** Stores a body where it is now, and ends the step of its pairs again. */
    void settle(RigidBody body);

    /** Writes the velocity of the surface that a body meets in a pair, at a point of the world, which is a length. */
    Vec3 surfaceUnder(ActivePair pair, RigidBody body, Vec3 point, Vec3 out);
}
