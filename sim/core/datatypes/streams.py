"""Random streams, each keyed by (seed, deal, purpose). The generator is SplitMix64 (Steele, Lea and Flood, 2014)."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.records import U64, Record

Bits64 = Annotated[int, "unsigned"]
"""The type of a parameter or result that needs all 64 bits."""

ALL_BITS = 0xFFFF_FFFF_FFFF_FFFF
GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15
FIRST_MULTIPLIER = 0xBF58_476D_1CE4_E5B9
SECOND_MULTIPLIER = 0x94D0_49BB_1331_11EB

SEAT_PURPOSES = 1000
"""Seat N's strategy draws for the purpose SEAT_PURPOSES + N. Lower purposes belong to the game."""


class Stream(Record):
    """A stream of random numbers, whose whole state is one counter."""

    counter: U64


@compiled
def scramble(bits: Bits64) -> Bits64:
    """Return a hash of 64 bits, by SplitMix64's finalizer."""
    bits = ((bits ^ (bits >> 30)) * FIRST_MULTIPLIER) & ALL_BITS
    bits = ((bits ^ (bits >> 27)) * SECOND_MULTIPLIER) & ALL_BITS
    return bits ^ (bits >> 31)


@compiled
def next_bits(stream: Stream) -> Bits64:
    """Return the stream's next 64 random bits."""
    stream.counter = (stream.counter + GOLDEN_GAMMA) & ALL_BITS
    return scramble(stream.counter)


@compiled
def absorb(stream: Stream, key: Bits64) -> None:
    """Mix a key into the stream."""
    stream.counter = next_bits(stream) ^ key


@compiled
def start_stream(stream: Stream, seed: int, deal: int, purpose: int) -> None:
    """Start the stream that belongs to this seed, deal and purpose."""
    stream.counter = 0
    absorb(stream, seed)
    absorb(stream, deal)
    absorb(stream, purpose)
    stream.counter = next_bits(stream)


@compiled
def branch_stream(stream: Stream, source: Stream) -> None:
    """Start a stream from the next draw of another."""
    stream.counter = next_bits(source)


@compiled
def below(stream: Stream, bound: int) -> int:
    """Return a random number from 0 to bound - 1. The bias is under bound / 2**32."""
    return ((next_bits(stream) >> 32) * bound) >> 32
