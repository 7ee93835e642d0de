package dev.millistep.server.internal;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.rules.Terms;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.lockstep.internal.wire.ServedPacket.Enter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The claims of a ticket that the lobby has signed.
 *
 * @param settings the SHA-256 of the match's settings, in hex
 * @param joinData the same of the join data, or null if any will do
 */
record TicketClaims(
        Instant expires,
        String rules,
        String version,
        String match,
        String seed,
        int players,
        int slots,
        String settings,
        int slot,
        @Nullable String joinData) {

    /** Says how a session differs from what its ticket admits, or returns null if it does not. */
    @Nullable
    String objection(Enter enter) {
        Terms terms = enter.terms();
        Match its = terms.match();
        if (!rules.equals(terms.name()) || !version.equals(terms.version())) {
            return "the ticket is for the rules " + rules + " " + version + ", and this session has " + terms.name()
                    + " " + terms.version();
        }
        if (!match.equals(its.id())) return "the ticket is for another match";
        if (slot != enter.slot()) return "the ticket is for " + Credentials.role(slot);
        if (!seed.equals(Long.toString(its.seed()))) return "the ticket is for the seed " + seed;
        if (players != its.players() || slots != its.slots()) {
            return "the ticket is for " + players + " players in " + slots + " slots";
        }
        if (!settings.equalsIgnoreCase(Digest.of(its.settings()).hex())) return "the ticket is for other settings";
        if (joinData != null
                && !joinData.equalsIgnoreCase(
                        Digest.of(enter.joining().joinData()).hex())) {
            return "the ticket is for other join data";
        }
        return null;
    }
}
