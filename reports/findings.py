"""The run in sentences: what was played, and what stands out."""

from analysis.run import Run
from analysis.topics import Tables
from reports.figures import Row, counted, decimal, figure, listed, percent, seat_name
from reports.ladder_findings import ladder_facts, ladder_findings, ladder_warnings

FEW_DEALS = 100


def headline(run: Run) -> str:
    seats = len(run.line_up)
    return f"{run.about['title']}, {'solo' if seats == 1 else counted(seats, 'player')}"


def facts(run: Run) -> dict[str, str]:
    changes = [
        f"{key} = {value or 'blank'} (printed: {run.about['printed'][key] or 'blank'})"
        for key, value in run.config["set"].items()
    ]
    return {
        **(_line_up_facts(run) if run.planned else {}),
        **ladder_facts(run),
        "Variants": " ".join(f"{name}: {summary}" for name, summary in run.about["variants"].items()) or "none",
        "Changes": "; ".join(changes) or "none",
    }


def _line_up_facts(run: Run) -> dict[str, str]:
    sample = counted(run.games, "game")
    if run.deals != run.games:
        sample += f": {counted(run.deals, 'deal')}, each played with the strategies in every seat"
    line_up = [f"{name} ({counted(run.line_up.count(name), 'seat')})" for name in run.strategies]
    return {
        "Played": f"{sample}, seed {run.config['seed']}",
        "Strategies" if len(line_up) > 1 else "Strategy": ", ".join(line_up if len(run.line_up) > 1 else run.line_up),
    }


def warnings(run: Run) -> list[str]:
    found = []
    if run.games < run.planned:
        found.append(f"This run is partial: it holds {run.games:,} of the {run.planned:,} games planned.")
    if 0 < run.deals < FEW_DEALS:
        found.append(f"With only {counted(run.deals, 'deal')}, these figures are rough. Play more with --games.")
    return found + ladder_warnings(run)


def findings(run: Run, tables: Tables) -> list[str]:
    return line_up_findings(run, tables) + ladder_findings(run, tables)


def line_up_findings(run: Run, tables: Tables) -> list[str]:
    if not run.games:
        return []
    rows = {name: table.to_dicts() for name, table in tables.items() if name != "cards"}
    if run.about["solo"]:
        return [_solo(run, row) for row in rows["solo_objectives"]] + [_score(row) for row in rows["scores"]]
    found = [_strategies(run, rows["win_rates"])] if len(run.strategies) > 1 else []
    return [*found, _seats(run, rows["seats"]), *(_score(row) for row in rows["scores"])]


def _against_equal_share(run: Run, rows: list[Row], names: list[str]) -> str | None:
    clauses = []
    for verdict, word in (("above", "more"), ("below", "less")):
        clear = [(name, row) for name, row in zip(names, rows, strict=True) if row["verdict"] == verdict]
        if clear:
            who = listed([f"{name} at {figure(row, 'win', percent)}" for name, row in clear])
            clauses.append(f"Winning {word} than an equal share of {1 / len(run.line_up):.1%}: {who}.")
    return " ".join(clauses) or None


def _undecided(what: str, rows: list[Row]) -> str:
    low, high = min(row["low"] for row in rows), max(row["high"] for row in rows)
    return f"No {what} is shown to be better or worse. Their intervals run from {percent(low)} to {percent(high)}."


def _strategies(run: Run, rows: list[Row]) -> str:
    clear = _against_equal_share(run, rows, [row["strategy"] for row in rows])
    return f"The strategies differ. {clear}" if clear else _undecided("strategy", rows)


def _seats(run: Run, rows: list[Row]) -> str:
    clear = _against_equal_share(run, rows, [f"the {seat_name(row['seat'])}" for row in rows])
    return f"With these strategies, the seat matters. {clear}" if clear else _undecided("seat", rows)


def _score(row: Row) -> str:
    spread = f" At least nine in ten of its scores lie from {row['p5']} to {row['p95']}." if row["games"] >= 20 else ""
    return f"The mean score of {row['strategy']} is {figure(row, 'mean', decimal)}.{spread}"


def _solo(run: Run, row: Row) -> str:
    name = run.about["solo"]["objectives"][row["objective"]]["name"]
    return f"{name} is met in {figure(row, 'win', percent)} of {counted(row['games'], 'game')}."
