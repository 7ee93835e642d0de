package dev.millistep.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a command with one line on standard error and an {@link ExitStatus}. */
public final class CommandFailure extends RuntimeException {
    private final int status;

    CommandFailure(int status, String message) {
        super(message);
        this.status = status;
    }

    public static CommandFailure usage(String problem) {
        return new CommandFailure(ExitStatus.USAGE, problem);
    }

    /** Returns the value of a flag, if it is in range. */
    public static int within(String flag, int value, int min, int max) {
        if (value < min || value > max) throw usage(flag + " is " + value + ", and must be from " + min + " to " + max);
        return value;
    }

    public int status() {
        return status;
    }

    /** Says in plain words what went wrong, since the JDK's message is often just the file's name. */
    static String describe(IOException failure) {
        if (!(failure instanceof FileSystemException onFile)) return String.valueOf(failure.getMessage());
        String reason = onFile.getReason();
        if (onFile instanceof NoSuchFileException) reason = "no such file or folder";
        if (onFile instanceof AccessDeniedException) reason = "permission denied";
        if (onFile instanceof FileAlreadyExistsException) reason = "already exists; --force replaces it";
        return onFile.getFile() + ": " + (reason == null ? "cannot be read or written" : reason);
    }
}
