package dev.millistep.lockstep.internal.wire;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.KeyAgreement;

/** One end's half of an ECDH key agreement, on P-256: the curve that every Android has too. */
final class KeyShare {
    private final KeyPair pair;

    /** Makes a new random one. */
    KeyShare() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(
                    "this Java runtime has no elliptic curves; add its module jdk.crypto.ec", missing);
        }
    }

    /** Returns the part that is sent. */
    PublicShare publicKey() {
        return new PublicShare(pair.getPublic().getEncoded());
    }

    /** Returns the secret that the other end gets too, or throws {@link IllegalArgumentException}. */
    byte[] agree(PublicShare theirPublicKey) {
        try {
            KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
            agreement.init(pair.getPrivate());
            agreement.doPhase(
                    KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(theirPublicKey.toBytes())),
                    true);
            return agreement.generateSecret();
        } catch (GeneralSecurityException unusable) {
            throw new IllegalArgumentException("a public key is not one of P-256", unusable);
        }
    }
}
