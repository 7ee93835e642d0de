package dev.millistep.internal.step;

import static dev.millistep.internal.state.Table.NONE;

import dev.millistep.internal.body.RigidBody;

/** What {@link Stiffness} knows of the contacts of which one body is A, and then of its whole island. */
final class StrainTally {
    static final int BYTES = 128;

    long sink;
    long column;

    /** The place of the other body of the contact with that strain. */
    int partner;

    /** The same strain where more bears on either body than in a column, as in brickwork or a heap. */
    long pier;

    /** How many contacts with dynamic bodies bear on this one, as A or B. A column has two at most, so any but a face counts twice. */
    int bearing;

    /** The strain that a heavy body would make if the light one that it is pushing were stopped. */
    long ram;

    long faceLoad;

    /** By how much the loads between faces are over their means. */
    long rise;

    long weight;
    int thinnest;
    int contacts;

    /** Of those, the ones between faces of dynamic bodies, those of them that have borne nothing yet, and the ones on other bodies. */
    int faces;

    int laid;

    int supports;

    /** The ones between dynamic bodies that tumble or slide over each other, and those of them that are fast and not between faces. */
    int restless;

    int tumbling;

    int stiffness;
    int ownStiffness;
    boolean jointed;
    boolean wasHard;
    boolean strained;

    /** The last body whose neighbours were counted and included this one. */
    int countedBy;

    void reset(RigidBody body) {
        stiffness = body.stiffness;
        ownStiffness = stiffness;
        jointed = body.jointed;
        wasHard = body.wasHard;
        strained = false;
        countedBy = NONE;
        sink = 0;
        column = 0;
        partner = body.index;
        pier = 0;
        bearing = 0;
        ram = 0;
        faceLoad = 0;
        rise = 0;
        weight = 0;
        thinnest = Integer.MAX_VALUE;
        contacts = 0;
        faces = 0;
        laid = 0;
        supports = 0;
        restless = 0;
        tumbling = 0;
    }

    void add(StrainTally other) {
        sink = Math.max(sink, other.sink);
        column = Math.max(column, other.column);
        pier = Math.max(pier, other.pier);
        ram = Math.max(ram, other.ram);
        faceLoad += other.faceLoad;
        rise += other.rise;
        weight = Math.max(weight, other.weight);
        thinnest = Math.min(thinnest, other.thinnest);
        contacts += other.contacts;
        faces += other.faces;
        laid += other.laid;
        supports += other.supports;
        restless += other.restless;
        tumbling += other.tumbling;
        stiffness = Math.max(stiffness, other.stiffness);
        jointed |= other.jointed;
        wasHard |= other.wasHard;
    }
}
