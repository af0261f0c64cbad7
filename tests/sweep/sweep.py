"""Builds the sources in many combinations, and fails unless each error ends as failures.ini says."""

import argparse
import configparser
import re
import resource
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import combinations
from building import HERE, SOURCES, Build, Workplace
from combinations import CLANG, Combination

GROUPS = ["device", "headers"]
# Where hipshim logs no change it has run the bare command. These combinations show that this is true.
ALWAYS_COMPARED = {"libstdc++", "g", "no-rdc"}


def failures() -> list[configparser.SectionProxy]:
    table = configparser.ConfigParser(interpolation=None)
    table.read(HERE / "failures.ini")
    return list(table.values())


def is_known_to_fail(source: str, combination: Combination) -> bool:
    return any(
        Path(source).stem in failure.get("apart", "").split()
        and all(set(choices.split("|")) & set(combination) for choices in failure.get("when", "").split())
        for failure in failures()
    )


def outcome_of(error: str, key: str) -> str | None:
    """What failures.ini has under KEY for this error."""
    for failure in failures():
        if key in failure and re.search(failure["error"], error):
            return failure[key]
    return None


class Sweep:
    """One combination. Its sources are built together, and only those of a failed build are built apart."""

    def __init__(self, place: Workplace, tally: Counter[str], shown_cures: set, compared_groups: list[str]):
        self.place, self.tally = place, tally
        self.shown_cures, self.compared_groups = shown_cures, compared_groups
        self.has_failed = False

    def report(self, outcome: str, sources: list[str]) -> None:
        self.tally[outcome] += 1
        print(
            f"  {' '.join(sources) if len(sources) < 3 else Path(sources[0]).parent}: {outcome}", flush=True
        )

    def fail(self, problem: str, sources: list[str], build: Build) -> None:
        self.has_failed = True
        self.report(f"FAILED: {problem}", sources)
        if not build.passed:
            error, causes = self.place.diagnose(build)
            print(f"    {error}\n    diagnosed as: {' '.join(causes) or 'unknown'}")
        print(f"    {build.log}", flush=True)

    def judge_success(self, sources: list[str], shimmed: Build) -> None:
        group = Path(sources[0]).parent.name
        if not shimmed.rules and group not in self.compared_groups:
            return self.report("unchanged", sources)
        if group == "device" and shimmed.rules and not self.place.has_device_code():
            return self.fail("hipshim verify rejects the product", sources, shimmed)
        cured = f"cured by {' '.join(sorted(shimmed.rules - {'stable-cuid'}))}"
        cure_here = (cured, CLANG[self.place.combination.toolchain])
        if cure_here in self.shown_cures and group not in self.compared_groups:
            return self.report(cured, sources)
        bare = self.place.build(sources, shimmed=False)
        if bare.passed:
            if bare.object_bytes != shimmed.object_bytes:
                return self.fail(
                    f"the object differs from the bare one, by {shimmed.rules}", sources, shimmed
                )
            return self.report("same object", sources)
        error, causes = self.place.diagnose(bare)
        cure = outcome_of(error, "cure")
        if cure not in shimmed.rules:
            return self.fail(f"failures.ini has no such cure as {shimmed.rules}", sources, bare)
        if cure not in causes:
            return self.fail(f"diagnose does not name the cure {cure}", sources, bare)
        self.shown_cures.add(cure_here)
        return self.report(cured, sources)

    def judge_failure(self, sources: list[str], shimmed: Build) -> None:
        bare = self.place.build(sources, shimmed=False)
        if bare.passed:
            return self.fail("it builds only without hipshim", sources, shimmed)
        error, causes = self.place.diagnose(shimmed)
        fitting = outcome_of(error, "diagnosis")
        if causes != [fitting]:
            return self.fail("neither a cure nor the diagnosis of failures.ini", sources, shimmed)
        bare_error, bare_causes = self.place.diagnose(bare)
        if bare_causes[:1] != [fitting] and outcome_of(bare_error, "cure") not in bare_causes:
            return self.fail("the bare tool's error gets another diagnosis", sources, bare)
        return self.report(f"diagnosed as {fitting}", sources)

    def build(self, sources: list[str]) -> bool:
        """Whether they all build under hipshim."""
        shimmed = self.place.build(sources, shimmed=True)
        if shimmed.passed:
            self.judge_success(sources, shimmed)
            return True
        if len(sources) > 1:
            # An error of the back end names at most the kernel, which is called like its source.
            said = shimmed.log.read_text(errors="replace")
            named = [
                source for source in sources if f"{source}:" in said or f"({Path(source).stem})" in said
            ][:1]
            suspects = named or sources[: len(sources) // 2]
            others = [source for source in sources if source not in suspects]
            if not all([self.build(suspects), self.build(others)]):
                return False
        self.judge_failure(sources, shimmed)
        return False

    def run(self, wanted: list[str]) -> None:
        for group in GROUPS:
            paths = sorted((SOURCES / group).glob("*.hip"))
            sources = [f"{group}/{path.name}" for path in paths if not wanted or path.stem in wanted]
            apart = [source for source in sources if is_known_to_fail(source, self.place.combination)]
            together = [source for source in sources if source not in apart]
            for batch in filter(None, [together, *([source] for source in apart)]):
                self.build(batch)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help="where hipshim is installed, below /tmp")
    parser.add_argument("--toolchains", type=Path, required=True)
    parser.add_argument("--list", action="store_true", help="only print the combinations")
    parser.add_argument("--seed", type=int, default=1, help="another one covers the same pairs in other ways")
    parser.add_argument("--compare", action="store_true", help="compare every object with the bare one")
    names = sorted(path.stem for path in SOURCES.glob("*/*.hip"))
    parser.add_argument("--source", action="append", default=[], choices=names, metavar="NAME")
    parser.add_argument("only", nargs="*", help="a whole combination, or values that pick some of the plan's")
    arguments = parser.parse_args()
    try:
        picked = [each for name in arguments.only for each in combinations.named(name, arguments.seed)]
    except ValueError as error:
        parser.error(str(error))
    arguments.combinations = list(dict.fromkeys(picked)) or combinations.plan(arguments.seed)
    return arguments


def main() -> int:
    arguments = read_arguments()
    if arguments.list:
        print(*arguments.combinations, sep="\n")
        return 0
    top = Path(tempfile.mkdtemp(prefix="hipshim-sweep.", dir="/tmp"))
    top.chmod(0o755)
    tally: Counter[str] = Counter()
    failed, shown_cures = [], set()
    for number, combination in enumerate(arguments.combinations, 1):
        print(f"[{number}/{len(arguments.combinations)}] {combination}", flush=True)
        sample = ["device"] if ALWAYS_COMPARED <= set(combination) else []
        place = Workplace(top, arguments.prefix / "bin/hipshim", arguments.toolchains, combination)
        sweep = Sweep(place, tally, shown_cures, GROUPS if arguments.compare else sample)
        sweep.run(arguments.source)
        failed += [combination] * sweep.has_failed
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(*(f"{count:4} {outcome}" for outcome, count in sorted(tally.items())), sep="\n")
    print(
        f"{len(failed)} of {len(arguments.combinations)} failed, in {used.ru_utime + used.ru_stime:.0f} CPU s"
    )
    if failed:
        print(f"The logs are in {top}. To repeat:\n  make test-sweep SWEEP='{' '.join(map(str, failed))}'")
        return 1
    shutil.rmtree(top)
    return 0


if __name__ == "__main__":
    sys.exit(main())
