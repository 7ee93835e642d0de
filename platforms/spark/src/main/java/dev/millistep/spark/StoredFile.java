package dev.millistep.spark;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file to verify.
 *
 * @param size in bytes
 * @param fault why it could not be listed, or null
 */
record StoredFile(URI uri, long size, @Nullable String fault) implements Serializable {
    /**
     * Returns a path's file system without the local one's checksums. That layer cannot name a file with a colon, and moves a
     * file away if a .crc beside it is stale. A replay has checksums of its own.
     */
    static FileSystem fileSystem(Path path, Configuration hadoop) throws IOException {
        FileSystem files = path.getFileSystem(hadoop);
        return files instanceof ChecksumFileSystem summed ? summed.getRawFileSystem() : files;
    }

    Path path() {
        return new Path(uri);
    }

    InputStream open(Configuration hadoop) throws IOException {
        if (fault != null) throw new IOException(fault);
        // Hadoop lists a pipe as an empty file, and opening one would block for ever.
        if (size == 0) return InputStream.nullInputStream();
        return new BufferedInputStream(fileSystem(path(), hadoop).open(path()));
    }
}
