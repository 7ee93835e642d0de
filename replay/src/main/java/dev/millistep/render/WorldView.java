package dev.millistep.render;

import dev.millistep.BodyType;
import dev.millistep.Entity;
import dev.millistep.Pose;
import dev.millistep.World;
import dev.millistep.internal.control.WorldControl;
import dev.millistep.internal.spi.WorldListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A world as a renderer needs it: which bodies came and went since the last frame, and a pose for each that lies between
 * two ticks and eases out the corrections of rollbacks. It serves a session, a replay or any other world, on the thread
 * that steps that world, and changes nothing in it.
 *
 * <pre>{@code
 * view.update(millis, fraction);
 * view.gone().forEach(models::remove);
 * view.spawned().forEach(body -> models.put(body, load(body.kind())));
 * view.bodies().forEach(body -> models.get(body).moveTo(body.x(), body.y(), body.z()));
 * }</pre>
 *
 * <p>A correction is measured when the world, after a restore, is again at the tick that was last drawn. So a teleport, or
 * a seek to another tick, is drawn at once.
 */
public final class WorldView implements AutoCloseable {
    /** A critically damped spring has gone 95% of its way after this many of its time constants. */
    private static final double TIME_CONSTANTS = 4.744;

    private static final int WHOLE_TICK = 1000;
    private static final int MAX_EASING = 10_000;

    private final World world;
    private final WorldListener listener = new Listener();
    private final List<BodyView> bodies = new ArrayList<>();
    private final List<BodyView> spawned = new ArrayList<>();
    private final List<BodyView> gone = new ArrayList<>();
    private final Map<Long, BodyView> byId = new HashMap<>();

    /** The bodies that a restore took back to before they were made. Playing on may make them again. */
    private final List<BodyView> unborn = new ArrayList<>();

    private final Pose scratch = new Pose();
    private int easing = 200;
    private int snapDistance = 5000;

    /** The moment that was last drawn. There is none before the first update. */
    private long drawnTick = -1;

    private int drawnFraction;
    private long drawnMillis;

    /** Whether the world has been restored, and has not stepped up to the tick last drawn since, as a rollback does. */
    private boolean restored;

    /** Whether some body's type or shapes may have changed since the last update. */
    private boolean reshaped;

    private boolean idsMoved;
    private boolean changed = true;
    private boolean closed;

    private WorldView(World world) {
        this.world = world;
    }

    /** Starts following a world. The first {@link #update} gives all of its bodies as spawned. */
    public static WorldView of(World world) {
        WorldView view = new WorldView(world);
        WorldControl.of(world).addListener(view.listener);
        return view;
    }

    /**
     * Eases out 95% of a correction in 0 to 10,000 ms, and returns this. The default is 200, and 0 draws the engine's own
     * poses.
     *
     * @throws IllegalArgumentException if it is out of range
     */
    public WorldView easing(int millis) {
        easing = inRange("easing", millis, MAX_EASING);
        return this;
    }

    /**
     * Makes a body jump, and not glide, if a correction leaves it further than this from its place, as when a respawn was
     * not foreseen. It is in length units, 5000 by default. Returns this.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public WorldView snapDistance(int length) {
        snapDistance = inRange("snapDistance", length, Integer.MAX_VALUE);
        return this;
    }

    /**
     * Brings the bodies up to date. Call it once for each frame that is drawn, after the world has stepped.
     *
     * @param millis any clock in milliseconds that does not jump
     * @param fraction 0 for the start of the world's last step, up to 1000 for its end
     * @throws IllegalArgumentException if the fraction is out of range
     * @throws IllegalStateException if the view is closed
     */
    public void update(long millis, int fraction) {
        inRange("fraction", fraction, WHOLE_TICK);
        if (closed) throw new IllegalStateException("the view is closed");
        spawned.clear();
        gone.clear();
        if (changed) takeCensus(fraction);
        // With no easing, a span long enough to leave nothing.
        double time = easing == 0 ? MAX_EASING : TIME_CONSTANTS * Math.max(0, millis - drawnMillis) / easing;
        for (int i = 0; i < bodies.size(); i++) {
            BodyView body = bodies.get(i);
            if (restored || body.look.type() != BodyType.STATIC) body.follow(fraction, time);
        }
        drawnTick = world.tick();
        drawnFraction = fraction;
        drawnMillis = millis;
        restored = reshaped = idsMoved = changed = false;
        unborn.clear();
    }

    /** Returns the bodies as of the last update, the oldest first. Entities that have no body are left out. */
    public List<BodyView> bodies() {
        return Collections.unmodifiableList(bodies);
    }

    /** Returns the bodies that the last update added. One that a rollback brings back is among them, as a new object. */
    public List<BodyView> spawned() {
        return Collections.unmodifiableList(spawned);
    }

