package dev.millistep.lockstep.internal.peer;

import dev.millistep.lockstep.internal.rules.CommandBacklog;
import dev.millistep.lockstep.internal.rules.Terms;

/** What the game has asked its session to tell the others, beside the held input. */
public final class Outbox {
    public final byte[] joinData;
    public final CommandBacklog commands;
    /** The slots that the game wants removed, one bit each. */
    public int unwanted;

    public Outbox(Terms terms, byte[] joinData) {
        this.joinData = joinData;
        this.commands = new CommandBacklog(terms.tickRate());
    }
}
