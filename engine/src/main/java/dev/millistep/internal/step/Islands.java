package dev.millistep.internal.step;

import java.util.Arrays;

/**
 * The dynamic bodies that contacts and joints connect, found once in a step and added to as it goes on. Stiffness and sleep
 * are decided for a whole island. One of its bodies, the root, names it.
 */
final class Islands {
    private int[] parents = new int[0];

    /** By root. */
    private int[] sizes = new int[0];

    /** Each island's bodies form a ring. */
    private int[] nexts = new int[0];

    /** Puts a body in an island of its own. Bodies come in order. */
    void add(int body) {
        if (body == parents.length) {
            parents = Arrays.copyOf(parents, body + body / 2 + 16);
            sizes = Arrays.copyOf(sizes, parents.length);
            nexts = Arrays.copyOf(nexts, parents.length);
        }
        parents[body] = body;
        sizes[body] = 1;
        nexts[body] = body;
    }

    int root(int body) {
        int at = body;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    int size(int root) {
        return sizes[root];
    }

    /** The next body of the same island. Going on leads back to the first. */
    int next(int body) {
        return nexts[body];
    }

    void join(int one, int other) {
        int first = root(one);
        int second = root(other);
        if (first == second) {
            return;
        }
        int root = sizes[first] >= sizes[second] ? first : second;
        int child = first + second - root;
        parents[child] = root;
        sizes[root] += sizes[child];
        int next = nexts[root];
        nexts[root] = nexts[child];
        nexts[child] = next;
    }
}
