/**
 * Glue between Millistep and libGDX. One unit of libGDX is 1000 of the engine's, and the axes are the same. Everything here
 * only reads a world, and its floats must never go back into the rules.
 */
package dev.millistep.gdx;
