"""The one stream of random numbers: the linear congruential generator that the rulebook gives."""

import os

STATES = 2**32
RAND_MAX = 0x7FFF
RANDS = RAND_MAX + 1  # how many values rand has
_MULTIPLIER, _INCREMENT = 214013, 2531011


def step(state: int) -> int:
    return (state * _MULTIPLIER + _INCREMENT) % STATES


def rand_of(state: int) -> int:
    return (state >> 16) & RAND_MAX


def skip(state: int, count: int) -> int:
    """The state after `count` steps. Two steps are one step with other constants, so it goes by doubling."""
    multiplier, increment = _MULTIPLIER, _INCREMENT
    while count:
        if count % 2:
            state = (state * multiplier + increment) % STATES
        multiplier, increment = multiplier**2 % STATES, (multiplier + 1) * increment % STATES
        count //= 2
    return state


def rand_at(seed: int, place: int) -> int:
    return rand_of(skip(seed, place + 1))


def fresh_seed() -> str:
    return str(int.from_bytes(os.urandom(4)))
