package dev.millistep.bench;

import dev.millistep.internal.solver.Lanes;
import dev.millistep.internal.solver.SampleBatch;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Nanoseconds for each lane of the contact solver's loops, with HotSpot's vectoriser and without. HotSpot gives no sign when
 * it leaves a loop scalar, other than that these two times are the same.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(SampleBatch.WIDTH)
@Warmup(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class LaneBenchmark {
    /** The whole kernel, and then each loop of {@link Lanes}. */
    public enum Job {
        PASSES("both passes, four points"),
        ADD("add"),
        OR("or"),
        PRODUCT("product"),
        ADD_PRODUCT("addProduct"),
        PLUS_PRODUCT("plusProduct"),
        MINUS_PRODUCT("minusProduct"),
        ADD_OPEN_GAP("addOpenGap"),
        ADD_BIAS("addBias"),
        SOFTEN("soften"),
        CAP("cap"),
        PUSHING_CHANGE("pushingChange"),
        LIMITED_CHANGE("limitedChange");

        final String label;

        Job(String label) {
            this.label = label;
        }
    }

    /** What a job reads and writes. Sums wrap as a job is repeated, which changes no time since the loops do not branch. */
    private static final class Columns {
        private final Random random = new Random(1);
        private final SampleBatch batch = new SampleBatch();
        private final int[] to = column(-(1 << 28), 1 << 28);
        private final int[] x = column(-(1 << 24), 1 << 24);
        private final int[] y = column(-(1 << 24), 1 << 24);
        private final int[] limit = column(0, 1 << 22);
        private final int[] coefficient = column(0, 1 << Lanes.BITS);

        private int[] column(int low, int high) {
            return random.ints(SampleBatch.WIDTH, low, high).toArray();
        }

        /** Never inlined, so that the checksum comes from the machine code that was timed. */
        @CompilerControl(CompilerControl.Mode.DONT_INLINE)
        void run(Job job) {
            int n = to.length;
            switch (job) {
                case PASSES -> batch.solve();
                case ADD -> Lanes.add(to, x, n);
                case OR -> Lanes.or(to, x, n);
                case PRODUCT -> Lanes.product(to, x, coefficient, n);
                case ADD_PRODUCT -> Lanes.addProduct(to, x, coefficient, n);
                case PLUS_PRODUCT -> Lanes.plusProduct(to, y, x, coefficient, n);
                case MINUS_PRODUCT -> Lanes.minusProduct(to, y, x, coefficient, n);
                case ADD_OPEN_GAP -> Lanes.addOpenGap(to, x, n);
                case ADD_BIAS -> Lanes.addBias(to, x, limit, n);
                case SOFTEN -> Lanes.soften(to, limit, x, coefficient, n);
                case CAP -> Lanes.cap(to, n);
                case PUSHING_CHANGE -> Lanes.pushingChange(to, limit, x, coefficient, y, n);
                case LIMITED_CHANGE -> Lanes.limitedChange(to, x, limit, y, n);
            }
        }
    }

    /** JMH reports the public field. Its summary adds up the iterations' values. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Timed {
        public long checksum;

        @Param
        Job job;

        private final Columns columns = new Columns();

        @TearDown(Level.Iteration)
        public void check() {
            checksum = checksumOf(job);
        }
    }

    /** Of one run on fresh columns. It has 32 bits, since JMH reports a counter as a double. */
    static long checksumOf(Job job) {
        Columns fresh = new Columns();
        fresh.run(job);
        return Integer.toUnsignedLong(31 * Arrays.hashCode(fresh.to) + fresh.batch.checksum());
    }

    @Benchmark
    @Fork(1)
    public void vectorised(Timed timed) {
        timed.columns.run(timed.job);
    }

    @Benchmark
    @Fork(value = 1, jvmArgsAppend = "-XX:-UseSuperWord")
    public void scalar(Timed timed) {
        timed.columns.run(timed.job);
    }
}
