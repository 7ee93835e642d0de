package dev.millistep.bench;

import dev.millistep.World;

/** The engines that run in this process. */
public enum Engine {
    MILLISTEP("Millistep"),
    REVISION1("revision 1"),
    JOLT("Jolt"),
    JBULLET("jbullet");

    final String label;

    Engine(String label) {
        this.label = label;
    }

    boolean isMillistep() {
        return this == MILLISTEP || this == REVISION1;
    }

    /** The other engines' adapters build neither planes nor joints. Of a level's shapes, Jolt's builds only meshes. */
    boolean canLoad(Layout layout) {
        boolean hasItsShapes = this == MILLISTEP
                || !(layout.has("hull") || layout.has("heightfield") || (layout.has("mesh") && this != JOLT));
        return hasItsShapes && (isMillistep() || !layout.hasPlaneOrJoints());
    }

    /** Only Millistep takes more than one worker. */
    Simulator load(Layout layout, int workers) {
        if (!canLoad(layout)) {
            throw new IllegalArgumentException(label + "'s adapter has no planes or joints, or lacks a shape");
        }
        return switch (this) {
            case MILLISTEP -> new MillistepSimulator(layout, workers, World.newestPhysicsRevision());
            case REVISION1 -> new MillistepSimulator(layout, workers, 1);
            case JOLT -> new JoltSimulator(layout);
            case JBULLET -> new BulletSimulator(layout);
        };
    }
}
