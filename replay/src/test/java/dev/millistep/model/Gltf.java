package dev.millistep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;

/** Writes glTF files for tests, from pieces of JSON with bare keys and single quotes. */
public final class Gltf {
    static final int UNSIGNED_BYTE = 5121;
    static final int SHORT = 5122;
    static final int UNSIGNED_SHORT = 5123;
    static final int UNSIGNED_INT = 5125;
    static final int FLOAT = 5126;

    /** A triangle with a right angle at the origin and sides of 1 and 2, which no mirror or turn leaves the same. */
    static final double[] WEDGE = {0, 0, 0, 1, 0, 0, 0, 2, 0};

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private final ObjectNode root = (ObjectNode) json("{asset: {version: '2.0'}}");
    private final ByteBuffer data = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);

    private static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException malformed) {
            throw new UncheckedIOException(malformed);
        }
    }

    /** A file with the wedge as mesh 0, and these nodes, of which the first is the scene's root. */
    static Gltf ofWedge(String nodes) {
        Gltf file = new Gltf();
        file.mesh(WEDGE, 0, 1, 2);
        return file.with("{nodes: [" + nodes + "], scenes: [{nodes: [0]}]}");
    }

    /** A cube under each kind of transform, and as instances. */
    public static Gltf ofCubes() {
        Gltf file = new Gltf();
        file.cube();
        int places = file.accessor("VEC3", FLOAT, 3, 0, 0, 6, 0, 1);
        int turns = file.accessor("VEC4", SHORT, 0, 0, 0, 32767, 0, 23170, 0, 23170);
        return file.with("/accessors/" + turns, "{normalized: true}")
                .with("/bufferViews/0", "{byteStride: 12}")
                .with("{scene: 0, scenes: [{nodes: [0]}], nodes: ["
                        + "{name: 'a', mesh: 0, children: [1, 2], translation: [1, 2, 3], rotation: [0, 1, 0, 0], scale: [2, -1, 1]},"
                        + "{mesh: 0, matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1]},"
                        + "{mesh: 0, extensions: {EXT_mesh_gpu_instancing: {attributes: {TRANSLATION: " + places
                        + ", ROTATION: " + turns + "}}}}]}");
    }

    /** A strip with a skin and a sparse morph target. */
    public static Gltf ofPosedWedges() {
        Gltf file = new Gltf();
        file.accessor("VEC3", FLOAT, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1);
        file.accessor("VEC4", UNSIGNED_BYTE, new double[16]);
        file.accessor("VEC4", FLOAT, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        file.accessor("MAT4", FLOAT, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        file.accessor("SCALAR", UNSIGNED_BYTE, 2);
        file.accessor("VEC3", FLOAT, 0, 1, 0);
        return file.with(
                        "/accessors/5",
                        "{bufferView: null, count: 4, sparse: {count: 1, values: {bufferView: 5, byteOffset: 0},"
                                + " indices: {bufferView: 4, byteOffset: 0, componentType: 5121}}}")
                .with("{nodes: [{mesh: 0, skin: 0, weights: [0.5]}, {translation: [0, 1, 0]}],"
                        + " skins: [{joints: [1], inverseBindMatrices: 3}], meshes: [{primitives: [{mode: 5,"
                        + " attributes: {POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2}, targets: [{POSITION: 5}]}]}]}");
    }

    public Gltf with(String keys) {
        return with("", keys);
    }

    /** Sets keys of the object at a JSON pointer. */
    Gltf with(String pointer, String keys) {
        ((ObjectNode) root.at(pointer)).setAll((ObjectNode) json(keys));
        return this;
    }

    /** Adds an accessor, with a buffer view of the same index. */
    int accessor(String type, int format, double... values) {
        int start = data.position();
        for (double value : values) {
            switch (format) {
                case FLOAT -> data.putFloat((float) value);
                case UNSIGNED_INT -> data.putInt((int) (long) value);
                case UNSIGNED_BYTE -> data.put((byte) (int) value);
                default -> data.putShort((short) (int) value);
            }
        }
        int width = type.equals("SCALAR") ? 1 : type.equals("MAT4") ? 16 : type.charAt(3) - '0';
        int index = root.withArray("accessors").size();
        root.withArray("bufferViews")
                .add(json("{buffer: 0, byteOffset: " + start + ", byteLength: " + (data.position() - start) + "}"));
        root.withArray("accessors")
                .add(json("{bufferView: " + index + ", type: '" + type + "', componentType: " + format + ", count: "
                        + values.length / width + "}"));
        data.position((data.position() + 3) & ~3);
        return index;
    }

    public void mesh(double[] points, double... indices) {
        int positions = accessor("VEC3", FLOAT, points);
        String indexed = indices.length == 0 ? "" : ", indices: " + accessor("SCALAR", UNSIGNED_SHORT, indices);
        root.withArray("meshes")
                .add(json("{primitives: [{attributes: {POSITION: " + positions + "}" + indexed + "}]}"));
    }

    /** Adds a cube of side 1 about the origin, with three copies of each corner, as exporters write one. */
    public void cube() {
        double[] points = new double[72];
        double[] indices = new double[36];
        for (int corner = 0; corner < 24; corner++) {
            int face = corner / 4;
            points[3 * corner + face / 2] = face % 2 - 0.5;
            points[3 * corner + (face / 2 + 1) % 3] = corner % 2 - 0.5;
            points[3 * corner + (face / 2 + 2) % 3] = corner / 2 % 2 - 0.5;
        }
        Arrays.setAll(indices, i -> i / 6 * 4 + "012213".charAt(i % 6) - '0');
        mesh(points, indices);
    }

    public byte[] data() {
        return Arrays.copyOf(data.array(), data.position());
    }

    /** A .gltf whose data is at this address. */
    public byte[] gltf(String uri) {
        ObjectNode copy = root.deepCopy();
        copy.putArray("buffers").addObject().put("byteLength", data.position()).put("uri", uri);
        return copy.toPrettyString().getBytes(UTF_8);
    }

    public byte[] embedded() {
        return gltf(
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(data()));
    }

    /** The JSON of its .glb. */
    public byte[] json() {
        ObjectNode copy = root.deepCopy();
        copy.putArray("buffers").addObject().put("byteLength", data.position());
        return copy.toString().getBytes(UTF_8);
    }

    public byte[] glb() {
        return glb(json(), data());
    }

    public static byte[] glb(byte[] text, byte[] data) {
        int padded = (text.length + 3) & ~3;
        ByteBuffer file = ByteBuffer.allocate(28 + padded + data.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(UTF_8)).putInt(2).putInt(file.capacity());
        file.putInt(padded).put("JSON".getBytes(UTF_8)).put(text);
        file.put(" ".repeat(padded - text.length).getBytes(UTF_8));
        return file.putInt(data.length).put("BIN\0".getBytes(UTF_8)).put(data).array();
    }
}
