package dev.millistep.scene;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millistep.ContractException;
import dev.millistep.scene.SceneException.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A scene file's text, and the errors that point into it. Values do not carry their line numbers: an error finds its
 * line by reading the text once more.
 */
final class SceneText {
    /** A scene needs 7 levels. */
    private static final int MAX_DEPTH = 32;

    /** Enough for as many bodies as a world can hold, at 45 tokens each. */
    private static final int MAX_TOKENS = 12_000_000;

    /** For one body or script line. It allows 256 colliders and a dozen of the longest arrays. */
    private static final int MAX_TOKENS_IN_A_VALUE = 1_000_000;

    private static final int LONGEST_QUOTE = 60;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .enable(
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                            JsonReadFeature.ALLOW_SINGLE_QUOTES,
                            JsonReadFeature.ALLOW_TRAILING_COMMA,
                            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                            JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                            JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                            JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .setNodeFactory(new JsonNodeFactory() {
                @Override
                public TextNode textNode(String text) {
                    return super.textNode(Decoding.composed(text));
                }
            });

    private final String file;
    private final String text;

    /** Reads the scene's shapes, and keeps those from files so that each is built once. */
    final SceneShapeReader shapes;

    /** The format that its {@code meta} states. */
    int format = 1;

    /** Model files are looked for from {@code folder}. */
    SceneText(String file, byte[] bytes, Path folder) {
        shapes = new SceneShapeReader(folder);
        this.file = file;
        this.text = Pasted.respell(Decoding.text(file, bytes));
    }

    static String shortened(String quote) {
        return quote.length() <= LONGEST_QUOTE ? quote : quote.substring(0, LONGEST_QUOTE) + "...";
    }

    JsonParser parser() throws IOException {
        return JSON.createParser(text);
    }

    /** Reads the value that the parser is at. */
    SceneNode read(JsonParser parser, Place place) throws IOException {
        try {
            return new SceneNode(this, place, JSON.readTree(bounded(parser, place)));
        } catch (NumberFormatException e) {
            throw error(parser, "this number is out of range");
        }
    }

    /** Reads one value ahead of its turn. It is empty if the file lacks it or has a fault before its end. */
    Optional<SceneNode> peek(Place place) {
        try (JsonParser parser = parser()) {
            parser.nextToken();
            for (Object step : place.steps()) {
                if (!enter(parser, step)) return Optional.empty();
            }
            return Optional.of(read(parser, place));
        } catch (IOException reportedInItsTurn) {
            return Optional.empty();
        }
    }

    /** A value is read as a tree, which takes a hundred times the memory of its text. */
    private JsonParser bounded(JsonParser parser, Place place) {
        return new JsonParserDelegate(parser) {
            private long last = parser.currentTokenCount() + MAX_TOKENS_IN_A_VALUE;

            /** What stands for the list that has just been read, as one token. */
            private @Nullable NumberTable table;

            @Override
            public JsonToken currentToken() {
                return table == null ? parser.currentToken() : JsonToken.VALUE_EMBEDDED_OBJECT;
            }

            @Override
            public int currentTokenId() {
                return table == null ? parser.currentTokenId() : JsonToken.VALUE_EMBEDDED_OBJECT.id();
            }

            @Override
            public @Nullable Object getEmbeddedObject() {
                return table;
            }

            @Override
            public JsonToken nextToken() throws IOException {
                if (parser.currentTokenCount() > last) {
                    String problem = "has over " + MAX_TOKENS_IN_A_VALUE + " keys, values and brackets";
                    throw error(parser.currentLocation().getLineNr(), place, problem, Reason.OVER_LIMIT);
                }
                table = null;
                JsonToken token = parser.nextToken();
                if (!NumberTable.isAt(parser)) return token;
                long before = parser.currentTokenCount();
                table = NumberTable.read(parser, SceneText.this);
                last += parser.currentTokenCount() - before;
                return JsonToken.VALUE_EMBEDDED_OBJECT;
            }
        };
    }

    SceneException error(Place place, String problem) {
        return error(place, problem, Reason.WRONG);
    }

    SceneException error(Place place, String problem, Reason reason) {
        return error(lineOf(place), place, problem, reason);
    }

    /** Blames the part of a definition that the engine refused. */
    SceneException error(Place definition, ContractException refusal) {
        return error(definition.below(refusal.argument()), refusal.problem());
    }

    SceneException error(JsonParser parser, String problem) {
        return error(parser.currentLocation().getLineNr(), Place.of(parser.getParsingContext()), problem, Reason.WRONG);
    }

    SceneException error(JsonParser parser, JsonProcessingException syntax) {
        JsonLocation where = Objects.requireNonNullElseGet(syntax.getLocation(), parser::currentLocation);
        Reason reason = syntax instanceof StreamConstraintsException ? Reason.OVER_LIMIT : Reason.WRONG;
        String problem = SyntaxAdvice.reword(syntax.getOriginalMessage());
        return error(where.getLineNr(), Place.of(parser.getParsingContext()), problem, reason);
    }

    private SceneException error(int line, Place place, String problem, Reason reason) {
        String path = place.parent() == null ? "" : place + ": ";
        return new SceneException(reason, file + ":" + line + ": " + path + problem);
    }

    /** Returns the line of a place or, if the file leaves it out, of the nearest one around it. */
    private int lineOf(Place place) {
        int line = 1;
        try (JsonParser parser = parser()) {
            parser.nextToken();
            line = parser.currentTokenLocation().getLineNr();
            for (Object step : place.steps()) {
                if (!enter(parser, step)) break;
                line = parser.currentTokenLocation().getLineNr();
            }
            return line;
        } catch (IOException laterSyntaxError) {
            return line;
        }
    }

    /** Moves from the start of an object or a list to one of its values. */
    private static boolean enter(JsonParser parser, Object step) throws IOException {
        JsonToken container = parser.currentToken();
        if (container == null || !container.isStructStart()) return false;
        for (int index = 0; !parser.nextValue().isStructEnd(); index++) {
            if (step.equals(container == JsonToken.START_ARRAY ? index : parser.currentName())) return true;
            parser.skipChildren();
        }
        return false;
    }
}
