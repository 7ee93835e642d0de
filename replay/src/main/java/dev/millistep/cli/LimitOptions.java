package dev.millistep.cli;

import dev.millistep.replay.Limits;
import dev.millistep.replay.internal.format.Limit;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that change the {@link Limits} on a replay. */
public final class LimitOptions {
    @Option(
            names = "--max-size",
            paramLabel = "BYTES",
            converter = ByteCount.class,
            description = "The largest file (default: 1G).")
    private long size = Limits.defaults().maxSize();

    @Option(
            names = "--max-unpacked",
            paramLabel = "BYTES",
            converter = ByteCount.class,
            description = "The most that a file may unpack to (default: 4G).")
    private long unpacked = Limits.defaults().maxUnpacked();

    @Option(
            names = "--max-ticks",
            paramLabel = "N",
            converter = Count.class,
            description = "The most ticks, rolled back or not (default: 2M).")
    private long ticks = Limits.defaults().maxTicks();

    @Option(
            names = "--max-entities",
            paramLabel = "N",
            converter = Count.class,
            description = "The most entities at once (default: 65536).")
    private long entities = Limits.defaults().maxEntities();

    @Option(
            names = "--max-work",
            paramLabel = "N",
            converter = Count.class,
            description = "The most work in a file (default: 250G).")
    private long work = Limits.defaults().maxWork();

    @Option(
            names = "--max-tick-work",
            paramLabel = "N",
            converter = Count.class,
            description = "The most work in one tick (default: 200M).")
    private long tickWork = Limits.defaults().maxTickWork();

    @Option(
            names = "--max-memory",
            paramLabel = "BYTES",
            converter = ByteCount.class,
            description = "The most state in a world (default: a third of the heap, from 80M up to 1G).")
    private long memory = Limits.defaults().maxMemory();

    public Limits limits() {
        return Limits.defaults()
                .withMaxSize(size)
                .withMaxUnpacked(unpacked)
                .withMaxTicks(ticks)
                .withMaxEntities(entities)
                .withMaxWork(work)
                .withMaxTickWork(tickWork)
                .withMaxMemory(memory);
    }

    static String flag(Limit limit) {
        return "--max-" + limit.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Words to end a message with, which name the flag for the limit that was passed. */
    public static String hint(@Nullable Limit limit) {
        return limit == null ? "" : " (" + flag(limit) + " changes the limit)";
    }

    private static long parse(String text, int thousand) {
        Matcher parts =
                Pattern.compile("(?i)(\\d[\\d_]{0,30}) ?(?:([kmgt])i?)?b?").matcher(text);
        if (parts.matches()) {
            String unit = parts.group(2);
            int power = unit == null ? 0 : "kmgt".indexOf(Character.toLowerCase(unit.charAt(0))) + 1;
            BigInteger value = new BigInteger(parts.group(1).replace("_", ""))
                    .multiply(BigInteger.valueOf(thousand).pow(power));
            if (value.signum() > 0 && value.bitLength() < Long.SIZE) return value.longValue();
        }
        throw new TypeConversionException(
                "'" + text + "' is not a whole number from 1 to 2^63 - 1, with or without K, M, G or T after it");
    }

    /** K is 1024. */
    static final class ByteCount implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return parse(text, 1024);
        }
    }

    /** K is 1000. */
    static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return parse(text, 1000);
        }
    }
}
