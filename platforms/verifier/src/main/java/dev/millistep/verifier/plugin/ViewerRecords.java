package dev.millistep.verifier.plugin;

import org.teavm.extension.spi.reflection.SimpleReflectionPolicy;

/** Lets the viewer's records be turned into JSON. */
public final class ViewerRecords extends SimpleReflectionPolicy {
    @Override
    protected void setup() {
        selectClasses(extending(Record.class).and(inPackage("dev.millistep").or(inPackage("dev.millistep.viewer"))))
                .reflectableFields(INSTANCE);
    }
}
