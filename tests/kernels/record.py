"""Compiles sources with nvcc, runs them on an NVIDIA GPU, and writes their tables. Needs CuPy."""

import argparse
import functools
import multiprocessing
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cupy
from inputs import ROW_SIZE, WORDS
from table import DEFAULT_LAUNCH, ROW_COUNT, TRAPS, UNWRITTEN, Row, format_table, split_rows

# The executor does not fuse a multiplication with an addition, so nvcc must not either.
NVCC = ["nvcc", "-std=c++17", "-arch=native", "-fmad=false"]
REPEATS = 20
# cudaErrorAssert, cudaErrorIllegalInstruction and cudaErrorLaunchFailure
TRAP_ERRORS = (710, 715, 719)


@functools.cache
def load(folder: Path) -> cupy.RawModule:
    return cupy.RawModule(path=str(folder / "kernels.cubin"))


def read_ptx(folder: Path) -> str:
    return next(folder.glob("*.ptx")).read_text()


def launch_of(module: cupy.RawModule, ptx: str, kernel: str) -> list[int]:
    if not re.search(rf"\b{kernel}_launch\[", ptx):
        return DEFAULT_LAUNCH
    return cupy.ndarray(len(DEFAULT_LAUNCH), "uint32", module.get_global(f"{kernel}_launch")).tolist()


def run(module: cupy.RawModule, kernel: str, launch: list[int]) -> list[Row]:
    arguments = cupy.array(WORDS, "uint32"), cupy.full(ROW_COUNT * ROW_SIZE, UNWRITTEN, "uint32")
    module.get_function(kernel)(tuple(launch[:3]), tuple(launch[3:6]), arguments, shared_mem=launch[6])
    return split_rows(arguments[1].tolist())


def run_repeatedly(folder: Path, kernel: str) -> list[Row] | None:
    """None if the result varies, or the kernel fails in another way than by a trap."""
    module = load(folder)
    launch = launch_of(module, read_ptx(folder), kernel)
    try:
        results = [run(module, kernel, launch) for _ in range(REPEATS)]
    except cupy.cuda.runtime.CUDARuntimeError as error:
        print(f"{kernel}: {error}", file=sys.stderr)
        return TRAPS if error.status in TRAP_ERRORS else None
    return results[0] if results.count(results[0]) == REPEATS else None


def record_kernels(source: Path, folder: Path) -> list[str]:
    subprocess.run(
        [*NVCC, "-cubin", "-keep", source.resolve(), "-o", "kernels.cubin"], cwd=folder, check=True
    )
    kernels, table = re.findall(r"\.entry (?!_Z)(\w+)", read_ptx(folder)), {}
    while kernels:
        # After an error, a process can use the GPU no more.
        with multiprocessing.get_context("spawn").Pool(1) as process:
            while kernels:
                kernel = kernels.pop(0)
                result = process.apply(run_repeatedly, (folder, kernel))
                if result is None:
                    print(f"{source}: {kernel} has no steady result, and is left out", file=sys.stderr)
                else:
                    table[kernel] = result
                if not result:
                    break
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
            lines = [f"# Recorded on an {gpu}, with nvcc {release}.", *record_kernels(source, Path(folder))]
        (options.into / f"{source.stem}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
