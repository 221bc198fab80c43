import json
from pathlib import Path

import polars as pl
import pytest

from sim.run.execution import batch
from sim.run.storage.folder import RunFolder
from sim.studies.compare import changed
from sim.studies.compare.study import SideCardStudy
from tests.reports.pages import chart_words, page_words
from tests.support import FOUR_PLAYERS, HEURISTIC_FORKS, PARKS, SOLO, logged, save_log, sim

SIDES = Path("run/studies/compare")
FEW_FORKS = ("--set", "cards.games=25")
MIXED = 'players=["heuristic", "random", "random", "random"]'
NEW_DOG = "id,name,breed,stick\nrex,<b>Rex</b>,hound,1\n"


def compared(*arguments, games=24):
    """The rows by measure, and what `sim analyze` prints."""
    played = sim("compare", *HEURISTIC_FORKS, *arguments, "--games", games, "--out", "run", "--no-report")
    assert played.exit_code == 0, played.stderr
    return analysed()


def analysed():
    words = " ".join(sim("analyze", "run").stdout.split())
    table = pl.read_csv("run/tables/compare.csv")
    assert table["measure"].is_unique().all()
    return {row["measure"]: row for row in table.to_dicts()}, words


def config(name, lines, base=FOUR_PLAYERS):
    Path(name).write_text(f"{base.read_text()}{lines}\n")
    return name


def study():
    return json.loads((SIDES / "study.json").read_bytes())


@pytest.mark.parametrize(
    ("arguments", "games"),
    [((FOUR_PLAYERS, "--set", MIXED), 24), ((SOLO, SOLO), 24), ((PARKS, PARKS), 1)],
    ids=["mixed", "solo", "one deal"],
)
def test_a_config_compared_with_itself_changes_by_exactly_0(arguments, games):
    rows, words = compared(*arguments, games=games)
    assert {(row["change"], row["low"], row["high"], row["verdict"]) for row in rows.values()} == {(0, 0, 0, "same")}
    assert "score" in rows
    assert "Nothing differs" in words


def test_a_change_that_never_comes_into_play_is_listed_and_is_exactly_0():
    rows, words = compared(FOUR_PLAYERS, "--change", "dogs.pug.name=Otto", "--change", "setups.2.field=4")
    assert (rows["score"]["low"], rows["score"]["high"]) == (0, 0)
    assert "dogs.pug.name: from Pug to Otto" in words
    assert "never comes into play" in words


def test_equal_sides_whose_games_differ_are_not_said_to_change_by_0():
    compared(FOUR_PLAYERS)
    for file in (SIDES / "after/players").iterdir():
        save_log(pl.read_parquet(file).with_columns(pl.col("score") + pl.col("deal") % 2), file)
    rows, words = analysed()
    assert rows["score"]["change"] == 0.5
    assert ("and yet the games do" in words, "exactly 0" in words) == (True, False)


def test_planted_points_are_found_at_their_size():
    """Random play looks at no points, so the games stay the same. One of two players ends with 3 points more."""
    line_up = ("--set", 'players=["random", "random"]')
    rows, _ = compared(PARKS, *line_up, "--change", "rules.first_player_points=4", games=200)
    for measure in ("score", "points_first"):
        row = rows[measure]
        assert (row["change"], row["verdict"]) == (pytest.approx(3 / 2), "higher")
        assert 1.2 < row["low"] < 3 / 2 < row["high"] < 1.8
    assert (rows["points_parks"]["change"], rows["points_parks"]["verdict"]) == (0, "level")
    assert rows["points_parks"]["low"] < 0 < rows["points_parks"]["high"]


