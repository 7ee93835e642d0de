package dev.millistep.internal.physics;

import dev.millistep.internal.state.Pairs;

/** One physics revision's step over a world's tables, and all that the API calls of it. Bodies are named by their rows. */
public interface Physics {
    /** Advances the tables by one tick, after the tick's commands have been applied to them. */
    void step();

    /** In place of {@link #step}: leaves the tables as a step does, with no time passing. Revision 1 is never asked. */
    default void skip() {
        throw new UnsupportedOperationException();
    }

    /** Call when a body's row and its colliders' rows have been filled in. Gives them bounds, and a place in the grid. */
    void added(int body);

    /** Call when a body's type or shapes have changed. Only a revision whose traits allow that has it. */
    default void changed(int body) {
        throw new UnsupportedOperationException("this revision's bodies do not change");
    }

    /** Call before a body's rows go. Ends its pairs and joints, wakes what touched it, and takes it off the grid. */
    void removing(int body);

    /** Call after any command on a body, and on every dynamic body when gravity changes. */
    void wake(int body);

    /** Call when a body has jumped, or when its surface or what it may meet has changed. Wakes it and what it touches. */
    void refresh(int body);

    /** Call when it takes over tables that it did not last step. */
    void resume();

    /** Call at the end of a restore. */
    void restored();

    /** How many bodies took part in the last step. */
    int movedCount();

    /** The row of one of those bodies. */
    int moved(int index);

    /** The table in which this revision keeps its pairs. */
    Pairs pairs();
}
