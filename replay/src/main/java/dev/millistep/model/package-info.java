/**
 * Imports {@code .glb}, {@code .gltf} and {@code .obj} files as hulls and meshes, for scenes and {@code millistep bake}. It
 * needs the command line's libraries, so a game loads a baked level instead.
 */
package dev.millistep.model;
