package dev.millistep.cli;

import java.io.File;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Refuses a command line on which a file's name may have been read as options. A script that passes on strangers' names
 * would otherwise get status 0 for {@code -hQ3x.msr}, from the help, with nothing verified.
 */
final class AmbiguousArguments {
    private static final String ADVICE = "; put ./ before a file whose name starts with a dash, or -- before all files";

    private AmbiguousArguments() {}

    /** Throws {@link ParameterException} unless the arguments can mean only one thing. */
    static void refuse(ParseResult parsed) {
        List<CommandLine> commands = parsed.asCommandLineList();
        CommandLine last = commands.get(commands.size() - 1);
        List<String> arguments = parsed.originalArgs();
        for (String argument : arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments) {
            if (argument.length() > 1 && argument.startsWith("-") && new File(argument).exists()) {
                throw new ParameterException(last, "'" + argument + "' is a file, and reads as an option" + ADVICE);
            }
        }
        if (commands.stream()
                .noneMatch(command -> command.isUsageHelpRequested() || command.isVersionHelpRequested())) {
            return;
        }
        for (String argument : arguments) {
            boolean isCommand = commands.stream()
                    .anyMatch(command -> command.getCommandName().equals(argument));
            if (!isCommand && !List.of("-h", "--help", "-V", "--version").contains(argument)) {
                throw new ParameterException(
                        last, "-h and -V cannot go with anything else, such as '" + argument + "'" + ADVICE);
            }
        }
    }
}
