package dev.millistep.model;

import java.util.List;
import java.util.function.Supplier;

/**
 * One placed thing in a model: a node with a mesh, an instance of it, or an OBJ file's object.
 *
 * @param triangles how many it has, which is known before any is read
 * @param surfaces reads them, and gives the same list for all that share a mesh
 */
record ModelObject(String name, Affine placement, long triangles, Supplier<List<TriangleSoup>> surfaces) {}
