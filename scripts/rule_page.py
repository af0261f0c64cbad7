#!/usr/bin/env python3
"""Prints docs/rules.md from the output of `hipshim rules --json`, which it reads from stdin."""

import json
import sys
from typing import Any

Rule = dict[str, Any]

INTRODUCTION = """\
# Rules

<!-- `make docs` writes this page from the rules. Change a rule's text where the rule is defined. -->

Search this page for the text of your error, or pipe the failed build's output into `hipshim diagnose`.
In an error text, `*` stands for a part that varies, `$` for the end of a word, and
`{a,b}` or `{a b}` for either.

`HIPSHIM_DISABLE=ID` turns a rule off and `HIPSHIM_ENABLE=ID` turns an opt-in rule on; see
[settings](settings.md). `hipshim rules [ID]` prints the same texts with each rule's present state.
[What the rules may change](safety.md) explains the two kinds of rule.
You can add [site rules](site-rules.md) of your own.
"""

MOST_TEXTS_SPELLED_OUT = 50

KINDS = {
    "before": "It acts before the tool runs.",
    "retry": "A retry. It acts once a try has failed with its error, or when that is certain.",
}


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def prose(text: str) -> str:
    """Flags and macros are full of Markdown's marks."""
    for mark in "\\*<`$|[":
        text = text.replace(mark, "\\" + mark)
    return text.replace("__", "\\_\\_")


def reference(rule: Rule) -> str:
    return f"[{rule['id']}](#{rule['id']})" + (" (opt-in)" if rule["opt_in"] else "")


def error_index(rules: list[Rule]) -> list[str]:
    cures: dict[str, list[str]] = {}
    for rule in rules:
        is_short = len(rule["symptoms"]) <= MOST_TEXTS_SPELLED_OUT
        for symptom in rule["symptoms" if is_short else "symptom_patterns"]:
            cures.setdefault(symptom, []).append(reference(rule))
    lines = ["## By error text", "", "| Error | Rule |", "|---|---|"]
    for symptom in sorted(cures, key=str.lower):
        cell = code(symptom).replace("|", "\\|")
        lines.append(f"| {cell} | {', '.join(cures[symptom])} |")
    silent = [reference(rule) for rule in rules if not rule["symptoms"]]
    return [*lines, "", f"No error text points to these: {', '.join(silent)}.", ""]


def section(rule: Rule) -> list[str]:
    state = f"Opt-in: `HIPSHIM_ENABLE={rule['id']}`." if rule["opt_in"] else "On by default."
    lines = [f"### {rule['id']}", "", prose(rule["reason"]), ""]
    lines.append(f"- **Kind:** {KINDS[rule['kind']]}")
    lines.append(f"- **Cure:** {prose(rule['cure'])}")
    lines.append(f"- **Risk:** {prose(rule['risk'])}")
    if rule["needs"]:
        lines.append(f"- **Needs:** {code(rule['needs'])}")
    lines.append(f"- **Tools:** {', '.join(rule['tools'])}. {state}")
    if rule["link"]:
        lines.append(f"- **Upstream:** <{rule['link']}>")
    return [*lines, ""]


def main() -> None:
    built_in = [rule for rule in json.load(sys.stdin) if not rule["defined_at"]]
    rules = sorted(built_in, key=lambda rule: rule["id"])
    lines = [INTRODUCTION, *error_index(rules), "## By rule", ""]
    for rule in rules:
        if not rule["cure"] or not rule["risk"]:
            sys.exit(f"rule {rule['id']} must state its cure and its risk")
        lines += section(rule)
    sys.stdout.write("\n".join(lines))


if __name__ == "__main__":
    main()
