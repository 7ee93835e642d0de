package dev.millistep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.javagl.obj.BasicWritableObj;
import de.javagl.obj.FloatTuple;
import de.javagl.obj.ObjFace;
import de.javagl.obj.ObjReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads the objects of a Wavefront OBJ file. It opens no other file, since collision needs no materials. */
final class ObjModel {
    /** As many as a file of the most triangles can use. */
    private static final int MAX_POINTS = 3 * Model.MAX_TRIANGLES;

    private final ObjLines lines;
    private final String defaultName;
    private final DoubleStream.Builder points = DoubleStream.builder();
    private final Map<String, List<int[]>> faces = new LinkedHashMap<>();
    private int pointCount;
    private long triangles;

    /** A face may come before its points, so the highest index is checked at the end. */
    private int highestIndex = -1;

    private int lineOfHighest;

    private ObjModel(ObjLines lines, String defaultName) {
        this.lines = lines;
        this.defaultName = defaultName;
    }

    static List<ModelObject> read(Path file, String defaultName) throws IOException {
        try (ObjLines lines = new ObjLines(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            ObjModel model = new ObjModel(lines, defaultName);
            model.parse();
            return model.objects();
        }
    }

    private void parse() {
        BasicWritableObj sink = new BasicWritableObj();
        sink.setVertexConsumer(this::addPoint);
        sink.setFaceConsumer(this::addFace);
        try {
            ObjReader.read(lines, sink);
        } catch (IOException malformed) {
            throw lines.unreadable().in("line " + lines.number());
        } catch (ModelException wrong) {
            throw wrong.in("line " + lines.number());
        }
        if (highestIndex >= pointCount) {
            throw ModelException.wrong("a face uses point " + (highestIndex + 1L) + ", and the file has " + pointCount)
                    .in("line " + lineOfHighest);
        }
    }

    private void addPoint(FloatTuple point) {
        if (++pointCount > MAX_POINTS) throw ModelException.overLimit("it has over " + MAX_POINTS + " points");
        for (int axis = 0; axis < 3; axis++) {
            if (!Float.isFinite(point.get(axis))) throw lines.unreadable();
            points.add(point.get(axis));
        }
    }

    private void addFace(ObjFace face) {
        int[] corners = new int[face.getNumVertices()];
        Arrays.setAll(corners, face::getVertexIndex);
        if (corners.length < 3) throw lines.unreadable();
        triangles += corners.length - 2;
        Model.checkTriangles(triangles);
        for (int corner : corners) {
            if (corner < 0) {
                throw ModelException.wrong("\"" + lines.excerpt() + "\" counts back past the file's first point");
            }
            if (corner > highestIndex) {
                highestIndex = corner;
                lineOfHighest = lines.number();
            }
        }
        faces.computeIfAbsent(Objects.requireNonNullElse(lines.name(), defaultName), name -> new ArrayList<>())
                .add(corners);
    }

    private List<ModelObject> objects() {
        double[] xyz = points.build().toArray();
        List<ModelObject> objects = new ArrayList<>();
        EarClipper clipper = new EarClipper(xyz);
        faces.forEach((name, polygons) -> {
            IntStream.Builder corners = IntStream.builder();
            for (int[] polygon : polygons) clipper.triangulate(polygon, corners);
            TriangleSoup surface = new TriangleSoup(xyz, corners.build().toArray());
            List<TriangleSoup> surfaces = List.of(surface);
            objects.add(new ModelObject(name, Affine.IDENTITY, surface.corners.length / 3, () -> surfaces));
        });
        return objects;
    }
}
