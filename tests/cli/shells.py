"""Real shells, which show the words that a program gets from a pasted command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

SHELLS = ["bash", *filter(shutil.which, ["zsh", "pwsh"])]
OPTIONS = {"bash": ["--norc", "-i"], "zsh": ["-f", "-i"], "pwsh": ["-NoProfile", "-File"]}
"""bash and zsh are interactive, since only then do they expand `!` and, in zsh, take a `#` for a word."""
QUIET = {"HISTFILE": "", "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}


def words_from(shell, commands):
    """Paste each command with a program that records its words put in front, and return those words."""
    program, script, record = (Path(name).resolve() for name in ("record", "pasted.ps1", "recorded"))
    program.write_text(f"#!{sys.executable} -IS\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\n")
    program.chmod(0o755)
    record.write_text("")
    script.write_text("".join(f"./record {command} >> recorded\n" for command in commands), encoding="utf-8")
    with script.open("rb") as pasted:
        subprocess.run(
            [shell, *OPTIONS[shell], *[script] * (shell == "pwsh")],
            stdin=pasted,
            capture_output=True,
            env=os.environ | QUIET | {"LC_ALL": "C.UTF-8"},
            start_new_session=True,
            check=False,
        )
    return [json.loads(line) for line in record.read_text().splitlines()]
