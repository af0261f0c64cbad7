"""Runs kernels in the executor, and prints a line for each whose result is not that of a table."""

import argparse
import ctypes
import sys
from pathlib import Path

from inputs import ROW_SIZE, WORDS
from table import DEFAULT_LAUNCH, ROW_COUNT, TRAPS, Row, read_table, split_rows


class Launch(ctypes.Structure):
    _fields_ = [
        ("shape", ctypes.c_uint * len(DEFAULT_LAUNCH)),
        ("step_limit", ctypes.c_uint64),
        ("is_cooperative", ctypes.c_bool),
    ]


class Failure(Exception):
    pass


class Module:
    """See executor/executor.h."""

    def __init__(self, library: Path, ir: Path) -> None:
        self.executor = ctypes.CDLL(str(library))
        self.executor.executor_error.restype = ctypes.c_char_p
        self.executor.executor_kernel_name.restype = ctypes.c_char_p
        self.executor.executor_load.restype = ctypes.c_void_p
        self.executor.executor_global.restype = ctypes.POINTER(ctypes.c_uint)
        self.executor.executor_allocate.restype = ctypes.POINTER(ctypes.c_uint)
        self.executor.executor_launch.restype = ctypes.c_bool
        self.handle = ctypes.c_void_p(self.executor.executor_load(bytes(ir)))
        if not self.handle:
            sys.exit(self.executor.executor_error().decode())

    def kernels(self) -> list[str]:
        names: list[str] = []
        while name := self.executor.executor_kernel_name(self.handle, len(names)):
            names.append(name.decode())
        return names

    def run(self, kernel: str, step_limit: int) -> list[Row]:
        shape = (
            self.executor.executor_global(self.handle, f"{kernel}_launch".encode(), None) or DEFAULT_LAUNCH
        )
        launch = Launch(tuple(shape[: len(DEFAULT_LAUNCH)]), step_limit)
        sizes = len(WORDS), ROW_COUNT * ROW_SIZE
        given, written = (self.executor.executor_allocate(ctypes.c_size_t(4 * size)) for size in sizes)
        for index, word in enumerate(WORDS):
            given[index] = word
        arguments = (ctypes.c_void_p * 2)(ctypes.addressof(given), ctypes.addressof(written))
        if not self.executor.executor_launch(self.handle, kernel.encode(), ctypes.byref(launch), arguments):
            raise Failure(self.executor.executor_error().decode())
        return split_rows(written[: sizes[1]])


def check(rows: list[Row], recorded: list[Row] | None) -> None:
    if recorded is None:
        raise Failure("not in the table")
    if recorded == TRAPS:
        raise Failure("wrong: it does not trap")
    wrong = [
        f"row {number}, word {index} is {word:x}, not {expected:x}"
        for number, pair in enumerate(zip(rows, recorded, strict=True))
        for index, (word, expected) in enumerate(zip(*pair, strict=True))
        if word != expected
    ]
    if wrong:
        raise Failure(f"wrong: {len(wrong)} words differ; " + "; ".join(wrong[:3]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libexecutor.so")
    parser.add_argument("ir", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("kernels", nargs="*", help="by default, all that the IR has")
    parser.add_argument("--step-limit", type=int, default=200_000, help="instructions of one wavefront")
    options = parser.parse_intermixed_args()

    module, table = Module(options.library, options.ir), read_table(options.table)
    kernels, matching = options.kernels or module.kernels(), 0
    for kernel in kernels:
        try:
            check(module.run(kernel, options.step_limit), table.get(kernel))
            matching += 1
        except Failure as failure:
            if table.get(kernel) == TRAPS and str(failure).startswith("trap:"):
                matching += 1
            else:
                print(f"{kernel}: {failure}")
    print(f"{matching} of {len(kernels)} kernels match")
    return 0 if 0 < matching == len(kernels) else 1


if __name__ == "__main__":
    sys.exit(main())
