/** The golden replays, with which a game or {@code millistep selftest} checks that a device gives the same bits as every other. */
package dev.millistep.selftest;
