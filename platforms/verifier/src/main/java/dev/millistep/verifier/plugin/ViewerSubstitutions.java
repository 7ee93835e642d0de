package dev.millistep.verifier.plugin;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Tells TeaVM of the stand-ins that the viewer's writer needs. */
public final class ViewerSubstitutions extends SimpleSubstitutionPolicy {
    @Override
    public void contribute(SubstitutionSink sink) {
        sink.selectClasses(named("dev.millistep.viewer.Json")).simpleNamePrefix("Browser");
        sink.selectClasses(named("dev.millistep.viewer.Packer")).simpleNamePrefix("Browser");
    }
}
