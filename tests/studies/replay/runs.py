"""Runs to replay, and games to sit in."""

import json
from pathlib import Path

from click.testing import CliRunner

from sim.cli.main import sim as command
from tests.support import logged, sim

REMEMBERS = """\
from pathlib import Path
Path("ran").touch()

class Bot:
    def __init__(self, step=1):
        self.count, self.step = 0, step

    def choose(self, view, moves):
        self.count += self.step + view.rng.randrange(3)
        return moves[self.count % len(moves)]
"""
NEW_ABILITIES = """\
id,name,when,where,needs,at_least,pay,pay_count,gives,amount,per,breed,cap
pack_song,Pack Song,home_time,,,,,,reputation,1,other_lead_dogs,hound,2
front_runner,Front Runner,leave,,left_first,,,,treat,1,,,
show_off,Show Off,placed,,,,toy,1,toy,1,,,
house_sitter,House Sitter,set_out,home,,,,,any,1,,,
talent_spotter,Talent Spotter,acquired,,,,reputation,1,swap,1,,,
early_bird,Early Bird,round_start,,,,any,1,scout,1,,,
stroller,Stroller,selection,,,,,,walked,1,,,
toll,Toll,occupied,,,,,,reputation,1,,,
"""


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
