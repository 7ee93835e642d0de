package dev.millistep.teavm.plugin;

import dev.millistep.selftest.SelfTest;
import dev.millistep.teavm.runtime.GoldenFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Objects;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;

/** Gives {@link GoldenFiles} its text. A program that does not run the self-test does not carry it. */
final class GoldenEmbedder implements ClassHolderTransformer {
    private final ClassLoader loader;

    GoldenEmbedder(ClassLoader loader) {
        this.loader = loader;
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().equals(GoldenFiles.class.getName())) return;
        MethodHolder method = type.getMethod(new MethodDescriptor("text", String.class));
        method.getModifiers().remove(ElementModifier.NATIVE);
        ProgramEmitter.create(method, context.getHierarchy()).constant(text()).returnValue();
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (SelfTest test : SelfTest.all()) {
            String name = "dev/millistep/selftest/revision-" + test.physicsRevision() + "/" + test.name() + ".msr";
            try (InputStream in = Objects.requireNonNull(loader.getResourceAsStream(name), name)) {
                text.append('/').append(name).append(' ');
                text.append(Base64.getEncoder().encodeToString(in.readAllBytes()))
                        .append('\n');
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return text.toString();
    }
}
