import json
import re
import shutil
from html import unescape
from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from reports.brief.wording import Wording
from tests.reports.pages import page_words
from tests.support import NIGHTFALL, PROJECT, plan_for, play, sim

SAVED = PROJECT / "tests" / "fixtures" / "format-4"
CONFIG = """\
game = "dogpark"
players = ["heuristic:noise=0.1", "heuristic"]
games = 20
[add]
dogs = "my_sheet.csv"
[cards]
strategy = "heuristic"
recheck = "casual"
only = ["added"]
games = 4
[set]
"dogs.great-dane.ability" = "pack_dog"
"rules.start_reputation" = 6
[report]
title = "<i>Moor</i> & Heath"
author = "Jo <jo@example.org>"
notes = ["Use <script> and {{ this }}.", "Second."]
"""
TYPED = re.compile(r"\bsim \w|--[a-z]|=|\w_\w|\.(py|toml|csv|npz)\b|\w/\w|mcts")


def brief_words(run="run"):
    """Any text that was taken for a tag is lost."""
    page = re.sub(r"<wbr>|</?span[^>]*>", "", Path(run, "brief.html").read_text(encoding="utf-8"))
    return " ".join(unescape(re.sub(r"<head>.*?</head>|<[^>]*>", " ", page, flags=re.S)).split())


def test_the_brief_opens_with_the_designers_own_words_and_cards():
    Path("my_sheet.csv").write_text("id,name,breed,stick,ability\nzz-1,Pip <b>& Co,toy,1,pack_dog\n")
    Path("game.toml").write_text(CONFIG)
    assert sim("batch", "game.toml", "--out", "run", "--no-report", "--jobs", 1).exit_code == 0
    assert "brief.html" in sim("report", "run", "--brief").output
    words = brief_words()
    own = ["<i>Moor</i> & Heath", "Jo <jo@example.org>", "Use <script> and {{ this }}."]
    changes = ["Pip <b>& Co", "Great Dane (dog): \u201cability\u201d from Sociable to Pack Dog", "from 5 to 6"]
    places = [words.index(text) for text in (*own, *changes, "Verdicts", "heuristic variant A")]
    assert places == sorted(places)
    assert all(text in page_words() for text in own)
    assert not TYPED.search(words.replace(own[0], ""))
    assert "zz-1" not in words
    assert words.count("Not tested") == 1
    assert "Not tested: 1 new or changed card" in words

    Path("game.toml").write_text(CONFIG.replace("Jo <", "Sam <"))
    again = sim("batch", "game.toml", "--out", "run", "--resume", "--jobs", 1, "--set", "report.title=true")
    assert again.exit_code == 0
    assert "true Sam <jo@example.org>" in brief_words()
    assert json.loads(Path("run/run.json").read_bytes())["arguments"] == ["game.toml"]


@pytest.mark.parametrize("saved", ["dogpark_solo", "parks_plugin"])
def test_a_run_of_the_first_release_has_a_brief_with_nothing_to_type(saved):
    shutil.copytree(SAVED / saved, "run")
    assert sim("report", "run", "--brief").exit_code == 0
    assert "Verdicts" in brief_words()
    assert not TYPED.search(brief_words())


@pytest.mark.parametrize("option", [["--brief"], ["--playtests", "scores.csv"]])
def test_a_comparison_is_refused_with_the_folder_of_its_sides(option):
    shutil.copytree(SAVED / "dogpark_compare", "run")
    result = sim("report", "run", *option)
    assert result.exit_code
    assert "Give the folder of one side" in result.output


def test_strategies_lose_their_parameters_and_files_but_stay_apart():
    names = {
        "mcts:rollouts=8": "search variant A",
        "mcts:rollouts=80,policy=expert": "search variant B",
        "expert:net=nets/own.npz": "expert",
        "casual:weights=odd.py.toml": "casual",
        "C:\\bots\\my_bot.py:Greedy:depth=2": "Greedy",
        "pack.bots:Walker": "Walker",
    }
    wording = Wording(Run(SAVED / "dogpark3p"), {"ladder": pl.DataFrame({"strategy": list(names)})})
    assert wording.named(" and ".join(names)) == " and ".join(names.values())
    assert wording.plain("It wins. Play more with --games. To see: sim cards a.toml") == "It wins."


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('title = "Moor"', 'Put "title" under a line that says [report]'),
        ('[report]\nauther = "Jo"', 'Did you mean "author"?'),
        (f'[report]\ntitle = "{"a" * 201}"', "Shorten it to 200"),
    ],
    ids=["misplaced", "misspelt", "long"],
)
def test_a_bad_report_section_is_refused(lines, message):
    Path("game.toml").write_text(f'game = "dogpark"\nplayers = ["random"]\n{lines}\n')
    assert message in sim("rules", "game.toml").output


def test_scores_of_casual_on_other_deals_are_matched_to_casual():
    options = ["--set", "players=heuristic", "--players", 4, "--set", "skill.strategy=random", "--games", 100]
    assert sim("batch", NIGHTFALL, *options, "--out", "run", "--no-report", "--jobs", 1).exit_code == 0
    rows = play(plan_for(["casual"] * 4, "parks", variants=["nightfall"], games=20, seed=2))["players"]
    rows.select("game", "seat", "score").write_csv("scores.csv")
    with Path("scores.csv").open("a") as file:
        file.write("<b>,0,40\n")
    output = sim("report", "run", "--playtests", "scores.csv", "--brief").output
    for words in (output, page_words(), brief_words()):
        assert "People score like casual" in words
        assert "Left out" in words
    assert "scores.csv" not in brief_words()
    people = pl.read_csv("run/tables/playtests.csv").row(0, named=True)
    assert (people["games"], people["score"]) == (20, pytest.approx(rows["score"].mean()))


@pytest.mark.parametrize(
    ("scores", "sentences"),
    [([50, 55], ["Too few playtests"]), ([900, 901] * 3, ["No match", "Far from every simulated score"])],
)
def test_solo_playtests_may_be_too_few_or_like_no_level(scores, sentences):
    shutil.copytree(SAVED / "dogpark_solo", "run")
    pl.DataFrame({"Score": scores}).write_csv("scores.csv")
    output = sim("report", "run", "--playtests", "scores.csv").output
    assert [sentence for sentence in sentences if sentence not in output] == []
