"""Builds whole programs with nvcc, runs them on an NVIDIA GPU, and writes what they print as their tables.

A program is one source, or a folder of sources that are compiled apart.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

# The same flags as in tests/lib/kernels.bash.
NVCC = ["nvcc", "-std=c++17", "-arch=sm_80", "-fmad=false", "--extended-lambda"]
REPEATS = 3


def output_of(program: Path) -> str:
    inputs = ["-rdc=true", *sorted(program.glob("*.c*"))] if program.is_dir() else [program]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*NVCC, *inputs, "-o", f"{folder}/program"], check=True)
        outputs = {subprocess.check_output(f"{folder}/program", text=True) for _ in range(REPEATS)}
    if len(outputs) > 1:
        sys.exit(f"{program} does not always print the same")
    return outputs.pop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--into", type=Path, default=Path(__file__).parent / "tables")
    options = parser.parse_args()

    gpus = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    release = subprocess.check_output(["nvcc", "--version"], text=True).split(", V")[1].split()[0]
    for program in options.programs:
        heading = f"# Recorded on an {gpus.splitlines()[0]}, with nvcc {release}.\n"
        (options.into / f"{program.stem}.txt").write_text(heading + output_of(program))


if __name__ == "__main__":
    main()
