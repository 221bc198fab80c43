"""The line-up in sentences."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Row, counted, decimal, listed, percent, seat_name, span, with_interval

FEW_DEALS = 100


def facts(run: Run) -> dict[str, str]:
    sample = counted(run.games, "game")
    if run.deals != run.games:
        sample += f": {counted(run.deals, 'deal')}, each played with the strategies in every seat"
    line_up = [f"{name} ({counted(run.line_up.count(name), 'seat')})" for name in run.strategies]
    return {
        "Played": f"{sample}, seed {run.config.seed}",
        "Strategies" if len(line_up) > 1 else "Strategy": ", ".join(line_up if len(run.line_up) > 1 else run.line_up),
    }


def warnings(run: Run) -> list[str]:
    if not 0 < run.deals < FEW_DEALS:
        return []
    return [f"With only {counted(run.deals, 'deal')}, these figures are rough. Play more with --games."]


def findings(run: Run, tables: Tables) -> list[str]:
    found = []
    if "win_rates" in tables and len(run.strategies) > 1:
        found.append(_strategies(run, tables["win_rates"].to_dicts()))
    if "seats" in tables and len(run.line_up) > 1:
        found.append(_seats(run, tables["seats"].to_dicts()))
    return found + [_score(row) for row in (tables["scores"].to_dicts() if "scores" in tables else [])]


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
    return f"The seats differ. {clear}" if clear else _undecided("seat", rows)


def _score(row: Row) -> str:
    spread = f" At least nine in ten of its scores lie from {row['p5']} to {row['p95']}." if row["games"] >= 20 else ""
    return f"The mean score of {row['strategy']} is {with_interval(row, 'mean', decimal)}.{spread}"
