package dev.millistep.internal.diff;

/** One value in which two states differ, in words for people. The entity's id is 0 if the value is the world's. */
public record Mismatch(long entityId, String subject, String field, String left, String right) {}
