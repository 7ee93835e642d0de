package dev.millistep.internal.contract;

import static dev.millistep.internal.contract.RevisionCheck.requireRevision2;

import dev.millistep.internal.math.Trig;
import dev.millistep.internal.state.Globals;

/** The contract's rules on facings, spins and torques, which definitions and commands share. */
public final class TurnCheck {
    private final Globals globals;
    private final Check check;

    public TurnCheck(Globals globals, Check check) {
        this.globals = globals;
        this.check = check;
    }

    public void facing(String yawArgument, int yaw, String pitchArgument, int pitch) {
        if (globals.is(Globals.PLANAR)) {
            unturned(yawArgument, "yaw", yaw);
            unturned(pitchArgument, "pitch", pitch);
        }
    }

    public void quaternion(String argument, int x, int y) {
        requireRevision2(globals, check, argument, "a quaternion");
        if (globals.is(Globals.PLANAR) && (x | y) != 0) {
            throw check.refuse(argument, argument + " has x " + x + " and y " + y + ", and both must be 0 in a plane.");
        }
    }

    private void unturned(String argument, String name, int angle) {
        if (Trig.wrap(Trig.angle(angle)) != 0) {
            throw check.refuse(
                    argument,
                    name + " is " + angle + ", and must be 0 in a plane. To make a wheel, turn the collider.");
        }
    }

    public void spin(String argument, int x, int y, int z, boolean locked) {
        check.length(argument, x, y, z, ContractLimits.MAX_SPIN);
        unlocked(argument, x, y, z, locked);
    }

    public void unlocked(String argument, int x, int y, int z, boolean locked) {
        if (locked && (x | y | z) != 0) {
            throw check.refuse(
                    argument,
                    argument + " is " + Names.vector(x, y, z)
                            + ", and must be 0 while lockRotations is on. Unlock the body, or turn it with setFacing.");
        }
    }
}
