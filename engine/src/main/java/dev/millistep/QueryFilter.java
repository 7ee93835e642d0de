package dev.millistep;

import dev.millistep.internal.contract.Description;
import dev.millistep.internal.contract.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says which colliders a query sees. A new filter sees all that are switched on. It is mutable, so one can serve many
 * queries, and it is checked by each query that uses it.
 *
 * <pre>{@code
 * QueryFilter walls = new QueryFilter().layers("ground").skipSensors(true).ignore(hero);
 * }</pre>
 */
public final class QueryFilter {
    private @Nullable List<String> layers;
    private boolean skipSensors;
    private @Nullable Entity ignore;

    /** Makes a filter that leaves nothing out. */
    public QueryFilter() {}

    /** Sees only colliders on these layers, whatever their {@code hits}. The world must declare each. */
    public QueryFilter layers(String first, String... more) {
        return layers(Names.listOf(first, more));
    }

    /** Sees only colliders on these layers, or on every layer for null. */
    public QueryFilter layers(@Nullable List<String> names) {
        layers = names == null ? null : List.copyOf(names);
        return this;
    }

    /** Returns the layers that it sees, or null for all. */
    public @Nullable List<String> layers() {
        return layers;
    }

    /** Leaves sensors out, or lets them back in. */
    public QueryFilter skipSensors(boolean on) {
        skipSensors = on;
        return this;
    }

    /** Returns whether it leaves sensors out. */
    public boolean skipSensors() {
        return skipSensors;
    }

    /** Leaves out one body, in place of any given before, or none for null. One that was destroyed is no error. */
    public QueryFilter ignore(@Nullable Entity body) {
        ignore = body;
        return this;
    }

    /** Returns the body that it leaves out, or null. */
    public @Nullable Entity ignore() {
        return ignore;
    }

    @Override
    public String toString() {
        return (layers == null ? "all layers" : "layers " + Description.of(layers))
                + (skipSensors ? ", no sensors" : "")
                + (ignore == null ? "" : ", ignoring " + ignore);
    }
}
