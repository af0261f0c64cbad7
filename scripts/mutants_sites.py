"""Finds every place in a C file or an INI table where one ordinary operator makes a mutant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS = {
    "&&": "||",
    "||": "&&",
    "==": "!=",
    "!=": "==",
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "true": "false",
    "false": "true",
}

NOT_CODE = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | ^[ \t]*\#(?:\\\n|[^\n])*""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
# The sources are formatted, so a comparison has a blank on each side and -> has none.
OPERATOR = re.compile(r"(?<=\s)(?:&&|\|\||[=!<>]=|[<>])(?=\s)|\b(?:true|false)\b")
# {0} is the idiom for an empty struct, and no constant.
NUMBER = re.compile(r"(?<![\w.])(?!(?<=\{)0\})(?:0x[0-9a-fA-F]+|\d+)(?=[uUlL]*\b)")
CONDITION = re.compile(r"\b(?:if|while) \(")
# A call, an assignment, a step or a jump. A declaration or a returned value cannot simply go.
STATEMENT = re.compile(
    r"^ +((?:(?:return|break|continue)(?=;)|(?:\+\+|--)\w|(?!for_each|[A-Z_]+FOREACH|_Static)"
    r"\*?\w+(?:(?:\.|->)\w+|\[[^\]\n]*\])*(?:\(|\+\+|--|\s[-+|&^]?=\s))[^;]*;)",
    re.MULTILINE,
)

PROSE_KEYS = ("reason", "cure", "risk", "link", "symptom", "otherwise")
INI_LINE = re.compile(r"^([a-z_-]+) = (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Site:
    path: Path
    start: int
    end: int
    new: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]


def code_of(text: str) -> str:
    """The text with comments, literals and directives blanked out, so that offsets stay."""
    return NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def closing_parenthesis(code: str, start: int) -> int:
    depth = 1
    while depth:
        depth += {"(": 1, ")": -1}.get(code[start], 0)
        start += 1
    return start - 1


def starts_statement(code: str, start: int) -> bool:
    """False for a line that continues an expression, a declaration or an enum."""
    before = code[:start].rstrip()
    if before.endswith("{"):
        return not re.search(r"(=|\benum\b[\w ]*|\))\{$|(=|\benum\b[\w ]*) \{$", before[-80:])
    return before.endswith((";", "}", ")", "else", "do"))


def plus_one(number: str) -> str:
    if number.startswith("0x"):
        return hex(int(number, 16) + 1)
    return f"0{int(number, 8) + 1:o}" if re.fullmatch("0[0-7]+", number) else str(int(number) + 1)


def c_sites(path: Path, text: str) -> Iterator[Site]:
    code = code_of(text)
    for match in OPERATOR.finditer(code):
        yield Site(path, *match.span(), SWAPS[match[0]])
    for match in NUMBER.finditer(code):
        yield Site(path, *match.span(), plus_one(match[0]))
    for match in CONDITION.finditer(code):
        end = closing_parenthesis(code, match.end())
        yield Site(path, match.end(), end, f"!({text[match.end() : end]})")
    for match in STATEMENT.finditer(code):
        if starts_statement(code, match.start(1)):
            yield Site(path, *match.span(1), ";")


def other_value(word: str) -> str:
    if re.fullmatch(r"0x[0-9a-f]+|\d+", word):
        return plus_one(word)
    return {"yes": "no", "no": "yes"}.get(word, word + "z")


def ini_sites(path: Path, text: str) -> Iterator[Site]:
    for line in INI_LINE.finditer(text):
        if line[1] not in PROSE_KEYS:
            for word in re.finditer(r"(?<!\S)(?!=>)[^\s,<][^\s,]*|(?<=<)[^\s>]+", line[2]):
                start = line.start(2) + word.start()
                yield Site(path, start, start + len(word[0]), other_value(word[0]))


def sites_in(path: Path) -> list[Site]:
    find = c_sites if path.suffix == ".c" else ini_sites
    return list(find(path, path.read_text()))
