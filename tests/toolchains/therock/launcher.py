#!/opt/venv/bin/python
"""Stands in for the scripts that AMD's pip packages put in a virtual environment's bin/.

It unpacks the devel package if that has not happened yet, and runs the tool of its own name.
"""

import os
import sys
import sysconfig
import tarfile
from pathlib import Path

site = Path(sysconfig.get_path("purelib"))
archive = site / "rocm_sdk_devel/_devel.tar"
if archive.exists():
    with tarfile.open(archive) as contents:
        contents.extractall(site, filter="tar")
    archive.unlink()
root = site / "_rocm_sdk_devel"
if not root.exists():
    root = site / "_rocm_sdk_core"
name = Path(sys.argv[0]).name
tool = root / ("lib/llvm/bin" if name.startswith("amd") else "bin") / name
os.execv(tool, [str(tool), *sys.argv[1:]])
