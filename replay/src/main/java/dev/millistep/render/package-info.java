/**
 * Drawing a world that steps at a fixed rate, and may roll back, on a screen with its own rate. Start at {@link
 * dev.millistep.render.WorldView}. Nothing here changes a world, and its floating-point numbers must never flow back
 * into one.
 */
package dev.millistep.render;
