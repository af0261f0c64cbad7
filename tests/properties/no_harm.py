"""usage: no_harm.py KIND PAGE CLANG [SEED [ROUNDS]]. Compares generated builds with and without hipshim.

KIND is objects, programs or probes. PAGE is docs/safety.md, which lists the rules to turn off.
docs/tested.md says what must hold for each kind.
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

# For each fault: the line that has it, the flags of all files, and tests whose answer a cure could change.
FAULTS = [
    ("#include <hip/hip_runtime_api.h>", [], ["defined(__HIP_PLATFORM_AMD__)", "defined(hipStreamDefault)"]),
    (
        "#include <vector_functions.h>",
        ["-D__HIP_PLATFORM_AMD__"],
        ["__has_include(<vector_functions.h>)", "__has_include(<vector_types.h>)"],
    ),
    (
        "#include <rocprim/config.hpp>",
        ["-std=c++11"],
        ["__cplusplus > 201103L", "defined(__cpp_generic_lambdas)"],
    ),
]
SIZES = [
    "#if {test}\nusing field = long;\n#else\nusing field = char;\n#endif\nstruct job {{ field a; }};",
    "#if {test}\n#pragma pack(push, 1)\n#else\n#pragma pack(push, 8)\n#endif\n"
    "struct job {{ char a; long b; }};\n#pragma pack(pop)",
    "#if {test}\n#define SLOTS 2\n#endif\n#ifndef SLOTS\n#define SLOTS 3\n#endif\n"
    "struct job {{ int a[SLOTS]; }};",
    "struct job {{ char a[__cplusplus % 1000]; }};",
    "struct job {{ int a; }};",
]
PLACES_OF_FAULT = ["", "{fault}", "#ifdef WITH_GPU\n{fault}\n#endif", "#ifndef NO_GPU\n{fault}\n#endif"]

# What a probe asks about: the tool, its flags and a source.
QUERIES = [
    ("cc", "-x c", "#include <hip/hip_runtime_api.h>"),
    ("g++", "-x c++ -D__HIP_PLATFORM_AMD__", "#include <vector_functions.h>"),
    *(
        (tool, f"-nogpuinc -nogpulib -x hip {flags}", "int value;")
        for tool in ["hipcc", "{clang}"]
        for flags in [
            "--offload-arch=gfx90a",
            "--offload-arch=gfx940",
            "'--offload-arch=gfx90a;gfx908'",
            "--offload-arch=gfx90a --expt-relaxed-constexpr",
            "--offload-arch=gfx90a -fipa-pta",
            "--offload-arch=gfx90a -Xcompiler -fPIC",
        ]
    ),
]
PROBES = [
    "{compile} -c try.src -o try.o 2>/dev/null",
    "{compile} -fsyntax-only try.src >/dev/null 2>&1",
    "{compile} -c try.src -o /dev/null 2>errors",
    "{compile} -E - <try.src >/dev/null 2>errors",
    "(exec 2>/dev/null; {compile} -c try.src)",
]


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


def objects(rng, clang, rounds=150):
    """Every command that a rule would change is compiled, and a sample of the others."""
    Path("empty.h").touch()
    Path("launch.h").write_text(
        "struct dim3 { unsigned x, y, z; };\n"
        'extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);\n'
    )
    compared = 0
    for _ in range(rounds):
        command, env, source = generate(rng, clang)
        explained = subprocess.check_output(["hipshim", "explain", "--json", "--", *command], env=env)
        changes = json.loads(explained)["changes"]
        is_sampled = rng.random() < COMPILED_SHARE
        bare = build(command, env) if changes or is_sampled else None
        if bare is not None:
            assert build(["hipshim", "exec", *command], env) == bare, (command, source, changes)
            compared += 1
    print(f"{compared} objects are the same")
    assert compared >= rounds * COMPILED_SHARE / 3


def write_program(rng):
    """Returns the script that builds it. Only gpu.cpp is sure to have the fault."""
    fault, flags, tests = rng.choice(FAULTS)
    header = [
        rng.choice(PLACES_OF_FAULT).format(fault=fault),
        rng.choice(SIZES).format(test=rng.choice(tests)),
    ]
    Path("inc/job.h").write_text("\n".join(["#pragma once", *header, "unsigned long size();\n"]))
    includes = rng.sample([fault, "#include <job.h>"], 2)
    Path("gpu.cpp").write_text("\n".join([*includes, "unsigned long size() { return sizeof(job); }\n"]))
    Path("app.cpp").write_text("#include <job.h>\nint main() { return size() != sizeof(job); }\n")
    flags = " ".join([*flags, rng.choice(["-Iinc", "-isystem inc"]), "-I/opt/rocm/include"])
    compiler = "hipcc --offload-arch=gfx90a --cuda-host-only" if "rocprim" in fault else "g++"
    steps = [f"{compiler} {flags} -DWITH_GPU -c gpu.cpp", f"g++ {flags} -DNO_GPU -c app.cpp"]
    return " && ".join([*steps, "g++ gpu.o app.o -o k.o"])


def programs(rng, _clang, rounds=12):
    Path("inc").mkdir(exist_ok=True)
    outcomes = []
    for _ in range(rounds):
        script = ["sh", "-c", write_program(rng)]
        files = {name: Path(name).read_text() for name in ["inc/job.h", "gpu.cpp"]}
        bare, shimmed = build(script, os.environ), build(["hipshim", "run", "--", *script], os.environ)
        assert bare in (None, shimmed), (script, files)
        assert shimmed is None or subprocess.run("./k.o").returncode == 0, (script, files)
        outcomes.append(shimmed is not None)
    print(f"{sum(outcomes)} of {rounds} programs were built, and their files agree")
    assert any(outcomes) and not all(outcomes)


def probes(rng, clang, rounds=20):
    del os.environ["HIPSHIM_DISABLE"]
    answers = []
    for _ in range(rounds):
        tool, flags, source = rng.choice(QUERIES)
        Path("try.src").write_text(source + "\n")
        script = ["sh", "-c", rng.choice(PROBES).format(compile=f"{tool.format(clang=clang)} {flags}")]
        bare, shimmed = (
            subprocess.run([*way, *script], capture_output=True).returncode == 0
            for way in ([], ["hipshim", "run", "--"])
        )
        assert bare == shimmed, (script, source)
        answers.append(bare)
    print(f"{rounds} probes keep their answer, {sum(answers)} of them a yes")
    assert any(answers) and not all(answers)


def main(kind, page, clang, seed="1", *rounds):
    os.environ["HIPSHIM_DISABLE"] = ",".join(excepted_rules(Path(page).read_text()))
    compare = {"objects": objects, "programs": programs, "probes": probes}[kind]
    compare(random.Random(int(seed)), clang, *map(int, rounds))


main(*sys.argv[1:])
