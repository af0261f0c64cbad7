"""The files in tables/, which hold what each kernel wrote on an NVIDIA GPU.

A line is `KERNEL ROW WORD...` in hexadecimal, where `WORD*N` repeats a word. `KERNEL ROW = KERNEL ROW`
repeats an earlier row. A row that the kernel left alone has no line, except for row 0.
`KERNEL traps` is for a kernel that ended in a trap.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

from inputs import ROW_SIZE

ROW_COUNT = 64
UNWRITTEN = 0xCDCDCDCD
# The grid, the block and the dynamic shared memory of a kernel with no LAUNCH.
DEFAULT_LAUNCH = [1, 1, 1, ROW_SIZE, 1, 1, 0]

Row = tuple[int, ...]
Table = dict[str, list[Row]]
BLANK_ROW = (UNWRITTEN,) * ROW_SIZE
TRAPS: list[Row] = []


def split_rows(words: list[int]) -> list[Row]:
    return [tuple(words[start : start + ROW_SIZE]) for start in range(0, len(words), ROW_SIZE)]


def format_row(row: Row) -> str:
    runs = ((word, len(list(same))) for word, same in itertools.groupby(row))
    return " ".join(f"{word:x}*{count}" if count > 1 else f"{word:x}" for word, count in runs)


def parse_row(fields: list[str]) -> Row:
    runs = (field.partition("*") for field in fields)
    return tuple(int(word, 16) for word, _, count in runs for _ in range(int(count or 1)))


def format_table(table: Table) -> Iterator[str]:
    first_seen: dict[Row, str] = {}
    for kernel, rows in table.items():
        if rows == TRAPS:
            yield f"{kernel} traps"
        for number, row in enumerate(rows):
            if number == 0 or row != BLANK_ROW:
                yield f"{kernel} {number} {first_seen.get(row) or format_row(row)}"
                first_seen.setdefault(row, f"= {kernel} {number}")


def read_table(path: Path) -> Table:
    table: Table = {}
    for line in path.read_text().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        kernel, number, *fields = line.split()
        if number == "traps":
            table[kernel] = TRAPS
        else:
            row = table[fields[1]][int(fields[2])] if fields[0] == "=" else parse_row(fields)
            table.setdefault(kernel, [BLANK_ROW] * ROW_COUNT)[int(number)] = row
    return table
