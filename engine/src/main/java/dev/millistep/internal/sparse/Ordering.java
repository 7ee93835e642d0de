package dev.millistep.internal.sparse;

import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the order in which an island's nodes are eliminated: those with the fewest neighbours first. Eliminating a node
 * couples all its neighbours, so a tree gains no couplings, and a ring one for each node.
 */
public final class Ordering {
    /** Looking through this many couplings for one costs about as much as a block product. */
    private static final int LOOKS_PER_PRODUCT = 64;

    public final Pool<Coupling> couplings;

    private final List<Node> ready = new ArrayList<>();
    private final List<Node> waiting = new ArrayList<>();
    private long products;
    private long looks;

    public Ordering(Work work) {
        Node unused = new Node();
        couplings = new Pool<>(() -> new Coupling(unused), work, Coupling.BYTES);
    }

    public void begin() {
        waiting.clear();
        products = 0;
        looks = 0;
    }

    public void add(Node node) {
        node.couplings.clear();
        node.bypasses.clear();
        node.degree = 0;
        node.placed = false;
        waiting.add(node);
    }

    /** Returns the coupling of two nodes that have no place yet, and makes it if there is none. */
    public Coupling couple(Node a, Node b) {
        Node from = a.couplings.size() <= b.couplings.size() ? a : b;
        Node to = a.couplings.size() <= b.couplings.size() ? b : a;
        for (int i = from.couplings.size() - 1; i >= 0; i--) {
            looks++;
            if (from.couplings.get(i).other(from) == to) {
                return from.couplings.get(i);
            }
        }
        Coupling coupling = couplings.take();
        coupling.earlier = a;
        coupling.later = b;
        a.couplings.add(coupling);
        b.couplings.add(coupling);
        a.degree++;
        b.degree++;
        return coupling;
    }

    /** The block products that factoring the nodes placed so far will take, with the cost of finding that out. */
    public long cost() {
        return products + looks / LOOKS_PER_PRODUCT;
    }

    /** Lists the nodes in order. Returns false, and gives up, once the cost passes a budget. */
    public boolean order(List<Node> out, long budget) {
        out.clear();
        for (int degree = 1; out.size() < waiting.size(); degree++) {
            ready.clear();
            for (int i = 0; i < waiting.size(); i++) {
                offer(waiting.get(i), degree);
            }
            looks += waiting.size();
            for (int i = 0; i < ready.size() && cost() <= budget; i++) {
                Node node = ready.get(i);
                if (!node.placed && node.degree <= degree) {
                    place(node, degree);
                    out.add(node);
                }
            }
            if (cost() > budget) {
                return false;
            }
        }
        return true;
    }

    private void offer(Node node, int degree) {
        if (!node.placed && node.degree <= degree) {
            ready.add(node);
        }
    }

    private void place(Node node, int degree) {
        node.placed = true;
        List<Coupling> own = node.couplings;
        int kept = 0;
        for (int i = 0; i < own.size(); i++) {
            Coupling coupling = own.get(i);
            Node other = coupling.other(node);
            if (!other.placed) {
                coupling.earlier = node;
                coupling.later = other;
                other.degree--;
                own.set(kept++, coupling);
            }
        }
        while (own.size() > kept) {
            own.remove(own.size() - 1);
        }
        for (int i = 0; i < kept; i++) {
            for (int j = 0; j < i; j++) {
                node.bypasses.add(couple(own.get(i).later, own.get(j).later));
            }
        }
        for (int i = 0; i < kept; i++) {
            offer(own.get(i).later, degree);
        }
        products += kept + node.bypasses.size();
    }
}
