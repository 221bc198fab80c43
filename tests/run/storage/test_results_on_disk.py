"""A run's tables in Excel, and their agreement with its report."""

import codecs
import errno
import os
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest

import sim as api
from analysis.format.files import FileInUseError, write_bytes
from sim.core.errors import InputError
from tests.run.storage.runs import config, played, refused, snapshot
from tests.support import SOLO, sim

ADVICE = "this file is open in another program, such as Excel. Close it"


@contextmanager
def open_in_excel(name):
    """As on Windows, the file can be read, but not renamed, replaced or removed."""

    def guarded(call):
        def refuse(*paths, **options):
            if Path(name).exists() and Path(name).resolve() in [Path(path).resolve() for path in paths]:
                raise PermissionError(errno.EACCES, "The process cannot access the file", str(name))
            return call(*paths, **options)

        return refuse

    with pytest.MonkeyPatch.context() as patch:
        for call in ("replace", "rename", "unlink"):
            patch.setattr(os, call, guarded(getattr(os, call)))
        yield


def test_every_csv_has_one_byte_order_mark_and_reads_back():
    name = "=Braque D\N{RIGHT SINGLE QUOTATION MARK}Auvergne"
    played("batch", config(), "--games", 40, "--set", f"dogs.pug.name={name}")
    assert sim("analyze", "run").exit_code == 0
    assert {data.count(codecs.BOM_UTF8, 0, 6) for file, data in snapshot("run").items() if ".csv" in file} == {1}
    assert pl.read_csv("run/components/dogs.csv").filter(id="pug")["name"].item() == f"'{name}"
    assert pl.read_csv("run/tables/seats.csv").columns == api.open_run("run").table("seats").columns
    assert sim("replay", "run", "--game", 0).exit_code == 0


def test_a_table_that_is_open_is_named_before_anything_changes():
    assert sim("batch", config(), "--out", "run").exit_code == 0
    before, table = snapshot("run"), Path("run/tables/seats.csv")
    with open_in_excel(table):
        for command in (["analyze", "run"], ["report", "run"]):
            result = sim(*command)
            assert (result.exit_code, f"{table}: {ADVICE}" in result.stderr) == (2, True)
        assert f"{table}: {ADVICE}" in refused("batch", "game.toml", "--games", 14, "--resume")
        with pytest.raises(InputError, match=ADVICE):
            api.open_run("run").write_report()
        assert sim("analyze", "run", "scores").exit_code == 0
    assert snapshot("run") == before


def test_an_open_table_of_a_side_stops_the_whole_comparison():
    command, side = ["compare", config(), "--change", "rules.start_treat=3"], Path("run/studies/compare/after")
    played(*command)
    assert [sim("analyze", run).exit_code for run in ("run", side)] == [0, 0]
    with open_in_excel(side / "tables/seats.csv"):
        assert ADVICE in refused(*command, "--games", 14, "--resume")


def test_a_table_that_is_opened_during_play_gives_the_way_to_go_on():
    played("batch", config())
    Path("run/tables").mkdir()
    Path("run/tables/seats.csv").write_text("mine")
    with open_in_excel("run/tables/seats.csv"):
        said = sim("batch", "game.toml", "--out", "run", "--resume").stderr
    assert f"{ADVICE}, and give the same command with --out run --resume" in said


def test_any_other_file_that_is_open_is_named():
    write_bytes(b"old", Path("file"))
    with open_in_excel("file"), pytest.raises(FileInUseError, match=f"file: {ADVICE}"):
        write_bytes(b"new", Path("file"))
    assert snapshot(".") == {"file": b"old"}


def test_other_bands_change_the_report_with_the_tables_and_so_does_going_back():
    assert sim("batch", SOLO, "--games", 12, "--out", "run").exit_code == 0
    as_played = snapshot("run")
    assert "Report: " in sim("analyze", "run", "solo", "--bands", "10,20,30,33").stdout
    assert set(pl.read_csv("run/tables/solo_stars.csv")["bands"]) == {"10 20 30 33"}
    assert "--bands 10,20,30,33" in Path("run/report.html").read_text(encoding="utf-8")
    assert snapshot("run").keys() == as_played.keys()
    assert snapshot("run")["charts/solo_bands.svg"] != as_played["charts/solo_bands.svg"]
    assert sim("analyze", "run", "solo").exit_code == 0
    assert snapshot("run") == as_played


def test_analysis_writes_no_report_where_there_is_none():
    played("batch", SOLO, "--games", 12)
    assert sim("analyze", "run", "solo", "--bands", "10,20,30,33").exit_code == 0
    assert not Path("run/report.html").exists()
