"""Runs as a kill leaves them: the records lag behind the files, and chunks are missing anywhere."""

import shutil

import polars as pl
import pytest

from sim import open_run
from tests.analysis.format.saved import COMPARE, LADDER, LINE_UP, STUDIES, SUGGEST, copy_of, edit
from tests.reports.pages import page_words
from tests.support import sim

CURE = "To finish it, run the same command again with --out RUN --resume."


def notice():
    with pytest.warns(UserWarning, match="is partial"):
        return open_run("run").partial


def test_a_killed_line_up_counts_the_whole_chunks_and_says_so_everywhere():
    run = copy_of(LINE_UP)
    edit(run / "run.json", "progress.played", 0)
    min((run / "games").iterdir()).unlink()
    said = f"This run is partial: it holds 6 of the 12 games planned. {CURE}"
    assert notice() == said
    for output in (sim("analyze", run, "cards").stdout, sim("report", run).stdout, page_words()):
        assert said in " ".join(output.split())
    with pytest.warns(UserWarning, match="6 of the 12"):
        assert open_run(run).log("players")["game"].unique().sort().to_list() == list(range(6, 12))
    assert pl.read_csv(run / "tables/seats.csv")["games"].to_list() == [6] * 3


def test_a_killed_runs_games_can_be_found_for_a_replay():
    edit(copy_of(LINE_UP) / "run.json", "progress.played", 0)
    assert "Give a number from 0 to 11" in sim("replay", "run", "--game", 12).stderr


def test_a_run_that_was_killed_before_its_first_chunk_names_the_cure():
    run = copy_of(LINE_UP)
    edit(run / "run.json", "progress.played", 0)
    shutil.rmtree(run / "games")
    result = sim("report", run)
    assert (result.exit_code, "--out run --resume" in result.stderr) == (2, True)


def test_a_ladder_that_never_began_is_partial_under_every_topic():
    ladder = copy_of(LADDER) / "studies/ladder"
    for rung in range(3):
        edit(ladder / "study.json", f"rungs.{rung}.played", 0)
    shutil.rmtree(ladder / "games")
    said = "The ladder is partial: it holds 0 of the 18 games planned."
    assert said in sim("analyze", "run", "seats").stdout
    assert said in sim("analyze", "run", "ladder").stderr


@pytest.mark.parametrize(
    ("planned", "words"),
    [(100, "it holds 40 of the 100 forked games planned so far"), (0, "it holds 40 forked games, of a number not yet")],
)
def test_a_killed_card_study_counts_its_files(planned, words):
    study = copy_of(SUGGEST) / "studies/cards/study.json"
    edit(study, "finished", False)
    edit(study, "kinds.0.trials.main.planned", planned)
    edit(study, "kinds.0.trials.main.played", 0)
    assert notice().startswith(f"The card study is partial: {words}")


def test_a_stopped_search_for_edits_is_partial_also_beside_its_card_values():
    edit(copy_of(SUGGEST) / "studies/suggest/study.json", "finished", False)
    assert f"The search for edits is partial: it holds {5 * 40} forked games" in sim("analyze", "run", "cards").stdout


def test_a_stopped_comparison_counts_the_games_of_both_sides():
    sides = copy_of(COMPARE) / "studies/compare"
    edit(sides / "study.json", "finished", False)
    assert notice().startswith("This run is partial: its sides hold all 8 games, but")
    edit(sides / "after/run.json", "progress.planned", 20)
    assert notice().startswith("This run is partial: its sides hold 8 of the 24 games planned")


def test_sides_with_games_but_no_deal_in_common_cannot_be_compared():
    for path in list(copy_of(COMPARE).glob("studies/compare/after/*/0*.parquet")):
        path.rename(path.with_name("0000000004-0000000007.parquet"))
    assert "stopped before two sides had played the same deal" in sim("report", "run").stderr


@pytest.mark.parametrize("saved", [LADDER, STUDIES, COMPARE, SUGGEST])
def test_a_whole_run_is_not_partial(saved):
    assert open_run(copy_of(saved)).partial is None
