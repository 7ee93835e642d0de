package dev.millistep.bench;

import java.util.OptionalDouble;

/** One engine's result on one scene: the mean tick of its best run, that run's 99th percentile, and how well it simulated. */
record Timing(String engine, StandardScene scene, double msPerTick, OptionalDouble slowTickMs, Gate gate) {}
