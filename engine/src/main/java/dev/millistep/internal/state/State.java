package dev.millistep.internal.state;

import dev.millistep.internal.resources.Host;
import dev.millistep.internal.resources.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Everything that affects a world's future or can be read from it, as tables that are hashed and saved together. */
public final class State {
    public final Work work = new Work();
    public final Host host = new Host();

    private final Object identity = new Object();
    private final List<Table> tables = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<PageStore> stores = new ArrayList<>();

    // A table's place here is its tag in saved bytes, so a new one goes last.
    public final Globals globals = register(new Globals());
    public final LayerNames layers = register(new LayerNames());
    public final Entities entities = register(new Entities());
    public final FieldValues fields = register(new FieldValues());
    public final CommandQueue commands = register(new CommandQueue());
    public final Bodies bodies = register(new Bodies());
    public final Colliders colliders = register(new Colliders());
    public final IgnoredPairs ignoredPairs = register(new IgnoredPairs());
    public final Revision1Pairs revision1Pairs = register(new Revision1Pairs(colliders));
    public final ContactEvents contacts = register(new ContactEvents());

    /** The last step's, in the contract's order. */
    public final SensorEvents sensorEvents = register(new SensorEvents());

    /** Exits that destroying a body has caused, in the order of the calls. The next step reports them. */
    public final SensorEvents pendingExits = register("pendingExit", new SensorEvents());

    public final Strays strays = register(new Strays());

    /** Destroyed bodies as they last were, without colliders, for as long as their entities can be read. */
    public final Bodies graves = register("grave", new Bodies());

    public final Joints joints = register(new Joints(bodies));
    public final Pairs pairs = register(new Pairs(colliders));
    public final Manifolds manifolds = register(new Manifolds(pairs));
    public final Geometries geometries = register(colliders.geometries);
    public final Characters characters = register(new Characters(bodies));

    private <T extends Table> T register(T table) {
        return register(table.schema().name(), table);
    }

    private <T extends Table> T register(String name, T table) {
        table.work = work;
        tables.add(table);
        names.add(name);
        stores.add(new PageStore(table, new RowHasher(name, table, this)));
        return table;
    }

    public List<Table> tables() {
        return List.copyOf(tables);
    }

    PageStore store(int table) {
        return stores.get(table);
    }

    public String nameOf(Table table) {
        return names.get(tables.indexOf(table));
    }

    /** Whether the game keeps two bodies, given by their rows, from meeting. */
    public boolean ignores(int body, int other) {
        return ignoredPairs.size() > 0 && ignoredPairs.contains(bodies.id(body), bodies.id(other));
    }

    public int rowCount() {
        int rows = 0;
        for (int i = 0; i < tables.size(); i++) {
            rows += tables.get(i).size();
        }
        return rows;
    }

    public long hash() {
        long sum = 0;
        for (int i = 0; i < stores.size(); i++) {
            sum += stores.get(i).hash();
        }
        return sum;
    }

    /** Fills an image, and returns the hash. */
    public long save(Image image) {
        long hash = hash();
        if (!saved(image)) {
            image.tables = new TableImage[stores.size()];
            for (int i = 0; i < stores.size(); i++) {
                image.tables[i] = new TableImage();
            }
            image.origin = identity;
            image.geometryTable = tables.indexOf(geometries);
        }
        for (int i = 0; i < stores.size(); i++) {
            stores.get(i).save(image.tables[i]);
        }
        return hash;
    }

    /** Whether it was this state that filled an image. */
    public boolean saved(Image image) {
        return identity.equals(image.origin);
    }

    /**
     * Makes every table equal to an image's, and returns the work that took, for the caller to charge once its caches
     * have caught up. If it needs more memory than is allowed, nothing changes.
     */
    public long restore(Image image) {
        long moreObjectBytes = 0;
        for (int i = 0; i < stores.size(); i++) {
            stores.get(i).prepare(image.tables[i]);
            moreObjectBytes += stores.get(i).moreObjectBytesIn(image.tables[i]);
        }
        work.hold(moreObjectBytes);
        long done = 0;
        for (int i = 0; i < stores.size(); i++) {
            done += stores.get(i).restore(image.tables[i], saved(image));
        }
        return done;
    }

    /** Visits the rows of an indexed table that the last restore added, removed or changed. */
    public void forEachRestored(Table table, IntConsumer visitor) {
        PageStore store = stores.get(tables.indexOf(table));
        for (int i = 0; i < store.restoredCount(); i++) {
            visitor.accept(store.restoredRow(i));
        }
    }
}
