#!/usr/bin/env python3
"""Makes small random faults in a copy of the sources, and counts how many of them `make check` notices."""

import argparse
import difflib
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from mutants_sites import Site, sites_in

TOP = Path(__file__).resolve().parent.parent
COPIED = ["Makefile", "make", "include", "rules", "scripts", "shim", "tests"]
RUN_LOOP = [f"shim/wrapper/{name}.c" for name in ("call", "planning", "rerun", "run_loop")]
MUTATED = ["rules", "shim/engine", *RUN_LOOP]
# Without these warnings a mutant that is no valid program would count as caught or missed by chance.
CFLAGS = "-O0 -Werror=implicit-function-declaration -Werror=int-conversion -Werror=return-type"
# A mutant that takes this many times as long as the whole clean check, for each job, has hung.
HANG_FACTOR = 3
# An endless loop is found sooner by the time of its own process, which needs far less than a second.
PROCESS_CPU_SECONDS = 10
MEMORY_KIB = 2 << 20


def make(*arguments: str) -> bool:
    # The caller's make passes its own options and BUILD in these.
    env = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MFLAGS", "BUILD")}
    command = ["make", "-s", f"CFLAGS={CFLAGS}", *arguments]
    return subprocess.run(command, env=env, capture_output=True).returncode == 0


def passes(command: list[str], seconds: float | None) -> bool:
    limits = f"ulimit -c 0; ulimit -t {PROCESS_CPU_SECONDS}; ulimit -v {MEMORY_KIB}"
    limited = ["sh", "-c", f'{limits}; exec "$@"', "sh", *command]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        limited, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            return process.wait(seconds) == 0
        except subprocess.TimeoutExpired:
            return False
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


def cases_nearest_first(path: Path) -> list[str]:
    """The order decides only how soon a mutant is caught."""
    names = {path.stem.replace("_", "-"), path.stem.replace("_", " "), f"case {path.parent.name}"}
    files = sorted(Path("tests/plans").glob("*.plan"))
    return [str(file) for file in sorted(files, key=lambda file: -sum(map(file.read_text().count, names)))]


def check_passes(path: Path, seconds: float | None) -> bool:
    return (
        passes(["tests/plans/run", "--fail-fast", *cases_nearest_first(path)], seconds)
        and make("build/tests/unit")
        and passes(["build/tests/unit"], seconds)
    )


def survives(site: Site, seconds: float) -> bool | None:
    """None if the mutant does not compile."""
    original = site.path.read_text()
    try:
        site.path.write_text(site.apply(original))
        return check_passes(site.path, seconds) if make("build/tests/plans") else None
    finally:
        site.path.write_text(original)


def describe(site: Site) -> str:
    original = site.path.read_text()
    diff = difflib.unified_diff(original.splitlines(), site.apply(original).splitlines(), n=0, lineterm="")
    line = original.count("\n", 0, site.start) + 1
    return "\n".join([f"{site.path}:{line}: survived", *list(diff)[3:]])


def all_sites(places: list[str]) -> list[Site]:
    files = [file for place in map(Path, places) for file in [place, *sorted(place.rglob("*"))]]
    return [site for file in files if file.suffix in (".c", ".ini") for site in sites_in(file)]


def enter_own_copy() -> None:
    os.chdir(shutil.copytree(".", f"../worker-{os.getpid()}", symlinks=True))


def measure(places: list[str], seed: int, count: int, jobs: int) -> tuple[int, int]:
    """Returns how many mutants were caught, and how many were tried."""
    if not make(f"-j{jobs}", "check-programs"):
        sys.exit("mutants: the sources do not build as they are")
    start = time.monotonic()
    if not check_passes(Path("."), None):
        sys.exit("mutants: `make check` fails without any mutant")
    seconds = HANG_FACTOR * jobs * (time.monotonic() - start)

    sites = all_sites(places)
    print(f"seed {seed}: drawing {count} of {len(sites)} sites", flush=True)
    random.Random(seed).shuffle(sites)
    caught = tried = 0
    with ProcessPoolExecutor(jobs, initializer=enter_own_copy) as workers:
        while sites and tried < count:
            drawn, sites = sites[: count - tried], sites[count - tried :]
            for site, has_survived in zip(drawn, workers.map(survives, drawn, repeat(seconds)), strict=True):
                tried += has_survived is not None
                caught += has_survived is False
                if has_survived:
                    print(describe(site), flush=True)
    return caught, tried


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "places", nargs="*", default=MUTATED, help="files and folders, from the top of the tree"
    )
    options = parser.parse_args()
    for place in options.places:
        # An absolute path would lead out of the copy, and into the checkout.
        if Path(place).is_absolute() or ".." in Path(place).parts or not (TOP / place).exists():
            parser.error(f"{place} is no path from the top of the tree")
    with tempfile.TemporaryDirectory(prefix="hipshim-mutants.") as scratch:
        copy = Path(scratch, "clean")
        copy.mkdir()
        for name in COPIED:
            (shutil.copytree if (TOP / name).is_dir() else shutil.copy)(TOP / name, copy / name)
        os.chdir(copy)
        caught, tried = measure(options.places, options.seed, options.count, options.jobs)
    print(f"caught {caught} of {tried}")
    return 0 if tried and 10 * caught >= 9 * tried else 1


if __name__ == "__main__":
    sys.exit(main())
