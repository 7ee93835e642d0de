package dev.millistep.teavm.java.util.concurrent;

/** Stands in for {@code RejectedExecutionException}. */
public final class TRejectedExecutionException extends RuntimeException {}
