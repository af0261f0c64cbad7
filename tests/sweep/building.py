"""Builds some of the sweep's sources as one file, with or without hipshim."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from combinations import CLANG, Combination

HERE = Path(__file__).resolve().parent
SOURCES = HERE / "sources"
ENTER = HERE.parent / "toolchains/enter"


@dataclass
class Build:
    passed: bool
    log: Path
    object_bytes: bytes
    rules: set[str]  # those that changed a command


def joined(sources: list[str]) -> str:
    """With #include they would be a project's shared headers, which the guard takes long to compare."""
    names = [f"{Path(sources[0]).parent}/prelude.h", *sources]
    return "".join(f'#line 1 "{name}"\n{(SOURCES / name).read_text()}' for name in names)


class Workplace:
    """A folder below /tmp, which is all that the toolchains in a chroot see."""

    def __init__(self, top: Path, hipshim: Path, toolchains: Path, combination: Combination):
        self.top, self.hipshim, self.combination = top, str(hipshim), combination
        self.folder = top / str(combination).replace(",", "_")
        self.builds = 0
        self.folder.mkdir()
        self.enter = [str(ENTER), combination.toolchain]
        if combination.library == "libc++":
            headers = toolchains / f"libcxx/usr/lib/llvm-{CLANG[combination.toolchain]}/include/c++"
            self.enter += ["--mount", str(headers), "/usr/include/c++"]
        if combination.toolchain == "pip":  # its first call unpacks files
            if not (top / "pip").exists():
                shutil.copytree(toolchains / "pip", top / "pip", symlinks=True)
            self.enter += ["--mount", str(top / "pip"), "/opt"]
        home = top / f"home-{combination.toolchain}-{combination.library}"
        home.mkdir(exist_ok=True)
        self.env = {
            "PATH": "/usr/sbin:/usr/bin",
            "LC_ALL": "C.UTF-8",
            "HOME": str(home),
            "HIPSHIM_LOG": "off",
        }
        self.env |= {"TOOLCHAINS": str(toolchains), "TMPDIR": os.fspath(self.folder)}

    def run(self, *command: str) -> subprocess.CompletedProcess:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run([*self.enter, *command], cwd=self.folder, env=self.env, **pipes)

    def commands(self, group: str) -> list[list[str]]:
        settings = self.combination
        has_hipcc = settings.toolchain != "therock24"
        common = ["hipcc" if has_hipcc else "amdclang++", f"--offload-arch={settings.arch}", "-fPIC"]
        common += [f"-{settings.optimization}", f"-{settings.debug}"]
        common += ["-fgpu-rdc"] * (settings.rdc == "rdc")
        compile_ = [*common, f"-std={settings.std}", "-fno-crash-diagnostics"]
        compile_ += ["-stdlib=libc++"] * (settings.library == "libc++")
        if group == "headers":  # the device pass reads all that the host's would, at half the cost of both
            return [[*compile_, "--cuda-device-only", "-c", "batch.hip", "-o", "batch.o"]]
        link = [*common, "--hip-link", "-shared", "batch.o", "-o", "batch.so"]
        return [[*compile_, "-c", "batch.hip", "-o", "batch.o"], *[link] * (settings.rdc == "rdc")]

    def build(self, sources: list[str], shimmed: bool) -> Build:
        """SOURCES are of one group, as GROUP/NAME.hip."""
        self.builds += 1
        log = self.folder / f"{self.builds}-{'shimmed' if shimmed else 'bare'}.log"
        records, product = log.with_suffix(".jsonl"), self.folder / "batch.o"
        product.unlink(missing_ok=True)
        (self.folder / "batch.hip").write_text(joined(sources))
        lines = map(shlex.join, self.commands(sources[0].split("/")[0]))
        command = ["sh", "-ec", "\n".join(f"echo {line}; {line}" for line in lines)]
        if shimmed:  # only the compilers' records count, and not those of `run`
            command = [self.hipshim, "run", "--", "env", f"HIPSHIM_LOG={records}", *command]
        done = self.run(*command)
        log.write_bytes(done.stdout)
        logged = list(map(json.loads, records.read_text().splitlines())) if records.exists() else []
        rules = {change["rule"] for record in logged for change in record["changes"]}
        object_bytes = product.read_bytes() if product.exists() else b""
        return Build(done.returncode == 0, log, object_bytes, rules)

    def diagnose(self, build: Build) -> tuple[str, list[str]]:
        """The first error, and the ids of the causes."""
        report = json.loads(self.run(self.hipshim, "diagnose", "--json", str(build.log)).stdout)
        return (report["first_error"] or {}).get("text", ""), [cause["id"] for cause in report["causes"]]

    def has_device_code(self) -> bool:
        product = "batch.so" if self.combination.rdc == "rdc" else "batch.o"
        return self.run(self.hipshim, "verify", "--arch", self.combination.arch, product).returncode == 0
