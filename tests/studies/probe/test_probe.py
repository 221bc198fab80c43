from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analysis.format.run import Run
from analysis.format.series import match_prefix
from sim.run.execution import batch
from sim.run.storage.folder import RunFolder, SeriesWriter
from sim.studies.probe.study import Probe
from tests.studies.probe.probes import probe_plan, probe_tables
from tests.support import FOUR_PLAYERS, logged, plan_for, play, sim

SMALL = {"styles": ["swapper"], "never": ["swap"]}


def play_probe(plan, jobs=1, out="run"):
    probe = Probe(plan, jobs)
    folder = RunFolder(plan.plan, Path(out), [probe.study], line_up=False)
    probe.prepare()
    probe.play(folder)
    return Run(Path(out))


def test_replays_of_a_deal_have_the_same_cards_and_other_choices():
    plan = plan_for(["casual"] * 3, games=12)
    logs, once = play(replace(plan, replays=4)), play(plan, range(3))
    assert logs["games"]["deal"].to_list() == [0] * 4 + [1] * 4 + [2] * 4
    assert logs["games"].select("deal", "awards", "forecasts").n_unique() == 3
    assert logs["players"].group_by("game").agg("score")["score"].n_unique() == 12
    assert logs["players"].filter(pl.col("game") % 4 == 0)["score"].equals(once["players"]["score"])


def test_the_rows_and_tables_do_not_depend_on_jobs_or_chunks(monkeypatch):
    plan = probe_plan(3, games=24, **SMALL)
    play_probe(plan, 1)
    whole = logged("run/studies/probe", "players"), probe_tables()
    Path("run").rename("first")
    monkeypatch.setattr(batch, "CHUNK_GAMES", 9)
    monkeypatch.setattr("analysis.format.logs.BATCH_GAMES", 5)
    play_probe(plan, 2)
    assert logged("run/studies/probe", "players").equals(whole[0])
    for name, table in probe_tables().items():
        assert_frame_equal(table, whole[1][name])


@pytest.mark.parametrize(("variants", "tested"), [([], ["photo"]), (["nightfall"], ["photo", "camp"])])
def test_only_moves_that_the_game_has_are_given_up(variants, tested):
    run = play_probe(probe_plan(2, "parks", variants, games=1, styles=[], never=["photo", "camp"]))
    assert [match.line_up[0] for match in run.probe.with_role("never")] == [f"heuristic:never={k}" for k in tested]
    assert len(run.probe.absent) == 2 - len(tested)


def test_a_stopped_probe_keeps_its_games_and_says_that_it_is_partial(monkeypatch):
    write = SeriesWriter.write_chunk

    def fill_the_disk(folder, games, frames):
        if folder.prefix == match_prefix("probe", 3):
            raise OSError("disk full")
        write(folder, games, frames)

    monkeypatch.setattr(SeriesWriter, "write_chunk", fill_the_disk)
    result = sim("probe", FOUR_PLAYERS, "--games", 8, "--players", 2, "--jobs", 1, "--out", "run")
    assert result.exit_code == 1
    assert "stopped in match 3, of heuristic against random" in result.stderr
    said = sim("analyze", "run", "probe").stdout
    assert f"partial: it holds 24 of the {8 * (4 + 5 + 21)} games" in said
    assert probe_tables()["probe_skill"]["rival"].to_list() == ["heuristic:noise=0.25"]
