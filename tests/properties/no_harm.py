"""usage: no_harm.py PAGE CLANG [SEED [ROUNDS]]. What builds bare gives the same object through hipshim.

PAGE is docs/safety.md. Every command that a rule would change is compiled, and a sample of the others.
"""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

KERNEL = "__attribute__((global))"
# Each of these builds, and looks like something that a rule cures.
FRAGMENTS = [
    f"""#ifndef __AMDGCN_WAVEFRONT_SIZE
        #define __AMDGCN_WAVEFRONT_SIZE 32
        #endif
        template <int N> {KERNEL} void lanes(int *p) {{ *p = N; }}
        void *entry = (void *)lanes<__AMDGCN_WAVEFRONT_SIZE>;""",
    """#if defined(__AMDGCN_WAVEFRONT_SIZE__) && __AMDGCN_WAVEFRONT_SIZE__ == 64
        int wide = 1;
        #endif""",
    "// __AMDGCN_WAVEFRONT_SIZE is gone from clang 22.",
    "#ifdef WITH_SCAN\n#include <rocprim/rocprim.hpp>\n#endif",
    "#if 0\n#include <hip/hip_runtime.h>\n#endif",
    "#include <rocprim/rocprim_version.hpp>",
    "#include <hip/hip_version.h>\nint hip_version = HIP_VERSION;",
    "#ifdef __HIP_PLATFORM_AMD__\nint is_amd = 1;\n#endif",
    "#ifdef __HIP_NO_HALF_CONVERSIONS__\nint has_no_conversions = 1;\n#endif",
    "#include <initializer_list>\nstd::initializer_list<int> numbers;",
    "long standard = __cplusplus;",
    f"{KERNEL} void mix(float *p) {{ p[0] = p[1] * p[2] + p[3] / p[4]; }}",
]
ARCHS = "gfx90a gfx90a:xnack+ gfx908 gfx909 gfx940 gfx950 gfx1030 gfx1100".split()
FLAGS = [
    line.split("|")
    for line in """
    -O0 -O2 -g -fPIC -std=c++17 -fgpu-rdc --cuda-device-only -mcode-object-version=4 -ffast-math -Wall -w
    -D_GLIBCXX_ASSERTIONS -D__HIP_PLATFORM_HCC__ -DTEXT="a" -isystem|/usr/include -MD -include|empty.h
    -D__HIP_NO_HALF_CONVERSIONS__=1|-U__CUDA_NO_HALF_CONVERSIONS__ -fno-tree-vrp -Wno-maybe-uninitialized
    -Werror|-Wno-unknown-warning-option|-Wno-maybe-uninitialized -fipa-pta -fstack-clash-protection
    -no-canonical-prefixes -Xarch_host|-O1 --amdgpu-target=gfx906
    """.split()
]
VARIABLES = {
    "AMDGPU_TARGETS": "gfx110X-all",
    "PYTORCH_ROCM_ARCH": "gfx1201;gfx9",
    "HCC_AMDGPU_TARGET": "gfx908",
    "HIPSHIM_ARCH": "gfx1010",
}
COMPILED_SHARE = 0.08


def excepted_rules(page):
    table = page.split("## Rules that exist to change a working build")[1].split("\n\n")[2]
    return [rule for row in table.splitlines() for rule in re.findall(r"`(.*?)`", row.split("|")[1])]


def generate(rng, clang):
    source = "\n".join(rng.sample(FRAGMENTS, rng.randrange(1, 5))) + "\n"
    tool = rng.choice(["hipcc", "hipcc", clang, "g++"])
    flags = [word for flag in rng.sample(FLAGS, rng.randrange(4)) for word in flag]
    if tool == "g++":
        source = source.replace(KERNEL, "")
    else:
        flags += [f"--offload-arch={arch}" for arch in rng.sample(ARCHS, rng.choice([1, 1, 1, 2]))]
        # Without HIP's headers a compile takes a tenth of the time.
        flags += ["-nogpuinc", "-nogpulib", "-include", "launch.h"]
    name = "k.cpp" if tool == "g++" else "k.hip"
    Path(name).write_text(source)
    env = {name: value for name, value in VARIABLES.items() if rng.random() < 0.2}
    return [tool, *flags, "-c", name, "-o", "k.o"], os.environ | env, source


def build(command, env):
    Path("k.o").unlink(missing_ok=True)
    done = subprocess.run(command, env=env, capture_output=True)
    return Path("k.o").read_bytes() if done.returncode == 0 else None


def main(page, clang, seed="1", rounds="150"):
    rng = random.Random(int(seed))
    os.environ["HIPSHIM_DISABLE"] = ",".join(excepted_rules(Path(page).read_text()))
    Path("empty.h").touch()
    Path("launch.h").write_text(
        "struct dim3 { unsigned x, y, z; };\n"
        'extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);\n'
    )
    compared = 0
    for _ in range(int(rounds)):
        command, env, source = generate(rng, clang)
        explained = subprocess.check_output(["hipshim", "explain", "--json", "--", *command], env=env)
        changes = json.loads(explained)["changes"]
        is_sampled = rng.random() < COMPILED_SHARE
        bare = build(command, env) if changes or is_sampled else None
        if bare is not None:
            assert build(["hipshim", "exec", *command], env) == bare, (command, source, changes)
            compared += 1
    print(f"{compared} objects are the same")
    assert compared >= int(rounds) * COMPILED_SHARE / 3


main(*sys.argv[1:])
