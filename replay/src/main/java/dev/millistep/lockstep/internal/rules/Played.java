package dev.millistep.lockstep.internal.rules;

import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rules did in one tick, beside changing the world. After a throw there are no events and no result. */
public record Played(
        List<Emitted> events,
        @Nullable String result,
        @Nullable Throwable thrown) {
    /** A tick in which the rules said nothing. */
    public static final Played QUIET = new Played(List.of(), null, null);

    public boolean ends() {
        return result != null || thrown != null;
    }

    public Fate fate() {
        return new Fate(result, thrown != null);
    }

    /** The part that all machines must agree on. An exception's text is left out, since it varies with the JDK. */
    public record Fate(@Nullable String result, boolean threw) {
        /** The most characters in a result. */
        public static final int MAX_RESULT = 256;

        private static final int GOES_ON = 0;
        private static final int FINISHED = 1;
        private static final int THREW = 2;

        public static Fate read(WireReader in) {
            int kind = in.getInt(GOES_ON, THREW);
            String result = kind == FINISHED ? Checks.text("the result", in.getText(), MAX_RESULT) : null;
            return new Fate(result, kind == THREW);
        }

        public void write(WireWriter out) {
            if (result == null) {
                out.putInt(threw ? THREW : GOES_ON);
            } else {
                out.putInt(FINISHED);
                out.putText(result);
            }
        }

        public boolean ends() {
            return result != null || threw;
        }

        @Override
        public String toString() {
            if (result != null) return "the result \"" + Checks.printable(result) + '"';
            return threw ? "an exception" : "no result";
        }
    }
}
