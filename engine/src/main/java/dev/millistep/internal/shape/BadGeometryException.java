package dev.millistep.internal.shape;

/** Numbers make no hull, mesh or heightfield. The message starts with the name of the argument at fault. */
public final class BadGeometryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final String argument;
    public final String problem;

    BadGeometryException(String argument, String problem) {
        super(problem);
        this.argument = argument;
        this.problem = problem;
    }

    static BadGeometryException outOfRange(String argument, long value, long min, long max) {
        return new BadGeometryException(
                argument, argument + " is " + value + ", and must be from " + min + " to " + max + ".");
    }
}
