"""Uses an installed Parkbench as a designer would, and checks its play: python trial.py SIM [START_OF_FINGERPRINT...]

Run it with the Python of the install. SIM is the path of the `sim` program.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import sim
from benchmarks import fingerprint

FOLDER = Path("Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}'s game")
"""Home folders have spaces, apostrophes and accents in their names."""
GAMES = 200
PLAYERS = "players=my_bot.py:Walker,heuristic,heuristic,random"
BATCH = ["batch", FOLDER / "config.toml", "--set", PLAYERS, "--games", str(GAMES), "--no-studies", "--jobs", "2"]
WHOLE, KILLED = FOLDER / "whole", FOLDER / "killed"


def start(*command: str | Path) -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, text=True, errors="replace", **pipes)


def run(*command: str | Path) -> None:
    process = start(*command)
    output = process.communicate()[0]
    check(process.returncode == 0 and "Traceback" not in output, f"`sim {command[1]}` ends well", output)


def check(holds: bool, claim: str, output: str = "") -> None:
    if not holds:
        sys.exit(f"{output}\nThis does not hold: {claim}.")
    print(f"{claim}.", flush=True)


def kill_after_first_save(*command: str | Path) -> None:
    process = start(*command)
    while process.poll() is None and not any(KILLED.glob("games/*.parquet")):
        time.sleep(0.01)
    process.kill()
    output = process.communicate(timeout=300)[0]  # the output stays open for as long as any worker lives
    with warnings.catch_warnings(action="ignore"):  # it says that the run is partial
        saved = len(sim.open_run(KILLED).log("games"))
    check(0 < saved < GAMES, f"The killed batch has saved some of its games: {saved} of {GAMES}", output)


def use_as_a_designer(program: Path) -> None:
    run(program, "init", "dogpark", FOLDER)
    run(program, *BATCH, "--out", WHOLE, "--no-report")
    kill_after_first_save(program, *BATCH, "--out", KILLED, "--no-report")
    run(program, *BATCH, "--out", KILLED, "--no-report", "--resume")
    whole, resumed = sim.open_run(WHOLE), sim.open_run(KILLED)
    same = all(whole.log(name).equals(resumed.log(name)) for name in whole.log_names)
    check(same and len(resumed.log("games")) == GAMES, "The resumed batch has the logs of the unbroken one")
    run(program, "report", KILLED)
    page = (KILLED / "report.html").read_text(encoding="utf-8")
    check("Walker" in page and 'class="chart"' in page, "The report names the plug-in, and has charts")


if __name__ == "__main__":
    print(f"{platform.system()} on {platform.machine()}, with Python {platform.python_version()}", flush=True)
    installed = Path(sys.argv[1]).absolute()
    os.chdir(tempfile.mkdtemp(dir=Path.cwd()))
    use_as_a_designer(installed)
    check(fingerprint.main(sys.argv[2:]) == 0, "The fingerprints are as recorded")
