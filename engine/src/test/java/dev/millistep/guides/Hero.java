package dev.millistep.guides;

import static dev.millistep.BodyDef.body;

import dev.millistep.Collider;
import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.World;

/** The character of docs/character.md. */
final class Hero {
    static final Shape STANDING = Shape.capsule(300, 500);

    static Entity spawn(World world, int x, int y, int z) {
        return world.dynamicBody(body().at(x, y, z)
                .collider(Collider.of(STANDING))
                .lockRotations(true)
                .character(350, 450)
                .mass(1000)
                .field("stunnedUntil", 0L));
    }

    static final int RUN_SPEED = 4000;
    static final int JUMP_SPEED = 12000;

    /** Call once a tick, before the step. The stick is 1000 long at full tilt. */
    static void control(World world, Entity hero, int stickX, int stickZ, boolean jump) {
        if (world.tick() < hero.fields().getLong("stunnedUntil")) return;
        world.walk(hero, stickX * RUN_SPEED / 1000, stickZ * RUN_SPEED / 1000);
        if (jump) world.jump(hero, JUMP_SPEED);
    }

    static void knockBack(World world, Entity hero, int x, int z) {
        world.applyImpulse(hero, x, 6000, z);
        hero.fields().set("stunnedUntil", world.tick() + world.tickRate() * 3 / 10);
    }

    static final Shape CROUCHING = Shape.capsule(300, 100);

    static void crouch(World world, Entity hero, boolean down) {
        if (down) {
            world.setShape(hero, 0, CROUCHING, 0, -400, 0);
        } else if (world.hasRoom(hero, 0, STANDING, 0, 0, 0)) {
            world.setShape(hero, 0, STANDING, 0, 0, 0);
        }
    }

    static void dropThrough(World world, Entity hero) {
        Entity ground = hero.ground();
        if (ground != null && "ledge".equals(ground.kind())) world.teleport(hero, hero.x(), hero.y() - 20, hero.z());
    }

    static void collapse(World world, Entity hero) {
        world.setCharacter(hero, null);
        world.lockRotations(hero, false);
    }

    private Hero() {}
}
