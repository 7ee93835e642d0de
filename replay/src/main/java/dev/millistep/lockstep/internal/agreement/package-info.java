/**
 * What peers must agree on: who plays, who is dropped, each tick's inputs and check, and the confirmed ticks. There is no leader.
 *
 * <ol>
 *   <li>Each peer reports a 64-bit check of every tick that it has played on real inputs. The check covers all inputs so far, who
 *       is in the match, the world's hash and the result.
 *   <li>A peer that gives up on a player <em>cuts</em> it at the first input that it lacks. Reports carry these cuts, and everyone
 *       keeps the lowest, so the cuts settle where all have the inputs.
 *   <li>A tick is confirmed when all members that are not cut report the same check under the same cuts, and are over half of that
 *       tick's members. Players that said goodbye do not count towards the total. A peer says goodbye only when its game closes the
 *       session or the rules end the match, and never when it gives up.
 *   <li>Votes for a joiner travel with the inputs, so who is a member follows from the confirmed ticks. Each vote begins a new stay
 *       in the slot, and a cut ends one stay, so a slot can be used again.
 *   <li>A new session that speaks for a dropped slot shows that the old one is gone. That breaks a tie between two halves.
 * </ol>
 */
@NullMarked
package dev.millistep.lockstep.internal.agreement;

import org.jspecify.annotations.NullMarked;
