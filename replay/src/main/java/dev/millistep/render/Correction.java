package dev.millistep.render;

/**
 * How far a drawn body is from the true one, along or about three axes. It dies away as a critically damped spring, which
 * starts gently and so hides a jump better than plain decay does.
 */
final class Correction {
    /** Below this, in length units or radians, nothing shows, and the body is drawn exactly. */
    private static final double UNSEEN = 1e-4;

    final double[] offset = new double[3];
    private final double[] speed = new double[3];

    void add(double x, double y, double z) {
        offset[0] += x;
        offset[1] += y;
        offset[2] += z;
    }

    double length() {
        return lengthOf(offset);
    }

    void clear() {
        for (int axis = 0; axis < 3; axis++) offset[axis] = speed[axis] = 0;
    }

    /** Lets time pass, measured in the spring's own time constants. The closed form is exact at any frame rate. */
    void decay(double time) {
        if (lengthOf(offset) + lengthOf(speed) < UNSEEN) {
            clear();
            return;
        }
        double fade = Math.exp(-time);
        for (int axis = 0; axis < 3; axis++) {
            double drift = (speed[axis] + offset[axis]) * time;
            offset[axis] = (offset[axis] + drift) * fade;
            speed[axis] = (speed[axis] - drift) * fade;
        }
    }

    private static double lengthOf(double[] vector) {
        return Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    }
}
