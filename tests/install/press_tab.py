"""usage: press_tab.py SHELL PREFIX LINE...

Types each LINE and a Tab into a real interactive shell, and prints what the line has become.
"""

import os
import pty
import re
import signal
import sys

# Each binds Ctrl-T to print the line between marks and to empty it.
SHELLS = {
    "bash": (
        ["bash", "--norc", "-i"],
        """XDG_DATA_DIRS={prefix}/share; . /usr/share/bash-completion/bash_completion; """
        """bind -x '"\\C-t": printf "@%s%s@\\n" [ "$READLINE_LINE]"; READLINE_LINE='""",
    ),
    "zsh": (
        ["zsh", "-f", "-i"],
        "fpath=({prefix}/share/zsh/site-functions $fpath); autoload compinit; compinit -uD; "
        """show() {{ printf "@%s%s@\\n" \\[ "$BUFFER]"; BUFFER= }}; zle -N show; bindkey -e '^T' show""",
    ),
    "fish": (
        ["fish", "--no-config", "-i"],
        "set fish_complete_path {prefix}/share/fish/vendor_completions.d; bind \\t complete; "
        """bind \\ct 'printf "@%s%s]@\\n" "[" (commandline); commandline ""'""",
    ),
}


def read_until(terminal: int, pattern: bytes) -> re.Match:
    seen = b""
    while not (found := re.search(pattern, seen)):
        seen += os.read(terminal, 4096)
    return found


def main(shell: str, prefix: str, *lines: str) -> None:
    signal.alarm(120)
    command, start_up = SHELLS[shell]
    child, terminal = pty.fork()
    if not child:
        os.execvpe(command[0], command, {**os.environ, "TERM": "xterm"})
    os.write(terminal, (start_up.format(prefix=prefix) + "; printf 'ready%s\\n' 1\n").encode())
    read_until(terminal, b"ready1")
    for line in lines:
        os.write(terminal, line.encode() + b"\t\x14")
        print(read_until(terminal, rb"@\[(.*)\]@").group(1).decode().rstrip())
    os.kill(child, signal.SIGKILL)


main(*sys.argv[1:])
