package dev.millistep;

/** What a joint holds. Later releases may add more. */
public enum JointType {
    /** The distance between two anchors: a rod, a rope or a spring. */
    DISTANCE,
    /** One point, about which the bodies turn freely. */
    BALL,
    /** One point and one axis, about which the bodies turn. */
    HINGE,
    /** Everything but travel along one axis. */
    SLIDER,
    /** Everything. */
    FIXED,
    /** A wheel on a chassis: it spins about an axle that steers, and travels on a spring. */
    WHEEL
}
