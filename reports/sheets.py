"""The analysis tables laid out for reading. The terminal and the page show the same sheets."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from analysis.cards import TAKEN
from analysis.run import Run
from analysis.topics import Tables
from reports.chapter import Sheet
from reports.figures import MISSING, Cell, Row, counted, decimal, figure, fine_decimal, percent, seat_name

VERDICTS = {"above": "above", "below": "below", "unresolved": "cannot tell", None: MISSING}
DESCRIPTION_ONLY = (
    "This describes play, and does not measure strength: a card's win rate also reflects who took it, and when."
)


def sheets(run: Run, tables: Tables) -> Iterator[Sheet]:
    """A sheet for each of the line-up's tables at hand, in reading order."""
    if "solo_objectives" in tables:
        yield _solo_objectives(run, tables["solo_objectives"])
        yield _solo_missed(run, tables["solo_missed"])
        yield from _solo_stars(run, tables["solo_stars"])
    if "win_rates" in tables:
        yield _win_rates(run, tables["win_rates"])
    if "seats" in tables:
        yield _seats(run, tables["seats"])
    if "scores" in tables:
        yield _scores(run, tables["scores"])
        yield _score_parts(run, tables["score_parts"])
    if "cards" in tables:
        for kind in run.about["card_kinds"]:
            for strategy in run.strategies:
                yield _cards(run, kind, strategy, tables["cards"])


def _outcome(row: Row) -> list[Cell]:
    return [figure(row, "win", percent), Cell(VERDICTS[row["verdict"]]), figure(row, "score", decimal)]


def _win_rates(run: Run, table: pl.DataFrame) -> Sheet:
    note = f"The win rate of one seat, over {counted(run.games, 'game')}. Joint winners share a win."
    if run.about["solo"]:
        note = f"A solo win is meeting the Solo Objective. This pools {counted(run.games, 'game')}."
    elif len(run.strategies) == 1:
        note += " One strategy holds every seat, so it has an equal share by construction."
    rows = [[Cell(row["strategy"]), Cell(str(row["seats"])), *_outcome(row)] for row in table.to_dicts()]
    columns = ["Strategy", "Seats", "Win rate", "Against equal", "Mean score"]
    return Sheet("win_rates", "Wins by strategy", note, columns, rows)


def _seats(run: Run, table: pl.DataFrame) -> Sheet:
    note = f"By the turn order at the start, over {counted(run.games, 'game')}."
    if len(run.strategies) > 1:
        note += " Every strategy sat in every seat equally often."
    rows = [[Cell(seat_name(row["seat"])), *_outcome(row)] for row in table.to_dicts()]
    return Sheet("seats", "Wins by seat", note, ["Seat", "Win rate", "Against equal", "Mean score"], rows)


def _scores(run: Run, table: pl.DataFrame) -> Sheet:
    note = f"Final scores over {counted(run.games, 'game')}{', losses included' if run.about['solo'] else ''}."
    rows = [
        [
            Cell(row["strategy"]),
            figure(row, "mean", decimal),
            Cell(str(row["p50"])),
            Cell(f"{row['p25']} to {row['p75']}"),
            Cell(f"{row['p5']} to {row['p95']}"),
        ]
        for row in table.to_dicts()
    ]
    return Sheet("scores", "Scores", note, ["Strategy", "Mean", "Median", "Middle half", "Middle 90%"], rows)


def _score_parts(run: Run, table: pl.DataFrame) -> Sheet:
    rows = [
        [Cell(label), *(figure(row, "mean", fine_decimal) for row in table.filter(part=part).to_dicts())]
        for part, label in run.about["score_parts"].items()
    ]
    return Sheet("score_parts", "Where the points come from", "Mean points per game.", ["Part", *run.strategies], rows)


def _cards(run: Run, kind: dict[str, Any], strategy: str, table: pl.DataFrame) -> Sheet:
    uptake = {TAKEN: {"label": kind["shown"]["label"], "share": True}} if "shown" in kind else {}
    measures = uptake | kind["measures"]
    has_groups = len({card["group"] for card in kind["cards"].values()}) > 1
    rows = [
        [
            Cell(row["name"], f"{row['group']}. {row['text']}" if has_groups else row["text"]),
            Cell(f"{row['times_seen']:,}"),
            *(figure(row, name, percent if about["share"] else fine_decimal) for name, about in measures.items()),
            figure(row, "win", percent),
        ]
        for row in table.filter(kind=kind["kind"], strategy=strategy)
        .sort("win", descending=True, nulls_last=True, maintain_order=True)
        .to_dicts()
    ]
    labels = [about["label"] for about in measures.values()]
    columns = ["Card", kind["seen"], *labels, f"Win rate when {kind.get('held', 'kept')}"]
    title = f"{kind['title']}, played by {strategy}"
    note = f"{DESCRIPTION_ONLY} {kind['note']}"
    if uptake and len(run.strategies) > 1:
        note += f" {labels[0]} counts every showing, and this strategy's seats alone as takers."
    return Sheet(f"cards-{kind['kind']}", title, note, columns, rows)


def objective_names(run: Run, table: pl.DataFrame) -> list[str]:
    """Of the Solo Objectives in a table, in its order."""
    return [run.about["solo"]["objectives"][key]["name"] for key in table["objective"].unique(maintain_order=True)]


def _solo_objectives(run: Run, table: pl.DataFrame) -> Sheet:
    rows = [
        [Cell(name), Cell(f"{row['games']:,}"), figure(row, "win", percent), figure(row, "score", decimal)]
        for name, row in zip(objective_names(run, table), table.to_dicts(), strict=True)
    ]
    note = "Meeting the Solo Objective is the win. Mean scores include losses."
    return Sheet("solo_objectives", "Solo results", note, ["Solo Objective", "Games", "Met", "Mean score"], rows)


def _solo_missed(run: Run, table: pl.DataFrame) -> Sheet:
    about = run.about["solo"]

    def share(row: Row) -> Cell:
        asked = row["requirement"] in about["objectives"][row["objective"]]["requirements"]
        return figure(row, "share", percent) if asked else Cell(MISSING)

    rows = [
        [Cell(label), *map(share, table.filter(requirement=requirement).to_dicts())]
        for requirement, label in about["requirements"].items()
    ]
    note = "The share of all games that missed each requirement; one loss can miss several. A dash: not asked for."
    return Sheet("solo_missed", "Why solo games are lost", note, ["Short of", *objective_names(run, table)], rows)


def _solo_stars(run: Run, table: pl.DataFrame) -> Iterator[Sheet]:
    about, names = run.about["solo"], objective_names(run, table)
    for scale, scale_about in about["scales"].items():
        by_rating = table.filter(scale=scale).partition_by("stars", as_dict=True)
        rows = [
            [
                Cell(stars),
                *(figure(row, "share", percent) if row["share"] else Cell(MISSING) for row in shares.to_dicts()),
            ]
            for (stars,), shares in by_rating.items()
            if shares["share"].sum() > 0
        ]
        note = f"Shares of all games. A dash or a missing row never came up. {scale_about['note']}"
        yield Sheet(f"solo_stars-{scale}", f"Star ratings on the {scale} scale", note, ["Stars", *names], rows)
