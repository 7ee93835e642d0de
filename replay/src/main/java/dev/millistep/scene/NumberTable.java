package dev.millistep.scene;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millistep.Shape;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The rows of integers in a shape's {@code points}, {@code triangles} or {@code heights}. There may be millions, so they are
 * read straight into an array, and never into a tree.
 */
final class NumberTable {
    /** Row after row. */
    final int[] numbers;

    /** How many each row has. */
    final int width;

    private NumberTable(int[] numbers, int width) {
        this.numbers = numbers;
        this.width = width;
    }

    /** Whether the parser is at the start of such a list. */
    static boolean isAt(JsonParser parser) throws IOException {
        if (!parser.hasToken(JsonToken.START_ARRAY)) return false;
        String key = parser.currentName();
        if (!"points".equals(key) && !"triangles".equals(key) && !"heights".equals(key)) return false;
        // An author's own fields hold no objects, so this is a shape.
        return "shape".equals(parser.getParsingContext().getParent().getParent().getCurrentName());
    }

    static NumberTable read(JsonParser parser, SceneText source) throws IOException {
        String key = parser.currentName();
        boolean heights = key.equals("heights");
        String row = heights ? "a list of heights, one for each x" : key.equals("points") ? "[x, y, z]" : "[a, b, c]";
        IntStream.Builder numbers = IntStream.builder();
        int width = heights ? -1 : 3;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (!parser.hasToken(JsonToken.START_ARRAY)) throw source.error(parser, "must be " + row);
            int count = 0;
            for (; parser.nextToken() != JsonToken.END_ARRAY; count++) numbers.add(number(parser, source, heights));
            if (width >= 0 && count != width) {
                String wanted = heights ? "as long as the first row, which has " + width : row;
                throw source.error(parser, "must be " + wanted + ", not a list of " + count);
            }
            width = count;
        }
        return new NumberTable(numbers.build().toArray(), Math.max(0, width));
    }

    private static int number(JsonParser parser, SceneText source, boolean mayBeNull) throws IOException {
        if (mayBeNull && parser.hasToken(JsonToken.VALUE_NULL)) return Shape.NO_HEIGHT;
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && parser.getNumberType() == JsonParser.NumberType.INT
                && parser.getIntValue() != Shape.NO_HEIGHT) {
            return parser.getIntValue();
        }
        return source.read(parser, Place.of(parser.getParsingContext())).asInt(-Integer.MAX_VALUE, Integer.MAX_VALUE);
    }
}
