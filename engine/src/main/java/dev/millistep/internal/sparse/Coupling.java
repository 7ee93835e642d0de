package dev.millistep.internal.sparse;

/** The block that ties two bodies' equations together. Its rows are the later node's, and its columns the earlier's. */
public final class Coupling {
    static final int BYTES = 360;

    public final long[] cells = new long[Node.SIZE * Node.SIZE];
    Node earlier;
    public Node later;

    Coupling(Node first) {
        earlier = first;
        later = first;
    }

    Node other(Node node) {
        return earlier == node ? later : earlier;
    }
}