    /** Returns the bodies that the last update removed, since they were destroyed or a rollback undid their making. */
    public List<BodyView> gone() {
        return Collections.unmodifiableList(gone);
    }

    /** Returns an entity's body as of the last update, for a camera to follow; or null if it had none. */
    public @Nullable BodyView body(Entity entity) {
        BodyView body = byId.get(entity.id());
        return body != null && body.entity().equals(entity) ? body : null;
    }

    /** Stops following the world. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        WorldControl.of(world).removeListener(listener);
    }

    private void takeCensus(int fraction) {
        bodies.removeIf(body -> {
            // A snapshot from elsewhere can give a live handle's id to something else.
            boolean stays = body.entity().isAlive()
                    && (!(restored || reshaped) || body.look.equals(BodyView.Look.of(body.entity())));
            if (!stays) gone.add(body);
            return !stays;
        });
        if (!gone.isEmpty() || idsMoved) {
            byId.clear();
            for (BodyView body : bodies) byId.put(body.entity().id(), body);
        }
        if (world.entityCount() == bodies.size()) return;
        for (Entity entity : world.entities()) {
            if (entity.type() == BodyType.NONE || byId.containsKey(entity.id())) continue;
            BodyView body = new BodyView(entity, fraction);
            bodies.add(body);
            spawned.add(body);
            byId.put(entity.id(), body);
        }
    }

    /** The world is again at the tick last drawn, so each body's error can be measured. */
    private void measureCorrections() {
        for (BodyView body : bodies) {
            boolean moves = body.look.type() != BodyType.STATIC;
            if (moves && body.entity().isAlive()) body.correct(body.entity(), drawnFraction, snapDistance);
        }
        if (!unborn.isEmpty()) adoptRemadeEntities();
    }

    /**
     * Gives each body that was made again its new entity: the nearest that looks the same. Ids cannot tell, since they
     * shift when the rollback makes one entity more or fewer.
     */
    private void adoptRemadeEntities() {
        Set<Long> taken = new HashSet<>();
        for (BodyView body : bodies) {
            if (body.entity().isAlive()) taken.add(body.entity().id());
        }
        Map<BodyView.Look, List<Entity>> remade = new HashMap<>();
        for (Entity entity : world.entities()) {
            if (entity.type() == BodyType.NONE || taken.contains(entity.id())) continue;
            remade.computeIfAbsent(BodyView.Look.of(entity), look -> new ArrayList<>())
                    .add(entity);
        }
        Map<BodyView.Look, List<BodyView>> waiting = new HashMap<>();
        for (BodyView body : unborn) {
            if (body.entity().isAlive()) continue;
            waiting.computeIfAbsent(body.look, look -> new ArrayList<>()).add(body);
        }
        waiting.forEach((look, alike) -> pairUp(alike, remade.getOrDefault(look, new ArrayList<>())));
    }

    /** Each of the fewer picks the nearest of the others, so that those left over are the ones that came or went. */
    private void pairUp(List<BodyView> waiting, List<Entity> remade) {
        while (!waiting.isEmpty() && !remade.isEmpty()) {
            boolean bodyPicks = waiting.size() <= remade.size();
            int best = 0;
            double least = Double.MAX_VALUE;
            for (int i = 0; i < Math.max(waiting.size(), remade.size()) && least > 0; i++) {
                Pose pose = remade.get(bodyPicks ? i : 0).pose(drawnFraction, scratch);
                double distance = waiting.get(bodyPicks ? 0 : i).distanceSquaredTo(pose);
                if (distance < least) {
                    least = distance;
                    best = i;
                }
            }
            BodyView body = waiting.remove(bodyPicks ? 0 : best);
            // Updates pass over static bodies, so one cannot glide.
            int snap = body.look.type() == BodyType.STATIC ? -1 : snapDistance;
            body.correct(remade.remove(bodyPicks ? best : 0), drawnFraction, snap);
            idsMoved = true;
        }
    }

    private static int inRange(String name, int value, int max) {
        if (value >= 0 && value <= max) return value;
        throw new IllegalArgumentException(name + " is " + value + ", and must be from 0 to " + max);
    }

    private final class Listener implements WorldListener {
        @Override
        public void called(byte[] bytes, int offset, int length) {
            changed = true;
        }

        @Override
        public void changesBody() {
            reshaped = true;
        }

        @Override
        public void stepped() {
            changed = true;
            if (!restored || world.tick() != drawnTick) return;
            restored = false;
            measureCorrections();
        }

        @Override
        public void restored() {
            changed = restored = true;
            unborn.clear();
            for (BodyView body : bodies) {
                if (!body.entity().isAlive()) unborn.add(body);
            }
            if (world.tick() == drawnTick) measureCorrections();
        }
    }
}
