package dev.millistep.internal.contract;

import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.state.LayerNames;
import dev.millistep.internal.state.Table;
import java.util.List;
import java.util.stream.IntStream;

/** Converts between layers' names and their bits. */
public final class Layers {
    /** The mask that meets every layer. */
    public static final int ALL = -1;

    private final LayerNames table;
    private final Check check;

    public Layers(LayerNames table, Check check) {
        this.table = table;
        this.check = check;
    }

    public List<String> declared() {
        return IntStream.range(0, table.size()).mapToObj(table::name).collect(Lists.unmodifiable());
    }

    public boolean isEmpty() {
        return table.size() == 0;
    }

    public int index(String name, String argument) {
        int index = table.find(name);
        if (index == Table.NONE) {
            String declared = isEmpty() ? "no layers" : "only " + Description.of(declared());
            throw check.refuse(
                    argument, argument + " names " + Names.quoted(name) + ", and the world declares " + declared + ".");
        }
        return index;
    }

    public int mask(List<String> names, String argument) {
        int mask = 0;
        for (int i = 0; i < names.size(); i++) {
            mask |= 1 << index(names.get(i), argument);
        }
        if (isEmpty()) {
            throw check.refuse(argument, argument + " needs layers, and the world declares none.");
        }
        return mask;
    }

    /** An undeclared layer gets a name that no layer can have, so that a call which uses it is refused. */
    public String name(int index) {
        return index >= 0 && index < table.size() ? table.name(index) : "#" + index;
    }

    public List<String> names(int mask) {
        return IntStream.range(0, ContractLimits.MAX_LAYERS)
                .filter(index -> (mask & (1 << index)) != 0)
                .mapToObj(this::name)
                .collect(Lists.unmodifiable());
    }
}
