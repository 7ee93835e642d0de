package dev.millistep.teavm.plugin;

import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** TeaVM finds this on the class path. */
public final class Plugin implements TeaVMPlugin {
    @Override
    public void install(TeaVMHost host) {
        host.add(new CallRedirector());
        host.add(new GoldenEmbedder(host.getClassLoader()));
    }
}
