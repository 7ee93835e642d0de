package dev.millistep.guides;

import static dev.millistep.BodyDef.body;
import static dev.millistep.Collider.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millistep.Entity;
import dev.millistep.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of docs/character.md. */
class CharacterGuideTest {
    private final World world = World.builder().gravity(0, -40000, 0).build();
    private Entity floor;
    private Entity hero;
    private int highest;

    @BeforeEach
    void standOnAFloor() {
        floor = world.kinematicBody(body().at(0, -500, 0).collider(box(90000, 1000, 9000)));
        hero = Hero.spawn(world, 0, 800, 0);
        play(2, 0, false);
    }

    private void play(int ticks, int stickX, boolean jump) {
        for (int i = 0; i < ticks; i++) {
            Hero.control(world, hero, stickX, 0, jump);
            world.step();
            highest = Math.max(highest, hero.y() - 800);
        }
    }

    private void assertAJumpOf1800In18Ticks(int stickX) {
        play(1, stickX, true);
        assertThat(hero.grounded()).isFalse();
        play(16, stickX, true);
        assertThat(hero.grounded()).isFalse();
        play(1, stickX, false);
        assertThat(highest).isCloseTo(1800, within(10));
        assertThat(hero.y()).isCloseTo(800, within(10));
    }

    @Test
    void aRunningJumpRises1800AndCovers2400() {
        assertAJumpOf1800In18Ticks(1000);
        assertThat(hero.x()).isCloseTo(2400, within(2));
    }

    @Test
    void aWallTakesNothingFromAJump() {
        world.staticBody(body().at(800, 0, 0).collider(box(1000, 90000, 9000)));
        assertAJumpOf1800In18Ticks(1000);
        assertThat(hero.x()).isCloseTo(0, within(10));
    }

    @ParameterizedTest
    @CsvSource({"2900, true", "3100, false"})
    void itMovesCratesOfUpToThreeTimesItsMass(int mass, boolean keepsMoving) {
        Entity crate = world.dynamicBody(
                body().at(800, 800, 0).mass(mass).collider(box(1000, 1600, 1000).friction(500)));
        play(60, 1000, false);
        int x = crate.x();
        play(60, 1000, false);
        assertThat(crate.x() - x > 1000).isEqualTo(keepsMoving);
    }

    @Test
    void aLevelBlowOf12000MakesItSkidAbout1000() {
        world.applyImpulse(hero, 12000, 0, 0);
        play(10, 0, false);
        assertThat(hero.x()).isCloseTo(1000, within(20));
    }

    @Test
    void itStandsUpOnlyOnceItHasLeftATunnel() {
        world.staticBody(body().at(1000, 1400, 0).collider(box(1000, 1000, 9000)));
        Hero.crouch(world, hero, true);
        play(8, 1000, false);
        Hero.crouch(world, hero, false);
        assertThat(hero.definition().colliders().get(0).shape()).isEqualTo(Hero.CROUCHING);
        play(8, 1000, false);
        Hero.crouch(world, hero, false);
        assertThat(hero.definition().colliders().get(0).shape()).isEqualTo(Hero.STANDING);
        assertThat(highest).isLessThan(1);
    }

    @Test
    void itJumpsOnToALedgeAndDropsThrough() {
        Entity ledge = world.staticBody(body().kind("ledge")
                .at(0, 1650, 0)
                .collider(box(2000, 100, 2000).oneWay(true)));
        play(1, 0, true);
        play(20, 0, false);
        assertThat(hero.ground()).isEqualTo(ledge);
        Hero.dropThrough(world, hero);
        play(20, 0, false);
        assertThat(hero.ground()).isEqualTo(floor);
    }

    @Test
    void itFallsOverWhenItCollapsesAtARun() {
        play(5, 1000, false);
        Hero.collapse(world, hero);
        for (int tick = 0; tick < 60; tick++) world.step();
        assertThat(hero.y()).isCloseTo(300, within(5));
    }

    @Test
    void aKnockBackLastsUntilItLands() {
        Hero.knockBack(world, hero, -6000, 0);
        play(9, 1000, false);
        assertThat(hero.x()).isCloseTo(-1800, within(5));
        assertThat(hero.y()).isCloseTo(800, within(10));
        play(3, 1000, false);
        assertThat(hero.vx()).isEqualTo(4000);
    }
}
