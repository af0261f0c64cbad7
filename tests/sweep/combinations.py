"""The settings that the sweep varies, and a small set of combinations that has every pair of them."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product
from typing import NamedTuple


class Combination(NamedTuple):
    toolchain: str
    arch: str
    std: str
    library: str
    optimization: str
    debug: str
    rdc: str

    def __str__(self) -> str:
        return ",".join(self)


# Each string is one level. Its values are close relatives, and take turns.
LEVELS = [
    ["debian12", "opt19 amd", "forky", "opt22 amd-core", "sid rocm72", "therock pip", "therock24"],
    ["gfx906 gfx803", "gfx90a gfx942 gfx950 gfx908", "gfx1030 gfx1010", "gfx1100 gfx1201 gfx1151 gfx1250"],
    ["c++11 gnu++14 gnu++11 c++14", "c++17 gnu++17", "c++20 gnu++2b gnu++20 c++2b", "c++26 gnu++26"],
    ["libstdc++", "libc++"],
    ["O0", "O1 Og", "O2 O3", "Os Oz"],
    ["g0", "g"],
    ["no-rdc", "rdc"],
]
CLANG = {
    **{"debian12": 15, "opt19": 19, "amd": 19, "forky": 21, "opt22": 22, "amd-core": 22},
    **{"sid": 22, "rocm72": 22, "therock": 23, "pip": 23, "therock24": 24},
}
# What a clang, or the device libraries that come with it here, would refuse before it reads any source.
LACKS = {
    15: "gfx942 gfx950 gfx1100 gfx1151 gfx1201 gfx1250 c++26 gnu++26",
    19: "gfx950 gfx1201 gfx1250",
    21: "gfx1250",
}


def parse(name: str) -> Combination:
    """The values may come in any order, and need not be a combination of the plan."""
    words = name.split(",")
    values = []
    for field, levels in zip(Combination._fields, LEVELS, strict=True):
        known = " ".join(levels).split()
        given = [word for word in words if word in known]
        if len(given) != 1:
            raise ValueError(f"'{name}' needs one {field} of: {' '.join(known)}")
        values += given
    if len(words) != len(values):
        raise ValueError(f"'{name}' has a word that is no setting")
    return Combination(*values)


def usable_values(level: str, toolchain_level: str) -> list[str]:
    lacking = LACKS.get(CLANG[toolchain_level.split()[0]], "").split()
    return [value for value in level.split() if value not in lacking]


def covering_rows(pairs_of: dict[tuple[str, ...], frozenset], seed: int) -> list[tuple[str, ...]]:
    """Greedily takes the row with the most pairs that are still missing."""
    rows = list(pairs_of)
    random.Random(seed).shuffle(rows)
    missing = set().union(*pairs_of.values())
    chosen = []
    while missing:
        chosen.append(max(rows, key=lambda row: len(pairs_of[row] & missing)))
        missing -= pairs_of[chosen[-1]]
    return chosen


@cache
def plan(seed: int) -> list[Combination]:
    rows = [row for row in product(*LEVELS) if all(usable_values(level, row[0]) for level in row)]
    pairs_of = {row: frozenset(combinations(row, 2)) for row in rows}
    uses: Counter[str] = Counter()
    result = []
    for row in covering_rows(pairs_of, seed):
        values = [min(usable_values(level, row[0]), key=uses.__getitem__) for level in row]
        uses.update(values)
        result.append(Combination(*values))
    return result


def named(name: str, seed: int) -> list[Combination]:
    """One whole combination, or those of the plan that have some values."""
    words = set(name.split(","))
    picked = [each for each in plan(seed) if words <= set(each)] if len(words) < len(LEVELS) else []
    return picked or [parse(name)]
