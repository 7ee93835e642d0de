/**
 * A 3D rigid-body physics engine in which every number is an integer. Start at {@link dev.millistep.World}.
 *
 * <p>1000 stands for 1 in length, speed (per second), acceleration, mass, force, impulse, torque, damping, friction,
 * restitution, gravity scale and the length of a normal. Angles are in tenths of a degree, and spins in tenths of a
 * degree per second. +y is up. A tick is 1/30 s by default.
 */
@NullMarked
package dev.millistep;

import org.jspecify.annotations.NullMarked;
