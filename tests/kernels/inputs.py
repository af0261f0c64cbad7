"""The rows that every kernel can read, in the order of InputRow in sources/table.h.

A change to an existing row means that every table must be recorded again.
"""

import hashlib
import itertools
import struct

ROW_SIZE = 128

BYTES = [0x00, 0x01, 0x02, 0x3F, 0x7E, 0x7F, 0x80, 0x81, 0xC1, 0xFE, 0xFF]
# Zero, the smallest and the largest subnormal, 1, the largest number, infinity, and both kinds of NaN.
HALVES = [
    sign | half for half in (0, 1, 0x3FF, 0x3C00, 0x7BFF, 0x7C00, 0x7D00, 0x7E00) for sign in (0, 0x8000)
]
SPECIAL_FLOATS = [0, 0x80000000, 0x3F800000, 0xC0400000, 0x7F800000, 0xFF800000, 0x7FC00000, 1]
# The half of a float that a bfloat16 keeps, and the half that decides how it rounds.
KEPT = [
    sign | top for top in (0, 0x7F, 0x4048, 0x4049, 0x7F7F, 0x7F80, 0x7FC0, 0x7FFF) for sign in (0, 0x8000)
]
DROPPED = [0, 1, 0x1234, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF]


def noise(seed: str) -> list[int]:
    return list(struct.unpack(f"<{ROW_SIZE}I", hashlib.shake_128(seed.encode()).digest(4 * ROW_SIZE)))


def every_pair(values: list[int], bits: int) -> list[list[int]]:
    """Two rows, in which each of the values meets each other one in some part of a word."""
    pairs = itertools.cycle(itertools.product(values, repeat=2))
    words = [list(itertools.islice(pairs, 32 // bits)) for _ in range(ROW_SIZE)]
    return [[sum(pair[side] << bits * i for i, pair in enumerate(word)) for word in words] for side in (0, 1)]


ROWS = [
    noise("first"),
    noise("second"),
    [word % 5 for word in noise("small")],
    *every_pair(BYTES, 8),
    *every_pair(HALVES, 16),
    # Floats of either sign from 1/128 to 512, so that the order of a sum shows in its result.
    [word & 0x807FFFFF | (120 + (word >> 23) % 16) << 23 for word in noise("finite")],
    # The last 32 are all zeros, of either sign.
    [SPECIAL_FLOATS[word % (8 if i < 96 else 2)] for i, word in enumerate(noise("special"))],
    [top << 16 | low for top in KEPT for low in DROPPED],
]
WORDS = [word for row in ROWS for word in row]
