package dev.millistep.internal.timeline;

import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.state.State;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a world that the replay module controls from outside the API.
 *
 * @param <S> the API's shape, which this package comes before and cannot name
 * @param lendShapes takes what gives the shape of an id, for calls that name one which the world does not have
 */
public record ControlledParts<S>(
        State state,
        Check check,
        Journal journal,
        CallReader calls,
        WorldTimeline timeline,
        Consumer<Function<String, @Nullable S>> lendShapes) {}
