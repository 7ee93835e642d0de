package dev.millistep.model;

import static dev.millistep.model.GltfDocument.item;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.Buffer;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorDatas;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.ElementType;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.io.IO;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of a glTF file's accessors, from only those buffers that they need. */
final class GltfAccessors {
    /** Several times what the most triangles need. Accessors can overlap, so a small file could ask for any amount. */
    private static final long MAX_NUMBERS = 50L * Model.MAX_TRIANGLES;

    private final GlTF gltf;
    private final @Nullable ByteBuffer binary;
    private final LinkedFiles files;
    private final Map<Integer, ByteBuffer> buffers = new HashMap<>();
    private final Map<Integer, double[]> known = new HashMap<>();
    private long numbersRead;

    /** An accessor with no data is zeros. A morph target has one for each point, so none needs to outgrow those with data. */
    private int mostZeros = 1 << 16;

    GltfAccessors(GltfDocument document, LinkedFiles files) {
        gltf = document.gltf();
        binary = document.binary();
        this.files = files;
    }

    /** How many elements an accessor has. */
    int count(@Nullable Integer index) {
        return requireNonNullElse(item(gltf.getAccessors(), index, "accessor").getCount(), 0);
    }

    boolean hasData(@Nullable Integer index) {
        return item(gltf.getAccessors(), index, "accessor").getBufferView() != null;
    }

    /** Notes work in proportion to so many numbers. */
    void charge(long numbers) {
        numbersRead += numbers;
        if (numbersRead > MAX_NUMBERS) {
            throw ModelException.overLimit("its meshes hold over " + MAX_NUMBERS + " numbers");
        }
    }

    /** Returns all the components of an accessor in order, in an array that must not be changed. */
    double[] read(@Nullable Integer index, ElementType type) {
        Accessor accessor = item(gltf.getAccessors(), index, "accessor");
        try {
            if (!type.name().equals(accessor.getType()) || accessor.getComponentType() == null) {
                throw ModelException.wrong("it must have a componentType and the type " + type);
            }
            return known.computeIfAbsent(index, unused -> decode(accessor, type, count(index)));
        } catch (ModelException wrong) {
            throw wrong.in("accessor " + index);
        }
    }

    private double[] decode(Accessor accessor, ElementType type, int count) {
        int width = type.getNumComponents();
        int format = accessor.getComponentType();
        charge((long) count * width);
        if (accessor.getBufferView() == null && count > mostZeros) {
            throw ModelException.overLimit(
                    "it has " + count + " elements and no data; export it without sparse accessors");
        }
        double[] values = accessor.getBufferView() == null
                ? new double[count * width]
                : numbers(accessor.getBufferView(), accessor.getByteOffset(), count, type, format);
        AccessorSparse sparse = accessor.getSparse();
        if (sparse != null) substitute(sparse, type, format, values);
        if (Boolean.TRUE.equals(accessor.isNormalized())) {
            double one = switch (format) {
                case GltfConstants.GL_BYTE -> Byte.MAX_VALUE;
                case GltfConstants.GL_UNSIGNED_BYTE -> 0xff;
                case GltfConstants.GL_SHORT -> Short.MAX_VALUE;
                case GltfConstants.GL_UNSIGNED_SHORT -> 0xffff;
                default -> throw ModelException.wrong("only bytes and shorts can be normalized");
            };
            Arrays.setAll(values, i -> Math.max(values[i] / one, -1));
        }
        return values;
    }

    private void substitute(AccessorSparse sparse, ElementType type, int format, double[] values) {
        var places = sparse.getIndices();
        var changes = sparse.getValues();
        if (sparse.getCount() == null || places == null || places.getComponentType() == null || changes == null) {
            throw ModelException.wrong("its sparse part is not complete");
        }
        int count = sparse.getCount();
        int width = type.getNumComponents();
        charge((long) count * width);
        double[] indices = numbers(
                places.getBufferView(), places.getByteOffset(), count, ElementType.SCALAR, places.getComponentType());
        double[] replacements = numbers(changes.getBufferView(), changes.getByteOffset(), count, type, format);
        for (int i = 0; i < count; i++) {
            int start = (int) Math.min(indices[i] * width, values.length);
            if (start == values.length) {
                throw ModelException.wrong("its sparse part changes element " + (long) indices[i] + ", which it lacks");
            }
            System.arraycopy(replacements, i * width, values, start, width);
        }
    }

    private double[] numbers(
            @Nullable Integer viewIndex, @Nullable Integer offset, int count, ElementType type, int format) {
        BufferView view = item(gltf.getBufferViews(), viewIndex, "bufferView");
        ByteBuffer buffer = buffers.computeIfAbsent(view.getBuffer(), this::load);
        int viewStart = requireNonNullElse(view.getByteOffset(), 0);
        int viewLength = requireNonNullElse(view.getByteLength(), 0);
        if ((long) viewStart + viewLength > buffer.limit()) {
            throw ModelException.wrong("bufferView " + viewIndex + " ends at byte " + ((long) viewStart + viewLength)
                    + " and its data at " + buffer.limit() + "; was a file cut short?");
        }
        int start = requireNonNullElse(offset, 0);
        int size = type.getByteStride(format);
        int stride = requireNonNullElse(view.getByteStride(), size);
        if (start + (count - 1L) * stride + size > viewLength) {
            throw ModelException.wrong("its " + count + " elements do not fit bufferView " + viewIndex);
        }
        mostZeros = Math.max(mostZeros, count);
        ByteBuffer bytes = buffer.slice(viewStart, viewLength).order(ByteOrder.LITTLE_ENDIAN);
        AccessorData data = AccessorDatas.create(format, bytes, start, count, type, stride);
        double[] values = new double[data.getTotalNumComponents()];
        if (data instanceof AccessorFloatData floats) Arrays.setAll(values, floats::get);
        if (data instanceof AccessorIntData ints) Arrays.setAll(values, ints::getLong);
        if (data instanceof AccessorShortData shorts) Arrays.setAll(values, shorts::getInt);
        if (data instanceof AccessorByteData small) Arrays.setAll(values, small::getInt);
        return values;
    }

    private ByteBuffer load(@Nullable Integer index) {
        Buffer buffer = item(gltf.getBuffers(), index, "buffer");
        String uri = buffer.getUri();
        if (uri == null) {
            if (binary == null || !Integer.valueOf(0).equals(index)) {
                throw ModelException.wrong("buffer " + index + " has no data");
            }
            return binary;
        }
        if (!uri.startsWith("data:")) {
            return ByteBuffer.wrap(files.read(uri, requireNonNullElse(buffer.getByteLength(), 0)));
        }
        try {
            return ByteBuffer.wrap(IO.readDataUri(uri));
        } catch (IllegalArgumentException malformed) {
            throw ModelException.wrong("the data in buffer " + index + " is not base64");
        }
    }
}
