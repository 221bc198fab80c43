"""The probe's tables, gathered from its four questions."""

import polars as pl

from analysis.format.batches import Tally
from analysis.format.run import Run
from analysis.probe.finishes import finishes
from analysis.probe.luck import luck, skill
from analysis.probe.restrictions import restrictions
from analysis.probe.styles import style_tables


def probe(run: Run) -> dict[str, pl.DataFrame]:
    """Return the probe's tables, but for the finishes. A question on which no game was played gives no table."""
    logs, players = run.probe, len(run.line_up)
    tables: dict[str, pl.DataFrame] = {}
    if logs and logs.games:
        tables |= style_tables(logs)
        tables["probe_restrictions"] = restrictions(logs, players)
        for match in logs.with_role("replay"):
            tables["probe_luck"] = luck(match, run.about.solo)
        tables["probe_skill"] = skill(logs, players)
    return {name: table for name, table in tables.items() if len(table)}


def probe_finishes(run: Run) -> list[Tally]:
    """Count the finishes of the probe's table of equals, or the line-up's if it is the same and larger, or alone."""
    if len(run.line_up) == 1 or run.about.custom:  # a custom game logs no halfway score
        return []
    for match in run.probe.with_role("balanced") if run.probe else []:
        if match.games and (match.line_up != run.line_up or match.games > run.games):
            return [finishes(match, match.line_up, match.number)]
    return [finishes(run, run.line_up, None)] if run.games else []
