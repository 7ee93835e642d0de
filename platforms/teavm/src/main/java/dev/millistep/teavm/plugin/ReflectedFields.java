package dev.millistep.teavm.plugin;

import org.teavm.extension.spi.reflection.SimpleReflectionPolicy;

/** Names the two fields that the engine reads by reflection. */
public final class ReflectedFields extends SimpleReflectionPolicy {
    @Override
    protected void setup() {
        selectClass("dev.millistep.World").reflectableFields(named("control"));
        selectClass("dev.millistep.Snapshot").reflectableFields(named("saved"));
    }
}
