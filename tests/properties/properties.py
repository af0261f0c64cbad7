"""usage: properties.py PROPERTY [SEED]. Checks one property of the installed hipshim on seeded inputs."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

ROUNDS = 300
HIP_WORDS = [
    line.split("|")
    for line in """
    -c -c -S -E -fsyntax-only -O2 -g -fPIC -std=c++11 -fgpu-rdc --hip-link --cuda-device-only --cuda-host-only
    k.hip k.hip k.hip k.cpp k.c k.o libk.a -x|hip -x|c++ -x|none -o|out -o|a$b -I| -isystem|/usr/include
    --offload-arch=gfx90a --offload-arch=gfx90a:xnack+ --offload-arch=gfx940 --offload-arch=gfx1030:xnack-
    --offload-arch=gfx906;gfx908 --offload-arch=GFX1030,gfx941:xnack- --offload-arch=native --offload-arch=
    --amdgpu-target=gfx908 --no-offload-arch=gfx90a -Xarch_gfx940|-DOLD -Xarch_host|-O1 -mwavefrontsize64
    -fcf-protection -fstack-protector-strong -fipa-pta -D_GLIBCXX_ASSERTIONS -mcode-object-version=5
    -D__HIP_NO_HALF_CONVERSIONS__=1 -U__CUDA_NO_HALF_CONVERSIONS__ -D__HIP_PLATFORM_HCC__ -include|k.cuh
    -Xcompiler=-fPIC,-fcf-protection --use_fast_math -gencode|arch=compute_80,code=sm_80 -dc -lineinfo
    """.split()
]
SETTINGS = {
    "HIPSHIM_ARCH": ["", "gfx90a", "gfx942:xnack-,gfx1030", "gfx940"],
    "HIPSHIM_ARCH_POLICY": ["fill", "fill", "add", "replace"],
    "HCC_AMDGPU_TARGET": ["", "", "", "gfx908", "gfx941;gfx906"],
    "HSA_OVERRIDE_GFX_VERSION": ["", "", "", "10.3.0"],
    "HIPCC_COMPILE_FLAGS_APPEND": ["", "", "", "--offload-arch=gfx940 -fcf-protection"],
}


def any_word(rng):
    pieces = [
        b"-",
        b"--",
        b"-x",
        b"@",
        b"=",
        b" ",
        b"\n",
        b'"',
        b"\\",
        b".hip",
        "é\uef80".encode(),
        b"\xed\xa0\x80",
    ]
    count = rng.randrange(5)
    return b"".join(rng.choice(pieces + [bytes([rng.randrange(1, 256)])] * 6) for _ in range(count))


def hip_command(rng):
    tool = rng.choice(["hipcc", "hipcc", "clang++"])
    words = [word for _ in range(rng.randrange(1, 9)) for word in rng.choice(HIP_WORDS)]
    chosen = {name: rng.choice(values) for name, values in SETTINGS.items()}
    return tool, words, {name: value for name, value in chosen.items() if value}


def explain(tool, words, env):
    command = ["hipshim", "explain", "--json", "--", tool, *words]
    done = subprocess.run(command, env=os.environ | env, capture_output=True)
    assert done.returncode == 0, (command, env, done.stderr)
    return json.loads(done.stdout.decode("utf-8"))


def as_bytes(text):
    return b"".join(bytes([ord(c) - 0xEF00]) if 0xEF80 <= ord(c) <= 0xEFFF else c.encode() for c in text)


def replay(record, env):
    words, env = list(record["argv_in"]), dict(env)
    for change in record["changes"]:
        action, at = change["action"], change.get("index")
        if action in ("drop", "replace"):
            assert words.pop(at) == change["old"], record
        if action in ("add", "replace"):
            words.insert(at, change["new"])
        if action in ("setenv", "unsetenv"):
            env[change["name"]] = change["new"] or ""
    return words, env


def unchanged_argv_arrives_whole(rng):
    """Wants the stub tools of watch_tool on PATH."""
    log, words = Path(os.environ["HIPSHIM_LOG"]), [any_word(rng) for _ in range(rng.randrange(12))]
    log.unlink(missing_ok=True)
    tool = rng.choice(["hipcc", "clang++", "c++", "ld.lld"])
    subprocess.run(["hipshim", "exec", tool, *words], check=True, stderr=subprocess.DEVNULL)
    assert log.exists() or Path("seen").read_bytes().split(b"\0")[:-1] == words, (tool, words)
    return not log.exists()


def rewriting_twice_is_rewriting_once(rng):
    tool, words, env = hip_command(rng)
    first = explain(tool, words, env)
    _, env_after = replay(first, env)
    second = explain(tool, first["argv_out"], env_after)
    assert replay(second, env_after) == (first["argv_out"], env_after), (
        env,
        words,
        first["argv_out"],
        second["changes"],
    )
    return bool(first["changes"])


def changes_replay(rng):
    tool, words, env = hip_command(rng)
    record = explain(tool, words, env)
    assert record["argv_in"] == words and replay(record, env)[0] == record["argv_out"], record
    return bool(record["changes"])


def records_hold_any_bytes(rng):
    words = [b"-D" + any_word(rng) + b"x" for _ in range(8)] + [b"-c", b"k.hip"]
    record = explain("hipcc", words, {"HIPSHIM_ARCH": "gfx90a"})
    assert [as_bytes(word) for word in record["argv_in"]] == words, (words, record)
    return True


def tokenizer_agrees_with_clang(rng):
    """clang names each input that it cannot find, so its complaints show the words that it read."""
    if rng.random() > 0.4:
        return None
    text = "".join(rng.choices("ab  \t\r\n\"\"''\\\\#$", k=rng.randrange(60)))
    Path("words").write_bytes(rng.choice([b"", b"\xef\xbb\xbf"]) + text.encode())
    clang = f"clang-{rng.choice([15, 19, 22])}"
    ours = explain(clang, ["@words"], {})["argv_in"]
    said = [subprocess.run([clang, *words], capture_output=True).stderr for words in (["@words"], ours)]
    assert said[0] == said[1], (clang, text, ours)
    return bool(ours)


def main():
    check = globals()[sys.argv[1]]
    rng = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    telling = sum(bool(check(rng)) for _ in range(ROUNDS))
    assert telling > ROUNDS / 4, f"only {telling} of {ROUNDS} inputs put the property to the test"


main()
