"""usage: compare_headers.py OURS HEADER CUDA_INCLUDE...

Compares what HEADER supplies in the include folder OURS with CUDA's real header. It prints one line for each
difference, and last the numbers of functions, constants and members that it has compared.
"""

import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

ours, header, *cuda = sys.argv[1:]
OURS = ["-isystem", ours]
CUDA = [word for folder in cuda for word in ("-isystem", folder)]
INCLUDE = f"#include <{header}>\n"
OF_CUDA = re.compile(r"(make_)?(cu|CU|nvrtc|NVRTC)|u?(char|short|int|long|longlong|float|double)\d$")


def clang(flags, text, language="c++"):
    command = ["clang-22", "-x", language, "-ferror-limit=0", "-fno-spell-checking", *flags, "-"]
    return subprocess.run(command, input=INCLUDE + text, text=True, capture_output=True, check=False)


def words_and_macros(flags):
    """The identifiers that the header has, and its macros without parameters."""
    result = clang([*flags, "-E", "-dD"], "")
    assert result.returncode == 0, result.stderr
    code = re.sub(r'(?m)^(# \d+|#pragma|#undef) .*|"[^"\n]*"', "", result.stdout)
    return set(re.findall(r"\w+", code)), dict(re.findall(r"(?m)^#define (\w+) (.+)", code))


def errors(flags, lines):
    """The first error in each of LINES, which has a name for each."""
    flags = [*flags, "-fsyntax-only", "-Werror=conversion", "-Wno-sign-conversion"]
    output = clang(flags, "\n".join(lines.values())).stderr
    names = list(lines)
    found = re.findall(r"(?m)^<stdin>:(\d+):\d+: (?:error|note): (.*)", output)
    return {names[int(line) - 2]: text for line, text in reversed(found) if int(line) > 1}


def values(flags, expressions):
    """The value of each of EXPRESSIONS that is a constant number."""
    lines = {text: f"extern constexpr double v{i} = {text};" for i, text in enumerate(expressions)}
    failed = errors([*flags, "-w"], lines)
    good = "\n".join(line for text, line in lines.items() if text not in failed)
    result = clang([*flags, "-w", "-S", "-emit-llvm", "-o-"], good)
    assert result.returncode == 0, result.stderr
    found = re.findall(r"@v(\d+) = .*double (\S+),", result.stdout)
    return {expressions[int(i)]: value for i, value in found}


def children(node, kind):
    return [child for child in node.get("inner", []) if child["kind"] == kind and "name" in child]


our_words, our_macros = words_and_macros(OURS)
cuda_words, cuda_macros = words_and_macros(CUDA)
tree = json.loads(clang([*CUDA, "-fsyntax-only", "-Xclang", "-ast-dump=json"], "", "c").stdout)
spelled_as = {real: name for name, real in cuda_macros.items()}


def is_supplied(name):
    return OF_CUDA.match(name) and name in our_words


for path in sorted(Path(ours, "hipshim/cuda/generated").glob("*_names.h")):
    for name in re.findall(r"(?m)^(?:#define )?(\w+) ", path.read_text()):
        if name in our_words and name not in cuda_words:
            print(f"foreign {name}")

# Each function must take CUDA's types of arguments, without losing bits, and give CUDA's type of result.
calls = {}
for function in children(tree, "FunctionDecl"):
    name = spelled_as.get(function["name"], function["name"])
    if is_supplied(name):
        parameters = [child for child in function.get("inner", []) if child["kind"] == "ParmVarDecl"]
        types = [parameter["type"]["qualType"] for parameter in parameters]
        declared = ", ".join(f"__typeof__({text}) a{i}" for i, text in enumerate(types))
        passed = ", ".join(f"a{i}" for i in range(len(types)))
        result = function["type"]["qualType"].split("(")[0]
        calls[name] = f"{result} call_{name}({declared}) {{ return {name}({passed}); }}"
for name, error in sorted(errors(OURS, calls).items()):
    print(f"signature {name}: {error}")

enums = {
    enum.get("name", "anonymous"): [
        each["name"] for each in children(enum, "EnumConstantDecl") if is_supplied(each["name"])
    ]
    for enum in tree["inner"]
    if enum["kind"] == "EnumDecl"
}
macros = [name for name in cuda_macros if is_supplied(name) and name in our_macros and name not in calls]
structs = {
    record["name"]: [field["name"] for field in children(record, "FieldDecl")]
    for record in children(tree, "RecordDecl")
    if is_supplied(record["name"]) and record.get("completeDefinition")
}
asked = [*macros, *itertools.chain(*enums.values())]
for struct, members in structs.items():
    asked.append(f"alignof({struct})")
    for member in members:
        asked += [f"__builtin_offsetof({struct}, {member})", f"sizeof({struct}::{member})"]
real, own = values(CUDA, asked), values(OURS, asked)
both = real.keys() & own.keys()

for name in macros:
    if name in both and real[name] != own[name]:
        print(f"value {name}")
for enum, names in enums.items():
    if any(real[name] != own[name] for name in names if name in both):
        print(f"numbers {enum}")
    for a, b in itertools.combinations([name for name in names if name in both], 2):
        if own[a] == own[b] and real[a] != real[b]:
            print(f"merged {a} {b}")

# A member that is absent is a compile error. One that has moved would be set wrongly by a list in braces.
member_count = 0
for struct, members in structs.items():
    shared = [member for member in members if f"sizeof({struct}::{member})" in both]
    member_count += len(shared)
    if shared != sorted(shared, key=lambda member: float(own[f"__builtin_offsetof({struct}, {member})"])):
        print(f"order {struct}")
    for text in [f"alignof({struct})", *(f"sizeof({struct}::{member})" for member in shared)]:
        if text in both and real[text] != own[text]:
            print(f"size {text}")

print(f"compared {len(calls)} {sum('(' not in text for text in both)} {member_count}")
