"""usage: compare_hipcc.py COUNT REAL_HIPCC OWN_HIPCC...

Gives both the same generated command lines and variables, and compares the arguments that reach clang.
"""

import os
import random
import subprocess
import sys
from pathlib import Path

STAGES = ["-c", "-c", "-E", "-S", "-M", "-MM", "--genco", "-shared", "-fsyntax-only", "--preprocess"]
INPUTS = [
    "a.hip",
    "b.cpp",
    "c.cu",
    "d.c",
    "e.cc",
    "f.cxx",
    "g.C",
    "h.cuh",
    "i.o",
    "libj.a",
    "k l.cpp",
    "m.s",
    "-",
]
OPTIONS = [
    *["-O0", "-O2", "-Os", "-Ofast", "-g", "-fPIC", "-std=c++20", "-Wall", "-lm", "-L/x", "-fopenmp"],
    *["--offload-arch=gfx90a", "--offload-arch=gfx942:xnack-,gfx1100", "--offload-arch=gfx000"],
    *[
        "--offload-arch=native",
        "--amdgpu-target=gfx908",
        "--no-offload-arch=gfx90a",
        "--cuda-gpu-arch=gfx906",
    ],
    *["-fgpu-rdc", "-fgpu-rdc", "-fno-gpu-rdc", "-stdlib=libc++", "-fopenmp-targets=amdgcn-amd-amdhsa"],
    *["-xhip", "-xc", "-xc++", "-x|hip", "-x|c", "-x|c++", "-x|none", "-x|assembler"],
    *[
        "-o|out.o",
        "-o|out.cpp",
        "-o|with blank",
        "-o|a\\$b",
        "-o|-O1",
        "-include|pre.cuh",
        "-I|dir",
        "-MF|x.d",
    ],
    *[
        '-DTEXT="a b"',
        "-DMONEY=$HOME",
        "-Wl,-rpath,$ORIGIN",
        "-DLIST=(a;b)",
        "-Xarch_device|-O1",
        "@flags",
        "",
    ],
    *["--hipcc-func-supp", "--hipcc-no-func-supp", "--hipcc-other", "-use-staticlib", "-use-sharedlib"],
    *["--amdhsa-code-object-version=5", "--hipstdpar", "--cuda-device-only", "--version"],
]
VARIABLES = {
    "HCC_AMDGPU_TARGET": "gfx1030,gfx000,gfx90a:xnack+",
    "HIP_COMPILE_CXX_AS_HIP": "0",
    "HIPCC_COMPILE_FLAGS_APPEND": "-DA='b c'  -O1",
    "HIPCC_LINK_FLAGS_APPEND": '-lx "-Wl,a b"',
    "HIP_CLANG_HCC_COMPAT_MODE": "1",
    "HIP_LIB_PATH": "/some/lib",
    "DEVICE_LIB_PATH": "/some/bitcode",
    "ROCM_TARGET_LST": str(Path("targets").absolute()),
}

count, real, own = int(sys.argv[1]), sys.argv[2:3], sys.argv[3:]
Path("targets").write_text("gfx1101\ngfx908\n")
watcher = Path("watcher/clang++").absolute()
watcher.parent.mkdir()
watcher.write_text('#!/bin/sh\nprintf "%s\\0" "$@" >seen\n')
watcher.chmod(0o755)


def reaching_clang(hipcc, words, variables):
    Path("seen").write_bytes(b"")
    env = {**os.environ, "HIP_CLANG_PATH": str(watcher.parent), "HIP_PLATFORM": "amd", **variables}
    result = subprocess.run([*hipcc, *words], env=env, capture_output=True, text=True, check=False)
    return result.returncode, result.stdout, Path("seen").read_text().split("\0")


generator = random.Random(7)
differences = 0
for _ in range(count):
    picked = generator.sample(STAGES, generator.choice([0, 1, 1]))
    picked += generator.sample(INPUTS, generator.randint(1, 3)) + generator.sample(
        OPTIONS, generator.randint(0, 7)
    )
    generator.shuffle(picked)
    words = [word for item in picked for word in item.split("|")]
    variables = {name: value for name, value in VARIABLES.items() if generator.random() < 0.2}
    expected, got = reaching_clang(real, words, variables), reaching_clang(own, words, variables)
    if got != expected or len(expected[2]) < 2:
        differences += 1
        print(f"{variables} {words}\n  real: {expected}\n  own:  {got}")
print(f"{count - differences} of {count} agree")
sys.exit(differences > 0)
