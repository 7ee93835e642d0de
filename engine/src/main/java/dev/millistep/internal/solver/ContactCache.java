package dev.millistep.internal.solver;

import dev.millistep.internal.body.RigidBody;
import dev.millistep.internal.state.Work;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps a contact for each row of the table of manifolds, so that a recycled manifold's rows need not be built again. */
public final class ContactCache {
    private final Work work;
    private final RigidBody placeholder = new RigidBody();
    private @Nullable ContactConstraint[] contacts = new ContactConstraint[0];

    /** Rows that were built in another epoch are out of date. It is never 0. */
    int epoch = 1;

    public ContactCache(Work work) {
        this.work = work;
    }

    public ContactConstraint of(int manifold) {
        if (manifold >= contacts.length) {
            contacts = Arrays.copyOf(contacts, manifold + manifold / 2 + 16);
        }
        ContactConstraint contact = contacts[manifold];
        if (contact == null) {
            work.hold(ContactConstraint.BYTES);
            contact = new ContactConstraint(placeholder);
            contacts[manifold] = contact;
        }
        return contact;
    }

    /** Call when a manifold's points have been found again. Threads may do so for different manifolds at once. */
    public void forget(int manifold) {
        ContactConstraint contact = manifold < contacts.length ? contacts[manifold] : null;
        if (contact != null) {
            contact.epoch = 0;
        }
    }

    /** Call when the tables are no longer as the last step left them. A step that was cut short leaves nothing behind either. */
    public void forgetAll() {
        if (++epoch == 0) {
            Arrays.fill(contacts, null);
            epoch = 1;
        }
    }
}
