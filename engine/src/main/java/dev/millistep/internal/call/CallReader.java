package dev.millistep.internal.call;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.ByteWriter;
import dev.millistep.internal.state.CommandQueue;

/** Decodes calls for one world. The API implements this, since arguments become its handles and definitions. */
public interface CallReader {
    /**
     * Reads the next call. Whether the world will accept the call is not known until it is made.
     *
     * @throws MalformedException if the bytes are not a call
     */
    DecodedCall read(ByteReader in);

    /** Reads a command from a row of a queue. */
    default DecodedCall readQueued(CommandQueue queue, int row) {
        Call call = Call.queuedAt(queue, row);
        ByteWriter bytes = new ByteWriter().unsigned(call.code);
        call.writeArguments(queue, row, bytes);
        return read(new ByteReader().over(bytes.array(), 0, bytes.size()));
    }
}
