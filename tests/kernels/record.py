"""Compiles kernels with nvcc, runs them on an NVIDIA GPU, and writes their tables. Needs CuPy."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cupy
from inputs import ROW_SIZE, WORDS
from table import DEFAULT_LAUNCH, ROW_COUNT, UNWRITTEN, Row, format_table, split_rows

# The executor does not fuse a multiplication with an addition, so nvcc must not either.
NVCC = ["nvcc", "-std=c++17", "-arch=native", "-fmad=false"]
REPEATS = 20


def launch_of(module: cupy.RawModule, ptx: str, kernel: str) -> list[int]:
    if not re.search(rf"\b{kernel}_launch\[", ptx):
        return DEFAULT_LAUNCH
    return cupy.ndarray(len(DEFAULT_LAUNCH), "uint32", module.get_global(f"{kernel}_launch")).tolist()


def run(module: cupy.RawModule, kernel: str, launch: list[int]) -> list[Row]:
    arguments = cupy.array(WORDS, "uint32"), cupy.full(ROW_COUNT * ROW_SIZE, UNWRITTEN, "uint32")
    module.get_function(kernel)(tuple(launch[:3]), tuple(launch[3:6]), arguments, shared_mem=launch[6])
    return split_rows(arguments[1].tolist())


def record(source: Path, folder: Path) -> list[str]:
    """A kernel whose result varies is left out, so that its comparison fails."""
    subprocess.run(
        [*NVCC, "-cubin", "-keep", source.resolve(), "-o", "kernels.cubin"], cwd=folder, check=True
    )
    module = cupy.RawModule(path=str(folder / "kernels.cubin"))
    ptx = next(folder.glob("*.ptx")).read_text()
    table = {}
    for kernel in re.findall(r"\.entry (?!_Z)(\w+)", ptx):
        results = [run(module, kernel, launch_of(module, ptx, kernel)) for _ in range(REPEATS)]
        if results.count(results[0]) == REPEATS:
            table[kernel] = results[0]
        else:
            print(f"{source}: the result of {kernel} varies", file=sys.stderr)
    return list(format_table(table))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--into", type=Path, default=Path(__file__).parent / "tables")
    options = parser.parse_args()

    gpu = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    release = subprocess.check_output(["nvcc", "--version"], text=True).split(", V")[1].split()[0]
    for source in options.sources:
        with tempfile.TemporaryDirectory() as folder:
            lines = [f"# Recorded on an {gpu}, with nvcc {release}.", *record(source, Path(folder))]
        (options.into / f"{source.stem}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
