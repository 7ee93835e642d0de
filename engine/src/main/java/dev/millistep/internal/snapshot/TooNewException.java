package dev.millistep.internal.snapshot;

/** A snapshot's bytes come from a newer format or physics revision than this build has. */
public final class TooNewException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;

    TooNewException(String problem) {
        super(problem);
        this.problem = problem;
    }

    public String problem() {
        return problem;
    }
}