def test_sides_with_other_rotations_and_chunks_are_paired_by_deal(monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_GAMES", 9)
    monkeypatch.setattr("analysis.format.logs.BATCH_GAMES", 7)
    rows, _ = compared(FOUR_PLAYERS, "--change", MIXED)
    before, after = (logged(SIDES / side, "players") for side in ("before", "after"))
    assert (len(before), len(after)) == (24 * 4, 24 * 4 * 4)
    assert rows["score"]["change"] == pytest.approx(after["score"].mean() - before["score"].mean())
    assert rows["seat.2.win"]["after"] == pytest.approx(after.filter(seat=2)["win"].mean())
    assert rows["strategy.heuristic.win"]["change"] == pytest.approx(
        after.filter(strategy="heuristic")["win"].mean() - 0.25
    )
    assert (rows["strategy.random.score"]["before"], rows["strategy.random.score"]["verdict"]) == (None, "unpaired")


def test_a_side_is_the_run_that_sim_batch_plays(monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_GAMES", 4)
    other = config("other.toml", "seed = 9\n[set]\nrules.start_reputation = 7")
    _, words = compared(FOUR_PLAYERS, other)
    sim("batch", other, "--seed", 1, "--games", 24, "--out", "alone", "--no-report")
    assert logged(SIDES / "after", "players").equals(logged("alone", "players"))
    assert sim("analyze", SIDES / "after", "seats").exit_code == 0
    assert "rules.start_reputation: from 5 to 7" in words


def test_a_second_config_with_another_seed_is_told_that_it_plays_the_first_ones_deals():
    rows, words = compared(FOUR_PLAYERS, config("other.toml", "seed = 9"))
    assert rows["score"]["verdict"] == "same"
    assert "first config's deals, though other.toml has seed = 9" in words


def test_a_strategy_is_paired_with_the_one_whose_seats_it_took():
    rows, words = compared(FOUR_PLAYERS, "--set", MIXED, "--change", MIXED.replace("heuristic", "casual"), games=8)
    casual = logged(SIDES / "after", "players").filter(strategy="casual")
    assert rows["strategy.heuristic.score"]["after"] == pytest.approx(casual["score"].mean())
    assert "Score of heuristic, then casual" in words


def test_other_player_counts_pair_scores_but_not_win_rates():
    rows, _ = compared(FOUR_PLAYERS, "--change", "players=3", *FEW_FORKS)
    assert rows["score"]["change"] is not None
    assert (rows["seat.0.win"]["change"], rows["seat.3.win"]["after"]) == (None, None)


def test_solo_stars_are_on_each_sides_own_scale_with_a_loss_as_0():
    rows, _ = compared(SOLO, "--change", "rules.star_scale=rulebook")
    games = logged(SIDES / "before", "players")
    assert (rows["solo.stars"]["before"], rows["solo.stars"]["after"]) == pytest.approx(
        (games["stars"].sum() / 24, games["stars_rulebook"].sum() / 24)
    )
    assert rows["solo.legend.met"]["before"] == pytest.approx(games.filter(objective="legend")["win"].mean())
    assert (rows["solo.met"]["change"], rows["solo.legend.met"]["deals"]) == (0, 6)


def test_a_config_alone_is_compared_with_the_printed_game_and_the_report_leads_with_it():
    Path("new.csv").write_text(NEW_DOG)
    own = config(
        "own.toml", 'variants = ["gentle-walk"]\n[add]\ndogs = "new.csv"\n[set]\ndogs.beagle.treat = 0\n[ladder]'
    )
    rows, words = compared(own, "--set", "rules.start_reputation=6", *FEW_FORKS)
    assert study()["sides"][1]["differences"] == [["dogs.beagle.treat", "2", "0"], ["dogs.rex", "not there", "added"]]
    assert "Before is the printed game" in words
    assert not list(Path("run").rglob("ladder"))
    assert (rows["dog.rex.value"]["before"], rows["dog.rex.value"]["deals"]) == (None, 25)

    summary = sim("report", "run").stdout
    assert "<b>Rex</b> is new" in page_words()
    assert "Not tested" not in summary + page_words()
    marks = [rows[name]["mark"] for name in ("dog.rex.value", "dog.beagle.value", "score")]
    assert (marks, "Beagle [changed]" in summary) == (["added", "changed", None], True)
    assert ("<b>Rex</b> [added]" in chart_words("compare_cards"), "Mean score" in chart_words("compare")) == (
        True,
        True,
    )


def test_an_edited_ability_changes_all_its_dogs_each_valued_as_in_its_sides_card_study():
    rows, _ = compared(FOUR_PLAYERS, "--change", "abilities.pack_dog.amount=9", *FEW_FORKS)
    dogs = pl.read_csv(SIDES / "before/components/dogs.csv").filter(ability="pack_dog")["id"]
    assert {name for name in rows if name.startswith("dog.")} == {"dog.value", *(f"dog.{dog}.value" for dog in dogs)}
    assert rows["dog.value"]["change"] == pytest.approx(
        sum(rows[f"dog.{dog}.value"]["change"] for dog in dogs) / len(dogs)
    )
    assert (rows["dog.value"]["verdict"], rows["dog.value"]["after_verdict"]) == ("higher", "strong")
    sim("analyze", SIDES / "after", "cards")
    alone = pl.read_csv(SIDES / "after/tables/card_values.csv").filter(card="pug").select("value", "low", "high")
    assert [rows["dog.pug.value"][column] for column in ("after", "after_low", "after_high")] == pytest.approx(
        alone.row(0)
    )


def test_both_sides_fork_the_same_deals_against_the_same_printed_cards():
    """A sheet in the printed deck's place does not move the zero."""
    sim("batch", FOUR_PLAYERS, "--set", "dogs.beagle.treat=0", "--games", 1, "--out", "edited", "--no-report")
    compared(FOUR_PLAYERS, "--change", "components.dogs=edited/components/dogs.csv")
    zeros = [
        logged(SIDES / side / "studies/cards", "forks")
        .filter(pl.col("weight") > 0)
        .select("deal", "seat", "round", "weight", pl.col("arm").str.strip_suffix(" (printed)"))
        for side in ("before", "after")
    ]
    assert zeros[0].equals(zeros[1])
    assert "beagle (printed)" in logged(SIDES / "after/studies/cards", "forks")["arm"]


def test_of_many_changed_cards_a_sample_is_valued_within_a_budget_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(changed, "MOST_CARDS", 2)
    monkeypatch.setattr("sim.studies.compare.study.MOST_PLAYED", 1500)
    rows, words = compared(FOUR_PLAYERS, "--change", "abilities.pack_dog.amount=1")
    assert len([name for name in rows if name.startswith("dog.")]) == 1 + 2
    assert "14 cards differ, and 2 of them" in words
    assert "rougher than in `sim cards`" in words
    assert rows["dog.value"]["deals"] + len(logged(SIDES / "before/studies/cards", "forks")) <= 1510


def test_cards_named_by_an_option_are_valued_though_they_did_not_change():
    rows, _ = compared(FOUR_PLAYERS, "--change", "rules.start_treat=3", "--set", "cards.only=Beagle", *FEW_FORKS)
    assert rows["dog.beagle.value"]["change"] is not None


def test_a_stopped_comparison_pairs_the_deals_that_both_sides_have(monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_GAMES", 5)
    write_progress = RunFolder.write_progress

    def stop_at_20(folder, played):
        write_progress(folder, played)
        if played == 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(RunFolder, "write_progress", stop_at_20)
    stopped = sim("compare", FOUR_PLAYERS, "--change", "dogs.pug.toy=3", "--games", 50, "--jobs", 1, "--out", "run")
    assert stopped.exit_code == 130
    rows, words = analysed()
    shared = logged(SIDES / "before", "players").filter(pl.col("deal") < 10)
    assert (rows["score"]["deals"], rows["score"]["before"]) == (10, pytest.approx(shared["score"].mean()))
    assert "This run is partial" in words


def test_a_comparison_stopped_between_the_sides_forks_does_not_call_the_card_gone(monkeypatch):
    play = SideCardStudy.play

    def stop_after_one_side(study, folder, *arguments):
        if folder.path.name == "after":
            raise KeyboardInterrupt
        play(study, folder, *arguments)

    monkeypatch.setattr(SideCardStudy, "play", stop_after_one_side)
    sim("compare", FOUR_PLAYERS, "--change", "dogs.pug.toy=3", "--games", 5, *FEW_FORKS, "--out", "run")
    rows, words = analysed()
    assert "dog.pug.value" not in rows
    assert "stopped before all its cards were valued" in words


def test_gear_that_no_one_can_pay_for_is_not_called_gone():
    _, words = compared(PARKS, "--change", "gear.journal-forest.cost=20", *FEW_FORKS, games=2)
    assert "no position to measure it after" in words
    assert "gone" not in words
    assert sim("report", "run").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((PARKS,), "are of different games"),
        (("--change", "seed=2"), "every side plays the same deals"),
        (("--change", "cards.precision=1"), "no change to the game"),
        (("--change", "dogs.beagel.treat=1"), 'Did you mean "beagle"'),
        (("dogs.beagle.treat=1",), "put --change before it"),
        (("--change", "dogs.pug.toy=3", "--set", "cards.strategy=clever"), '"cards.strategy"'),
        (("--set", "cards.only=rex"), 'unknown card in play "rex"'),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(arguments, message):
    result = sim("compare", FOUR_PLAYERS, *arguments, "--out", "run")
    assert (result.exit_code, Path("run").exists()) == (2, False)
    assert message in result.stderr


def test_a_damaged_study_file_is_named():
    compared(FOUR_PLAYERS, games=1)
    (SIDES / "study.json").write_text(json.dumps(study() | {"reference": 7}))
    assert "study.json: this file is damaged" in sim("report", "run").stderr
