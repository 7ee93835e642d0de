package dev.millistep.spark;

import dev.millistep.cli.CommandFailure;
import dev.millistep.lockstep.internal.recording.RuleBook;
import dev.millistep.replay.internal.reading.Games;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkFiles;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * What the driver broadcasts: the command line, Hadoop's settings and the games' jars. The jars go as bytes, since Spark's own
 * shipping refuses two files of one name, as two versions of a game are likely to be.
 */
final class Shipment implements Serializable {
    private final List<String> args;
    private final SerializableConfiguration hadoop;

    /** A class path for each {@code --rules}. */
    private final List<List<byte[]>> classPaths = new ArrayList<>();

    private transient @Nullable UploadVerifier verifier;

    Shipment(List<String> args, Configuration hadoop) throws IOException {
        this.args = List.copyOf(args);
        this.hadoop = new SerializableConfiguration(hadoop);
        for (String classPath : JobOptions.parse(args).rules) {
            List<byte[]> jars = new ArrayList<>();
            for (String jar : classPath.split(",", -1)) jars.add(read(jar, hadoop));
            classPaths.add(jars);
        }
    }

    private static byte[] read(String jar, Configuration hadoop) throws IOException {
        if (jar.isEmpty()) throw CommandFailure.usage("--rules has an empty path");
        var path = new org.apache.hadoop.fs.Path(jar);
        FileSystem files = StoredFile.fileSystem(path, hadoop);
        if (files.getFileStatus(path).isDirectory()) {
            throw CommandFailure.usage("--rules takes jars, and " + jar + " is a folder");
        }
        try (InputStream in = files.open(path)) {
            return in.readAllBytes();
        }
    }

    /** Returns this process's verifier, so that the rules are loaded and compiled once for all its tasks. */
    synchronized UploadVerifier verifier() throws IOException {
        if (verifier == null) {
            JobOptions options = JobOptions.parse(args);
            verifier = new UploadVerifier(options, games(options), hadoop.value());
        }
        return verifier;
    }

    private Games games(JobOptions options) throws IOException {
        if (classPaths.isEmpty()) {
            if (options.loader.namesClasses()) throw CommandFailure.usage("--rules-class needs --rules");
            return Games.NONE;
        }
        List<String> unpacked = new ArrayList<>();
        for (List<byte[]> jars : classPaths) unpacked.add(unpack(jars));
        try {
            return new RuleBook(options.loader.load(unpacked));
        } catch (CommandFailure unusable) {
            String message = String.valueOf(unusable.getMessage());
            for (int i = 0; i < unpacked.size(); i++) message = message.replace(unpacked.get(i), options.rules.get(i));
            throw CommandFailure.usage(message);
        }
    }

    /** Writes the jars to a folder that Spark deletes when the job ends, and returns their class path. */
    private static String unpack(List<byte[]> jars) throws IOException {
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        for (byte[] jar : jars) {
            Path file = Files.createTempFile(Path.of(SparkFiles.getRootDirectory()), "rules", ".jar");
            classPath.add(Files.write(file, jar).toString());
        }
        return classPath.toString();
    }
}
