"""Packs an installed hipshim as a wheel. It is both pip's build backend and a step of `make wheel`.

usage: hipshim_wheel.py PREFIX PLATFORM_TAG OUTPUT_FOLDER

The wheel unpacks into an environment as `make install` would, so bin/hipshim is the program itself and
no Python starts before a compile.
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
VERSION = re.findall(r'HIPSHIM_VERSION "(.*)"', (TOP / "shim/base/version.h").read_text())[0]
NAME = f"hipshim-{VERSION}"
FIRST_ZIP_SECOND = 315532800  # 1980


def metadata() -> bytes:
    header = (
        "Metadata-Version: 2.1\n"
        "Name: hipshim\n"
        f"Version: {VERSION}\n"
        "Summary: A wrapper that makes broken ROCm/HIP builds work without patching their source\n"
        "License: MIT\n"
        "Classifier: Operating System :: POSIX :: Linux\n"
        "Classifier: Programming Language :: C\n"
        "Description-Content-Type: text/markdown\n\n"
    )
    return header.encode() + (TOP / "README.md").read_bytes()


def wheel_members(prefix: Path, tag: str) -> dict[str, bytes]:
    members = {}
    for path in sorted(prefix.rglob("*")):
        relative = path.relative_to(prefix)
        if path.is_file() and path.name != "installed-files":
            place = f"scripts/{path.name}" if relative.parts[0] == "bin" else f"data/{relative}"
            members[f"{NAME}.data/{place}"] = path.read_bytes()
    info = f"{NAME}.dist-info"
    members[f"{info}/LICENSE"] = (TOP / "LICENSE").read_bytes()
    members[f"{info}/METADATA"] = metadata()
    members[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: hipshim\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    members[f"{info}/RECORD"] = record_of(members, f"{info}/RECORD")
    return members


def record_of(members: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in members.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()


def write_wheel(prefix: Path, platform_tag: str, folder: Path) -> str:
    tag = f"py3-none-{platform_tag}"
    date = time.gmtime(max(int(os.environ.get("SOURCE_DATE_EPOCH") or time.time()), FIRST_ZIP_SECOND))
    with zipfile.ZipFile(folder / f"{NAME}-{tag}.whl", "w") as wheel:
        for name, content in wheel_members(prefix, tag).items():
            entry = zipfile.ZipInfo(name, date[:6])
            is_program = name.startswith((f"{NAME}.data/scripts/", f"{NAME}.data/data/lib/hipshim/hipshim-"))
            entry.external_attr = (0o100755 if is_program else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def build_wheel(
    wheel_directory: str, config_settings: dict | None = None, metadata_directory: str | None = None
) -> str:
    """Builds for this machine alone. Unlike install.sh, it installs no system packages."""
    with tempfile.TemporaryDirectory() as stage:
        jobs = len(os.sched_getaffinity(0))
        command = ["make", "-s", f"-j{jobs}", "install", f"DESTDIR={stage}", "PREFIX=/hipshim"]
        # conda's compiler packages export BUILD, for another purpose.
        command.append(f"BUILD={(config_settings or {}).get('build-dir', 'build')}")
        if not shutil.which("make") or subprocess.run(command, cwd=TOP, check=False).returncode:
            packages = (TOP / "scripts/packages/build").read_text().strip()
            sys.exit(
                f"hipshim did not build. It needs these Debian packages, or their equivalents: {packages}"
            )
        return write_wheel(Path(stage, "hipshim"), f"linux_{platform.machine()}", Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: dict | None = None) -> str:
    sources = subprocess.check_output(["make", "-s", "list-packaged-sources"], cwd=TOP, text=True).split()
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in sources:
            archive.add(TOP / source, f"{NAME}/{source}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    print(write_wheel(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
