"""usage: hiprtc_race.py LIBAMDHIP64 ROUNDS, under `hipshim run --rtc`

Times a program's whole life through hipshim and past it, in turns, in one process. Each line has the two
CPU times in microseconds, of the round with the median ratio, and the work's name.
"""

import ctypes
import sys
import time
from pathlib import Path

FUNCTIONS = "CreateProgram AddNameExpression CompileProgram GetLoweredName GetCodeSize GetCode DestroyProgram"
SOURCE = Path("names.hip").read_bytes()
ARCH = b"--offload-arch=gfx908"
PLAIN = ([b"fill<float>", b"put<int, 3>"], [ARCH])

# What goes through hipshim, and the same as written for hipRTC. hipshim remembers the fault of the last.
WORKS = {
    "no rule fires": (PLAIN, PLAIN),
    "options mapped, a repeat dropped, logged": (
        (PLAIN[0] * 2, [b"-arch=gfx908", b"-ftz=true"]),
        (PLAIN[0], [ARCH, b"-fgpu-flush-denormals-to-zero"]),
    ),
    "names lowered by hipshim, logged": (([b"(&fill<real>)", b"put<int, 1+2>"], [ARCH]), PLAIN),
}


def unwrapped(library, name):
    """hipshim does not wrap dlvsym."""
    dlvsym = ctypes.CDLL(None).dlvsym
    dlvsym.restype = ctypes.c_void_p
    return ctypes.CFUNCTYPE(ctypes.c_int)(dlvsym(ctypes.c_void_p(library._handle), name.encode(), b"hip_4.2"))


def microseconds_of(hiprtc, names, options):
    def call(name, *arguments):
        if hiprtc[name](*arguments):
            sys.exit(f"hiprtc{name} failed")

    start = time.process_time_ns()
    program, lowered, size = ctypes.c_void_p(), ctypes.c_char_p(), ctypes.c_size_t()
    call("CreateProgram", ctypes.byref(program), SOURCE, b"names.hip", 0, None, None)
    for name in names:
        call("AddNameExpression", program, name)
    call("CompileProgram", program, len(options), (ctypes.c_char_p * len(options))(*options))
    for name in names:
        call("GetLoweredName", program, name, ctypes.byref(lowered))
    call("GetCodeSize", program, ctypes.byref(size))
    call("GetCode", program, ctypes.create_string_buffer(size.value))
    call("DestroyProgram", ctypes.byref(program))
    return (time.process_time_ns() - start) // 1000


def race(contestants, rounds):
    times = []
    for number in range(rounds + 1):
        step = 1 if number % 2 else -1
        times.append([microseconds_of(*contestant) for contestant in contestants[::step]][::step])
    return sorted(times[1:], key=lambda pair: pair[0] / pair[1])[rounds // 2]


library = ctypes.CDLL(sys.argv[1])
shimmed = {name: library["hiprtc" + name] for name in FUNCTIONS.split()}
bare = {name: unwrapped(library, "hiprtc" + name) for name in FUNCTIONS.split()}
for work, (given, by_hand) in WORKS.items():
    print(*race([(shimmed, *given), (bare, *by_hand)], int(sys.argv[2])), work, flush=True)
