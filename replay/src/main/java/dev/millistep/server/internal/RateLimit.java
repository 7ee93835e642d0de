package dev.millistep.server.internal;

/** Allows so many of something in each tenth of a second. */
final class RateLimit {
    private static final int WINDOW_MILLIS = 100;

    private final int each;
    private long window = -1;
    private int used;

    RateLimit(int perSecond) {
        each = perSecond * WINDOW_MILLIS / 1000;
    }

    boolean allows(long now) {
        if (now / WINDOW_MILLIS != window) {
            window = now / WINDOW_MILLIS;
            used = 0;
        }
        return used++ < each;
    }
}
