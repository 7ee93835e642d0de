package dev.millistep.replay.internal.format;

import dev.millistep.Difference;
import dev.millistep.replay.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a replay cannot be read or played any further. The message is a clause about "it", the replay. */
public final class ReplayException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;
    private final String reason;
    private final @Nullable Limit limit;
    private final transient List<Difference> differences;

    public ReplayException(Status status, String reason) {
        this(status, reason, null, List.of());
    }

    public ReplayException(Status status, String reason, @Nullable Limit limit, List<Difference> differences) {
        super(reason);
        this.status = status;
        this.reason = reason;
        this.limit = limit;
        this.differences = differences;
    }

    public static ReplayException damaged(String reason) {
        return new ReplayException(Status.DAMAGED, reason);
    }

    public Status status() {
        return status;
    }

    @Override
    public String getMessage() {
        return reason;
    }

    /** Which limit was passed, if one was. */
    public @Nullable Limit limit() {
        return limit;
    }

    public List<Difference> differences() {
        return differences;
    }

    /** The same failure with words before and after its message. */
    public ReplayException between(String before, String after) {
        return new ReplayException(status, before + reason + after, limit, differences);
    }
}
