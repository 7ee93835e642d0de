package dev.millistep.teavm.plugin;

import dev.millistep.teavm.runtime.Replaces;
import dev.millistep.teavm.runtime.Supplements;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;

/** Sends Millistep's calls of methods that TeaVM lacks to {@link Supplements}. */
final class CallRedirector implements ClassHolderTransformer {
    /** A receiver counts as the first parameter, so that static and instance methods are matched alike. */
    private record Call(String owner, String name, List<ValueType> parameters) {}

    private final Map<Call, MethodReference> supplements = new HashMap<>();

    CallRedirector() {
        for (Method method : Supplements.class.getMethods()) {
            Replaces replaced = method.getAnnotation(Replaces.class);
            if (replaced == null) continue;
            List<ValueType> types = new ArrayList<>();
            for (Class<?> type : method.getParameterTypes()) types.add(ValueType.parse(type));
            Call call = new Call(replaced.value().getName(), method.getName(), List.copyOf(types));
            types.add(ValueType.parse(method.getReturnType()));
            supplements.put(
                    call,
                    new MethodReference(
                            Supplements.class.getName(), method.getName(), types.toArray(ValueType[]::new)));
        }
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().startsWith("dev.millistep.") && !type.getName().startsWith("org.bouncycastle.")) return;
        if (type.getName().equals(Supplements.class.getName())) return;
        for (MethodHolder method : type.getMethods()) {
            if (!method.hasProgram()) continue;
            for (BasicBlock block : method.getProgram().getBasicBlocks()) {
                for (Instruction instruction : block) {
                    if (instruction instanceof InvokeInstruction call) redirect(call);
                }
            }
        }
    }

    private void redirect(InvokeInstruction call) {
        MethodReference method = call.getMethod();
        List<ValueType> types = new ArrayList<>(Arrays.asList(method.getParameterTypes()));
        List<Variable> arguments = new ArrayList<>(call.getArguments());
        if (call.getInstance() != null) {
            types.add(0, ValueType.object(method.getClassName()));
            arguments.add(0, call.getInstance());
        }
        MethodReference supplement = supplements.get(new Call(method.getClassName(), method.getName(), types));
        if (supplement == null) return;
        call.setMethod(supplement);
        call.setType(InvocationType.SPECIAL);
        call.setInstance(null);
        call.setArguments(arguments.toArray(Variable[]::new));
    }
}
