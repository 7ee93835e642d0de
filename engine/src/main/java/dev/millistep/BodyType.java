package dev.millistep;

import dev.millistep.internal.blueprint.BodySpec;
import dev.millistep.internal.state.Bodies;

/** What moves an entity. */
public enum BodyType {
    /** Physics moves it. */
    DYNAMIC,
    /** The game moves it, and nothing pushes it. */
    KINEMATIC,
    /** It never moves. */
    STATIC,
    /** It has fields and no body: see {@link World#spawn()}. */
    NONE;

    /** For a value of {@link Bodies#TYPE}. */
    static BodyType withCode(int code) {
        return switch (code) {
            case Bodies.DYNAMIC -> DYNAMIC;
            case Bodies.KINEMATIC -> KINEMATIC;
            case Bodies.STATIC -> STATIC;
            default -> NONE;
        };
    }

    int code() {
        return switch (this) {
            case DYNAMIC -> Bodies.DYNAMIC;
            case KINEMATIC -> Bodies.KINEMATIC;
            case STATIC -> Bodies.STATIC;
            case NONE -> BodySpec.NO_BODY;
        };
    }
}
