"""Every piece of advice comes with a command that tests it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from analysis.format.run import Run
from analysis.topics import analyze
from reports.cards.advice import first_step
from reports.cards.deck import decks
from reports.contents import chapters
from reports.overview import overview
from reports.render.text import before_command
from tests.support import CONFIGS, HEURISTIC_FORKS, PROJECT, sim

ADVISES = re.compile(r"(?:^|\. )(?:Try|Change|Give|Play with|See whether|Check|Watch|Ask|Replay) ")


def advice_of(path):
    """Return the commands of all the advice that the chapters offer, whether or not the first screen has room."""
    run = Run(Path(path))
    contents = chapters(run, analyze(run))
    found = [(test.advice, test.command) for chapter in contents for test in chapter.playtests]
    found += [before_command(verdict.evidence) for chapter in contents for verdict in chapter.verdicts]
    assert [words for words, command in found if ADVISES.search(words) and not command] == []
    assert all(test.command for test in overview(run, contents).playtest_lists.get("Most worth playtesting", []))
    return list(dict.fromkeys(command for _, command in found if command))


@pytest.mark.parametrize(
    ("config", "line", "key"),
    [
        ("parks_nightfall4p", "batch --no-studies --games 40 --set seats.4.points=60", "seats."),
        ("dogpark_solo", "batch --no-studies --games 400 --set players=heuristic", "solo_objectives."),
        ("dogpark4p", "cards --kind objective --games 60 --recheck none", "objectives."),
        ("parks4p", "cards --only acadia --set parks.acadia.points=20 --games 200 --recheck none", "points=19"),
    ],
)
def test_each_printed_command_plays_a_changed_game(config, line, key):
    name, *options = line.split()
    assert (
        sim(name, CONFIGS / f"{config}.toml", *HEURISTIC_FORKS, *options, "--no-report", "--out", "run").exit_code == 0
    )
    commands, summary = advice_of("run"), sim("report", "run").stdout
    assert any(key in command for command in commands)
    assert any(command in summary for command in commands)
    for number, command in enumerate(commands):
        _, *words = shlex.split(command)
        words[1] = CONFIGS / Path(words[1]).name
        result = sim(*words, "--games", 2, "--set", "cards.games=2", "--no-report", "--out", f"test{number}")
        assert result.exit_code == 0, (command, result.stderr)
        assert Run(Path(f"test{number}")).compare.others[0].differences


def test_a_pool_is_changed_through_its_ability_and_one_dog_through_its_cost():
    sim("cards", CONFIGS / "dogpark4p.toml", "--only", "pug", "--games", 2, "--no-report", "--out", "run")
    run = Run(Path("run"))
    (deck,) = decks(run, analyze(run))
    pool = deck.members_of(deck.logs.pools.filter(by="ability", card="pug").row(0, named=True))
    keys = [next(iter(first_step(deck, "pug", aimed_at, "strong").set)) for aimed_at in ({"pug"}, pool)]
    assert (keys[0].startswith("dogs.pug."), keys[1].startswith("abilities.")) == (True, True)


@pytest.mark.parametrize(
    "saved", sorted((PROJECT / "tests/fixtures/format-4").glob("*/run.json")), ids=lambda p: p.parent.name
)
def test_a_run_in_format_4_gives_no_advice_that_it_cannot_test(saved):
    commands = advice_of(shutil.copytree(saved.parent, "run"))
    assert [command for command in commands if "seats." in command] == []
