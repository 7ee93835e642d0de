package dev.millistep.viewer;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows of integers, each under a key, for every tick of one chunk. A value is stored as what is left after predicting it
 * from the ticks before, which is small for smooth motion and loses nothing. {@code series.js} reads it.
 */
final class SeriesTable {
    /** What a channel holds. */
    enum Channel {
        PLAIN,
        /** Tenths of a degree, above -1800 and up to 1800. */
        ANGLE,
        /** The channel three before it holds its change per second. */
        POSITION
    }

    /** The first four are also the number of earlier values that each needs. */
    private static final int CONSTANT = 0;

    private static final int PREVIOUS = 1;
    private static final int LINEAR = 2;
    private static final int QUADRATIC = 3;
    private static final int INTEGRAL = 4;

    /** The rows of one key over consecutive ticks. */
    private final class Run {
        final long[] key;
        final int first;
        int length;
        int[] rows = new int[channels.size()];

        Run(long[] key, int first) {
            this.key = key;
            this.first = first;
        }

        void add(int[] row) {
            int end = length++ * row.length;
            if (end == rows.length) rows = Arrays.copyOf(rows, 2 * end);
            System.arraycopy(row, 0, rows, end, row.length);
        }

        long value(int channel, int i) {
            return rows[i * channels.size() + channel];
        }

        long residual(int channel, int predictor, int i) {
            long last = value(channel, i - 1);
            long prediction = switch (predictor == INTEGRAL ? INTEGRAL : Math.min(predictor, i)) {
                case PREVIOUS -> last;
                case LINEAR -> 2 * last - value(channel, i - 2);
                case QUADRATIC -> 3 * (last - value(channel, i - 2)) + value(channel, i - 3);
                default ->
                    last + Math.floorDiv(value(channel - 3, i - 1) + value(channel - 3, i) + tickRate, 2L * tickRate);
            };
            long residual = value(channel, i) - prediction;
            return channels.get(channel) == Channel.ANGLE ? Math.floorMod(residual + 1800, 3600) - 1800 : residual;
        }

        int bestPredictor(int channel) {
            if (cost(channel, PREVIOUS) == 0) return CONSTANT;
            int best = PREVIOUS;
            int least = Integer.MAX_VALUE;
            int last = channels.get(channel) == Channel.POSITION ? INTEGRAL : QUADRATIC;
            for (int predictor = PREVIOUS; predictor <= last; predictor++) {
                int cost = cost(channel, predictor);
                if (cost < least) {
                    least = cost;
                    best = predictor;
                }
            }
            return best;
        }

        /** Roughly the bits that the residuals will take. */
        private int cost(int channel, int predictor) {
            int bits = 0;
            for (int i = 1; i < length; i++) {
                bits += Long.SIZE - Long.numberOfLeadingZeros(2 * Math.abs(residual(channel, predictor, i)));
            }
            return bits;
        }
    }

    private final int keyLength;
    private final List<Channel> channels;
    private final List<Run> runs = new ArrayList<>();
    private final Map<LongBuffer, Run> latest = new HashMap<>();
    private int rowCount;
    private int tickRate;

    SeriesTable(int keyLength, List<Channel> channels) {
        this.keyLength = keyLength;
        this.channels = channels;
    }

    /** Adds a row. Ticks count from the start of the chunk, and never go back. */
    void add(int tick, long[] key, int... row) {
        assert key.length == keyLength && row.length == channels.size();
        Run run = latest.get(LongBuffer.wrap(key));
        if (run == null || run.first + run.length != tick) {
            run = new Run(key, tick);
            runs.add(run);
            latest.put(LongBuffer.wrap(key), run);
        }
        run.add(row);
        rowCount++;
    }

    int rowCount() {
        return rowCount;
    }

    /** Returns the table as a {@link Block}, and empties it. */
    byte[] pack(int ticksPerSecond) {
        tickRate = ticksPerSecond;
        runs.sort(Comparator.comparing(run -> run.key, Arrays::compare));
        Block out = Block.ofNumbers();
        out.number(tickRate);
        out.number(keyLength);
        out.number(channels.size());
        out.number(runs.size());
        for (int part = 0; part < keyLength; part++) {
            long before = 0;
            for (Run run : runs) {
                out.number(run.key[part] - before);
                before = run.key[part];
            }
            out.endSection();
        }
        for (Run run : runs) out.number(run.first);
        out.endSection();
        for (Run run : runs) out.number(run.length);
        for (int channel = 0; channel < channels.size(); channel++) packChannel(channel, out);
        runs.clear();
        latest.clear();
        rowCount = 0;
        return out.finish();
    }

    private void packChannel(int channel, Block out) {
        out.endSection();
        out.number(channels.get(channel) == Channel.ANGLE ? 1 : 0);
        int[] predictors =
                runs.stream().mapToInt(run -> run.bestPredictor(channel)).toArray();
        for (int predictor : predictors) out.number(predictor);
        out.endSection();
        for (Run run : runs) out.number(run.value(channel, 0));
        out.endSection();
        for (int index = 0; index < predictors.length; index++) {
            if (predictors[index] == CONSTANT) continue;
            Run run = runs.get(index);
            for (int i = 1; i < run.length; i++) out.number(run.residual(channel, predictors[index], i));
        }
    }
}
