"""The line-up in sentences."""

from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.render.formatting import Row, counted, decimal, listed, percent, seat_name, span, with_interval

FEW_DEALS = 100


def facts(run: Run) -> dict[str, str]:
    """Return what the line-up played, for the first screen."""
    sample = counted(run.games, "game")
    if run.deals != run.games:
        sample += f": {counted(run.deals, 'deal')}, each played with the strategies in every seat"
    label = "Strategies" if len(run.strategies) > 1 else "Strategy"
    players = seat_counts(run) if len(run.line_up) > 1 else run.line_up[0]
    return {"Played": f"{sample}, seed {run.config.seed}", label: players}


def seat_counts(run: Run) -> str:
    """Return the line-up as in "heuristic (3 seats), random (1 seat)"."""
    return ", ".join(f"{name} ({counted(run.line_up.count(name), 'seat')})" for name in run.strategies)


def few_deals_warning(deals: int) -> list[str]:
    """Return a warning if some deals were played, but too few to rely on."""
    warning = f"With only {counted(deals, 'deal')}, these figures are rough. Play more with --games."
    return [warning] if 0 < deals < FEW_DEALS else []


def findings(run: Run, tables: Tables) -> list[str]:
    """Return the sentences that open the chapter."""
    found = []
    if "win_rates" in tables and len(run.strategies) > 1:
        found.append(_strategies(run, tables["win_rates"].to_dicts()))
    if "seats" in tables and len(run.line_up) > 1:
        found.append(_seats(run, tables["seats"].to_dicts()))
    return found + [_score(row) for row in rows_of(tables, "scores")]


def _against_equal_share(run: Run, rows: list[Row], names: list[str]) -> str | None:
    clauses = []
    for verdict, word in (("above", "more"), ("below", "less")):
        clear = [(name, row) for name, row in zip(names, rows, strict=True) if row["verdict"] == verdict]
        if clear:
            who = listed([f"{name} at {with_interval(row, 'win', percent)}" for name, row in clear])
            clauses.append(f"Winning {word} than an equal share of {1 / len(run.line_up):.1%}: {who}.")
    return " ".join(clauses) or None


def _undecided(what: str, rows: list[Row]) -> str:
    low, high = min(row["low"] for row in rows), max(row["high"] for row in rows)
    return f"No {what} is shown to be better or worse. Their intervals run from {span(low, high, percent)}."


def _strategies(run: Run, rows: list[Row]) -> str:
    clear = _against_equal_share(run, rows, [row["strategy"] for row in rows])
    return f"The strategies differ. {clear}" if clear else _undecided("strategy", rows)


def _seats(run: Run, rows: list[Row]) -> str:
    clear = _against_equal_share(run, rows, [f"the {seat_name(row['seat'])}" for row in rows])
    return f"With {listed(run.strategies)}, the seats differ. {clear}" if clear else _undecided("seat", rows)


def _score(row: Row) -> str:
    spread = f" At least nine in ten of its scores lie from {row['p5']} to {row['p95']}." if row["games"] >= 20 else ""
    return f"The mean score of {row['strategy']} is {with_interval(row, 'mean', decimal)}.{spread}"
