/**
 * Networked games: lockstep, rollback, and replays of the players' inputs.
 *
 * <p>A game is its {@link dev.millistep.lockstep.Rules}. A {@link dev.millistep.lockstep.LocalMatch} plays them on one
 * machine and a {@link dev.millistep.lockstep.Session} between several. {@link dev.millistep.lockstep.SyncTest} checks
 * that they survive rollback, and a {@link dev.millistep.lockstep.MatchVerifier} checks a recorded match.
 */
@NullMarked
package dev.millistep.lockstep;

import org.jspecify.annotations.NullMarked;
