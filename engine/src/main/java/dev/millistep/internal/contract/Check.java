package dev.millistep.internal.contract;

import dev.millistep.internal.math.Roots;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of one call, and words its refusals. It allocates only to refuse, so a world keeps one and points
 * it at each call in turn.
 */
public final class Check {
    /** Makes the API's exception, which this package comes before and cannot name. */
    public interface Refusals {
        IllegalArgumentException make(String call, String subject, String argument, String problem);
    }

    private final Refusals refusals;
    private String call = "";
    private @Nullable Object subject;

    public Check(Refusals refusals) {
        this.refusals = refusals;
    }

    /** Starts on a call. The subject, such as an entity, is shown after the call's name. */
    public Check call(String name, @Nullable Object about) {
        call = name;
        subject = about;
        return this;
    }

    public IllegalArgumentException refuse(String argument, String problem) {
        return refusals.make(call, subject == null ? "" : subject.toString(), argument, problem);
    }

    public void range(String argument, long value, long min, long max) {
        if (value < min || value > max) {
            throw refuse(argument, argument + " is " + value + ", and must be from " + min + " to " + max + ".");
        }
    }

    /** Checks parameters called x, y and z against ±limit. */
    public void axes(int x, int y, int z, int limit) {
        range("x", x, -limit, limit);
        range("y", y, -limit, limit);
        range("z", z, -limit, limit);
    }

    /** Checks each component of a definition's vector against ±limit. */
    public void axes(String argument, int x, int y, int z, int limit) {
        components(argument, x, y, z, -limit, limit);
    }

    public void components(String argument, int x, int y, int z, int min, int max) {
        component(argument, 0, x, min, max);
        component(argument, 1, y, min, max);
        component(argument, 2, z, min, max);
    }

    private void component(String argument, int index, int value, int min, int max) {
        if (value < min || value > max) {
            range(argument + "[" + index + "]", value, min, max);
        }
    }

    /** Checks a vector's length against a limit below 2³⁰. */
    public void length(String argument, int x, int y, int z, int limit) {
        if (squaredLength(x, y, z) > (long) limit * limit) {
            throw tooLong(argument, x, y, z, limit + ".");
        }
    }

    public IllegalArgumentException tooLong(String argument, int x, int y, int z, String allowed) {
        return refuse(
                argument,
                argument + " is " + Names.vector(x, y, z) + ", of length " + lengthRoundedUp(x, y, z)
                        + ", and may be at most " + allowed);
    }

    /** Returns the square of a vector's length, or {@code Long.MAX_VALUE} if that does not fit. */
    public static long squaredLength(int x, int y, int z) {
        long unsignedSum = (long) x * x + (long) y * y + (long) z * z;
        return unsignedSum < 0 ? Long.MAX_VALUE : unsignedSum;
    }

    /** Rounds up, so that a length just over a limit is never shown as equal to it. */
    public static long lengthRoundedUp(int x, int y, int z) {
        long unsignedSquare = (long) x * x + (long) y * y + (long) z * z;
        long root = 2 * Roots.sqrt(unsignedSquare >>> 2);
        while (Long.compareUnsigned(root * root, unsignedSquare) < 0) root++;
        return root;
    }

    public void text(String argument, String text) {
        if (text.length() > ContractLimits.MAX_STRING) {
            throw refuse(
                    argument,
                    Names.printable(argument) + " has " + text.length() + " characters, and may have at most "
                            + ContractLimits.MAX_STRING + ".");
        }
    }

    /** Checks the name of an entity or a joint. Names that start with # are kept for those that have none. */
    public void name(String argument, String name) {
        text(argument, name);
        if (name.isEmpty() || name.charAt(0) == '#') {
            throw refuse(argument, argument + " is " + Names.quoted(name) + ", and may not be empty or start with #.");
        }
    }
}
