package dev.millistep.internal.solver;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.resources.Pool;
import dev.millistep.internal.resources.Work;

/** Keeps a contact for each row of the table of manifolds, so that a recycled manifold's rows need not be built again. */
public final class ContactCache {
    private final Pool<ContactConstraint> contacts;

    /** Rows that were built in another epoch are out of date. It is never 0. */
    long epoch = 1;

    public ContactCache(Work work) {
        RigidBody placeholder = new RigidBody();
        contacts = new Pool<>(() -> new ContactConstraint(placeholder), work, ContactConstraint.BYTES);
    }

    /** Contacts are made in the order of their rows, so that they lie in memory as a step reads them. */
    public ContactConstraint of(int manifold) {
        reserve(manifold + 1);
        return contacts.get(manifold);
    }

    /** Call before threads ask for the contacts of rows below this. */
    public void reserve(int end) {
        while (end > contacts.size()) {
            contacts.take();
        }
    }

    /** Call when a manifold's points have been found again. Threads may do so for different manifolds at once. */
    public void forget(int manifold) {
        if (manifold < contacts.size()) {
            contacts.get(manifold).epoch = 0;
        }
    }

    /** Call when the tables are no longer as the last step left them. */
    public void forgetAll() {
        epoch++;
    }
}
