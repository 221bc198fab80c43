"""How games end: comebacks, margins and ties."""

from collections.abc import Iterator

from analysis.format.run import Run
from analysis.topics import Tables
from reports.probe.words import game_of
from reports.render.chapter import Playtest, ReportTable, Verdict
from reports.render.formatting import Cell, Row, counted, decimal, listed, percent, seat_name, with_interval

RUNAWAY = 0.85
"""A halfway leader who wins more often is flagged. Even with unrelated halves, the leader of two wins 75%."""


def place_name(place: int) -> str:
    """Return an ordinal, such as "1st"."""
    return seat_name(place - 1).removesuffix(" player")


def leader_sentence(tables: Tables) -> str:
    """Return a sentence on how often the halfway leader wins, or "" if that was not measured."""
    if "probe_comebacks" not in tables:
        return ""
    leader = tables["probe_comebacks"].row(0, named=True)
    return f"The halfway leader wins {with_interval(leader, 'win', percent)} of {counted(leader['games'], 'game')}."


def runaway_verdicts(run: Run, tables: Tables) -> list[Verdict]:
    """Return a line for the first screen, if the game is mostly over by halfway."""
    if not _runaway(run, tables):
        return []
    return [Verdict("Comebacks", "flagged", "The game is mostly over by halfway", leader_sentence(tables))]


def runaway_playtests(run: Run, tables: Tables) -> Iterator[Playtest]:
    """Yield an observation, if the game is mostly over by halfway."""
    if (leader := _runaway(run, tables)) and leader["example_game"] is not None:
        advice = f"Players who trail at halfway seldom come back. {leader_sentence(tables)}"
        example = f"{game_of(leader['match'], leader['example_game'])}: the halfway leader wins"
        yield Playtest(leader["low"] - RUNAWAY, advice, example)


def finish_findings(tables: Tables) -> Iterator[str]:
    """Yield the sentences on comebacks, margins and ties."""
    if "probe_comebacks" not in tables:
        return
    last, ends = tables["probe_comebacks"].row(-1, named=True), _measures(tables)
    yield f"{leader_sentence(tables)} The player who is last at halfway wins {with_interval(last, 'win', percent)}."
    close, level, shared = (with_interval(ends[name], "value", percent) for name in ("close", "level", "shared"))
    yield (
        f"The top two finish within {counted(ends['close']['within'], 'point')} in {close} of games. They are level in"
        f" {level}, and after the tie-break the win is shared in {shared}."
    )


def finish_tables(run: Run, tables: Tables) -> Iterator[ReportTable]:
    """Yield the tables of comebacks, and of margins and ties."""
    if "probe_comebacks" not in tables:
        return
    places, ends = tables["probe_comebacks"].to_dicts(), _measures(tables)
    players = _players(run, places[0])
    sample = f"From {counted(places[0]['games'], 'game')} of {listed(players)}."
    if len(players) > 1:
        sample += " These strategies differ, which can make comebacks rarer and margins wider than between equals."
    note = f"Places go by the score had the game ended at halfway, and players who are level share them. {sample}"
    rows = [[Cell(place_name(row["place"]), order=row["place"]), with_interval(row, "win", percent)] for row in places]
    yield ReportTable("probe_comebacks", "Comebacks", note, ["Place at halfway", "Goes on to win"], rows)

    labels = {
        "margin": "Mean margin, in points",
        "close": f"Won by {ends['close']['within']} points or fewer",
        "level": "Level on points",
        "shared": "Shared after the tie-break",
    }
    rows = [
        [Cell(label), with_interval(ends[name], "value", decimal if name == "margin" else percent)]
        for name, label in labels.items()
    ]
    note = f"The margin is the gap between the two highest scores. {sample}"
    yield ReportTable("probe_finishes", "Margins and ties", note, ["Finish", "Figure"], rows)


def _measures(tables: Tables) -> dict[str, Row]:
    return {row["measure"]: row for row in tables["probe_finishes"].to_dicts()}


def _players(run: Run, row: Row) -> list[str]:
    return [run.probe.strategy] if run.probe and row["match"] is not None else run.strategies


def _runaway(run: Run, tables: Tables) -> Row | None:
    """Return the halfway leader's row if it wins too often between equals. A better player's lead should last."""
    if "probe_comebacks" not in tables:
        return None
    leader = tables["probe_comebacks"].row(0, named=True)
    return leader if leader["low"] > RUNAWAY and len(_players(run, leader)) == 1 else None
