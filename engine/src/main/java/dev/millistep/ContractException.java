package dev.millistep;

import dev.millistep.internal.contract.Check;

/**
 * A call broke the contract: a value out of range, a body of the wrong kind, a destroyed entity. The world and its
 * queue of commands are exactly as they were before the call.
 */
public final class ContractException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The method's name. */
    private final String call;

    /** The argument's name or path. */
    private final String argument;

    /** The fault, in words. */
    private final String problem;

    private ContractException(String call, String subject, String argument, String problem) {
        super(call + (subject.isEmpty() ? "" : "(" + subject + ")") + ": " + problem);
        this.call = call;
        this.argument = argument;
        this.problem = problem;
    }

    /** Returns a check whose refusals are of this class. */
    static Check newCheck() {
        return new Check(ContractException::new);
    }

    /** Returns the name of the method that refused, such as {@code setVelocity}. */
    public String call() {
        return call;
    }

    /**
     * Returns the argument at fault: a parameter's name such as {@code y}, or a path into a definition such as {@code
     * colliders[0].shape.r}, {@code at[1]} or {@code fields.hp}. It is empty if no one argument is to blame.
     */
    public String argument() {
        return argument;
    }

    /** Returns the message without the call in front: what was given, and what is allowed. */
    public String problem() {
        return problem;
    }
}
