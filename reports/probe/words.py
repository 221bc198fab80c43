"""Phrases that the parts of the chapter share."""

from analysis.format.run import Run
from reports.render.chapter import Verdict
from reports.render.formatting import Cell, Row, command, decimal, listed, percent, signed_per_hundred, with_interval

GAMES_TO_SETTLE = 2000
TOGETHER = "The intervals hold for all rows at once."


def per_hundred(share: float, finer: int = 0) -> str:
    """Format a share as a count in 100."""
    return decimal(100 * share, finer)


def edge(row: Row) -> Cell:
    """Return a side's share of the wins or, in solo, the wins that it gains in 100 games."""
    return with_interval(row, "gain", signed_per_hundred) if row["win"] is None else with_interval(row, "win", percent)


def at_table(*counts: int) -> str:
    """Return words such as "at 2 and 4 players"."""
    return "in solo" if counts == (1,) else f"at {listed(list(map(str, counts)))} players"


def untested(topic: str, run: Run, evidence: str = "") -> Verdict:
    """Return the verdict on a topic that needs a probe, with the command that plays one."""
    return Verdict(topic, "untested", "Not tested", evidence, command("probe", *run.arguments))


def more_games(run: Run) -> str:
    """Return the command for a larger probe or, if this one was stopped, for the whole of it."""
    assert run.config.probe
    whole = run.probe is not None and run.probe.games == run.probe.planned
    games = max(run.config.probe.games * (4 if whole else 1), GAMES_TO_SETTLE)
    return command("probe", *run.arguments, "--games", str(games))


def game_of(match: int | None, game: int) -> str:
    """Return the words that identify a game of the line-up or of one of the probe's matches."""
    return f"Game {game}" if match is None else f"Game {game} of the probe's match {match}"


def winning_example(row: Row, who: str, solo: bool) -> str | None:
    """Return the words for the row's example game, if it has one."""
    if row["example_game"] is None:
        return None
    own, rival = row["example_score"], row["example_rival_score"]
    if solo:
        how = "meets the Solo Objective on a deal where balanced play misses it"
    else:
        how = "wins on the tie-break" if own == rival else f"wins by {own} to {rival}"
    return f"{game_of(row['example_match'], row['example_game'])}: {who} {how}"


def subject_of(summary: str) -> str:
    """Turn "Never swaps a dog" into "who never swaps a dog"."""
    return f"who {summary[:1].lower()}{summary[1:]}{',' if ',' in summary else ''}"
