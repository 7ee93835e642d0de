package dev.millistep.server;

import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.rules.Payload;
import dev.millistep.lockstep.internal.wire.Credentials;
import dev.millistep.server.internal.TicketOffice;
import java.time.Instant;

/**
 * Makes the tickets with which a lobby admits players to a {@link MatchServer} that has the same secret. A ticket is a JSON
 * Web Token, so a lobby in another language can make them too. Hand one to its player over TLS: whoever has it can play the
 * slot. Instances are immutable, and a value out of range throws {@link IllegalArgumentException}.
 */
public final class Tickets {
    private final TicketOffice office;
    private final String rulesName;
    private final String rulesVersion;

    private Tickets(TicketOffice office, String rulesName, String rulesVersion) {
        this.office = office;
        this.rulesName = Checks.name("the rules' name", rulesName);
        this.rulesVersion = Checks.name("the rules' version", rulesVersion);
    }

    /**
     * Returns the tickets of one version of a game.
     *
     * @param secret 32 to 1,024 random bytes, which serve nothing else
     */
    public static Tickets of(byte[] secret, String rulesName, String rulesVersion) {
        return new Tickets(new TicketOffice(secret), rulesName, rulesVersion);
    }

    /**
     * Returns a ticket for a slot. Its player may come, and come back, until it expires. One who is playing stays after that.
     *
     * @param expires at most a day from now
     */
    public String player(Match match, int slot, Instant expires) {
        return office.issue(rulesName, rulesVersion, match, checkSlot(match, slot), null, expires);
    }

    /** Returns a ticket for a slot that is good only with this join data, so that a player cannot pick another team. */
    public String player(Match match, int slot, byte[] joinData, Instant expires) {
        return office.issue(
                rulesName, rulesVersion, match, checkSlot(match, slot), Payload.checkJoinData(joinData), expires);
    }

    /** Returns a ticket to watch a match. */
    public String spectator(Match match, Instant expires) {
        return office.issue(rulesName, rulesVersion, match, Credentials.SPECTATOR, null, expires);
    }

    private static int checkSlot(Match match, int slot) {
        return Checks.range("slot", slot, 0, match.slots() - 1);
    }
}
