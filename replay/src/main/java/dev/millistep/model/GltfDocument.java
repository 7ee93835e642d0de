package dev.millistep.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.model.io.Buffers;
import de.javagl.jgltf.model.io.RawGltfData;
import de.javagl.jgltf.model.io.v2.RawBinaryGltfDataReaderV2;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a glTF 2.0 file says about its geometry. Materials, images, cameras and animations are dropped unread, so no fault in
 * them stops an import and no texture is ever opened.
 *
 * @param binary the data that a .glb holds after its JSON
 */
record GltfDocument(GlTF gltf, @Nullable ByteBuffer binary) {
    static final String DRACO = "KHR_draco_mesh_compression";
    static final String INSTANCING = "EXT_mesh_gpu_instancing";

    private static final int GLB_MAGIC = 0x46546C67;
    private static final int GLB_HEADER = 12;
    private static final int CHUNK_HEADER = 8;

    private static final Set<String> GEOMETRY =
            Set.of("scene", "scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers");

    /** The library checks these strictly, and the import does not use them. */
    private static final Set<String> UNUSED = Set.of("min", "max", "target", "extras", "material", "camera");

    /** The extensions that are read, and those that are only about how a model looks or moves. */
    private static final Pattern HARMLESS = Pattern.compile(
            "KHR_mesh_quantization|" + INSTANCING + "|[A-Z0-9]+_(materials?|textures?|lights|animation|xmp)(_.*)?");

    /** A .gltf may hold all of its data in one string. People edit its text, and exporters write NaN for bounds that they lack. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .enable(
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_TRAILING_COMMA,
                            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Reads a .glb or a .gltf, whichever the bytes are. */
    static GltfDocument read(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            boolean isBinary = bytes.length >= Integer.BYTES && file.getInt(0) == GLB_MAGIC;
            RawGltfData raw = isBinary
                    ? RawBinaryGltfDataReaderV2.readBinaryGltf(checkedChunks(file))
                    : new RawGltfData(file, null);
            JsonNode root = JSON.readTree(Buffers.createByteBufferInputStream(raw.getJsonData()));
            checkSupported(root);
            prune(((ObjectNode) root).retain(GEOMETRY));
            checkFinite(root, "");
            return new GltfDocument(JSON.treeToValue(root, GlTF.class), raw.getBinaryData());
        } catch (JsonMappingException invalid) {
            String path = invalid.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(Collectors.joining());
            throw ModelException.wrong("it is not valid glTF at $" + path + ": " + invalid.getOriginalMessage());
        } catch (JsonProcessingException syntax) {
            JsonLocation at = syntax.getLocation();
            throw ModelException.wrong("it is not glTF, or was cut short"
                    + (at == null ? "" : " at line " + at.getLineNr()) + ": " + syntax.getOriginalMessage());
        } catch (IOException malformed) {
            throw ModelException.wrong("it is not valid glTF: " + malformed.getMessage());
        }
    }

    /** The library loops for ever on a negative length. Returns the file up to the end of its second chunk. */
    private static ByteBuffer checkedChunks(ByteBuffer file) {
        long length = file.limit() < GLB_HEADER ? GLB_HEADER : Integer.toUnsignedLong(file.getInt(8));
        if (length > file.limit()) {
            throw ModelException.wrong("it was cut short: it has " + file.limit() + " of its " + length + " bytes");
        }
        if (file.getInt(4) != 2) throw oldVersion(Integer.toString(file.getInt(4)));
        long end = GLB_HEADER;
        for (int chunk = 0; chunk == 0 || (chunk == 1 && end < length); chunk++) {
            long size = end + CHUNK_HEADER > length ? 0 : Integer.toUnsignedLong(file.getInt((int) end));
            end += CHUNK_HEADER + size;
            if (end > length || (chunk == 0 && size == 0)) {
                throw ModelException.wrong("it is damaged: chunk " + chunk + " does not fit the file");
            }
        }
        return file.putInt(8, (int) end).slice(0, (int) end).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void checkSupported(JsonNode root) {
        String version = root.path("asset").path("version").asText();
        if (version.isEmpty()) throw ModelException.wrong("it is not glTF: it has no asset.version");
        if (!version.matches("2(\\..*)?")) throw oldVersion(version);
        for (JsonNode extension : root.path("extensionsRequired")) {
            if (!HARMLESS.matcher(extension.asText()).matches()) throw unsupported(extension.asText());
        }
    }

    private static ModelException oldVersion(String version) {
        return ModelException.wrong("glTF " + version + " is not supported; export it as glTF 2.0");
    }

    static ModelException unsupported(String extension) {
        String what = extension.equals(DRACO)
                ? "Draco compression"
                : extension.endsWith("_meshopt_compression") ? "meshopt compression" : "that extension";
        return ModelException.wrong("it needs " + extension + ", which is not supported; export it without " + what);
    }

    /** Exporters write empty lists and nulls, which the format forbids and which can only mean "none". */
    private static void prune(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.remove(UNUSED).removeIf(value -> value.isNull() || (value.isArray() && value.isEmpty()));
        }
        node.forEach(GltfDocument::prune);
    }

    /** The library would take NaN for an index of 0. */
    private static void checkFinite(JsonNode node, String key) {
        if (node.isDouble() && !Double.isFinite(node.doubleValue())) {
            throw ModelException.wrong("it has " + node.asText() + " for a \"" + key + "\", which is not a number");
        }
        if (node.isArray()) node.forEach(item -> checkFinite(item, key));
        node.forEachEntry((name, value) -> checkFinite(value, name));
    }

    /** Follows an index into one of the file's lists. */
    static <T> T item(@Nullable List<T> list, @Nullable Integer index, String kind) {
        int count = list == null ? 0 : list.size();
        T item = list == null || index == null || index < 0 || index >= count ? null : list.get(index);
        if (item == null) throw ModelException.wrong("it uses " + kind + " " + index + ", and the file has " + count);
        return item;
    }

    static <T> List<T> orNone(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }
}
