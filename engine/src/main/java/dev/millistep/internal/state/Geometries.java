package dev.millistep.internal.state;

import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.Schema.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One row for each hull, mesh and heightfield that some readable entity uses. Only its id is hashed and saved with the
 * tables, and snapshots in memory share the geometry itself.
 */
public final class Geometries extends Table {
    static final Schema SCHEMA = new Schema("shape");

    public static final int ID = SCHEMA.text("id");
    private static final int GEOMETRY = SCHEMA.ints("geometry", Kind.SHARED, 1);

    /** How many colliders of the entities' blueprints name it. */
    private static final int USES = SCHEMA.ints("uses", Kind.LAYOUT, 1);

    private final RowIndex byId = new RowIndex();

    Geometries() {
        super(SCHEMA, GEOMETRY);
    }

    public String id(int row) {
        return Objects.requireNonNull(getText(row, ID));
    }

    public Geometry geometry(int row) {
        return (Geometry) Objects.requireNonNull(getObject(row, GEOMETRY));
    }

    /** The row of an id, or NONE. */
    public int find(String id) {
        return byId.find(0, id, 0);
    }

    public @Nullable Geometry withId(String id) {
        int row = find(id);
        return row == NONE ? null : geometry(row);
    }

    /** In order of id. */
    public List<Geometry> all() {
        List<Geometry> all = new ArrayList<>();
        byId.forEach(row -> all.add(geometry(row)));
        return all;
    }

    /** The same for an image of this table. */
    public static List<Geometry> allIn(Image image) {
        Map<String, Geometry> found = new TreeMap<>();
        for (PageCopy page : image.tables[image.geometryTable].pages) {
            for (int slot = 0; page != null && slot < page.objects.length; slot++) {
                if (page.objects[slot] instanceof Geometry geometry) {
                    found.put(geometry.id, geometry);
                }
            }
        }
        return new ArrayList<>(found.values());
    }

    /** Counts one more use, and returns whether it is the first. */
    public boolean use(Geometry geometry) {
        int row = find(geometry.id);
        if (row == NONE) {
            row = addRow();
            setText(row, ID, geometry.id);
            setShared(row, GEOMETRY, geometry);
            index(row);
        }
        set(row, USES, get(row, USES) + 1);
        return get(row, USES) == 1;
    }

    public void release(String id) {
        int row = find(id);
        set(row, USES, get(row, USES) - 1);
        if (get(row, USES) == 0) {
            unindex(row);
            removeRow(row);
        }
    }

    /** Gives a loaded row its geometry, and no uses yet. */
    public void attach(int row, Geometry geometry) {
        setShared(row, GEOMETRY, geometry);
        set(row, USES, 0);
    }

    public boolean isUsed(int row) {
        return get(row, USES) > 0;
    }

    @Override
    protected void index(int row) {
        byId.add(0, id(row), 0, row);
    }

    @Override
    protected void unindex(int row) {
        byId.remove(0, id(row), 0);
    }
}
