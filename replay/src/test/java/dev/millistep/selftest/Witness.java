package dev.millistep.selftest;

import dev.millistep.BodyDef;
import dev.millistep.BodyType;
import dev.millistep.Collider;
import dev.millistep.Contact;
import dev.millistep.Entity;
import dev.millistep.GameMath;
import dev.millistep.Joint;
import dev.millistep.JointDef;
import dev.millistep.SensorEvent;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Notes what really happens in the worlds that it makes. */
final class Witness {
    /** A move of 5000 a tick, which is 500 times the thinnest wall. */
    private static final int FAST = 150_000;

    final Set<String> seen = new TreeSet<>();
    final Set<Integer> callCodes = new TreeSet<>();

    static String meeting(Shape.Type a, Shape.Type b, boolean bothDynamic) {
        return a.compareTo(b) > 0
                ? meeting(b, a, bothDynamic)
                : a + " meets " + b + (bothDynamic ? ", both dynamic" : "");
    }

    static String rate(int ticksPerSecond) {
        return ticksPerSecond + " ticks a second";
    }

    World newWorld() {
        return watch(World.builder().build());
    }

    World watch(World world) {
        WorldControl.of(world).addListener(new Listener(world));
        return world;
    }

    private void note(String event, boolean happened) {
        if (happened) seen.add(event);
    }

    private final class Listener implements WorldListener {
        private final World world;
        private final Set<Long> asleep = new HashSet<>();
        private final Set<Long> fast = new HashSet<>();
        private final Set<Long> alive = new HashSet<>();
        private final Map<Long, Integer> lowest = new HashMap<>();
        private long lastTick = -1;

        Listener(World world) {
            this.world = world;
        }

        @Override
        public void called(byte[] bytes, int offset, int length) {
            callCodes.add((int) bytes[offset]);
        }

        @Override
        public void restored() {
            note("rollback", world.tick() < lastTick);
            alive.clear();
        }

        @Override
        public void stepped() {
            lastTick = world.tick();
            seen.add(rate(world.tickRate()));
            world.contacts().forEach(this::contact);
            world.sensorEvents().forEach(this::sensorEvent);
            world.joints().forEach(this::joint);
            note("joint breaks", !world.brokenJoints().isEmpty());
            note("body leaves the bounds", !world.leftBounds().isEmpty());
            note("too many pairs", world.overloaded());
            boolean inPlay = !alive.isEmpty();
            note("destroyed in play", alive.removeIf(id -> world.entity(id) == null));
            for (Entity entity : world.entities()) {
                note("spawned in play", alive.add(entity.id()) && inPlay);
                if (entity.type() == BodyType.DYNAMIC) body(entity);
            }
        }

        private void contact(Contact contact) {
            Entity a = contact.a();
            Entity b = contact.b();
            if (!a.isAlive() || !b.isAlive()) return;
            boolean bothDynamic = a.type() == b.type();
            seen.add(shapeOf(a, contact.colliderA()) + " is hit");
            seen.add(shapeOf(b, contact.colliderB()) + " is hit");
            if (world.plane()) {
                seen.add("contact in a plane");
            } else {
                seen.add(meeting(shapeOf(a, contact.colliderA()), shapeOf(b, contact.colliderB()), bothDynamic));
            }
            note("kinematic contact", a.type() == BodyType.KINEMATIC || b.type() == BodyType.KINEMATIC);
            note("fast body hits a wall", !bothDynamic && (fast.contains(a.id()) || fast.contains(b.id())));
            note("fast bodies hit each other", fast.contains(a.id()) && fast.contains(b.id()));
        }

        private void sensorEvent(SensorEvent event) {
            seen.add(event.entered() ? "sensor entered" : "sensor left");
            note(
                    "sensor crossed within a tick",
                    world.sensorEvents().stream()
                            .anyMatch(other -> other.sensor().equals(event.sensor())
                                    && other.other().equals(event.other())
                                    && other.entered() != event.entered()));
        }

        private void joint(Joint joint) {
            if (joint.force() == 0) return;
            JointDef def = joint.definition();
            JointDef.Range limits = def.limits();
            seen.add(world.plane() ? "joint in a plane" : joint.type() + " joint under load");
            note("spring", def.spring() != null);
            note(joint.type() + " motor", def.motor() != null);
            note(joint.type() + " at a limit", limits != null && Math.abs(joint.position() - limits.high()) < 10);
        }

        private void footing(Entity body, Entity ground) {
            BodyDef def = body.definition();
            Collider under = ground.definition().colliders().get(0);
            String who = def.character() == null ? "body" : "character";
            seen.add(who + " on " + under.shape().type());
            note(who + " on a kinematic body", ground.type() == BodyType.KINEMATIC);
            note(who + " on a conveyor", !under.surfaceVelocity().equals(Vec.ZERO));
            note(who + " on a one-way platform from below", under.oneWay() && lowest.get(body.id()) < ground.y());
            note(
                    "rolling resistance",
                    def.colliders().get(0).rollingResistance().orElse(0) > 0 && body.wz() != 0);
        }

        private void body(Entity body) {
            lowest.merge(body.id(), body.y(), Math::min);
            Entity ground = body.ground();
            if (ground != null && ground.isAlive()) footing(body, ground);
            if (body.sleeping()) {
                note("falls asleep", asleep.add(body.id()));
            } else {
                note("wakes", asleep.remove(body.id()));
            }
            if (GameMath.length(body.vx(), body.vy(), body.vz()) > FAST) {
                fast.add(body.id());
            } else {
                fast.remove(body.id());
            }
        }
    }

    private static Shape.Type shapeOf(Entity body, int collider) {
        return body.definition().colliders().get(collider).shape().type();
    }
}
