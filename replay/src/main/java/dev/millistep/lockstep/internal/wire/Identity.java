package dev.millistep.lockstep.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.internal.portable.Lists;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.codec.WireReader;
import dev.millistep.lockstep.internal.codec.WireWriter;
import dev.millistep.lockstep.internal.rules.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A peer's {@link Terms}, short enough for a datagram. The match and the input ranges are fingerprints. */
public record Identity(String name, String version, int physicsRevision, int tickRate, long match, long ranges) {
    public static Identity of(Terms terms) {
        List<String> ranges = terms.ranges().stream()
                .map(range -> range.name() + ":" + range.min() + ":" + range.max())
                .collect(Lists.unmodifiable());
        return new Identity(
                terms.name(),
                terms.version(),
                terms.physicsRevision(),
                terms.tickRate(),
                Digest.of(WireWriter.toBytes(out -> Terms.write(out, terms.match())))
                        .prefix(),
                Digest.of(String.join(",", ranges).getBytes(UTF_8)).prefix());
    }

    static Identity read(WireReader in) {
        return new Identity(
                Checks.name("a name", in.getText()),
                Checks.name("a version", in.getText()),
                in.getInt(),
                in.getInt(),
                in.getLong(),
                in.getLong());
    }

    void write(WireWriter out) {
        out.putText(name);
        out.putText(version);
        out.putInt(physicsRevision).putInt(tickRate);
        out.putLong(match).putLong(ranges);
    }

    /** Says why a peer with the other identity cannot play with this one, or returns null if it can. */
    public @Nullable String objection(Identity other) {
        if (!name.equals(other.name) || !version.equals(other.version)) {
            return "has the rules " + other.name + " " + other.version + ", and this peer has " + name + " " + version;
        }
        if (physicsRevision != other.physicsRevision) {
            return "has physics revision " + other.physicsRevision + ", and this peer has " + physicsRevision;
        }
        if (tickRate != other.tickRate) {
            return "has " + other.tickRate + " ticks a second, and this peer has " + tickRate;
        }
        if (ranges != other.ranges) return "has rules of the same name and version that declare other inputs";
        return match == other.match ? null : "has another seed, number of players or slots, or other settings";
    }
}
