package dev.millistep.model;

import dev.millistep.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Imports bytes as a mesh, and puts its triangles in words that do not depend on any order. */
final class Imports {
    private Imports() {}

    static Shape mesh(Path file, byte[] bytes) throws IOException {
        return Model.read(Files.write(file, bytes), List.of()).shape(false, 1000);
    }

    /** Each triangle as its three corners, sorted as text: {@code "0 0 0, 0 2000 0, 1000 0 0"}. */
    static List<String> triangles(Shape mesh) {
        int[] points = mesh.points();
        int[] corners = mesh.triangles();
        return IntStream.range(0, corners.length / 3)
                .mapToObj(triangle -> IntStream.range(0, 3)
                        .map(i -> 3 * corners[3 * triangle + i])
                        .mapToObj(at -> points[at] + " " + points[at + 1] + " " + points[at + 2])
                        .sorted()
                        .collect(Collectors.joining(", ")))
                .toList();
    }
}
