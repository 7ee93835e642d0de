package dev.millistep.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.auth0.jwt.JWT;
import com.auth0.jwt.JWTCreator;
import com.auth0.jwt.JWTVerifier;
import com.auth0.jwt.algorithms.Algorithm;
import com.auth0.jwt.exceptions.JWTVerificationException;
import com.auth0.jwt.interfaces.DecodedJWT;
import dev.millistep.lockstep.Match;
import dev.millistep.lockstep.internal.codec.Checks;
import dev.millistep.lockstep.internal.codec.Digest;
import dev.millistep.lockstep.internal.peer.ServerLink;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Signs and reads tickets, whose claims docs/server.md lists. */
public final class TicketOffice {
    /** The longest that a ticket may be good for, and so how long a server must remember that a match was played. */
    static final Duration MAX_LIFE = Duration.ofDays(1);

    private static final String AUDIENCE = "millistep";
    /** A lobby's clock may be this far ahead of the server's. */
    private static final Duration SKEW = Duration.ofMinutes(5);

    private final Algorithm hs256;
    private final JWTVerifier verifier;

    public TicketOffice(byte[] secret) {
        Checks.range("the length of the secret", secret.length, 32, 1024);
        hs256 = Algorithm.HMAC256(secret.clone());
        // A session that has its seat may open a new link on an expired ticket, so expiry is judged when it enters.
        verifier = JWT.require(hs256)
                .withAudience(AUDIENCE)
                .acceptLeeway(SKEW.toSeconds())
                .acceptExpiresAt(MAX_LIFE.toSeconds())
                .build();
    }

    public String issue(
            String rules, String version, Match match, int slot, byte @Nullable [] joinData, Instant expires) {
        requireShortLife(expires);
        JWTCreator.Builder claims = JWT.create()
                .withAudience(AUDIENCE)
                .withExpiresAt(expires)
                .withClaim("rules", rules)
                .withClaim("version", version)
                .withClaim("match", match.id())
                .withClaim("seed", Long.toString(match.seed()))
                .withClaim("players", match.players())
                .withClaim("slots", match.slots())
                .withClaim("settings", Digest.of(match.settings()).hex())
                .withClaim("slot", slot);
        if (joinData != null) claims.withClaim("joinData", Digest.of(joinData).hex());
        return ServerLink.check(claims.sign(hs256));
    }

    /** Returns the signature of a ticket's header and claims, which is the key of its links. */
    byte[] keyOf(String claims) {
        return hs256.sign(claims.getBytes(UTF_8));
    }

    /** Reads a ticket whose holder has shown that it has the key, or throws {@link IllegalArgumentException}. */
    TicketClaims read(String claims, byte[] key) {
        DecodedJWT token;
        try {
            token = verifier.verify(
                    claims + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(key));
        } catch (JWTVerificationException wrong) {
            throw new IllegalArgumentException(String.valueOf(wrong.getMessage()), wrong);
        }
        Instant expires = require("exp", "number", token.getExpiresAtAsInstant());
        requireShortLife(expires);
        return new TicketClaims(
                expires,
                text(token, "rules"),
                text(token, "version"),
                text(token, "match"),
                text(token, "seed"),
                number(token, "players"),
                number(token, "slots"),
                text(token, "settings"),
                number(token, "slot"),
                token.getClaim("joinData").isMissing() ? null : text(token, "joinData"));
    }

    private static void requireShortLife(Instant expires) {
        if (expires.isAfter(Instant.now().plus(MAX_LIFE).plus(SKEW))) {
            throw new IllegalArgumentException("a ticket must expire within a day, and this one expires at " + expires);
        }
    }

    private static String text(DecodedJWT token, String name) {
        return require(name, "string", token.getClaim(name).asString());
    }

    private static int number(DecodedJWT token, String name) {
        return require(name, "number", token.getClaim(name).asInt());
    }

    private static <T> T require(String name, String type, @Nullable T value) {
        if (value == null) throw new IllegalArgumentException("its claim " + name + " must be a " + type);
        return value;
    }
}
