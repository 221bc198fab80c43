"""Run folders whose logs are written by the test, so that their truth is known."""

import json
from pathlib import Path

import numpy as np
import polars as pl

from analysis.format.run import Run
from analysis.topics import analyze
from tests.support import PROJECT, save_log

SAVED = PROJECT / "tests" / "fixtures" / "format-4" / "dogpark_solo"


def _run(games, players, about, chunk=None):
    """On the description of a saved solo run."""
    path, seats = Path(f"run{len(list(Path().glob('run*')))}"), players["seat"].n_unique()
    manifest, described = (json.loads((SAVED / name).read_bytes()) for name in ("run.json", "about.json"))
    manifest["config"]["players"] = ["heuristic"] * seats
    manifest["progress"] = {"planned": len(games), "played": len(games)}
    players = players.with_columns(strategy=pl.lit("heuristic"))
    for table, rows in (("games", games), ("players", players), ("cards", games.select("game"))):
        (path / table).mkdir(parents=True)
        for _, part in rows.group_by(pl.col("game") // (chunk or len(games))):
            save_log(part, path / table / f"{part['game'].min():010}-{part['game'].max():010}.parquet")
    (path / "run.json").write_text(json.dumps(manifest))
    (path / "about.json").write_text(json.dumps(described | about))
    return Run(path)


def table_run(lists, scores, winners, seats=3, copies=1, chunk=None, **about):
    """A deal for each item of the lists, in which every seat has that score. Each deal is logged `copies` times."""
    deals = pl.DataFrame(lists, dict.fromkeys(lists, pl.List(pl.String))).with_columns(
        deal=pl.int_range(pl.len()), score=pl.Series(scores), winner=pl.Series(winners)
    )
    games = deals[np.repeat(range(len(deals)), copies)].with_columns(game=pl.int_range(pl.len()))
    players = games.join(pl.DataFrame({"seat": range(seats)}), how="cross", maintain_order="left_right").select(
        "game", "deal", "seat", "score", win=(pl.col("seat") == pl.col("winner")).cast(pl.Float64)
    )
    labels = {name: name.title() for name in lists}
    return _run(games.drop("score", "winner"), players, {"conditions": labels} | about, chunk)


def solo_run(*outcomes):
    """From (count, Solo Objective, score, the requirements missed...), in that order."""
    rows = [
        {"objective": objective, "score": score, "missed": missed, "win": float(not missed), "seat": 0}
        for count, objective, score, *missed in outcomes
        for _ in range(count)
    ]
    players = pl.DataFrame(rows, schema_overrides={"missed": pl.List(pl.String)})
    players = players.with_columns(game=pl.int_range(pl.len()), deal=pl.int_range(pl.len()))
    return _run(players.select("game", "deal"), players, {})


def conditions(run):
    return analyze(run, ["conditions"])


def dealt(random, deals, cards, hand):
    """So many hands from a deck of c0, c1 and so on."""
    return np.char.add("c", random.random((deals, cards)).argsort()[:, :hand].astype(str)).tolist()


def holding(hands, card):
    return np.array([card in hand for hand in hands])
