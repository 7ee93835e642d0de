package dev.millistep.model;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the library's reader an OBJ file's points and faces in the plain form that it needs, with no tabs or comments. It
 * also keeps what that reader drops: the line's number, and the name of the object.
 */
final class ObjLines extends BufferedReader {
    /** The library's time for a face, and that of cutting it into triangles, grows with the square of this. */
    static final int MAX_CORNERS = 4096;

    private static final int SHOWN = 60;
    private static final Pattern HUGE_INDEX = Pattern.compile("[1-9]\\d{9}");

    /** A name or a path may have # or a backslash in it. */
    private static final Pattern NAMING = Pattern.compile("(?s)(o|g|mtllib|usemtl)\\s.*");

    private int number;
    private String text = "";
    private @Nullable String object;
    private @Nullable String group;

    ObjLines(Reader in) {
        super(in);
    }

    /** The number of the line that was last handed out. */
    int number() {
        return number;
    }

    /** The start of that line, to quote. */
    String excerpt() {
        return text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
    }

    /** The present {@code o}, or in a file that has none the present {@code g}. */
    @Nullable
    String name() {
        return object != null ? object : group;
    }

    @Override
    public @Nullable String readLine() throws IOException {
        String statement = nextStatement();
        if (statement == null) return null;
        text = statement;
        StringTokenizer words = new StringTokenizer(text, " \t\f\u00a0\ufeff\u001a");
        if (!words.hasMoreTokens()) return "";
        String keyword = words.nextToken().toLowerCase(Locale.ROOT);
        int count = words.countTokens();
        StringJoiner rest = new StringJoiner(" ");
        while (words.hasMoreTokens()) rest.add(words.nextToken());
        switch (keyword) {
            case "o" -> object = count == 0 ? null : rest.toString();
            case "g" -> group = count == 0 ? null : rest.toString();
            case "surf" ->
                throw ModelException.wrong("free-form (NURBS) surfaces are not supported; export them as polygons");
            case "v", "f" -> {
                // The library would trim a control character, and be left with fewer numbers than were counted.
                if (count < 3 || rest.toString().chars().anyMatch(Character::isISOControl)) throw unreadable();
                if (count > MAX_CORNERS) {
                    throw ModelException.overLimit(
                            "a face may have " + MAX_CORNERS + " corners; triangulate the model");
                }
                // The library would let such a number wrap round.
                if (keyword.equals("f") && HUGE_INDEX.matcher(text).find()) throw unreadable();
                return keyword + " " + rest;
            }
            default -> {
                if (!keyword.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c))) throw unreadable();
            }
        }
        return "";
    }

    /** Drops a comment, and joins the lines that end with a backslash. */
    private @Nullable String nextStatement() throws IOException {
        StringBuilder statement = new StringBuilder();
        for (String line = super.readLine(); line != null; line = super.readLine()) {
            number++;
            if (line.indexOf('\0') >= 0) {
                throw ModelException.wrong("this is not UTF-8 text; export or save it as that");
            }
            line = line.strip();
            if (statement.length() == 0 && NAMING.matcher(line).matches()) return line;
            int comment = line.indexOf('#');
            if (comment >= 0 || !line.endsWith("\\")) {
                return statement
                        .append(line, 0, comment < 0 ? line.length() : comment)
                        .toString();
            }
            statement.append(line, 0, line.length() - 1).append(' ');
        }
        return statement.length() == 0 ? null : statement.toString();
    }

    ModelException unreadable() {
        String form = switch (text.strip().split("\\s", 2)[0]) {
            case "f" -> "a face is f and three or more numbers of points, counted from 1";
            case "v" -> "a point is v and three numbers, with a dot before their decimals";
            default -> "a line of an OBJ file starts with a keyword such as v or f";
        };
        return ModelException.wrong("cannot read \"" + excerpt() + "\"; " + form);
    }
}
