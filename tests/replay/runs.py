"""Runs to replay, and games to sit in."""

import json
from pathlib import Path

from click.testing import CliRunner

from sim.cli.main import sim as command
from tests.support import logged, sim


def config_of(game, players, more="", **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"game": game, "players": players, **keys}.items()]
    Path("config.toml").write_text("\n".join([*lines, more]), encoding="utf-8")
    return "config.toml"


def run_of(game, players, more="", command="batch", **keys):
    config = config_of(game, players, more, **{"games": 4, **keys})
    assert sim(command, config, "--out", "run", "--no-report", "--jobs", 1).exit_code == 0
    Path(config).unlink()
    return Path("run")


def flat(text):
    return " ".join(text.split())


def totals(output):
    (row,) = (line.split() for line in output.splitlines() if line.startswith("Total "))
    return list(map(int, row[1:]))


def scores(logs, **keys):
    return logged(logs, "players").filter(**keys).sort("seat")["score"].to_list()


def edit_manifest(run, **changes):
    manifest = json.loads((run / "run.json").read_text(encoding="utf-8"))
    (run / "run.json").write_text(json.dumps(manifest | changes), encoding="utf-8")


def sit(config, typed, *options):
    return CliRunner().invoke(command, ["play", config, *map(str, options)], input=typed, catch_exceptions=False)
