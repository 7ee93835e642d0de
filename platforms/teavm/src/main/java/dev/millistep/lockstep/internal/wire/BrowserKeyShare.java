package dev.millistep.lockstep.internal.wire;

/** Stands in for {@link KeyShare}, which only links between peers need. */
@SuppressWarnings("DoNotCallSuggester") // Its callers know it as KeyShare.
final class BrowserKeyShare {
    BrowserKeyShare() {
        throw refusal();
    }

    PublicShare publicKey() {
        throw refusal();
    }

    byte[] agree(PublicShare theirPublicKey) {
        throw refusal();
    }

    private static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException("a session in a browser needs a match server, and cannot have peers");
    }
}
