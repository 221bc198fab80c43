"""A missing or damaged file is named, whether or not the topic that was asked for needs it."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from analysis.format.checksums import checksum_holds
from analysis.format.layout import FORMAT_VERSION
from sim import InputError, open_run
from sim.run.storage.parquet import log_bytes
from tests.analysis.format.saved import COMPARE, LADDER, LINE_UP, STUDIES, SUGGEST, copy_of, edit
from tests.support import sim

RESUME = "run the same command again with --out run --resume"
HARMS = {
    "gone": Path.unlink,
    "empty": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-99]),
    "garbage": lambda path: path.write_bytes(b"PAR1" + bytes(range(256)) + b"PAR1"),
    "rows lost": lambda path: pl.read_parquet(path).head(2).write_parquet(path),
    "rewritten": lambda path: pl.read_parquet(path).write_parquet(path),
    "another chunk": lambda path: shutil.copy(min(path.parent.iterdir()), path),
}


def refusal(*words):
    result = sim(*words or ("analyze", "run", "seats"))
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    return result.stderr


@pytest.mark.parametrize("table", ["games", "players", "cards", "moves"])
@pytest.mark.parametrize("harm", HARMS)
def test_a_harmed_log_is_named_with_the_cure(table, harm):
    path = max((copy_of(LINE_UP) / table).iterdir())
    HARMS[harm](path)
    assert f"{path}: this file is {'missing' if harm == 'gone' else 'damaged'}. Restore it, or {RESUME}." in refusal()


@pytest.mark.parametrize(
    ("saved", "folder"),
    [
        (LADDER, "ladder/games"),
        (LADDER, "ladder/cards"),
        (STUDIES, "probe/players"),
        (STUDIES, "cards/cards"),
        (STUDIES, "cards/forks"),
        (SUGGEST, "suggest/forks"),
        (COMPARE, "compare/after/moves"),
        (COMPARE, "compare/after/studies/cards/forks"),
    ],
)
@pytest.mark.parametrize("harm", ["gone", "cut"])
def test_a_harmed_log_of_a_study_is_named(saved, folder, harm):
    path = max((copy_of(saved) / "studies" / folder).iterdir())
    HARMS[harm](path)
    said = refusal("report", "run")
    assert (str(path.parent) in said, path.name.rpartition("-")[0] in said, RESUME in said) == (True, True, True)


def test_a_chunk_that_is_gone_from_every_table_is_never_skipped():
    for path in copy_of(LINE_UP).glob("*/0000000006-*"):
        path.unlink()
    assert "starts at game 6 is missing" in refusal()


def test_two_chunks_that_share_a_game_are_both_named():
    first = min((copy_of(LINE_UP) / "games").iterdir())
    shutil.copy(first, first.with_name("0000000003-0000000005.parquet"))
    assert f"{first.name} and 0000000003-0000000005.parquet both hold game 3" in refusal()


def test_python_and_replay_name_a_harmed_log_too():
    path = max((copy_of(LINE_UP) / "cards").iterdir())
    HARMS["cut"](path)
    with pytest.raises(InputError, match=f"{path.name}: this file is damaged"):
        open_run("run")
    assert f"{path}: this file is damaged" in refusal("replay", "run", "--game", 6)


def test_no_changed_byte_gets_past_a_checksum_with_other_rows():
    path, frame = Path("players/0-1.parquet"), pl.DataFrame({"game": [0, 1], "score": [40, 50]})
    content = log_bytes(frame, path)
    assert (checksum_holds(content, path), pl.read_parquet(content).equals(frame)) == (True, True)
    for place in range(len(content)):
        changed = content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]
        assert not checksum_holds(changed, path)


def test_a_log_is_sound_only_under_its_own_name():
    first, last = sorted((copy_of(LINE_UP) / "moves").iterdir())
    assert open_run("run").partial is None
    shutil.copy(first, last)
    assert f"{last}: this file is damaged" in refusal()


@pytest.mark.parametrize("name", ["run.json", "about.json", "studies/ladder/study.json"])
@pytest.mark.parametrize("harm", ["gone", "cut"])
def test_a_harmed_description_is_named(name, harm):
    path = copy_of(LADDER) / name
    HARMS[harm](path)
    assert path.name in refusal()


@pytest.mark.parametrize(
    ("saved", "name", "keys", "value"),
    [
        (LINE_UP, "run.json", "progress.played", "12"),
        (LINE_UP, "run.json", "rotations", 0),
        (LINE_UP, "run.json", "config.players", []),
        (LINE_UP, "about.json", "card_kinds.0.cards", ["beagle"]),
        (LADDER, "studies/ladder/study.json", "rungs.0", {}),
        (LADDER, "studies/ladder/study.json", "rungs.0.challenger", "nobody"),
        (STUDIES, "studies/probe/study.json", "matches.0.planned", None),
        (STUDIES, "studies/cards/study.json", "kinds.0.tolerance", "1"),
        (SUGGEST, "studies/suggest/study.json", "unfair", []),
        (COMPARE, "studies/compare/study.json", "finished", "no"),
        (COMPARE, "studies/compare/after/run.json", "progress", 4),
    ],
)
def test_a_value_of_the_wrong_type_is_damage(saved, name, keys, value):
    edit(path := copy_of(saved) / name, keys, value)
    assert f"{path}: this file is damaged" in refusal()


@pytest.mark.parametrize("words", [("analyze", "run"), ("replay", "run", "--game", 0)])
def test_a_newer_format_is_refused_with_the_reason_whatever_else_it_holds(words):
    Path("run").mkdir()
    Path("run/run.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1, "config": 7}))
    assert f"in format {FORMAT_VERSION + 1}, and this version of Parkbench reads up to" in refusal(*words)


def test_a_format_that_was_never_released_is_refused():
    edit(copy_of(LINE_UP) / "run.json", "format_version", 3)
    assert "no release of Parkbench wrote format 3" in refusal()
