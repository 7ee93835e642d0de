package dev.millistep.model;

import dev.millistep.ContractException;
import dev.millistep.Level;
import dev.millistep.Pose;
import dev.millistep.Quaternion;
import dev.millistep.Shape;
import dev.millistep.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a model's objects into shapes. It serves one import, whose triangles it counts. */
final class LevelBaker {
    /** The contract's limits on a mesh's points, and on a hull's points and a part's place. */
    private static final int MESH_REACH = 1_000_000;

    private static final int REACH = 500_000;

    /** Objects that agree in this differ only in place and turn, and so can share a shape. */
    private record Form(List<TriangleSoup> surfaces, Affine stretch) {}

    private final int scale;
    private final boolean hull;
    private final boolean fillsHollows;
    private long triangles;

    LevelBaker(int scale, boolean hull, boolean fillsHollows) {
        this.scale = scale;
        this.hull = hull;
        this.fillsHollows = fillsHollows;
    }

    Shape merged(List<ModelObject> objects) {
        Welder welder =
                welder(objects.stream().mapToLong(ModelObject::triangles).sum());
        for (ModelObject object : objects) {
            try {
                welder.add(object.surfaces().get(), object.placement());
            } catch (ModelException wrong) {
                throw wrong.in(object.name());
            }
        }
        return shape(welder, "");
    }

    List<Level.Part> parts(List<ModelObject> objects) {
        Map<Form, Shape> shapes = new HashMap<>();
        List<Level.Part> parts = new ArrayList<>();
        for (ModelObject object : objects) {
            try {
                Affine placement = object.placement();
                Shape shape = shapes.computeIfAbsent(new Form(object.surfaces().get(), placement.stretch()), form -> {
                    Welder welder = welder(object.triangles());
                    welder.add(form.surfaces(), form.stretch());
                    return shape(welder, " Or leave it out with --skip.");
                });
                parts.add(new Level.Part(object.name(), shape, place(placement), turn(placement)));
            } catch (ModelException wrong) {
                throw wrong.in(object.name());
            } catch (ContractException refused) {
                throw ModelException.wrong(refused.problem()).in(object.name());
            }
        }
        return parts;
    }

    private Welder welder(long count) {
        triangles += count;
        Model.checkTriangles(triangles);
        return new Welder((int) count, scale, hull ? REACH : MESH_REACH);
    }

    private Shape shape(Welder welder, String advice) {
        try {
            if (!hull) return welder.mesh();
            Shape shape = welder.hull();
            if (!fillsHollows) Hollows.refuse(shape, welder.mesh());
            return shape;
        } catch (ContractException refused) {
            throw ModelException.wrong("at a scale of " + scale + ", " + refused.problem() + advice);
        }
    }

    private Vec place(Affine placement) {
        int[] at = new int[3];
        Arrays.setAll(at, axis -> Welder.round(placement.translation(axis), scale, REACH));
        return new Vec(at[0], at[1], at[2]);
    }

    private static Quaternion turn(Affine placement) {
        int[] q = Arrays.stream(placement.rotation())
                .mapToInt(part -> (int) Math.rint(part * Pose.ONE))
                .toArray();
        return (q[0] | q[1] | q[2]) == 0 ? Quaternion.IDENTITY : new Quaternion(q[0], q[1], q[2], q[3]);
    }
}
