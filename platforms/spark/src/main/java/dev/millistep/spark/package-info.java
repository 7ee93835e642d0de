/** A Spark job that verifies replays. It is a program, and nothing here is an API. */
package dev.millistep.spark;
