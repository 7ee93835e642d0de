package dev.millistep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A page of results. It is saved after each table, so a run that is stopped keeps what it has. */
final class ResultsPage {
    private final Path file;
    private final StringBuilder text;

    /** Leaves the file alone until there is a table to put in it. */
    ResultsPage(Path file, String opening) {
        this.file = file;
        text = new StringBuilder(opening);
    }

    void add(String table) throws IOException {
        System.out.println(table);
        Files.writeString(file, text.append('\n').append(table));
    }
}
