package dev.millistep.internal.bytes;

/** Bytes are not what their reader expects. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;

    public MalformedException(String problem) {
        super(problem);
        this.problem = problem;
    }

    public String problem() {
        return problem;
    }
}
