package dev.millistep.viewer;

import static dev.millistep.viewer.SeriesTable.Channel.ANGLE;
import static dev.millistep.viewer.SeriesTable.Channel.PLAIN;
import static dev.millistep.viewer.SeriesTable.Channel.POSITION;
import static java.util.Collections.nCopies;

import dev.millistep.BodyType;
import dev.millistep.Contact;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.Touch;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.portable.Lists;
import java.util.List;
import java.util.stream.Stream;

/** What changes at every tick, over a stretch that the page can unpack on its own, and quickly enough to scrub. */
final class PageChunk {
    private static final int MOST_TICKS = 256;

    /** About ten milliseconds of unpacking. */
    private static final int USUAL_ROWS = 60_000;

    /** The first tick of a chunk cannot be predicted, so even a large world gets this many, up to MOST_ROWS. */
    private static final int FEWEST_TICKS = 12;

    private static final int MOST_ROWS = 1_000_000;

    private static final int GROUNDED = 1;
    private static final int SLEEPING = 2;
    private static final int LOW_FORCE_BITS = 24;

    /** By id: velocity, position, spin, facing, ground velocity, flags. */
    private final SeriesTable motion = new SeriesTable(
            1,
            Stream.of(nCopies(3, PLAIN), nCopies(3, POSITION), nCopies(3, PLAIN), nCopies(3, ANGLE), nCopies(4, PLAIN))
                    .flatMap(List::stream)
                    .collect(Lists.unmodifiable()));

    /** By both ids and a count: the normal. */
    private final SeriesTable touches = new SeriesTable(3, nCopies(3, PLAIN));

    /** By both ids: point, normal, and the force in two parts. */
    private final SeriesTable contacts = new SeriesTable(2, nCopies(8, PLAIN));

    /** By id: both anchors and the axis. */
    private final SeriesTable joints = new SeriesTable(1, nCopies(9, PLAIN));

    private final SeriesTable hashes = new SeriesTable(0, nCopies(2, PLAIN));
    private final List<SeriesTable> tables = List.of(motion, touches, contacts, joints, hashes);
    private int ticks;

    void add(World world) {
        for (Entity entity : world.entities()) {
            if (entity.type() == BodyType.DYNAMIC || entity.type() == BodyType.KINEMATIC) {
                addMotion(entity);
                addTouches(entity, world.touching(entity));
            }
        }
        world.contacts().forEach(this::addContact);
        world.joints().forEach(this::addJoint);
        long hash = world.hash();
        hashes.add(ticks, new long[0], (int) (hash >> Integer.SIZE), (int) hash);
        ticks++;
    }

    int ticks() {
        return ticks;
    }

    boolean isFull() {
        int rows = tables.stream().mapToInt(SeriesTable::rowCount).sum();
        return ticks == MOST_TICKS || rows >= (ticks >= FEWEST_TICKS ? USUAL_ROWS : MOST_ROWS);
    }

    /** Returns a block for each table, and starts the next stretch. */
    List<byte[]> pack(int tickRate) {
        ticks = 0;
        return tables.stream().map(table -> table.pack(tickRate)).collect(Lists.unmodifiable());
    }

    private void addMotion(Entity e) {
        int flags = (e.grounded() ? GROUNDED : 0) | (e.sleeping() ? SLEEPING : 0);
        int[] row = {
            e.vx(),
            e.vy(),
            e.vz(),
            e.x(),
            e.y(),
            e.z(),
            e.wx(),
            e.wy(),
            e.wz(),
            e.yaw(),
            e.pitch(),
            e.roll(),
            e.groundVx(),
            e.groundVy(),
            e.groundVz(),
            flags
        };
        motion.add(ticks, new long[] {e.id()}, row);
    }

    /** Each pair is kept once, under a body that moves. The page gives the other body the opposite normal. */
    private void addTouches(Entity body, List<Touch> touching) {
        long last = 0;
        int count = 0;
        for (Touch touch : touching) {
            long other = touch.entity().id();
            if (other < body.id() && touch.entity().type() != BodyType.STATIC) continue;
            count = other == last ? count + 1 : 0;
            last = other;
            Vec normal = touch.normal();
            touches.add(ticks, new long[] {body.id(), other, count}, normal.x(), normal.y(), normal.z());
        }
    }

    private void addJoint(Joint joint) {
        Vec a = joint.anchorA();
        Vec b = joint.anchorB();
        Vec axis = joint.axis();
        int[] row = {a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), axis.x(), axis.y(), axis.z()};
        joints.add(ticks, new long[] {joint.id()}, row);
    }

    private void addContact(Contact contact) {
        Vec point = contact.point();
        Vec normal = contact.normal();
        int high = (int) (contact.force() >> LOW_FORCE_BITS);
        int low = (int) contact.force() & ((1 << LOW_FORCE_BITS) - 1);
        int[] row = {point.x(), point.y(), point.z(), normal.x(), normal.y(), normal.z(), high, low};
        contacts.add(ticks, new long[] {contact.a().id(), contact.b().id()}, row);
    }
}
