package dev.millistep.teavm.plugin;

import java.util.Set;
import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Tells TeaVM which classes have a stand-in here. */
public final class Substitutions extends SimpleSubstitutionPolicy {
    /** TeaVM's library lacks these. Each stand-in has only what Millistep calls. */
    private static final Set<String> OF_THE_JDK = Set.of(
            "java.security.MessageDigest",
            "java.util.StringJoiner",
            "java.util.concurrent.CompletableFuture",
            "java.util.concurrent.CompletionException",
            "java.util.concurrent.RejectedExecutionException",
            "java.util.concurrent.atomic.AtomicIntegerArray");

    /** These are all of Millistep's uses of {@code javax.crypto}. */
    private static final Set<String> OF_MILLISTEP = Set.of(
            "dev.millistep.lockstep.internal.wire.Gcm",
            "dev.millistep.lockstep.internal.wire.Hmac",
            "dev.millistep.lockstep.internal.wire.KeyShare");

    @Override
    public void contribute(SubstitutionSink sink) {
        sink.selectClasses(OF_THE_JDK::contains)
                .packagePrefix("dev.millistep.teavm.")
                .simpleNamePrefix("T");
        sink.selectClasses(OF_MILLISTEP::contains).simpleNamePrefix("Browser");
    }
}
