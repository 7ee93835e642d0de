package dev.millistep.replay.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millistep.World;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What a replay says of itself before its first tick. */
public final class Header {
    static final int MAX_SIZE = 1 << 20;

    private static final int CALLS = 0;
    private static final int INPUTS = 1;

    private final int physicsRevision;
    private final int tickRate;
    private final boolean ofInputs;
    private final String rulesName;
    private final String rulesVersion;
    private final byte[] match;
    private final Map<String, String> metadata;

    private Header(
            int physicsRevision,
            int tickRate,
            boolean ofInputs,
            String rulesName,
            String rulesVersion,
            byte[] match,
            Map<String, String> metadata) {
        this.physicsRevision = physicsRevision;
        this.tickRate = tickRate;
        this.ofInputs = ofInputs;
        this.rulesName = rulesName;
        this.rulesVersion = rulesVersion;
        this.match = match.clone();
        this.metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
        int size = encode().size();
        if (size > MAX_SIZE) {
            throw new IllegalArgumentException(
                    "the metadata takes " + size + " bytes, and " + MAX_SIZE + " are allowed");
        }
    }

    public static Header ofCalls(int physicsRevision, Map<String, String> metadata) {
        return new Header(physicsRevision, World.TICKS_PER_SECOND, false, "", "", new byte[0], metadata);
    }

    public static Header ofInputs(
            int physicsRevision, String rulesName, String rulesVersion, byte[] match, Map<String, String> metadata) {
        return new Header(physicsRevision, World.TICKS_PER_SECOND, true, rulesName, rulesVersion, match, metadata);
    }

    /** Returns this header for a world that has so many ticks a second. */
    public Header withTickRate(int rate) {
        return new Header(physicsRevision, rate, ofInputs, rulesName, rulesVersion, match, metadata);
    }

    static Header decode(int physicsRevision, byte[] bytes) {
        ValueReader in = new ValueReader(bytes, 0, bytes.length);
        int kind = in.u8();
        if (kind != CALLS && kind != INPUTS) throw ReplayException.damaged("its header has the unknown kind " + kind);
        Map<String, String> metadata = new TreeMap<>();
        for (int left = in.varint(); left > 0; left--) {
            if (metadata.put(in.text(), in.text()) != null) throw ReplayException.damaged("its metadata repeats a key");
        }
        Header header;
        if (kind == CALLS) {
            header = ofCalls(physicsRevision, metadata);
        } else {
            String name = in.text();
            String version = in.text();
            int matchStart = in.skip(in.varint());
            byte[] match = Arrays.copyOfRange(bytes, matchStart, in.position());
            header = ofInputs(physicsRevision, name, version, match, metadata);
        }
        if (!in.atEnd()) {
            int rate = in.varint();
            boolean known = rate == 20 || rate == 60 || rate == 120;
            if (!known || !in.atEnd()) throw ReplayException.damaged("its header has bytes left over");
            header = header.withTickRate(rate);
        }
        return header;
    }

    ValueWriter encode() {
        ValueWriter out = new ValueWriter().u8(ofInputs ? INPUTS : CALLS).varint(metadata.size());
        metadata.forEach((key, value) -> text(text(out, key), value));
        if (ofInputs) text(text(out, rulesName), rulesVersion).counted(match, 0, match.length);
        return tickRate == World.TICKS_PER_SECOND ? out : out.varint(tickRate);
    }

    private static ValueWriter text(ValueWriter out, String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("text for a replay's header has half of a surrogate pair");
        }
        byte[] bytes = text.getBytes(UTF_8);
        return out.counted(bytes, 0, bytes.length);
    }

    public int physicsRevision() {
        return physicsRevision;
    }

    /** In ticks a second. */
    public int tickRate() {
        return tickRate;
    }

    /** Whether it holds players' inputs, and not calls. Only then has it rules and a match. */
    public boolean isOfInputs() {
        return ofInputs;
    }

    public String rulesName() {
        return rulesName;
    }

    public String rulesVersion() {
        return rulesVersion;
    }

    public byte[] match() {
        return match.clone();
    }

    public Map<String, String> metadata() {
        return metadata;
    }
}
