package dev.millistep.lockstep.internal.wire;

import dev.millistep.lockstep.internal.codec.Digest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The part of a {@link KeyShare} that is sent: its public key, in the encoding of X.509. */
final class PublicShare {
    private final byte[] encoded;

    PublicShare(byte[] encoded) {
        this.encoded = encoded.clone();
    }

    byte[] toBytes() {
        return encoded.clone();
    }

    /** Returns 64 bits that only someone who has seen this key can know. */
    long fingerprint() {
        return Digest.of(encoded).prefix();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PublicShare that && Arrays.equals(encoded, that.encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }
}
