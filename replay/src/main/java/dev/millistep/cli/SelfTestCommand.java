package dev.millistep.cli;

import dev.millistep.ContractException;
import dev.millistep.World;
import dev.millistep.replay.Verdict;
import dev.millistep.selftest.SelfTest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "selftest",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Checks that this JVM and machine give the same bits as every other.",
            "It simulates the built-in golden replays of every physics revision, and ends with status 1 if any differs."
        },
        footer = {"", "Examples:", "  millistep selftest", "  JAVA_HOME=/opt/my-game/runtime millistep selftest"})
final class SelfTestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--workers",
            paramLabel = "N",
            split = ",",
            defaultValue = "1,2",
            description = "Plays each replay once with each number of workers (default: ${DEFAULT-VALUE}).")
    private List<Integer> workers;

    @Override
    public Integer call() throws IOException {
        ExecutorService pool = Executors.newCachedThreadPool();
        try {
            List<World.Builder> hosts = hosts(pool);
            PrintWriter out = spec.commandLine().getOut();
            out.println(Terminal.safe(platform()));
            int passed = 0;
            int failed = 0;
            int revision = 0;
            for (SelfTest test : SelfTest.all()) {
                if (test.physicsRevision() != revision) out.println("physics revision " + test.physicsRevision());
                revision = test.physicsRevision();
                List<String> faults = faults(test, hosts);
                String verdict = faults.isEmpty() ? "ok" : "FAILED";
                out.println(String.format(Locale.ROOT, "%-6s  %-8s  %s", verdict, test.name(), test.covers()));
                for (String fault : faults) out.println(Terminal.safe("        " + fault));
                if (faults.isEmpty()) {
                    passed++;
                } else {
                    failed++;
                }
            }
            out.println(passed + " passed, " + failed + " failed");
            return failed == 0 ? ExitStatus.OK : ExitStatus.MISMATCH;
        } catch (UncheckedIOException missing) {
            throw missing.getCause();
        } finally {
            pool.shutdownNow();
        }
    }

    private List<World.Builder> hosts(Executor pool) {
        if (workers.isEmpty()) throw new ParameterException(spec.commandLine(), "--workers needs a number");
        try {
            return workers.stream()
                    .map(count -> World.builder().workers(count, pool))
                    .toList();
        } catch (ContractException refusal) {
            throw new ParameterException(spec.commandLine(), "--workers: the " + refusal.problem());
        }
    }

    private List<String> faults(SelfTest test, List<World.Builder> hosts) {
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            Verdict verdict = test.run(hosts.get(i));
            if (!verdict.verified()) faults.add("with --workers " + workers.get(i) + ": " + verdict.message());
        }
        return faults;
    }

    private static String platform() {
        boolean bigEndian = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);
        return System.getProperty("java.vm.name") + " " + Runtime.version() + " on " + System.getProperty("os.name")
                + " " + System.getProperty("os.arch") + ", " + (bigEndian ? "big" : "little") + "-endian";
    }
}
