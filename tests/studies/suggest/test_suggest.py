import json
import tomllib
from pathlib import Path

import polars as pl
import pytest

from reports.suggest.chapter import _verdict_text
from sim.studies.suggest.group import TargetGroup
from sim.studies.suggest.study import EditSearch
from tests.studies.cards.forks import by_card, valued
from tests.support import FOUR_PLAYERS, HEURISTIC_FORKS, PARKS, sim


def plant(points, treats=2):
    """A dog that scores so many points at the end."""
    Path("dogs.csv").write_text(f"id,name,breed,treat,ability\nstar,<b>Star</b>,hound,{treats},famous\n")
    Path("abilities.csv").write_text(f"id,name,when,gives,amount\nfamous,Famous,end,reputation,{points}\n")
    Path("game.toml").write_text(f'{FOUR_PLAYERS.read_text()}[add]\ndogs = "dogs.csv"\nabilities = "abilities.csv"\n')
    return "game.toml"


def suggested(config, *options):
    result = sim("suggest", config, *HEURISTIC_FORKS, *options, "--no-report", "--out", "run")
    assert result.exit_code == 0, result.stderr
    words = sim("analyze", "run", "suggest").stdout
    lines = tomllib.loads(Path("run/suggested.toml").read_text(encoding="utf-8")).get("set", {})
    return pl.read_csv("run/tables/suggestions.csv").to_dicts(), lines, " ".join(words.split())


def test_a_planted_dog_is_repaired_as_judged_on_deals_of_its_own():
    (row,), lines, words = suggested(plant(10), "--only", "star")
    assert (row["outcome"], row["suggested"], list(lines)) == ("fixed", True, ["abilities.famous.amount"])
    assert (row["mark"], "<b>Star</b> [added]" in words) == ("added", True)
    # Each point off the card is a point off its value, as the player seldom gives it up.
    assert row["before"] - row["value"] == pytest.approx(10 - lines["abilities.famous.amount"], abs=1)
    assert row["change_low"] < row["value"] - row["before"] < row["change_high"] < 0
    assert f"gain {lines['abilities.famous.amount']} Reputation" in words
    again = valued("run/suggested.toml", "--only", "star", "--seed", 99, "--recheck", "none", out="again")
    assert abs(by_card(again)["star"]["value"]) < 1

    stages = [pl.read_parquet(file) for file in Path("run/studies").glob("*/forks/*")]
    deals = dict(pl.concat(stages).group_by("trial").agg("deal").rows())
    assert all(set(deals["confirm"]).isdisjoint(deals[trial]) for trial in ("main", "rough", "close"))
    assert sim("compare", "game.toml", "run/suggested.toml", "--games", 4, "--no-report").exit_code == 0


def test_a_planted_park_is_repaired_as_judged_on_deals_of_its_own():
    (row,), lines, _ = suggested(PARKS, "--players", 2, "--set", "parks.acadia.points=9", "--only", "acadia")
    assert (row["outcome"], row["before_low"] > 1, lines["parks.acadia.points"] < 9) == ("fixed", True, True)
    again = valued("run/suggested.toml", "--only", "acadia", "--seed", 99, "--recheck", "none", out="again")
    assert abs(by_card(again)["acadia"]["value"]) < 1
    assert tomllib.loads(Path("run/before.toml").read_text())["set"] == {"parks.acadia.points": 9}


def test_a_dog_that_is_too_cheap_as_well_has_two_numbers_changed():
    (row,), _, _ = suggested(plant(9, treats=0), "--only", "star", "--games", 400)
    assert sorted(line.split(".")[0] for line in row["set"].split("; ")) == ["abilities", "dogs"]


def test_an_edit_that_is_not_shown_to_make_its_card_fair_is_not_suggested(monkeypatch):
    """The edit is chosen as usual, but 25 games give a confirming interval that is wider than the tolerance."""
    confirm = TargetGroup.confirm

    def briefly(group, *arguments):
        confirm(group, *arguments)
        group.runs["confirm"].planned = 25

    monkeypatch.setattr(TargetGroup, "confirm", briefly)
    (row,), lines, words = suggested(plant(10), "--only", "star")
    assert (row["before_verdict"], row["high"] - row["low"] > 2, row["change_high"] < 0) == ("strong", True, True)
    assert (row["outcome"] in ("unconfirmed", "not fixed"), row["suggested"], lines) == (True, False, {})
    assert ("The edit is left out." in words, "suggested.toml" in words) == (True, False)


def test_it_says_when_no_small_edit_works():
    (row,), lines, words = suggested(plant(60), *HEURISTIC_FORKS, "--only", "star", "--games", 60)
    assert (row["outcome"], row["suggested"], "abilities.famous.amount=50" in row["set"]) == (
        "no small edit",
        False,
        True,
    )
    assert (lines, "<b>Star</b> No fix No small edit works" in words) == ({}, True)
    sim("report", "run")
    assert "<b>Star" not in Path("run/report.html").read_text(encoding="utf-8")

    study = Path("run/studies/suggest/study.json")
    study.write_text(json.dumps(json.loads(study.read_text()) | {"finished": False}))
    assert "The search for edits is partial" in sim("report", "run").stdout
    study.write_text(json.dumps(json.loads(study.read_text()) | {"targets": [{}]}))
    assert "study.json: this file is damaged" in sim("report", "run").stderr


@pytest.mark.parametrize(("low", "headline"), [(0.9, "No small edit is shown to work"), (1.1, "No small edit works")])
def test_an_edit_is_ruled_out_only_if_its_interval_is_beyond_the_tolerance(low, headline):
    row = {"outcome": "no small edit", "edit": "x", "tolerance": 1, "before": 5, "before_low": 4, "before_high": 6}
    assert _verdict_text(row | {"value": 1.2, "low": low, "high": 1.5}, "", [])[0] == headline


def test_too_few_games_give_no_edit_and_no_claim_that_all_is_fair():
    rows, lines, words = suggested(plant(60), "--only", "star", "--games", 5)
    assert (rows, lines, "No card is shown to need an edit" in words) == ([], {}, True)


def test_a_stopped_search_counts_the_games_that_it_kept(monkeypatch):
    def stop(_self, folder, jobs, _on_progress):
        play(_self, folder, jobs)
        raise KeyboardInterrupt

    play = EditSearch.play
    monkeypatch.setattr(EditSearch, "play", stop)
    result = sim("suggest", plant(60), "--only", "star", "--games", 30, "--out", "run")
    # 30 games value the card, and 30 more try its edits.
    assert (result.exit_code, "60 forked games are saved" in result.stderr) == (130, True), result.stderr
    assert "unfinished" in sim("analyze", "run", "suggest").stdout
