package dev.millistep.internal.timeline;

import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.call.Journal;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.state.State;

/** The parts of a world that the replay module controls from outside the API. */
public record ControlledParts(State state, Check check, Journal journal, CallReader calls, WorldTimeline timeline) {}
